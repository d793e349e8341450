package schema

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzValidate checks that a schema is refused cleanly, or else gives one verdict at one
// price, with the opposite one under "not", and stops when its meter says so.
func FuzzValidate(f *testing.F) {
	for _, c := range keywordCases {
		f.Add(c[0], c[1], uint16(0))
		f.Add(c[0], c[2], uint16(2000))
	}
	f.Fuzz(func(t *testing.T, text, dataText string, fuel uint16) {
		starved := newCompiler(&ledger{maxFuel: int64(fuel) + 1}, len(text))
		starved.document(starved.tree(jsonData(text)))
		_ = starved.finish()
		require.Zero(t, starved.meter.(*ledger).leased)

		s, err := Compile([]byte(text))
		if err != nil {
			require.IsType(t, &Invalid{}, err)
			return
		}
		data, first, second := jsonData(dataText), ledger{maxFuel: 1e6}, ledger{maxFuel: 1e6}
		err = s.Validate(&first, data)
		require.Equal(t, err, s.Validate(&second, data))
		require.Equal(t, first, second)
		require.Zero(t, first.leased)
		if short := (ledger{maxFuel: int64(fuel) + 1}); first.fuel > short.maxFuel {
			require.ErrorIs(t, s.Validate(&short, data), errNoFuel)
			require.Zero(t, short.leased)
		}
		if err != nil && !errors.Is(err, ErrMismatch) || strings.ContainsAny(text, "$\\\uFEFF") {
			return // under "not", references would mean something else
		}
		negated := compiled(t, `{"not": `+text+`}`)
		require.Equal(t, err == nil, negated.Validate(&ledger{}, data) != nil)
	})
}
