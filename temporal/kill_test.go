package temporal

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"
)

// addressVariable makes the test binary a worker, whose arguments are its queue and its name.
const addressVariable = "DJS_TEMPORAL_WORKER"

// workerProcess prints an empty call when it is ready, and each call that it gets. In the
// worker named victim, the tools pay and fetch never return. It ends with its standard input.
func workerProcess(address string) error {
	queue, name := os.Args[1], os.Args[2]
	c, err := client.Dial(client.Options{HostPort: address, Logger: quiet})
	if err != nil {
		return err
	}
	tool := func(_ context.Context, call Call) (any, error) {
		err := json.NewEncoder(os.Stdout).Encode(call)
		if name == "victim" && call.Tool != "note" {
			time.Sleep(time.Hour)
		}
		return name, err
	}
	w := worker.New(c, queue, workerOptions)
	err = Register(w, map[string]Tool{"note": {Func: tool}, "pay": {Func: tool, Timeout: time.Hour}, "fetch": {Func: tool, Timeout: time.Hour, Repeatable: true}})
	if err = errors.Join(err, w.Start(), json.NewEncoder(os.Stdout).Encode(Call{})); err == nil {
		_, err = io.Copy(io.Discard, os.Stdin)
	}
	return err
}

type process struct {
	*exec.Cmd
	output *json.Decoder
}

func (q *queue) spawn(name string) process {
	cmd := exec.CommandContext(q.ctx, os.Args[0], q.name, name)
	cmd.Env, cmd.Stderr = append(os.Environ(), addressVariable+"="+server.FrontendHostPort()), os.Stderr
	_, err := cmd.StdinPipe()
	require.NoError(q, err)
	output, err := cmd.StdoutPipe()
	require.NoError(q, err)
	require.NoError(q, cmd.Start())
	q.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	p := process{cmd, json.NewDecoder(output)}
	require.NoError(q, p.output.Decode(new(Call)))
	return p
}

// calls reads this many, by tool.
func (p process) calls(t *testing.T, count int) map[string][]Call {
	byTool := map[string][]Call{}
	for range count {
		var call Call
		require.NoError(t, p.output.Decode(&call))
		byTool[call.Tool] = append(byTool[call.Tool], call)
	}
	return byTool
}

// kill sends SIGKILL, and checks that the process had no more calls.
func (p process) kill(t *testing.T) {
	require.NoError(t, p.Process.Kill())
	require.ErrorIs(t, p.output.Decode(new(Call)), io.EOF)
}

func TestOneWorkerIsKilledAndTheOtherFinishes(t *testing.T) {
	t.Parallel()
	q := newQueue(t)
	victim := q.spawn("victim")
	run := q.start(sleep + `
		const facts = [Date.now(), Math.random()]
		const first = await note(facts)
		await sleep(100)
		const [paid, fetched] = await Promise.all([pay(facts).catch(e => e.name), fetch(facts), sleep(2000)])
		return {facts, first, paid, fetched, last: await note(facts)}`)
	before := victim.calls(t, 3)
	survivor := q.spawn("survivor")
	victim.kill(t)

	result := run.result()
	after := survivor.calls(t, 2)
	survivor.kill(t)
	facts := before["note"][0].Args[0]
	assert.JSONEq(t, `{"facts": `+string(facts)+`, "first": "victim", "paid": "UnknownOutcomeError", "fetched": "survivor", "last": "survivor"}`, result)
	assert.Len(t, before["pay"], 1)
	assert.Empty(t, after["pay"])
	assert.Equal(t, before["fetch"], after["fetch"])
	assert.Equal(t, facts, after["note"][0].Args[0])
	assert.NotEqual(t, before["note"][0].Key, after["note"][0].Key)
}
