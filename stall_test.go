package djs_test

import (
	"runtime"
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

// Each of these recurses n times through a builtin, and then calls bottom.
var recursions = map[string]string{
	"sort":      `function down(n) { if (n) [2, 1].sort(() => down(n - 1)); else bottom(); return 0 }`,
	"trap":      `function down(n) { return n ? new Proxy({}, { ownKeys: () => Reflect.ownKeys(down(n - 1)) }) : (bottom(), {}) }`,
	"generator": `function* below(n) { n ? Array.from(below(n - 1)) : bottom() }; function down(n) { below(n).next() }`,
}

func TestDeepRecursionOfASlicedRunIsOnSmallStacks(t *testing.T) {
	jstest.SkipUnderStress(t)
	t.Parallel()
	for name, source := range recursions {
		var final []djs.Stats
		for _, sliced := range []bool{true, false} {
			s, frames := newSandbox(t), 0
			set(t, s, "bottom", djs.FuncOf(func(djs.Callback) { frames = runtime.Callers(0, make([]uintptr, 1e5)) }))
			run := start(t, s, `{ const host = bottom; bottom = () => host(() => {}) };`+source+`; Object.keys(down(2000) ?? 0)`)
			for state := djs.Runnable; sliced && state != djs.Done; {
				var err error
				state, err = run.Slice(1000)
				require.NoError(t, err, name)
			}
			_, err := run.Wait()
			require.NoError(t, err, name)
			if final = append(final, run.Stats()); sliced {
				assert.InDelta(t, 1500, frames, 1490, name)
			} else {
				assert.Greater(t, frames, 6000, "%s: a blocking run stays on its caller's goroutine", name)
			}
		}
		assert.Equal(t, final[0], final[1], name)
	}
}

func TestADeepRecursionCanBeEndedFromItsBottom(t *testing.T) {
	jstest.SkipUnderStress(t)
	t.Parallel()
	s := newSandbox(t)
	run := start(t, s, recursions["sort"]+`; function bottom() { for (;;); }; down(2000)`)
	slice(t, run, 2e6, djs.Runnable)
	assert.Equal(t, "bottom", run.Stack()[0].Func)
	run.Abort(nil)
	_, err := run.Wait()
	assert.Equal(t, "bottom", as[*djs.AbortError](t, err).Stack[0].Func)

	set(t, s, "exit", djs.FuncOf(func(djs.Callback) { runtime.Goexit() }))
	state, err := start(t, s, `bottom = () => exit(() => {}); down(2000)`).Slice(2e6)
	assert.Equal(t, djs.Done, state)
	assert.ErrorContains(t, err, "Goexit")
}
