package temporal

import (
	"crypto/rand"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/djs-go/djs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

// Each worker has other prices, another cap, and other files.
func TestWorkersThatDifferRebuildTheSameScript(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	var told, console ledger
	run := q.start(sleep + `
		const {edition} = await import("./edition.js"), facts = []
		for (let round = 0; round < 3; round++) {
			const fact = [edition, Date.now(), Math.random(), crypto.randomUUID()]
			const winner = Promise.race([sleep(1).then(() => "timer"), echo("tool")])
			await Promise.all([winner, sleep(5)])
			facts.push([...fact, await winner])
			console.log("round", round)
			await tell(facts.at(-1))
		}
		facts`)
	for round := range 3 {
		price := []djs.FuncOption{djs.FuncCost(int64(round) * 1e6)}
		stop := q.serve(map[string]Tool{"echo": {Func: echo, Options: price}, "tell": {Func: told.echo, NeedsApproval: true, Options: price}},
			djs.WithMaxHeap(int64(round+1)<<20), djs.WithEntropy(rand.Reader), djs.WithConsole(&console),
			djs.WithModules(fstest.MapFS{"edition.js": {Data: fmt.Appendf(nil, "export const edition = %d", round)}}))
		if round > 0 {
			run.approve()
		}
		if run.approvals(1); round < 2 {
			stop()
		}
	}
	run.approve()
	result := run.result()
	assert.Equal(t, "["+strings.Join(told.all(), ",")+"]", result)
	assert.Equal(t, 3, strings.Count(result, "[0,"))
	assert.Equal(t, []string{"round 0\n", "round 1\n", "round 2\n"}, console.all())
}

func TestAWorkerThatCannotReplayLeavesTheScriptToAnother(t *testing.T) {
	t.Parallel()
	for want, price := range map[string]int64{"out of fuel": 1e12, "the journal has a call of first": 0} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			q := newQueue(t)
			q.taskTimeout = 3 * time.Second
			var made ledger
			tools := map[string]Tool{"first": {Func: made.echo}, "second": {Func: made.echo, NeedsApproval: true}}
			stop := q.serve(tools)
			run := q.start(`await first(1) + await second(2)`)
			run.approvals(1)
			stop()

			unfit := map[string]Tool{"second": tools["second"]}
			if price > 0 {
				unfit["first"] = Tool{Func: made.echo, Options: []djs.FuncOption{djs.FuncCost(price)}}
			}
			stop = q.serve(unfit)
			run.approve()
			q.until("a task has failed", func() bool { return len(run.events(enums.EVENT_TYPE_WORKFLOW_TASK_FAILED)) > 0 })
			stop()
			failure := run.events(enums.EVENT_TYPE_WORKFLOW_TASK_FAILED)[0].GetWorkflowTaskFailedEventAttributes().Failure
			assert.Contains(t, failure.Message, "this worker cannot replay the script")
			assert.Contains(t, failure.Message, want)

			q.serve(tools)
			assert.Equal(t, "3", run.result())
			assert.Equal(t, []string{"1", "2"}, made.all())
		})
	}
}

func TestACallThatAReplayAddsIsMade(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	ask := Tool{Func: echo, NeedsApproval: true}
	stop := q.serve(map[string]Tool{"ask": ask})
	run := q.start(`Promise.all([ask(1), globalThis.added?.(2)])`)
	run.approvals(1)
	stop()
	q.serve(map[string]Tool{"ask": ask, "added": {Func: echo}})
	run.approve()
	assert.Equal(t, "[1,2]", run.result())
}

// It is not parallel, since it fills the cache.
func TestAnEvictedWorkflowFreesItsSandbox(t *testing.T) {
	q := newQueue(t)
	memory := djs.NewBudget(djs.Unlimited, djs.Unlimited)
	q.serve(map[string]Tool{"ask": {Func: echo, NeedsApproval: true}}, djs.WithBudget(memory))
	var runs []started
	var each int64
	for i := range 2 * cachedWorkflows {
		runs = append(runs, q.start(`const held = new Uint8Array(1 << 20).fill(7); await ask(1) + held[9]`))
		if runs[i].approvals(1); i == 0 {
			each = memory.MemoryUsed()
			require.Greater(t, each, int64(1<<20))
		}
	}
	q.until("only cached workflows have sandboxes", func() bool { return memory.MemoryUsed() <= cachedWorkflows*each })
	for _, run := range runs {
		run.approve()
		assert.Equal(t, "8", run.result())
	}
	q.until("none has a sandbox", func() bool { return memory.MemoryUsed() == 0 })
}

// Every later release must replay this history. It takes no tool, and no fuel.
func TestARecordedHistoryReplays(t *testing.T) {
	replayer := worker.NewWorkflowReplayer()
	replayer.RegisterWorkflowWithOptions((&host{options: []djs.Option{djs.WithMaxFuel(1)}}).runScript, workflow.RegisterOptions{Name: Workflow})
	require.NoError(t, replayer.ReplayWorkflowHistoryFromJSONFile(quiet, "testdata/history-1.json"))
}
