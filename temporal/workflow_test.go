package temporal

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/djs-go/djs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
)

const sleep = `const sleep = ms => new Promise(wake => setTimeout(wake, ms));`

func TestCallsAreActivitiesAndTimersAreTimers(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	q.serve(map[string]Tool{"tools.echo": {Func: echo}})
	run := q.startScript(Script{Input: json.RawMessage(`{"items": [1, 2, 3]}`), Source: sleep + `
		const echoes = await Promise.all(input.items.map(n => tools.echo({n})))
		const before = Date.now()
		await sleep(300)
		let timer
		const winner = await Promise.race([new Promise(wake => timer = setTimeout(wake, 3600e3, "timer")), tools.echo("tool")])
		clearTimeout(timer)
		return {echoes, slept: Date.now() - before >= 300, winner}`})
	assert.JSONEq(t, `{"echoes": [{"n": 1}, {"n": 2}, {"n": 3}], "slept": true, "winner": "tool"}`, run.result())
	assert.Len(t, run.events(enums.EVENT_TYPE_ACTIVITY_TASK_COMPLETED), 4)
	timers := run.events(enums.EVENT_TYPE_TIMER_STARTED)
	require.Len(t, timers, 2)
	assert.Equal(t, time.Hour, timers[1].GetTimerStartedEventAttributes().StartToFireTimeout.AsDuration().Round(time.Second))
}

func TestAScriptsFailureEndsItsWorkflow(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	q.serve(map[string]Tool{"echo": {Func: echo}}, djs.WithMaxFuel(2e7), djs.WithMaxHeap(16<<20), djs.WithFatalOOM())
	for _, c := range []struct{ source, kind, message string }{
		{"let = =", "SyntaxError", "script.js:1"},
		{"await echo(1)\nthrow new RangeError('late')", "Exception", "RangeError: late\n  2 | throw"},
		{"await echo(1); for (;;);", "LimitError", "out of fuel"},
		{"for (;;) { for (let i = 0; i < 1e6; i++); await echo(1) }", "LimitError", "out of fuel"},
		{"for (const all = [];;) all.push('x'.repeat(1e5))", "LimitError", "out of memory"},
		{"await echo('x'.repeat(1e6))", "LimitError", "1536 KiB"},
		{"'x'.repeat(2e6)", "LimitError", "1536 KiB"},
		{"await new Promise(() => {})", "Error", djs.ErrStalled.Error()},
		{"() => 1", "Error", "function"},
	} {
		var failure *temporal.ApplicationError
		require.ErrorAs(t, q.start(c.source).Get(q.ctx, nil), &failure, c.source)
		assert.Equal(t, c.kind, failure.Type(), c.source)
		assert.Contains(t, failure.Message(), c.message, c.source)
		assert.True(t, failure.NonRetryable(), c.source)
	}
	assert.Equal(t, "null", q.start("echo(1); undefined").result())
}

func TestWhatAScriptSeesOfAToolsFailure(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	var mu sync.Mutex
	keys := map[string][]string{}
	tool := func(work func(ctx context.Context, attempt int) (any, error)) func(context.Context, Call) (any, error) {
		return func(ctx context.Context, call Call) (any, error) {
			mu.Lock()
			keys[call.Tool] = append(keys[call.Tool], call.Key)
			attempt := len(keys[call.Tool])
			mu.Unlock()
			return work(ctx, attempt)
		}
	}
	panicsOnce := tool(func(_ context.Context, attempt int) (any, error) {
		if attempt == 1 {
			panic("a bug")
		}
		return "recovered", nil
	})
	number, err := djs.SchemaFor[int]()
	require.NoError(t, err)
	q.serve(map[string]Tool{
		"fails": {Repeatable: true, Func: tool(func(context.Context, int) (any, error) { return nil, errors.New("no stock") })},
		"chooses": {Func: tool(func(context.Context, int) (any, error) {
			return nil, &djs.ScriptError{Name: "CardError", Properties: map[string]int{"code": 402}, Err: errors.New("declined")}
		})},
		"hangs":   {Timeout: 3 * time.Second, Func: tool(func(ctx context.Context, _ int) (any, error) { <-ctx.Done(); return nil, ctx.Err() })},
		"floods":  {Func: tool(func(context.Context, int) (any, error) { return strings.Repeat("x", 3<<20), nil })},
		"unsafe":  {Func: panicsOnce},
		"safe":    {Func: panicsOnce, Repeatable: true},
		"checked": {Func: panicsOnce, Options: []djs.FuncOption{djs.FuncSchema(number)}},
	})
	var seen []string
	require.NoError(t, q.start(`Promise.all([fails, chooses, hangs, floods, unsafe, safe, checked]
		.map(tool => tool("text").catch(e => e + (e.code ?? ""))))`).Get(q.ctx, &seen))
	for i, want := range []string{
		"Error: no stock", "CardError: declined402", "UnknownOutcomeError: hangs", "RangeError: floods: the call was made",
		"UnknownOutcomeError: unsafe", "recovered", "TypeError: checked",
	} {
		assert.True(t, strings.HasPrefix(seen[i], want), "%q for %q", seen[i], want)
	}
	mu.Lock()
	defer mu.Unlock()
	for _, once := range []string{"fails", "chooses", "hangs", "floods", "unsafe"} {
		require.Len(t, keys[once], 1, once)
	}
	require.Len(t, keys["safe"], 2)
	assert.Equal(t, keys["safe"][0], keys["safe"][1])
	assert.NotEqual(t, keys["safe"][0], keys["unsafe"][0])
	assert.Empty(t, keys["checked"])
}

func TestManyLargeAnswersAtOnce(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	const calls = 12
	var together sync.WaitGroup
	together.Add(calls)
	q.serve(map[string]Tool{"page": {Func: func(context.Context, Call) (any, error) {
		together.Done()
		together.Wait()
		return strings.Repeat("x", 500_000), nil
	}}})
	assert.Equal(t, "6000000", q.start(`(await Promise.all(Array.from({length: 12}, () => page()))).join("").length`).result())
}

func TestAnAbortSignalCancelsTheActivity(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	running, cancelled := make(chan struct{}), make(chan struct{})
	await := func(event chan struct{}) Tool {
		return Tool{Func: func(context.Context, Call) (any, error) { <-event; return nil, nil }}
	}
	q.serve(map[string]Tool{"running": await(running), "cancelled": await(cancelled), "slow": {Timeout: time.Hour, Func: func(ctx context.Context, _ Call) (any, error) {
		close(running)
		<-ctx.Done()
		close(cancelled)
		return nil, ctx.Err()
	}}})
	assert.Equal(t, `"AbortError"`, q.start(`
		const controller = new AbortController()
		const outcome = slow({signal: controller.signal}).catch(e => e.name)
		await running()
		controller.abort()
		await cancelled()
		return outcome`).result())
}

func TestCancellingStopsAScript(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	q.taskTimeout = 3 * time.Second // a busy script hears of it when the task is renewed
	var console ledger
	memory := djs.NewBudget(djs.Unlimited, djs.Unlimited)
	q.serve(map[string]Tool{"ask": {Func: echo, NeedsApproval: true}}, djs.WithMaxFuel(djs.Unlimited), djs.WithConsole(&console), djs.WithBudget(memory))
	for i, ending := range []string{"await ask(1)", "await sleep(1e9)", "for (;;);"} {
		run := q.start(sleep + "console.log('begun');" + ending)
		q.until("it has begun", func() bool { return len(console.all()) > i })
		require.NoError(t, server.Client().CancelWorkflow(q.ctx, run.GetID(), ""))
		assert.ErrorAs(t, run.Get(q.ctx, nil), new(*temporal.CanceledError), ending)
	}
	q.until("the sandboxes are closed", func() bool { return memory.MemoryUsed() == 0 })
}

// alarm gives zeros until its time, which lets a script compute for that long on any machine.
type alarm struct{ at func() time.Time }

func (a alarm) Read(into []byte) (int, error) {
	if clear(into); time.Now().After(a.at()) {
		into[0] = 1
	}
	return len(into), nil
}

func TestAComputationOutlastsTheDeadlockDetectorAndTheWorkflowTask(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	q.taskTimeout = 3 * time.Second
	tools := map[string]Tool{"ask": {Func: echo, NeedsApproval: true}}
	options := []djs.Option{djs.WithMaxFuel(djs.Unlimited), djs.WithEntropy(alarm{sync.OnceValue(func() time.Time { return time.Now().Add(4 * time.Second) })})}
	stop := q.serve(tools, options...)
	run := q.start(`
		let rounds = 0
		for (; !crypto.getRandomValues(new Uint8Array(1))[0]; rounds++) for (let i = 0; i < 1e6; i++);
		return await ask(rounds) === rounds`)
	run.approvals(1)
	stop()
	q.serve(tools, options...) // which has to compute it all again
	run.approve()
	assert.Equal(t, "true", run.result())
	assert.Empty(t, run.events(enums.EVENT_TYPE_WORKFLOW_TASK_FAILED))
}

func TestAWorkerThatStopsInAComputationLeavesItToAnother(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	q.taskTimeout = 3 * time.Second
	var console, made ledger
	memory := djs.NewBudget(djs.Unlimited, djs.Unlimited)
	serve := func(computesFor time.Duration) (stop func()) {
		end := time.Now().Add(computesFor)
		return q.serve(map[string]Tool{"note": {Func: made.echo}}, djs.WithMaxFuel(djs.Unlimited), djs.WithBudget(memory),
			djs.WithConsole(&console), djs.WithEntropy(alarm{func() time.Time { return end }}))
	}
	stop := serve(time.Hour)
	run := q.start(`
		await note(1)
		console.log("computing")
		while (!crypto.getRandomValues(new Uint8Array(1))[0]) for (let i = 0; i < 1e6; i++);
		await note(2)`)
	q.until("it computes", func() bool { return len(console.all()) > 0 })
	stop()
	q.until("its sandbox is closed", func() bool { return memory.MemoryUsed() == 0 })
	serve(0)
	assert.Equal(t, "2", run.result())
	assert.Equal(t, []string{"1", "2"}, made.all())
}

func simulated(t *testing.T, opts ...djs.Option) *testsuite.TestWorkflowEnvironment {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(quiet)
	env := suite.NewTestWorkflowEnvironment()
	env.SetTestTimeout(patience)
	require.NoError(t, Register(env, map[string]Tool{"echo": {Func: echo}}, opts...))
	return env
}

func TestAScriptSleepsForWeeks(t *testing.T) {
	env := simulated(t, djs.WithEval(djs.AsSnippet()))
	env.ExecuteWorkflow(Workflow, Script{Source: sleep + `
		const start: number = Date.now(), day = 86400e3
		for (let week = 0; week < 3; week++) await sleep(await echo(7) * day)
		Math.round((Date.now() - start) / day)`})
	var days int
	require.NoError(t, env.GetWorkflowResult(&days))
	assert.Equal(t, 21, days)
}

func TestAFullHistoryEndsTheScript(t *testing.T) {
	env := simulated(t)
	env.RegisterDelayedCallback(func() { env.SetCurrentHistoryLength(maxHistoryEvents + 1) }, time.Minute)
	env.ExecuteWorkflow(Workflow, Script{Source: `setInterval(() => {}, 10e3)`})
	assert.ErrorContains(t, env.GetWorkflowError(), "filled the workflow's history")
}

func TestRegisterRefusesWhatNoScriptCouldUse(t *testing.T) {
	env := new(testsuite.WorkflowTestSuite).NewTestWorkflowEnvironment()
	assert.ErrorContains(t, Register(env, map[string]Tool{"idle": {}}), "idle needs a Func")
	assert.ErrorContains(t, Register(env, map[string]Tool{"a..b": {Func: echo}}), "a..b")
	assert.ErrorContains(t, Register(env, nil, djs.WithMaxHeap(1)), "WithMaxHeap")
}
