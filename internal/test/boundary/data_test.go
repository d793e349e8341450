package boundary

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARawIntegerIsRefusedRatherThanRounded(t *testing.T) {
	assert.ErrorContains(t, sandbox(t).Set("row", json.RawMessage(`{"id": 1234567890123456789}`)), "1234567890123456789")
}

func TestAnObjectWithToJSONIsRefusedRatherThanEmptied(t *testing.T) {
	_, err := eval(t, sandbox(t), `({price: new class { #cents = 250; toJSON() { return this.#cents } }})`).MarshalJSON()
	assert.ErrorContains(t, err, "price")
}

func TestAnArrayBufferIsBytes(t *testing.T) {
	got, err := received[[]byte](t, `new Uint8Array([1, 2]).buffer`)
	require.NoError(t, err)
	assert.Equal(t, []byte{1, 2}, got)
}

type alwaysZero struct{ N int }

func (*alwaysZero) IsZero() bool { return true }

func TestOmitZeroAgreesWithEncodingJSON(t *testing.T) {
	for name, v := range map[string]any{
		"a nil pointer in an interface": struct {
			When interface{ IsZero() bool } `json:"when,omitzero"`
		}{(*time.Time)(nil)},
		"a method of the pointer": struct {
			N alwaysZero `json:"n,omitzero"`
		}{alwaysZero{1}},
	} {
		s := sandbox(t)
		require.NoError(t, s.Set("v", v), name)
		want, err := json.Marshal(v)
		require.NoError(t, err)
		assert.Equal(t, string(want), eval(t, s, `v`).String(), name)
	}
}
