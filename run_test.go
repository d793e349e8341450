package djs_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/internal/test/jstest"
)

const busyScript = `
function order(a, b) { return (a.k * 7919) % 101 - (b.k * 7919) % 101 }
const rows = (await tools.rows(200)).sort(order)
for (let i = 0; i < 20; i++) "x".repeat(1e5).toUpperCase()
await new Promise(r => setTimeout(r, 5))
console.log(rows[0], tools.echo(JSON.stringify(rows)).replace(/\d+/g, n => n % 3).length)
rows.slice(0, 3)`

func TestSlicingIsInvisible(t *testing.T) {
	type outcome struct {
		console, result, err string
		stats                djs.Stats
	}
	observe := func(fuel int64, drive func(*djs.Run) (djs.State, error), opts ...djs.Option) outcome {
		var out strings.Builder
		s := newSandbox(t, append(opts, djs.WithConsole(&out), djs.WithMaxFuel(fuel), djs.WithMaxHeap(1<<20))...)
		set(t, s, "tools.echo", djs.Func(echo[string]))
		set(t, s, "tools.rows", djs.AsyncFunc(func(ctx context.Context, n int) (rows []map[string]int, _ error) {
			for k := range n {
				rows = append(rows, map[string]int{"k": k})
			}
			return rows, djs.Charge(ctx, 5000)
		}))
		run := start(t, s, busyScript)
		for state := djs.Runnable; drive != nil && state != djs.Done; {
			if state, _ = drive(run); state == djs.Waiting {
				<-run.Ready()
			}
		}
		v, err := run.Wait()
		return outcome{out.String(), v.String(), djs.Explain(err), run.Stats()}
	}
	whole := observe(1e9, nil)
	require.Empty(t, whole.err)
	require.Positive(t, whole.stats.Collections)
	for _, fuel := range []int64{whole.stats.Fuel, whole.stats.Fuel - 1, 40_000} {
		want := observe(fuel, nil)
		assert.Equal(t, fuel < whole.stats.Fuel, want.err != "")
		assert.Equal(t, want, observe(fuel, (*djs.Run).Step))
		assert.Equal(t, want, observe(fuel, nil, djs.WithProfile(new(djs.Profile))))
		assert.Equal(t, want, observe(fuel, nil, djs.WithBudget(djs.NewBudget(djs.Unlimited, djs.Unlimited))))
		for _, size := range []int64{7, 97, 10007, djs.Unlimited} {
			assert.Equal(t, want, observe(fuel, func(r *djs.Run) (djs.State, error) { return r.Slice(size) }), size)
		}
	}
}

const pausesInCallback = `[1].map(function spin() { for (;;); })`

func TestPausedRun(t *testing.T) {
	s := newSandbox(t)
	run := start(t, s, pausesInCallback)
	assert.Zero(t, run.Stats().Fuel)
	slice(t, run, 10_000, djs.Runnable)
	assert.Equal(t, "spin", run.Stack()[0].Func)
	assert.EqualValues(t, 10_000, run.Stats().Fuel-run.Stats().Debt)
	assert.ErrorIs(t, failure[error](t, s, "1"), djs.ErrBusy)

	before := run.Stats().Fuel
	_, err := run.Step()
	require.NoError(t, err)
	assert.InDelta(t, before+3, run.Stats().Fuel, 2)

	cause := errors.New("enough")
	run.Abort(cause)
	assert.Equal(t, "2", eval(t, s, "1 + 1"))
	_, err = run.Wait()
	assert.ErrorIs(t, err, cause)
	assert.Equal(t, "spin", as[*djs.AbortError](t, err).Stack[0].Func)
}

func TestDebtIsPaidFirst(t *testing.T) {
	s := newSandbox(t)
	calls := 0
	set(t, s, "dear", djs.Func(func(context.Context, struct{}) (int, error) { calls++; return 0, nil }, djs.FuncCost(100_000)))
	run := start(t, s, `dear()`)
	for range 10 {
		slice(t, run, 10_000, djs.Runnable)
	}
	assert.Zero(t, calls)
	assert.Positive(t, run.Stats().Debt)
	slice(t, run, 10_000, djs.Done)
	assert.Equal(t, 1, calls)
}

func TestContextEndsARun(t *testing.T) {
	for _, src := range []string{`begun(); for (;;);`, `const p = never(); begun(); await p`} {
		s := newSandbox(t, djs.WithMaxFuel(djs.Unlimited))
		ctx, cancel := context.WithCancelCause(t.Context())
		set(t, s, "never", djs.External())
		set(t, s, "begun", djs.Func(func(context.Context, struct{}) (any, error) { go cancel(io.EOF); return nil, nil }))
		_, err := s.Eval(ctx, src)
		assert.ErrorIs(t, err, context.Canceled)
		assert.ErrorIs(t, err, io.EOF)
		_, err = s.Eval(ctx, `globalThis.ran = 1`)
		assert.ErrorIs(t, err, context.Canceled)
		assert.Equal(t, "undefined", eval(t, s, "typeof ran"))
	}
}

func TestUseFromManyGoroutines(t *testing.T) {
	s := newSandbox(t)
	set(t, s, "ask", djs.External())
	for round := range 50 {
		run := start(t, s, `for (let n = 0;; n++) await Promise.all([ask(n), ask(n), [3, 2, 1].sort((a, b) => a - b)])`)
		var group sync.WaitGroup
		for range 2 {
			group.Go(func() {
				for state := djs.Runnable; state != djs.Done; runtime.Gosched() {
					state, _ = run.Slice(300)
				}
			})
		}
		group.Go(func() {
			for settled := 0; settled < round; runtime.Gosched() {
				for _, call := range run.Pending() {
					assert.NoError(t, call.Settle(settled, nil))
					settled++
				}
				assert.ErrorIs(t, s.Set("x", 1), djs.ErrBusy)
				assert.LessOrEqual(t, len(run.Stack()), 2)
				assert.GreaterOrEqual(t, run.Stats().Fuel, int64(0))
			}
			run.Abort(io.EOF)
		})
		group.Wait()
		_, err := run.Wait()
		assert.ErrorIs(t, err, io.EOF)
	}
}

func TestProfile(t *testing.T) {
	var profile djs.Profile
	s := newSandbox(t, djs.WithProfile(&profile))
	eval(t, s, `function hot() { for (let i = 0; i < 1e5; i++); } function unused() {} hot()`)
	var file bytes.Buffer
	_, err := profile.WriteTo(&file)
	require.NoError(t, err)
	unzipped, err := gzip.NewReader(&file)
	require.NoError(t, err)
	message, err := io.ReadAll(unzipped)
	require.NoError(t, err)
	assert.Contains(t, string(message), "\x03hot")
	assert.NotContains(t, string(message), "unused")
}

func afterCollecting() (m runtime.MemStats) {
	runtime.GC()
	runtime.GC() // the second empties sync.Pools
	runtime.ReadMemStats(&m)
	return m
}

// footprint returns the goroutines and the bytes that Go holds after a collection.
func footprint() (goroutines int, bytes int64) {
	m := afterCollecting()
	return runtime.NumGoroutine(), int64(m.HeapAlloc + m.StackInuse)
}

func TestPausedRunsLeaveNothingBehind(t *testing.T) {
	jstest.SkipUnderStress(t)
	const runs, atOnce = 10_000, 500
	program := compile(t, pausesInCallback)
	for name, end := range map[string]func(*djs.Sandbox) error{
		"closed": (*djs.Sandbox).Close, "dropped": func(*djs.Sandbox) error { return nil },
	} {
		budget := djs.NewBudget(djs.Unlimited, djs.Unlimited)
		eval(t, newSandbox(t), "1")
		// Go keeps some stacks of goroutines that have ended, so goroutines are counted and not weighed.
		bytes, goroutines := afterCollecting().HeapAlloc, runtime.NumGoroutine()
		for range runs / atOnce {
			for range atOnce {
				s, err := djs.New(djs.WithBudget(budget))
				require.NoError(t, err)
				run, err := s.Start(t.Context(), program)
				require.NoError(t, err)
				slice(t, run, 2000, djs.Runnable)
				require.Equal(t, "spin", run.Stack()[0].Func)
				require.NoError(t, end(s))
			}
			// Go never frees the record of a goroutine, so the batches must not pile up.
			require.Eventually(t, func() bool { runtime.GC(); return budget.MemoryUsed() == 0 }, time.Minute, time.Millisecond, name)
		}
		// A sandbox is over 100 KB, and even 100 bytes a run would pass the margin.
		// Eventually has one goroutine of its own.
		assert.Eventually(t, func() bool {
			return afterCollecting().HeapAlloc < bytes+runs*100 && runtime.NumGoroutine() <= goroutines+1
		}, time.Minute, time.Millisecond, name)
	}
}

// What outlives a collection counts as live, and raises the size at which Go collects next.
func TestAClosedSandboxIsFreedByTheNextCollection(t *testing.T) {
	console := func() weak.Pointer[bytes.Buffer] {
		console := new(bytes.Buffer)
		s, err := djs.New(djs.WithBudget(djs.NewBudget(djs.Unlimited, djs.Unlimited)), djs.WithConsole(console))
		require.NoError(t, err)
		require.NoError(t, s.Close())
		return weak.Make(console)
	}()
	runtime.GC()
	assert.Nil(t, console.Value())
}

// holdWaiting starts sandboxes that each wait on three calls, and returns what one takes.
func holdWaiting(t testing.TB, count int) (goroutines int, bytesEach int64) {
	program := compile(t, `const [user, orders, stock] = await Promise.all([tools.user(1), tools.orders({user: 1}), tools.stock("a")])
		return {name: user, total: orders + stock}`)
	tool := djs.External()
	runs := make([]*djs.Run, count)
	eval(t, newSandbox(t), "1")
	goroutinesBefore, bytesBefore := footprint()
	for i := range runs {
		s, err := djs.New()
		require.NoError(t, err)
		for _, name := range []string{"tools.user", "tools.orders", "tools.stock"} {
			set(t, s, name, tool)
		}
		runs[i], err = s.Start(context.Background(), program)
		require.NoError(t, err)
		slice(t, runs[i], 1e6, djs.Waiting)
	}
	goroutines, bytes := footprint()
	for _, run := range runs {
		require.Len(t, run.Pending(), 3)
		for _, call := range run.Pending() {
			require.NoError(t, call.Settle(2, nil))
		}
		v, err := run.Wait()
		require.NoError(t, err)
		require.Equal(t, `{"name":2,"total":4}`, v.String())
	}
	return max(0, goroutines-goroutinesBefore), (bytes - bytesBefore) / int64(count)
}

func TestWaitingSandboxesAreSmall(t *testing.T) {
	jstest.SkipUnderStress(t)
	goroutines, bytesEach := holdWaiting(t, 200)
	assert.LessOrEqual(t, goroutines, 1, "the last worker may still be exiting")
	assert.LessOrEqual(t, bytesEach, int64(48<<10))
}

func BenchmarkTenThousandWaiting(b *testing.B) {
	for b.Loop() {
		goroutines, bytesEach := holdWaiting(b, 10_000)
		b.ReportMetric(float64(goroutines), "goroutines")
		b.ReportMetric(float64(bytesEach)/1024, "KiB/sandbox")
	}
}

func BenchmarkNewRunClose(b *testing.B) {
	program := compile(b, "1 + 1")
	b.ReportAllocs()
	for b.Loop() {
		s, err := djs.New()
		if err == nil {
			_, err = s.Run(b.Context(), program)
			err = errors.Join(err, s.Close())
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

func TestIdleSandboxesThatTakeTurnsKeepTheirOwnState(t *testing.T) {
	boxes := []*djs.Sandbox{newSandbox(t), newSandbox(t), newSandbox(t)}
	var fuel [3]int64
	for round := range 5 {
		for i, s := range boxes {
			set(t, s, "own", i)
			assert.Equal(t, strings.Repeat(strconv.Itoa(i), round+1), eval(t, s, `(globalThis.seen ??= []).push({own}); seen.map(o => o.own).join("")`))
			fuel[i] = s.Stats().Fuel
		}
		assert.Equal(t, fuel[1], fuel[2], "what another sandbox looked up saves nothing")
	}
}

func TestAClosedSandboxHasNoHoldOnTheNext(t *testing.T) {
	for range 20 { // a pool may drop what it is given
		closed, err := djs.New(djs.WithMaxFuel(1e5))
		require.NoError(t, err)
		_, err = closed.Eval(t.Context(), "globalThis.left = Object.prototype.inherited = 1")
		require.NoError(t, err)
		require.NoError(t, closed.Close())

		next, err := djs.New()
		require.NoError(t, err)
		require.NoError(t, closed.Close())
		assert.ErrorIs(t, closed.Set("left", 2), djs.ErrClosed)
		result, err := next.Eval(t.Context(), "for (let i = 0; i < 1e5; i++); typeof left + typeof {}.inherited")
		require.NoError(t, err)
		assert.Equal(t, "undefinedundefined", result.String())
		require.NoError(t, next.Close())
	}
}
