package djs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/internal/test/jstest"
)

const hoardingScript = `var links = new WeakMap(), kept = []
	function hoard(n) { for (let i = 0, last = {}; i < n; i++) { kept.push(last); links.set(last, last = {i}); [i, i, i].slice() } return kept.length }`

func TestNoCollectionLeavesASliceInDebt(t *testing.T) {
	jstest.SkipUnderStress(t)
	t.Parallel()
	var final []djs.Stats
	for _, size := range []int64{10_000, djs.Unlimited} {
		s := newSandbox(t)
		run := start(t, s, `let list = null; for (let i = 0; i < 300_000; i++) { list = {list}; [i, i, i].slice() }`)
		for state := djs.Runnable; state != djs.Done; {
			var err error
			state, err = run.Slice(size)
			require.NoError(t, err)
			require.Less(t, run.Stats().Debt, int64(10_000))
		}
		require.Greater(t, run.Stats().Collections, int64(2))
		final = append(final, run.Stats())
	}
	assert.Equal(t, final[0], final[1])
}

// fuelAtCollection returns the fuel at which the third collection of hoard ends.
func fuelAtCollection(t *testing.T) int64 {
	s := newSandbox(t)
	eval(t, s, hoardingScript)
	run, err := s.StartCall(t.Context(), "hoard", 1e9)
	require.NoError(t, err)
	for run.Stats().Collections < 3 {
		slice(t, run, 5000, djs.Runnable)
		stack := run.Stack()
		require.NotEmpty(t, stack)
		require.Equal(t, "hoard", stack[len(stack)-1].Func)
	}
	return run.Stats().Fuel
}

func TestARunCanEndInsideACollection(t *testing.T) {
	jstest.SkipUnderStress(t)
	t.Parallel()
	end := fuelAtCollection(t)
	for _, before := range []int64{10_000, 100_000, 300_000} {
		s := newSandbox(t)
		eval(t, s, hoardingScript)
		run, err := s.StartCall(t.Context(), "hoard", 1e9)
		require.NoError(t, err)
		slice(t, run, end-before, djs.Runnable)
		require.EqualValues(t, 2, run.Stats().Collections)
		run.Abort(nil)
		_, err = run.Wait()
		assert.Equal(t, "hoard", as[*djs.AbortError](t, err).Stack[0].Func)
		assert.EqualValues(t, 3, run.Stats().Collections, "it was finished")
		assert.Equal(t, "true", eval(t, s, `kept.slice(0, -1).every((link, i) => links.get(link).i === i)`))
	}

	s := newSandbox(t, djs.WithMaxFuel(end-300_000))
	eval(t, s, hoardingScript)
	run, err := s.StartCall(t.Context(), "hoard", 1e9)
	require.NoError(t, err)
	slice(t, run, end, djs.Runnable) // the fuel is gone, and the rest of the collection is sliced too
	_, err = run.Wait()
	assert.Equal(t, djs.Fuel, as[*djs.LimitError](t, err).Resource)
	assert.Equal(t, "2", eval(t, s, `[1, 2].length`))
}
