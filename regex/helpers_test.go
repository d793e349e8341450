package regex

import (
	"errors"
	"slices"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/engine/meter"
)

var (
	errNoFuel   = errors.New("out of fuel")
	errNoMemory = errors.New("out of memory")
)

// A testHost counts what it is paid. Like the arena, it moves the subject at
// every lease, and it wipes the old copy.
type testHost struct {
	latin1 []byte
	utf16  []uint16

	fuel, largestCharge, leased, peak int64
	// A limit of zero is none.
	maxFuel, maxLeased int64
}

func newHost(subject []uint16, wide bool) *testHost {
	if wide || slices.ContainsFunc(subject, func(u uint16) bool { return u > 0xFF }) {
		return &testHost{utf16: slices.Clone(subject)}
	}
	host := &testHost{}
	for _, u := range subject {
		host.latin1 = append(host.latin1, byte(u))
	}
	return host
}

func (h *testHost) Subject() ([]byte, []uint16) { return h.latin1, h.utf16 }

func (h *testHost) Charge(units int64) error {
	h.fuel += units
	h.largestCharge = max(h.largestCharge, units)
	if h.maxFuel > 0 && h.fuel > h.maxFuel {
		return errNoFuel
	}
	return nil
}

func (h *testHost) Lease(bytes int64) error {
	latin1, wide := h.latin1, h.utf16
	h.latin1, h.utf16 = slices.Clone(latin1), slices.Clone(wide)
	clear(latin1)
	clear(wide)
	if h.maxLeased > 0 && h.leased+bytes > h.maxLeased {
		return errNoMemory
	}
	h.leased += bytes
	h.peak = max(h.peak, h.leased)
	return nil
}

func (h *testHost) Release(bytes int64) { h.leased -= bytes }

func encode(text string) []uint16 { return utf16.Encode([]rune(text)) }

func tryCompile(pattern []uint16, letters string) (*Program, error) {
	flags, err := ParseFlags(letters)
	if err != nil {
		return nil, err
	}
	return Compile(pattern, flags, Options{}, meter.Free{})
}

func mustCompile(t testing.TB, pattern, letters string) *Program {
	t.Helper()
	program, err := tryCompile(encode(pattern), letters)
	require.NoError(t, err, "/%.80s/%s", pattern, letters)
	return program
}

// backtrackOnly is Match with no hand-over.
func backtrackOnly(m *Matcher, p *Program, host Host, start int, sticky bool) ([]int32, error) {
	unlimited := *p
	unlimited.expandedSize = 0
	captures, err := m.Match(&unlimited, host, start, sticky)
	return slices.Clone(captures), err
}

// pikeOnly is Match with a hand-over before the first step.
func pikeOnly(m *Matcher, p *Program, host Host, start int, sticky bool) ([]int32, error) {
	plain := *p
	plain.search = search{}
	m.begin(&plain, host)
	m.registers = make([]int32, p.registers)
	if _, wide := host.Subject(); len(wide) > 0 {
		return m.end(runPike[uint16](m, start, sticky))
	}
	return m.end(runPike[byte](m, start, sticky))
}
