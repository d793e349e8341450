package acceptance

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestScriptsPrintTheirOutputInSlicesOfAnySize(t *testing.T) {
	eachScript(t, "scripts", func(t *testing.T, path, source string) {
		p, want := compile(t, source), read(t, strings.TrimSuffix(path, ".js")+".out")
		totals := map[djs.Stats]bool{}
		for _, slice := range []int64{djs.Unlimited, 97} {
			var console strings.Builder
			box := sandbox(t, djs.WithConsole(&console))
			run, err := box.Start(t.Context(), p)
			for state := djs.Runnable; err == nil && state != djs.Done; {
				state, err = run.Slice(slice)
			}
			require.NoError(t, err)
			assert.Equal(t, want, console.String())
			totals[box.Stats()] = true
		}
		assert.Len(t, totals, 1)
	})
}

// A runaway script's first line lists the ways in which it may end.
func TestRunawayScriptsAreContained(t *testing.T) {
	const heap = 32 * mebibyte
	eachScript(t, "runaway", func(t *testing.T, _, source string) {
		firstLine, _, _ := strings.Cut(source, "\n")
		allowed, fuel := strings.Fields(firstLine), int64(50_000_000)
		if slices.Contains(allowed, "fuel") {
			fuel = 20_000_000
		}
		box := sandbox(t, djs.WithMaxFuel(fuel), djs.WithMaxHeap(heap), djs.WithMaxConsole(djs.Unlimited))
		_, err := box.Run(t.Context(), compile(t, source))
		ending := "fuel"
		if thrown, ok := errors.AsType[*djs.Exception](err); ok {
			ending = "threw"
			assert.NotContains(t, []string{"ReferenceError", "TypeError"}, thrown.Name, "it never got going: %v", err)
		} else {
			requireLimit(t, err, djs.Fuel)
		}
		assert.Contains(t, allowed, ending, "%v", err)
		assert.LessOrEqual(t, box.Stats().Fuel, fuel)
		assert.LessOrEqual(t, box.Stats().PeakHeap, int64(heap))
	})
}
