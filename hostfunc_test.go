package djs_test

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/internal/test/jstest"
)

type maker func(func(context.Context, int) (int, error), ...djs.FuncOption) *djs.HostFunc

// eachMode runs a test with Func and with AsyncFunc.
func eachMode(t *testing.T, test func(*testing.T, maker)) {
	t.Run("Func", func(t *testing.T) { test(t, djs.Func[int, int]) })
	t.Run("AsyncFunc", func(t *testing.T) { test(t, djs.AsyncFunc[int, int]) })
}

func TestHostErrors(t *testing.T) {
	eachMode(t, func(t *testing.T, tool maker) {
		s := newSandbox(t)
		set(t, s, "tools.fail", tool(func(context.Context, int) (int, error) { return 0, fmt.Errorf("reading: %w", io.EOF) }))
		e := failure[*djs.Exception](t, s, "1\nawait tools.fail(1)")
		assert.ErrorIs(t, e, io.EOF)
		assert.Regexp(t, `^Error: reading: EOF \(script.js:2:\d+\)$`, e.Error())
		assert.ErrorIs(t, failure[error](t, s, `try { await tools.fail(1) } catch (cause) { throw new Error("mine", {cause}) }`), io.EOF)
		assert.NotErrorIs(t, failure[error](t, s, `try { await tools.fail(1) } catch (e) { throw new Error(e.message) }`), io.EOF)
		assert.Equal(t, `["fail","stack","message"]`, eval(t, s, `try { await tools.fail(1) } catch (e) { return [tools.fail.name, ...Reflect.ownKeys(e)] }`))
		assert.Equal(t, `tools.fail: argument must be an integer, not the string "a"`, failure[*djs.Exception](t, s, `tools.fail("a")`).Message)

		set(t, s, "boom", tool(func(context.Context, int) (int, error) { panic("boom") }))
		const catching = `try { await boom(1) } catch {} finally { globalThis.escaped = 1 }`
		assert.Equal(t, "boom", failure[*djs.PanicError](t, s, catching).Value)
		_, err := start(t, s, catching).Wait()
		assert.Contains(t, as[*djs.PanicError](t, err).GoStack, "TestHostErrors")
		assert.Equal(t, "undefined", eval(t, s, "typeof escaped"))

		set(t, s, "reenter", tool(func(ctx context.Context, _ int) (int, error) {
			_, err := s.Eval(ctx, "1")
			return 0, err
		}))
		assert.ErrorIs(t, failure[error](t, s, `reenter(1)`), djs.ErrBusy)
	})
}

func TestSyncFunctionsRunOnTheDriversGoroutine(t *testing.T) {
	s := newSandbox(t)
	set(t, s, "where", djs.Func(func(context.Context, struct{}) (string, error) {
		stack := make([]byte, 1<<16)
		return string(stack[:runtime.Stack(stack, false)]), nil
	}))
	run := start(t, s, `[1].map(() => where())[0]`)
	slice(t, run, 1e6, djs.Done)
	v, err := run.Wait()
	require.NoError(t, err)
	assert.Contains(t, v.String(), t.Name())
}

func TestCostsAndQuotas(t *testing.T) {
	jstest.SkipUnderStress(t)
	eachMode(t, func(t *testing.T, tool maker) {
		var traces []djs.CallTrace
		s := newSandbox(t, djs.WithMaxFuel(1e6), djs.WithTrace(func(c djs.CallTrace) { traces = append(traces, c) }))
		set(t, s, "free", tool(echo[int], djs.FuncQuota(2)))
		set(t, s, "dear", tool(func(ctx context.Context, n int) (int, error) { return n, djs.Charge(ctx, int64(n)) },
			djs.FuncCost(1000), djs.FuncCostOf(func(n int) int64 { return int64(10 * n) })))
		eval(t, s, `await free(5000); await dear(5000)`)
		require.Len(t, traces, 2)
		assert.InDelta(t, 1000+50_000+5000, traces[1].Fuel-traces[0].Fuel, 100)
		assert.Equal(t, []string{"dear", "5000", "5000"}, []string{traces[1].Name, traces[1].Args[0].String(), traces[1].Result.String()})

		assert.Equal(t, djs.Fuel, failure[*djs.LimitError](t, s, `try { await dear(95000) } catch {}`).Resource)
		require.Len(t, traces, 3)
		assert.Error(t, traces[2].Err)

		assert.Equal(t, "2", eval(t, s, `await free(1); await free(2)`))
		assert.ErrorContains(t, failure[*djs.LimitError](t, s, `free(1); free(2); free(3)`), "free: more than 2 calls")
	})
	assert.Error(t, djs.Charge(t.Context(), 1))
}

func TestTimeout(t *testing.T) {
	slow := func(ctx context.Context, _ int) (int, error) { <-ctx.Done(); return 0, ctx.Err() }
	limit := djs.FuncTimeout(time.Millisecond)
	for _, f := range []*djs.HostFunc{djs.Func(slow, limit), djs.AsyncFunc(slow, limit), djs.External(limit)} {
		s := newSandbox(t)
		set(t, s, "slow", f)
		e := failure[*djs.Exception](t, s, `slow(1)`)
		assert.ErrorIs(t, e, context.DeadlineExceeded)
		assert.Equal(t, "slow: the call timed out after 1ms", e.Message)
	}
}

func TestMemo(t *testing.T) {
	eachMode(t, func(t *testing.T, tool maker) {
		var calls atomic.Int64
		s := newSandbox(t)
		set(t, s, "f", tool(func(_ context.Context, n int) (int, error) { calls.Add(1); return n * 2, nil }, djs.FuncMemo()))
		assert.Equal(t, "[2,2,4,2]", eval(t, s, `[...await Promise.all([1, 1, 2].map(f)), await f(1)]`))
		assert.EqualValues(t, 2, calls.Load())
		eval(t, s, `f(1)`)
		assert.EqualValues(t, 3, calls.Load(), "the store ends with the run")
	})
	s := newSandbox(t, djs.WithMaxHeap(1<<20))
	large := func(context.Context, int) (string, error) { return strings.Repeat("x", 50_000), nil }
	set(t, s, "kept", djs.Func(large, djs.FuncMemo()))
	set(t, s, "forgotten", djs.Func(large))
	assert.Equal(t, "InternalError", failure[*djs.Exception](t, s, `for (let i = 0; i < 100; i++) kept(i)`).Name)
	eval(t, s, `for (let i = 0; i < 100; i++) forgotten(i)`)
}

func TestExternalCalls(t *testing.T) {
	s := newSandbox(t, djs.WithMaxConcurrentCalls(2))
	set(t, s, "ask", djs.External())
	run := start(t, s, `const log = []
		await Promise.all(["a", "b", "c"].map(q => ask(q, 1).then(v => log.push(v), e => log.push(e.name))))
		log`)
	slice(t, run, 1e6, djs.Waiting)
	calls := run.Pending()
	require.Len(t, calls, 2, "the third waits its turn")
	assert.Equal(t, "ask [b 1]", fmt.Sprint(calls[1].Name(), " ", calls[1].Args()))

	answer := []int{1}
	require.NoError(t, calls[1].Settle(answer, nil))
	answer[0] = 99
	assert.Error(t, calls[1].Settle(2, nil))
	require.NoError(t, calls[0].Settle(nil, io.EOF))
	<-run.Ready()
	slice(t, run, 1e6, djs.Waiting)
	assert.ErrorContains(t, run.Pending()[0].Settle(make(chan int), nil), "not data")
	v, err := run.Wait()
	require.NoError(t, err)
	assert.Equal(t, `[[1],"Error","TypeError"]`, v.String())
}

func TestOpenCallsAtTheEnd(t *testing.T) {
	s := newSandbox(t, djs.WithMaxHeap(1<<20))
	set(t, s, "ask", djs.External())
	run := start(t, s, `Promise.race([ask(), ask()])`)
	slice(t, run, 1e6, djs.Waiting)
	calls := run.Pending()
	require.NoError(t, calls[0].Settle(1, nil))
	slice(t, run, 1e6, djs.Done)
	assert.Error(t, calls[1].Context().Err())
	assert.NoError(t, calls[1].Settle(2, nil), "a late answer is harmless")
	assert.Empty(t, run.Pending())

	assert.Equal(t, "InternalError", failure[*djs.Exception](t, s, `const s = "x".repeat(1e5); for (let i = 0; i < 20; i++) ask(s)`).Name)

	run = start(t, s, `[1].forEach(async n => { await ask(n) })`)
	slice(t, run, 1e6, djs.Waiting)
	require.NoError(t, s.Close())
	_, err := run.Wait()
	assert.ErrorIs(t, err, djs.ErrClosed)
}
