package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var kills = flag.Int("kills", 16, "how often TestARunSurvivesBeingKilled kills the command")

// Each call carries what only a faithful replay gives again: a random number, a reading of the
// clock, and the order in which all earlier calls and timers came back.
const killedScript = `
const calls = [];
let order = 0;
const note = n => { order = (order * 31 + n) % 1000003 };
const sleep = ms => new Promise(go => setTimeout(go, ms));
function call(tool) {
  const argument = { n: calls.length, random: Math.random(), uuid: crypto.randomUUID(), now: Date.now(), order };
  const answer = tools.bank[tool](argument).catch(error => ({ error: error.name })).finally(() => note(argument.n));
  calls.push(answer.then(answer => ({ tool, argument, ...answer })));
  return answer;
}
while (!(await call("look")).enough) {
  await Promise.all([call("pay"), call("look"), sleep(Math.random() * 3).then(() => call("pay"))]);
  note(await Promise.race([call("pay").then(() => 1), call("look").then(() => 2), sleep(2).then(() => 3)]));
}
return Promise.all(calls);`

type bankArgument struct {
	N      int     `json:"n"`
	Random float64 `json:"random"`
	UUID   string  `json:"uuid"`
	Now    int64   `json:"now"`
	Order  int     `json:"order"`
}

type bankAnswer struct {
	Serial int  `json:"serial"`
	Enough bool `json:"enough"`
}

type sighting struct {
	tool, key string
	argument  bankArgument
	serial    int
}

// A bank remembers every call that reaches it.
type bank struct {
	arrived chan struct{}
	enough  atomic.Bool
	mu      sync.Mutex
	seen    map[int][]sighting // by the script's number
	serial  int
}

func (b *bank) handle(_ context.Context, request *mcp.CallToolRequest, argument bankArgument) (*mcp.CallToolResult, bankAnswer, error) {
	b.mu.Lock()
	b.serial++
	call := sighting{request.Params.Name, fmt.Sprint(request.Params.Meta["djs/idempotency-key"]), argument, b.serial}
	b.seen[argument.N] = append(b.seen[argument.N], call)
	b.mu.Unlock()
	select {
	case b.arrived <- struct{}{}:
	default:
	}
	time.Sleep(rand.N(3 * time.Millisecond))
	return nil, bankAnswer{call.serial, b.enough.Load()}, nil
}

func TestARunSurvivesBeingKilled(t *testing.T) {
	b := &bank{arrived: make(chan struct{}), seen: map[int][]sighting{}}
	server := mcp.NewServer(&mcp.Implementation{Name: "bank"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "pay"}, b.handle)
	mcp.AddTool(server, &mcp.Tool{Name: "look", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}, b.handle)
	dir := files{"servers.json": serveOnLoopback(t, "bank", server), "script.js": killedScript}.write(t)
	args := strings.Fields("run script.js --mcp servers.json --journal run.journal --json")

	startup := time.Millisecond
	for i := range *kills {
		var stderr strings.Builder
		cmd, began, ended := command(dir, args...), time.Now(), make(chan error, 1)
		cmd.Stderr = &stderr
		require.NoError(t, cmd.Start())
		go func() { ended <- cmd.Wait() }()
		if i%4 == 3 { // while it starts or replays
			time.Sleep(rand.N(startup))
		} else {
			for calls := range 1 + rand.N(8) {
				select {
				case <-b.arrived:
				case err := <-ended:
					require.FailNow(t, "the command ended by itself", "%v\n%s", err, &stderr)
				}
				if calls == 0 {
					startup = time.Since(began)
				}
			}
			time.Sleep(rand.N(5 * time.Millisecond))
		}
		require.NoError(t, cmd.Process.Kill())
		require.Error(t, <-ended)
		require.Empty(t, stderr.String())
	}
	b.enough.Store(true)
	last := execute(t, dir, "", args...)
	require.Equal(t, exitOK, last.code, last.stderr)
	served := b.check(t, last.stdout)

	assert.Equal(t, last, execute(t, dir, "", args...), "a run that has ended ends the same way again")
	assert.Equal(t, served, b.check(t, last.stdout), "and calls nothing")
}

// check holds the script's result against all that the bank saw, and returns how many calls that was.
func (b *bank) check(t *testing.T, result string) int {
	var calls []struct {
		Tool, Error string
		Argument    bankArgument
		Serial      int
	}
	require.NoError(t, json.Unmarshal([]byte(result), &calls))
	b.mu.Lock()
	defer b.mu.Unlock()
	owners, matched, unknown, repeated := map[string]int{}, 0, 0, 0
	for n, call := range calls {
		seen, serials := b.seen[n], []int{}
		for _, s := range seen {
			assert.Equal(t, sighting{call.Tool, seen[0].key, call.Argument, s.serial}, s)
			serials = append(serials, s.serial)
		}
		if matched += len(seen); len(seen) > 0 {
			assert.NotContains(t, owners, seen[0].key, "call %d has the key of another", n)
			owners[seen[0].key] = n
		}
		if len(seen) > 1 {
			repeated++
			assert.Equal(t, "look", call.Tool, "call %d was made %d times", n, len(seen))
		}
		if call.Error == "" {
			assert.Contains(t, serials, call.Serial, "call %d", n)
		} else {
			unknown++
			assert.Equal(t, "pay: UnknownOutcomeError", call.Tool+": "+call.Error)
		}
	}
	assert.Equal(t, b.serial, matched, "the result has every call that the bank saw")
	assert.Positive(t, unknown, "some kill came during a payment")
	t.Logf("%d kills, %d calls: %d of unknown outcome, %d safe ones repeated", *kills, len(calls), unknown, repeated)
	return b.serial
}
