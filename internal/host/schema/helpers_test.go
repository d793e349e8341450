package schema

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/host/plain"
)

var errNoFuel, errNoRoom = errors.New("no fuel"), errors.New("no room")

// A ledger is a meter that remembers. A limit of zero is none.
type ledger struct {
	fuel, largestCharge, maxFuel int64
	leased, peak, maxLeased      int64
}

func (l *ledger) Charge(units int64) error {
	l.fuel, l.largestCharge = l.fuel+units, max(l.largestCharge, units)
	if l.maxFuel > 0 && l.fuel > l.maxFuel {
		return errNoFuel
	}
	return nil
}

func (l *ledger) Lease(bytes int64) error {
	if l.maxLeased > 0 && l.leased+bytes > l.maxLeased {
		return errNoRoom
	}
	l.leased += bytes
	l.peak = max(l.peak, l.leased)
	return nil
}

func (l *ledger) Release(bytes int64) { l.leased -= bytes }

func compiled(t testing.TB, text string) *Schema {
	t.Helper()
	s, err := Compile([]byte(text))
	require.NoError(t, err, "%.200s", text)
	return s
}

func dataOf(t testing.TB, v any) plain.Value {
	t.Helper()
	data, err := plain.FromGo(v, 1<<30)
	require.NoError(t, err)
	return data
}

// jsonData keeps the numbers as they are written.
func jsonData(text string) plain.Value {
	var w plain.Writer
	w.Blob(plain.JSON, []byte(text))
	return w.Value()
}

// scriptData is what a script would have after JSON.parse, but for the order of keys.
func scriptData(t testing.TB, text string) plain.Value {
	t.Helper()
	var v any
	require.NoError(t, json.Unmarshal([]byte(text), &v))
	return dataOf(t, v)
}

// verdict returns the message of a mismatch, or "".
func verdict(t testing.TB, s *Schema, data plain.Value, l *ledger) string {
	t.Helper()
	err := s.Validate(l, data)
	require.Zero(t, l.leased)
	if err == nil {
		return ""
	}
	require.ErrorIs(t, err, ErrMismatch)
	return plain.Within(err, "x").Error()
}
