package boundary

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

var trials = flag.Uint64("trials", 3, "how many trials the probe draws for each kind of host function")

// slack is the Go memory that is the same whatever the script does: the VM, and the runtime's
// records of goroutines. Beyond it, Go rounds sizes up by as much as a quarter.
const slack = 192 << 10

// A kind is a way to offer a host function f, and to use it so that calls pile up.
type kind struct {
	name  string
	offer func(p parameter, h handler, opts ...djs.FuncOption) *djs.HostFunc
	use   string // a statement, for the argument arg in round i
	// stalls makes the handler wait, with its argument, for the end of the run.
	stalls bool
}

func offerSync(p parameter, h handler, opts ...djs.FuncOption) *djs.HostFunc {
	return p.sync(h, opts...)
}

func offerAsync(p parameter, h handler, opts ...djs.FuncOption) *djs.HostFunc {
	return p.async(h, opts...)
}

func offerStream(p parameter, h handler, opts ...djs.FuncOption) *djs.HostFunc {
	return p.stream(h, opts...)
}

func offerRaw(_ parameter, h handler, opts ...djs.FuncOption) *djs.HostFunc {
	return djs.Func(func(ctx context.Context, args djs.Args) (any, error) { return h(ctx, args) }, opts...)
}

func offerExternal(_ parameter, _ handler, opts ...djs.FuncOption) *djs.HostFunc {
	return djs.External(opts...)
}

// callingBack offers a function that gets its data from a callback, which it never releases.
func callingBack(offer func(any, ...djs.FuncOption) *djs.HostFunc) func(parameter, handler, ...djs.FuncOption) *djs.HostFunc {
	return func(_ parameter, h handler, opts ...djs.FuncOption) *djs.HostFunc {
		return offer(func(ctx context.Context, back djs.Callback) (any, error) {
			data, thrown := back.Call(ctx)
			result, err := h(ctx, data)
			if thrown != nil {
				return nil, thrown
			}
			return result, err
		}, opts...)
	}
}

var kinds = []kind{
	{name: "sync", offer: offerSync, use: `keep(f(arg, i))`},
	{name: "raw", offer: offerRaw, use: `keep(f(arg, i))`},
	{name: "async, answered", offer: offerAsync, use: `keep(await f(arg, i))`},
	{name: "async, in parallel", offer: offerAsync, use: `f(arg, i).then(keep, keep)`},
	{name: "async, open", offer: offerAsync, use: `f(arg, i).then(keep, keep)`, stalls: true},
	{name: "external", offer: offerExternal, use: `f(arg, i).then(keep, keep)`},
	{name: "stream, drained", offer: offerStream, use: `for await (const item of f(arg)) keep(item)`},
	{name: "stream, left open", offer: offerStream, use: `const s = f(arg)[Symbol.asyncIterator](); keep(s); s.next().then(keep, keep)`},
	{name: "stream, stalled", offer: offerStream, use: `f(arg)[Symbol.asyncIterator]().next().then(keep, keep)`, stalls: true},
	{name: "sync callback", offer: callingBack(djs.FuncOf), use: `keep(f(() => arg))`},
	{name: "sync callback that throws", offer: callingBack(djs.FuncOf), use: `keep(f(() => { throw Object.assign(Error("no"), {arg}) }))`},
	{name: "async callback", offer: callingBack(djs.AsyncFuncOf), use: `keep(await f(async () => arg))`},
	{name: "async callback, open", offer: callingBack(djs.AsyncFuncOf), use: `f(() => arg).then(keep, keep)`, stalls: true},
}

// stall drives a run until neither it nor any of its calls can go on. It needs a bubble. Only
// at the cap can an exception get past the script's handlers.
func stall(t *testing.T, run *djs.Run, heapCap int64) {
	t.Helper()
	for {
		state, err := run.Slice(1e10)
		if state != djs.Waiting {
			require.ErrorAs(t, err, new(*djs.Exception))
			require.Greater(t, run.Stats().PeakHeap, heapCap*3/4, err)
			return
		}
		synctest.Wait()
		select {
		case <-run.Ready():
		default:
			return
		}
	}
}

// probe runs a trial. It returns the moments at which Go held more than the budget was charged,
// and how often the handler ran.
func probe(t *testing.T, k kind, tr trial) (leaks []string, handled int64) {
	var calls atomic.Int64
	handle := func(ctx context.Context, arg any) (any, error) {
		if calls.Add(1); k.stalls {
			<-ctx.Done()
			runtime.KeepAlive(arg)
			return nil, ctx.Err()
		}
		return tr.answer.make(arg)
	}
	synctest.Test(t, func(t *testing.T) {
		budget, before := djs.NewBudget(djs.Unlimited, djs.Unlimited), live()
		compare := func(moment string) {
			time.Sleep(time.Millisecond) // the bubble forgets stopped timers when its clock moves
			if held, charged := live()-before, budget.MemoryUsed(); held > charged+charged/4+slack {
				leaks = append(leaks, fmt.Sprintf("%s, Go holds %d KiB and %d KiB are charged", moment, held>>10, charged>>10))
			}
		}
		s := sandbox(t, djs.WithBudget(budget), djs.WithMaxHeap(tr.heapCap), djs.WithMaxJournal(djs.Unlimited), tr.extra.sandbox)
		require.NoError(t, s.Set("f", k.offer(tr.parameter, handle, tr.extra.function)))
		require.NoError(t, s.Set("hold", djs.External()))
		run := start(t, s, fmt.Sprintf(`
			var p = %s, arg = %s, kept = Array(%d).fill(0), next = 0, keep = v => { if (%t) kept[next++ %% kept.length] = v };
			const held = hold();
			for (let i = 0; i < %[3]d; i++) try { %[5]s } catch (e) { keep(e) }
			await held`, tr.payload, tr.argument, tr.calls, tr.keeps, k.use))
		stall(t, run, tr.heapCap)
		compare("while the run waits")

		if pending := run.Pending(); len(pending) > 1 {
			for _, call := range pending[1:] { // the first is that of hold
				_ = call.Settle(handle(call.Context(), call.Args())) // the script gets that error too
			}
			compare("while answers wait for a slice")
			stall(t, run, tr.heapCap)
		}
		run.Abort(nil)
		_, err := run.Wait()
		require.Error(t, err)
		compare("after the run")
	})
	return leaks, calls.Load()
}

func TestTheBoundaryHoldsWhatItCharges(t *testing.T) {
	eval(t, sandbox(t), `1`) // the image is made once for a process
	for index, k := range kinds {
		t.Run(k.name, func(t *testing.T) {
			var handled int64
			for seed := range *trials {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					tr := draw(rand.New(rand.NewPCG(seed, uint64(index))))
					leaks, calls := probe(t, k, tr)
					assert.Empty(t, leaks, "%v", tr)
					handled += calls
				})
			}
			assert.Positive(t, handled, "no call got as far as the host")
		})
	}
}

func TestTheProbeCatchesAHostThatKeepsItsArguments(t *testing.T) {
	var hoard []any
	hoarding := answer{"a hoard", func(arg any) (any, error) { hoard = append(hoard, arg); return nil, nil }}
	leaks, _ := probe(t, kinds[0], trial{parameter: parameters[0], answer: hoarding, payload: `"x".repeat(20000)`, calls: 40, heapCap: 4 << 20})
	assert.NotEmpty(t, leaks)
	assert.Len(t, hoard, 40)
}
