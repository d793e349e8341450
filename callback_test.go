package djs_test

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

// withHandlers gives a sandbox on(name, handler), and returns where the handlers go.
func withHandlers(t testing.TB, s *djs.Sandbox) map[string]djs.Callback {
	handlers := map[string]djs.Callback{}
	set(t, s, "on", djs.FuncOf(func(name string, handler djs.Callback) { handlers[name] = handler }))
	return handlers
}

func callBack(t testing.TB, f djs.Callback, args ...any) string {
	t.Helper()
	v, err := f.Call(t.Context(), args...)
	require.NoError(t, err)
	return v.String()
}

// times calls back n times, and returns the results.
func times(ctx context.Context, n int, f djs.Callback) (results []djs.Value, err error) {
	defer f.Release()
	for i := range n {
		result, err := f.Call(ctx, i)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

func TestACallbackIsARunOfItsOwn(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, djs.WithMaxFuel(100_000))
	handlers := withHandlers(t, s)
	eval(t, s, `let total = 0
		on("add", async (a, b) => { await new Promise(r => setTimeout(r, 5)); return total += a * b })
		on("fail", () => { throw new RangeError("no") })
		on("spin", () => { for (;;); })`)
	assert.Equal(t, "6", callBack(t, handlers["add"], 2, 3))
	_, err := handlers["fail"].Call(t.Context())
	assert.Equal(t, "RangeError", as[*djs.Exception](t, err).Name)
	_, err = handlers["spin"].Call(t.Context())
	assert.Equal(t, djs.Fuel, as[*djs.LimitError](t, err).Resource)

	run, err := handlers["add"].Start(t.Context(), 4, 1)
	require.NoError(t, err)
	slice(t, run, 10, djs.Runnable)
	_, err = handlers["add"].Call(t.Context(), 1, 1)
	assert.ErrorIs(t, err, djs.ErrBusy)
	result, err := run.Wait()
	require.NoError(t, err)
	assert.Equal(t, "10", result.String())

	found, err := s.Callback(handlers["add"].ID())
	require.NoError(t, err)
	assert.Equal(t, "11", callBack(t, found, 1, 1))

	handlers["fail"].Release()
	handlers["fail"].Release()
	_, err = handlers["fail"].Call(t.Context())
	assert.ErrorIs(t, err, djs.ErrReleased)
	_, err = s.Callback(handlers["fail"].ID())
	assert.ErrorIs(t, err, djs.ErrReleased)

	require.NoError(t, s.Close())
	_, err = handlers["add"].Call(t.Context())
	assert.ErrorIs(t, err, djs.ErrClosed)
	_, err = djs.Callback{}.Call(t.Context())
	assert.ErrorContains(t, err, "did not come from a script")
}

func TestACallbackInsideAHostFunctionIsPartOfItsRun(t *testing.T) {
	t.Parallel()
	for name, f := range map[string]*djs.HostFunc{"sync": djs.FuncOf(times), "async": djs.AsyncFuncOf(times)} {
		s := newSandbox(t, djs.WithMaxFuel(1_000_000))
		set(t, s, "times", f)
		assert.Equal(t, "[0,2,4]", eval(t, s, `times(3, i => 2 * i)`), name)
		assert.Equal(t, "true", eval(t, s, `{ const mine = {}; try { await times(1, () => { throw mine }) } catch (e) { return e === mine } }`), name)
		assert.Equal(t, djs.Fuel, failure[*djs.LimitError](t, s, `try { await times(1e9, () => 1) } catch {}`).Resource, name)
		assert.Equal(t, djs.Fuel, failure[*djs.LimitError](t, s, `try { await times(1, () => { for (;;); }) } catch {}`).Resource, name)
		assert.Contains(t, failure[*djs.Exception](t, s, `await times(1, 5)`).Message, "arguments[1]", name)
	}
	s := newSandbox(t)
	set(t, s, "now", djs.FuncOf(times))
	set(t, s, "later", djs.AsyncFuncOf(times))
	assert.Equal(t, "[[0],[1]]", eval(t, s, `now(2, i => now(1, j => i + j))`))
	assert.Equal(t, "[[0],[1]]", eval(t, s, `later(2, async i => await later(1, j => i + j))`))
	assert.Equal(t, "RangeError", eval(t, s, `const deep = () => now(1, deep); try { deep() } catch (e) { return e.name }`))
}

func TestACallThatWaitsForItsCallbackHoldsNothingUp(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, djs.WithMaxConcurrentCalls(2))
	set(t, s, "times", djs.AsyncFuncOf(times))
	set(t, s, "echo", djs.AsyncFunc(echo[int]))
	eval(t, s, `var fourTimes = f => Promise.all([1, 2, 3, 4].map(n => times(1, () => f(n)))).then(String)`)
	assert.Equal(t, "1,2,3,4", eval(t, s, `fourTimes(n => new Promise(r => setTimeout(r, 1000, n)))`))
	assert.Equal(t, "1,2,3,4", eval(t, s, `fourTimes(echo)`))
	assert.Contains(t, failure[*djs.Exception](t, s, `fourTimes(n => times(1, () => n))`).Message, "all wait for their callbacks")
}

func TestASliceEndsInsideACallback(t *testing.T) {
	t.Parallel()
	const script = `times(20, i => { let sum = 0; for (let j = 0; j < 100; j++) sum += j * i; return sum }).length`
	var fuels []int64
	for _, size := range []int64{1, 97, djs.Unlimited} {
		s := newSandbox(t)
		set(t, s, "times", djs.FuncOf(times))
		run, slices := start(t, s, script), int64(0)
		for state := djs.Runnable; state != djs.Done; slices++ {
			var err error
			state, err = run.Slice(size)
			require.NoError(t, err)
		}
		fuels = append(fuels, run.Stats().Fuel)
		assert.GreaterOrEqual(t, slices, run.Stats().Fuel/size*9/10)
	}
	assert.Equal(t, []int64{fuels[0], fuels[0], fuels[0]}, fuels)
}

func TestARunThatIsPausedInsideACallbackCanBeEnded(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*djs.Sandbox, *djs.Run){
		"Abort": func(_ *djs.Sandbox, run *djs.Run) { run.Abort(nil) },
		"Close": func(s *djs.Sandbox, _ *djs.Run) { assert.NoError(t, s.Close()) },
	} {
		s := newSandbox(t)
		var unwoundWith error
		set(t, s, "once", djs.FuncOf(func(ctx context.Context, f djs.Callback) {
			_, unwoundWith = f.Call(ctx)
			s.Stats() // the host's code holds no lock while it is unwound
		}))
		run := start(t, s, `once(function spin() { for (;;); })`)
		slice(t, run, 10_000, djs.Runnable)
		assert.Equal(t, "spin", run.Stack()[0].Func, name)
		end(s, run)
		assert.Error(t, unwoundWith, name)
		_, err := run.Wait()
		assert.ErrorAs(t, err, new(*djs.AbortError), name)
	}
}

func TestACallbackCountsAgainstTheCapUntilItIsReleased(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, djs.WithMaxHeap(1<<20), djs.WithMaxHostCalls(djs.Unlimited))
	var kept []djs.Callback
	set(t, s, "keep", djs.FuncOf(func(f djs.Callback) { kept = append(kept, f) }))
	set(t, s, "drop", djs.FuncOf(djs.Callback.Release))
	eval(t, s, `function hand(to, n) { for (let i = 0; i < n; i++) { const held = new Array(100).fill(i); to(() => held) } }`)
	_, err := s.Call(t.Context(), "eval", "hand(drop, 20_000)")
	require.NoError(t, err)
	_, err = s.Call(t.Context(), "eval", "hand(keep, 20_000)")
	assert.ErrorContains(t, err, "out of memory")
	assert.Less(t, len(kept), 1300)
	for _, f := range kept {
		f.Release()
	}
	_, err = s.Call(t.Context(), "eval", "hand(keep, 500)")
	assert.NoError(t, err)
}

func TestTheGoStackUnderCallbacksCountsAgainstTheCap(t *testing.T) {
	t.Parallel()
	const heapCap, stackBytesEach = 4 << 20, 8 << 10
	s := newSandbox(t, djs.WithMaxHeap(heapCap))
	set(t, s, "times", djs.FuncOf(times))
	eval(t, s, `const deep = () => times(1, deep); try { deep() } catch {}`)
	assert.Less(t, s.Stats().HostCalls, int64(heapCap/stackBytesEach))
	assert.Greater(t, s.Stats().HostCalls, int64(100))
}

func TestHandlersFromBeforeASnapshotWorkInEachOfItsSandboxes(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	handlers := withHandlers(t, s)
	eval(t, s, `let n = 0; on("count", () => ++n)`)
	snapshot, err := s.Snapshot()
	require.NoError(t, err)
	count := handlers["count"]
	eval(t, s, `on("late", () => "the parent's")`)
	late := handlers["late"]
	require.NoError(t, s.Close())

	for range 2 {
		child, err := snapshot.New()
		require.NoError(t, err)
		assert.Equal(t, "1", callBack(t, count.In(child)))
		assert.Equal(t, "2", callBack(t, count.In(child)))
		count.In(child).Release()
		require.NoError(t, child.Close())
	}

	child, err := snapshot.New()
	require.NoError(t, err)
	eval(t, child, `on("own", () => "the child's")`)
	require.Equal(t, late.ID(), handlers["own"].ID())
	_, err = late.In(child).Call(t.Context())
	assert.ErrorIs(t, err, djs.ErrReleased)
}

func TestACallbackKeepsItsSandboxOpen(t *testing.T) {
	t.Parallel()
	handlers := func() map[string]djs.Callback {
		s, err := djs.New(djs.WithBudget(djs.NewBudget(djs.Unlimited, djs.Unlimited)))
		require.NoError(t, err)
		handlers := withHandlers(t, s)
		eval(t, s, `on("f", () => 1)`)
		return handlers
	}()
	for range 3 {
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	assert.Equal(t, "1", callBack(t, handlers["f"]))
}

func TestFunctionsOfAnySignature(t *testing.T) {
	t.Parallel()
	type options struct {
		Limit  int          `json:"limit"`
		OnDone djs.Callback `json:"onDone,omitzero"`
	}
	s := newSandbox(t)
	set(t, s, "get", djs.FuncOf(func(key string, fallback *int) any { return []any{key, fallback} }))
	set(t, s, "sum", djs.AsyncFuncOf(func(_ context.Context, terms ...float64) (sum float64) {
		for _, term := range terms {
			sum += term
		}
		return sum
	}))
	set(t, s, "refuse", djs.FuncOf(func() error { return errors.New("no") }))
	set(t, s, "nothing", djs.FuncOf(func() {}))
	set(t, s, "query", djs.FuncOf(func(ctx context.Context, o options) (djs.Value, error) { return o.OnDone.Call(ctx, o.Limit) }, djs.FuncSchema(nil)))

	assert.Equal(t, `[["a",null],["b",2],6,true,4]`, eval(t, s, `[get("a"), get("b", 2), await sum(1, 2, 3), nothing() === undefined, query({limit: 3, onDone: n => n + 1})]`))
	assert.Equal(t, "no", failure[*djs.Exception](t, s, `refuse()`).Message)
	for script, path := range map[string]string{`get()`: "arguments[0]", `get("a", "b")`: "arguments[1]", `await sum(1, {})`: "arguments[1]"} {
		assert.Contains(t, failure[*djs.Exception](t, s, script).Message, path)
	}
	for _, line := range []string{
		"function get(argument1: string, argument2?: number | null): unknown;", "number[]): Promise<number>;",
		"function nothing(): void;", "onDone?: ((...args: any[]) => unknown);",
	} {
		assert.Contains(t, s.Declarations(), line)
	}
	assert.ErrorContains(t, s.Set("f", djs.FuncOf(42)), "not a function")
	assert.ErrorContains(t, s.Set("f", djs.FuncOf(func() (a, b int) { return })), "more than one result")
}

func TestAGoErrorChoosesItsNameAndProperties(t *testing.T) {
	t.Parallel()
	cause := errors.New("no such order")
	s := newSandbox(t)
	set(t, s, "find", djs.AsyncFuncOf(func(name string) error {
		return &djs.ScriptError{Name: name, Properties: map[string]any{"status": 404}, Err: cause}
	}))
	assert.Equal(t, `["NotFound","no such order",404]`, eval(t, s, `find("NotFound").catch(e => [e.name, e.message, e.status])`))
	assert.Equal(t, "true", eval(t, s, `find("RangeError").catch(e => e instanceof RangeError)`))
	exception := failure[*djs.Exception](t, s, `await find("NotFound")`)
	assert.ErrorIs(t, exception, cause)
	assert.Equal(t, "404", exception.Properties["status"].String())
}

func BenchmarkCallback(b *testing.B) {
	b.Run("AsARun", func(b *testing.B) {
		s := newSandbox(b)
		handlers := withHandlers(b, s)
		eval(b, s, `on("f", n => n + 1)`)
		for f, ctx := handlers["f"], context.Background(); b.Loop(); {
			if _, err := f.Call(ctx, 1); err != nil {
				b.Fatal(err)
			}
		}
	})
	repeat := func(ctx context.Context, n int, f djs.Callback) (err error) {
		for i := 0; i < n && err == nil; i++ {
			_, err = f.Call(ctx, i)
		}
		return err
	}
	for name, f := range map[string]*djs.HostFunc{"FromSync": djs.FuncOf(repeat), "FromAsync": djs.AsyncFuncOf(repeat)} {
		b.Run(name, func(b *testing.B) {
			s := newSandbox(b)
			set(b, s, "repeat", f)
			set(b, s, "n", b.N)
			eval(b, s, `await repeat(n, i => i + 1)`)
		})
	}
}
