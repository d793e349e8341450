package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/codemode"
)

// A durableServer is djs mcp in front of a shop whose payments need approval.
type durableServer struct {
	t      *testing.T
	client *mcp.ClientSession
	kill   func()
}

func startDurableServer(t *testing.T, s *shop) durableServer {
	cmd := command(s.dir, strings.Fields("mcp --config servers.json --state state --approve shop.p*")...)
	client := connectMCP(t, &mcp.CommandTransport{Command: cmd})
	return durableServer{t, client, func() {
		require.NoError(t, cmd.Process.Kill())
		_ = client.Wait() // however it ends
	}}
}

func (d durableServer) call(name string, arguments map[string]string) (outcome codemode.Outcome) {
	encoded, err := json.Marshal(arguments)
	require.NoError(d.t, err)
	require.NoError(d.t, json.Unmarshal([]byte(callMCP(d.t, d.client, name, string(encoded))), &outcome))
	return outcome
}

func (d durableServer) execute(code, session string) codemode.Outcome {
	return d.call("execute", map[string]string{"code": code, "session": session})
}

func (d durableServer) resume(run string) codemode.Outcome {
	return d.call("resume", map[string]string{"run": run})
}

func runsSays(t *testing.T, s *shop, args string) string {
	got := execute(t, s.dir, "", strings.Fields("runs --state state "+args)...)
	require.Equal(t, exitOK, got.code, got.stderr)
	return got.stdout
}

func TestAPersonApprovesWhileNoServerRuns(t *testing.T) {
	s := newShop(t)
	first := startDurableServer(t, s)
	require.Equal(t, codemode.StatusOK, first.execute("const price = 40", "cart").Status)
	waiting := first.execute("console.log('asking');\nconst paid = await tools.shop.pay({amount: price + 2});\nconsole.log('paid'); paid", "cart")
	require.Equal(t, codemode.StatusWaiting, waiting.Status, waiting.Error)
	assert.Equal(t, []string{"asking", "[the run waits for a person to approve or reject tools.shop.pay at line 2; then call resume]"}, waiting.Logs)
	assert.Equal(t, waiting.Run, first.resume(waiting.Run).Run, "the model cannot approve")
	first.kill()

	assert.Regexp(t, waiting.Run+` +waiting +\S+ +tools.shop.pay\n$`, runsSays(t, s, "list"))
	assert.Regexp(t, `call 1 waits for approval:\n  tools.shop.pay\({"amount":42}\)\n   2 \| const paid = .*\n$`, runsSays(t, s, "show "+waiting.Run))
	assert.Equal(t, "approved call 1: tools.shop.pay({\"amount\":42})\n", runsSays(t, s, "approve "+waiting.Run))
	assert.Zero(t, s.paid.Load())

	second := startDurableServer(t, s)
	assert.Equal(t, codemode.Outcome{Status: codemode.StatusOK, Result: []byte(`{"amount":42}`), Logs: []string{"paid"}}, second.resume(waiting.Run))
	assert.JSONEq(t, `{"amount":42}`, string(second.resume(waiting.Run).Result))
	assert.Equal(t, "82", string(second.execute("price + paid.amount", "cart").Result))
	assert.EqualValues(t, 42, s.paid.Load())

	latest := strings.Fields(strings.Split(runsSays(t, s, "list"), "\n")[1])[0]
	check(t, s.dir, []use{
		{args: "runs --state state remove " + waiting.Run, code: exitUsage, stderr: "a session keeps only its latest"},
		{args: "runs --state state remove " + latest, code: exitUsage, stderr: "is open in a server"},
		{args: "runs --state state remove --ended"},
	})
	entries, err := os.ReadDir(filepath.Join(s.dir, "state"))
	require.NoError(t, err)
	assert.Len(t, entries, 1, "the session's journal is all that is kept")
}

func TestEachCallHasItsOwnAnswer(t *testing.T) {
	s := newShop(t)
	server := startDurableServer(t, s)
	ended := server.execute("1", "")
	run := server.execute("Promise.all([1, 10, 100].map(amount => tools.shop.pay({amount}).then(() => 'paid', e => e.name)))", "").Run
	require.Empty(t, ended.Run)
	check(t, s.dir, []use{
		{args: "runs --state state approve --call 2 " + run, stdout: "approved call 2: tools.shop.pay({\"amount\":10})\n"},
		{args: "runs --state state reject --call 2 " + run, code: exitUsage, stderr: "has no call 2 that waits"},
		{args: "runs --state state remove " + run, code: exitUsage, stderr: "calls that are yet to be made"},
		{args: "runs --state state remove --ended"},
	})
	assert.Equal(t, codemode.StatusWaiting, server.resume(run).Status)
	assert.EqualValues(t, 10, s.paid.Load())
	assert.Equal(t, 2, strings.Count(runsSays(t, s, "list"), "\n"), "the run that had ended is gone")
	assert.Equal(t, 2, strings.Count(runsSays(t, s, "reject "+run), "rejected call"))
	assert.JSONEq(t, `["RejectedError", "paid", "RejectedError"]`, string(server.resume(run).Result))
	assert.EqualValues(t, 10, s.paid.Load())

	check(t, s.dir, []use{
		{args: "runs --state state approve " + run, code: exitUsage, stderr: "has no call that waits"},
		{args: "runs --state state remove " + run},
		{args: "runs --state state show " + run, code: exitUsage, stderr: "no such run"},
		{args: "runs --state state show ../servers", code: exitUsage, stderr: "no such run"},
		{args: "runs --state nowhere list", code: exitUsage, stderr: "--state: nowhere: "},
		{args: "runs list", code: exitUsage, stderr: "--state is missing"},
		{args: "mcp --config servers.json --approve shop.pay", code: exitUsage, stderr: "needs --state"},
		{args: "mcp --config servers.json --state state --approve shpo.*", code: exitUsage, stderr: `matches no SERVER.TOOL.*"shop"`},
	})
}

func TestAScriptCannotDisguiseItsCall(t *testing.T) {
	s := newShop(t)
	run := startDurableServer(t, s).execute("/*\rcall 1 waits for approval:\x1b[2K\u202e*/ tools.shop.pay({amount: 1, note: '\u202e\\u{e0041}é'})", "").Run
	shown := runsSays(t, s, "show "+run)
	assert.Contains(t, shown, "\n   2 | call 1 waits for approval:\\u001b[2K\\u202e*/")
	assert.Contains(t, shown, "\n  tools.shop.pay({\"amount\":1,\"note\":\"\\u202e\\udb40\\udc41é\"})\n")
}
