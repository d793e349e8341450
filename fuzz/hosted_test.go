package fuzz

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	gofuzz "github.com/google/gofuzz"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

// roomy is limits that few generated programs meet.
var roomy = limits{fuel: 5_000_000, heap: 64 << 20}

func echo[T any](_ context.Context, v T) (T, error) { return v, nil }

func each(ctx context.Context, list []djs.Value, f djs.Callback) (results []djs.Value, err error) {
	defer f.Release()
	for _, item := range list {
		result, err := f.Call(ctx, item)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

type record struct {
	ID   uint8    `json:"id"`
	Tags []string `json:"tags"`
	Rest any      `json:"rest"`
}

// tools is the functions that testdata/hosted.txt calls. That named keep returns an ID, and
// leaves the callback for the host to call after the run.
var tools = map[string]*djs.HostFunc{
	"echo":     djs.Func(echo[djs.Value]),
	"memo":     djs.Func(echo[any], djs.FuncMemo()),
	"typed":    djs.Func(echo[record], djs.FuncSchema(nil)),
	"slowEcho": djs.AsyncFunc(echo[any], djs.FuncCost(100)),
	"later":    djs.External(),
	"each":     djs.FuncOf(each),
	"slowEach": djs.AsyncFuncOf(each),
	"keep":     djs.FuncOf(djs.Callback.ID),
	"items":    djs.FuncOf(func(list []djs.Value) iter.Seq[djs.Value] { return slices.Values(list) }),
	"fail": djs.FuncOf(func(v djs.Value) error {
		return &djs.ScriptError{Name: "Refused", Properties: map[string]djs.Value{"detail": v}, Err: errors.New("no")}
	}),
}

// load returns a sandbox in which the plugin's setup has run.
func (p plugin) load(t *testing.T) *djs.Sandbox {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"main.js": p.main, "lib.js": p.library, "data.json": `{"a": [1, "b"]}`,
		"leaf.js": "export const a = await slowEcho(1)", "broken.js": "export let", "throws.js": "await later(1); throw 1",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	box, err := djs.New(append(roomy.options(), djs.WithModules(files))...)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, box.Close()) })
	for name, f := range tools {
		require.NoError(t, box.Set(name, f))
	}
	require.NoError(t, box.SetModule("host:tools", map[string]*djs.HostFunc{"echo": tools["echo"]}))
	result, err := box.Eval(t.Context(), p.setup)
	require.NotErrorAs(t, err, new(*djs.SyntaxError))
	judge(t, box, roomy, result, err)
	return box
}

// drive takes a run to its end. When nothing else can go on, it answers one external call,
// as answers chooses. It needs a bubble.
func drive(t *testing.T, run *djs.Run, slice int64, answers *rand.Rand) (djs.Value, error) {
	for {
		switch state, _ := run.Slice(slice); state { // Wait gives the error again
		case djs.Done:
			return run.Wait()
		case djs.Runnable:
			continue
		}
		synctest.Wait()
		select {
		case <-run.Ready():
			continue
		default:
		}
		pending := run.Pending()
		require.NotEmpty(t, pending, "the run waits for nothing")
		call := pending[answers.IntN(len(pending))]
		var refusal error
		if answers.IntN(4) == 0 {
			refusal = errors.New("refused")
		}
		_ = call.Settle(call.Args(), refusal) // the script gets that error too
	}
}

// serve runs the plugin's modules, calls the first callbacks that it left, and asks for its report.
func serve(t *testing.T, box *djs.Sandbox, l limits, slice int64) (outcomes []outcome) {
	answers := rand.New(rand.NewPCG(1, 2))
	finish := func(run *djs.Run, err error) {
		require.NoError(t, err)
		result, err := drive(t, run, slice, answers)
		synctest.Wait() // a cancelled function releases its callback before the next run
		require.NotErrorAs(t, err, new(*djs.SyntaxError))
		outcomes = append(outcomes, judge(t, box, l, result, err))
	}
	finish(box.StartEval(t.Context(), `await import("./main.js"); 0`))
	for id := range int64(8) {
		if kept, err := box.Callback(id); err == nil {
			finish(kept.Start(t.Context(), id))
		}
	}
	finish(box.StartCall(t.Context(), "main.js#report", []int{1}))
	return outcomes
}

// serveFrom is serve in a new sandbox. Its last outcome has all that was printed and traced.
func serveFrom(t *testing.T, snapshot *djs.Snapshot, l limits, slice int64) []outcome {
	var console strings.Builder
	budget := djs.NewBudget(djs.Unlimited, djs.Unlimited)
	defer func() { require.Zero(t, budget.MemoryUsed(), "closing gives all memory back") }()
	box, err := snapshot.New(append(l.options(), djs.WithBudget(budget), djs.WithConsole(&console), djs.WithTrace(func(c djs.CallTrace) {
		fmt.Fprintln(&console, c.ID, c.Name, c.Args, c.Result, c.Err, c.Fuel)
	}))...)
	if err != nil {
		require.ErrorAs(t, err, new(*djs.LimitError), "the snapshot does not fit")
		return nil
	}
	defer func() { require.NoError(t, box.Close()) }()
	outcomes := serve(t, box, l, slice)
	outcomes[len(outcomes)-1].Console = console.String()
	return outcomes
}

// results leaves out what a snapshot may change, and reports whether the runs met no limit.
func results(outcomes []outcome) (texts []string, unlimited bool) {
	for _, o := range outcomes {
		if o.Stats.Fuel == roomy.fuel || o.Stats.PeakHeap > roomy.heap/16 {
			return nil, false
		}
		texts = append(texts, o.Result+o.Failure)
	}
	return texts, true
}

// checkHosted checks that slices change nothing, that the sandboxes of a snapshot share nothing,
// and that they go on as the original does. It reports whether the plugin got to its report.
func checkHosted(t *testing.T, source *gofuzz.Fuzzer) (reported bool) {
	var p plugin
	var tight limits
	source.Fuzz(&p)
	source.Fuzz(&tight)
	defer func() {
		if t.Failed() {
			keep(t, p.setup+"\n// main.js\n"+p.main+"\n// lib.js\n"+p.library)
		}
	}()
	synctest.Test(t, func(t *testing.T) {
		original := p.load(t)
		snapshot, err := original.Snapshot()
		require.NoError(t, err)
		require.Equal(t, serveFrom(t, snapshot, tight, djs.Unlimited), serveFrom(t, snapshot, tight, tight.slice), "%+v", tight)

		outcomes := serve(t, original, roomy, djs.Unlimited)
		want, unlimited := results(outcomes)
		if got, also := results(serveFrom(t, snapshot, roomy, tight.slice)); unlimited && also {
			require.Equal(t, want, got)
		}
		reported = outcomes[len(outcomes)-1].Failure == ""
	})
	return reported
}

func TestHostedPrograms(t *testing.T) {
	var reported int64
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			if checkHosted(t, gofuzz.NewWithSeed(seed)) {
				reported++
			}
		})
	}
	assert.Greater(t, reported, *programs*3/4, "most plugins get to their report")
}
