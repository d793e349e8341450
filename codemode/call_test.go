package codemode_test

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode"
)

const pathSchema = `{"type":"object","required":["path"],"properties":{"path":{"type":"string"},"head":{"type":"integer"}}}`

func TestWhatAScriptGetsForAResult(t *testing.T) {
	t.Parallel()
	server := newServer(nil)
	structured, failed := text("ignored"), text("no such page")
	structured.StructuredContent, failed.IsError = map[string]any{"n": 1}, true
	for name, result := range map[string]*mcp.CallToolResult{
		"structured": structured, "failed": failed, "object": text(` {"b":1,"a":2}`), "array": text(`[1]`), "number": text("12"),
		"ids":    text(`[9007199254740993, 9007199254740992, 0.12345678901234568, 1]`),
		"broken": text("{oops"), "empty": {}, "mixed": {Content: []mcp.Content{&mcp.TextContent{Text: "a"}, &mcp.ImageContent{Data: []byte("b"), MIMEType: "image/png"}}},
	} {
		addTool(server, name, "", anyObject, answer(result))
	}
	host := newHost(t, withServer(t, "s", server))
	for name, want := range map[string]string{
		"structured": `{"n":1}`, "object": `{"b":1,"a":2}`, "array": `[1]`, "number": `"12"`, "broken": `"{oops"`, "empty": `[]`,
		"mixed": `[{"type":"text","text":"a"},{"type":"image","mimeType":"image/png","data":"Yg=="}]`,
	} {
		assert.Equal(t, want, resultOf(t, host, "await tools.s."+name+"()"))
	}
	assert.Equal(t, `["9007199254740993n","9007199254740992","0.12345678901234568","1"]`, resultOf(t, host, `(await tools.s.ids()).map(n => typeof n == "bigint" ? n + "n" : String(n))`))
	assert.Equal(t, `["Error","no such page"]`, resultOf(t, host, `tools.s.failed().catch(e => [e.name, e.message])`))
}

func TestToolsKeepTheirExactNames(t *testing.T) {
	t.Parallel()
	server := newServer(nil)
	for _, name := range []string{"get-page", "admin.users.list", "constructor", "__proto__", "delete"} {
		addTool(server, name, "", anyObject, answer(text(name)))
	}
	host := newHost(t, withServer(t, "my.wiki", server), withServer(t, "empty", newServer(nil)))
	const names = `["__proto__","admin.users.list","constructor","delete","get-page"]`
	assert.Equal(t, names, resultOf(t, host, `Promise.all(`+names+`.map(name => tools["my.wiki"][name]()))`))
	assert.Equal(t, names, resultOf(t, host, `Object.keys(await tools["my.wiki"])`))
	assert.Equal(t, `[["empty","my.wiki"],true,false,"{}"]`,
		resultOf(t, host, `[Object.keys(tools), "delete" in tools["my.wiki"], "nope" in tools["my.wiki"], JSON.stringify(tools.empty)]`))
}

func TestMistakesSayWhatToChangeAndReachNoTool(t *testing.T) {
	t.Parallel()
	server := newServer(nil)
	var calls atomic.Int32
	for _, name := range []string{"read_text_file", "write_file", "list_directory", "move_file"} {
		addTool(server, name, "", pathSchema, func(ctx context.Context, argument string) *mcp.CallToolResult {
			calls.Add(1)
			return echo(ctx, argument)
		})
	}
	host := newHost(t, withServer(t, "files", server))
	for code, want := range map[string]string{
		`tools.files.readTextFile({path: "a"})`:           `tools.files.readTextFile is not a tool. The nearest names are tools.files.read_text_file, `,
		`tools.file.write_file({path: "a"})`:              `the servers are \["files"\]. The nearest names are tools.files.write_file, `,
		`tools.list_directory({path: "a"})`:               `tools.list_directory is not a tool.* are tools.files.list_directory, `,
		`tools.files.move_file({path: "a", head: "ten"})`: `tools.files.move_file: argument.head .*integer.*head\?: number`,
		`tools.files.move_file()`:                         `tools.files.move_file: argument.*path`,
		`tools.files.move_file("a", "b")`:                 `it takes one object, not 2 arguments`,
		`tools.files.move_file({path: "a", then() { } })`: `then is a function`,
	} {
		got := errorOf(t, host, "await "+code)
		assert.Regexp(t, "(?s)"+want, got)
		assert.Contains(t, got, "1 | await "+code, "the error points into the script")
		assert.NotContains(t, got, "[tools]")
	}
	assert.Zero(t, calls.Load())
	assert.Equal(t, `{"path":"a"}`, resultOf(t, host, `tools.files.move_file({path: "a", head: undefined})`))
}

func TestAnOddSchemaCostsOnlyItsCheck(t *testing.T) {
	t.Parallel()
	server := newServer(nil)
	addTool(server, "odd", "", `{"type":"object","properties":{"a":{"$ref":"#/nowhere"},"b":{"type":7}}}`, echo)
	addTool(server, "plain", "", pathSchema, echo)
	host := newHost(t, withServer(t, "s", server))
	assert.Equal(t, `{"a":1}`, resultOf(t, host, `tools.s.odd({a: 1})`))
	assert.Contains(t, errorOf(t, host, `tools.s.odd(1)`), "must be an object")
	assert.Contains(t, errorOf(t, host, `tools.s.plain({})`), "path")
	assert.Regexp(t, `(?s)does not check.*odd\(.*plain\(argument: \{`, host.Tools(t.Context())[1].Description)
}

func TestGoFunctions(t *testing.T) {
	t.Parallel()
	type pair struct {
		A int `json:"a" jsonschema:"the dividend"`
		B int `json:"b"`
	}
	divide := codemode.WithFunc("math", "divide", "Divides.", func(_ context.Context, p pair) (int, error) {
		if p.B == 0 {
			return 0, errors.New("b is zero")
		}
		return p.A / p.B, nil
	})
	host := newHost(t, divide, codemode.WithFunc("math", "crash", "", func(context.Context, struct{}) (int, error) { panic("boom") }))
	assert.Contains(t, errorOf(t, host, `tools.math.crash()`), "boom")
	assert.Equal(t, "3", resultOf(t, host, `tools.math.divide({a: 7, b: 2})`))
	assert.Contains(t, errorOf(t, host, `tools.math.divide({a: 7, b: 0})`), "b is zero")
	assert.Contains(t, errorOf(t, host, `tools.math.divide({a: 7})`), "tools.math.divide: argument")
	assert.Regexp(t, `(?s)the dividend.*Divides\..*Promise<number>`, host.Search(t.Context(), "dividend"))

	for want, opts := range map[string][]codemode.Option{
		"two functions": {divide, divide}, "two servers": {divide, withServer(t, "math", nil)},
		"above 0": {codemode.WithTimeout(0)}, "is nil": {codemode.WithClientSession("s", nil)},
	} {
		_, err := codemode.New(opts...)
		assert.ErrorContains(t, err, want)
	}
}

func TestCallsRunInParallel(t *testing.T) {
	t.Parallel()
	server := newServer(nil)
	var arrived sync.WaitGroup
	arrived.Add(5)
	addTool(server, "meet", "", anyObject, func(ctx context.Context, argument string) *mcp.CallToolResult {
		arrived.Done()
		arrived.Wait()
		return echo(ctx, argument)
	})
	host := newHost(t, withServer(t, "s", server))
	assert.Equal(t, "[1,2,3,4,5]", resultOf(t, host, `Promise.all([1, 2, 3, 4, 5].map(async n => (await tools.s.meet({n})).n))`))
}

// waiter returns a server whose tool "wait" says when it has begun, and when it has been cancelled.
func waiter() (server *mcp.Server, began, cancelled chan struct{}) {
	server, began, cancelled = newServer(nil), make(chan struct{}, 1), make(chan struct{}, 1)
	addTool(server, "echo", "", anyObject, echo)
	addTool(server, "wait", "", anyObject, func(ctx context.Context, _ string) *mcp.CallToolResult {
		began <- struct{}{}
		<-ctx.Done()
		cancelled <- struct{}{}
		return text("")
	})
	return server, began, cancelled
}

func TestCancellationReachesTheServer(t *testing.T) {
	t.Parallel()
	server, began, cancelled := waiter()
	host := newHost(t, withServer(t, "s", server))
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-began
		cancel()
	}()
	outcome := host.Execute(ctx, `await tools.s.wait()`, "")
	<-cancelled
	assert.Equal(t, codemode.StatusError, outcome.Status)
	require.Len(t, outcome.Logs, 1)
	assert.Contains(t, outcome.Logs[0], "1 of tools.s.wait")
}

func TestASlowCallTimesOutAloneAndItsServerStays(t *testing.T) {
	t.Parallel()
	server, _, cancelled := waiter()
	var dials atomic.Int32
	host := newHost(t, codemode.WithCallTimeout(time.Second), codemode.WithServer("s", func() mcp.Transport {
		dials.Add(1)
		return pipeTo(t, server)
	}))
	assert.Regexp(t, `^\["tools.s.wait: .*no answer in 1s.*",\{\}\]$`, resultOf(t, host, `[await tools.s.wait().catch(e => e.message), await tools.s.echo()]`))
	<-cancelled
	assert.EqualValues(t, 1, dials.Load())
}

func TestBindGivesAnySandboxTheTools(t *testing.T) {
	t.Parallel()
	server, _, _ := waiter()
	var called []string
	sandbox, err := djs.New(djs.WithExactTypes(), djs.WithFrozenBuiltins(), djs.WithTrace(func(call djs.CallTrace) { called = append(called, codemode.CalledTool(call)) }))
	require.NoError(t, err)
	require.NoError(t, newHost(t, withServer(t, "my-server", server)).Bind(t.Context(), sandbox))
	require.NoError(t, sandbox.Set("tools.own", 1))
	result, err := sandbox.Eval(t.Context(), `tools["my-server"].echo({n: tools.own})`)
	require.NoError(t, err)
	encoded, err := json.Marshal(result)
	require.NoError(t, err)
	assert.Equal(t, `{"n":1}`, string(encoded))
	assert.Contains(t, called, `tools["my-server"].echo`)
}

func TestHabitsFromElsewhereGetAHint(t *testing.T) {
	server := newServer(nil)
	addTool(server, "get", "", anyObject, echo)
	host := newHost(t, withServer(t, "s", server))
	for code, hint := range map[string]string{
		`require("fs")`:                                    "not node or a browser",
		`import fs from "node:fs"; fs`:                     "not node or a browser",
		`JSON.parse(await tools.s.get())`:                  "arrives parsed",
		`const r = await tools.s.get(); r.content[0].text`: "no content list",
		`async (tools) => tools.s.get()`:                   "tools is a global",
		`async ({tools}) => tools.s.get()`:                 "tools is a global",
	} {
		outcome := host.Execute(t.Context(), code, "")
		if assert.Len(t, outcome.Logs, 1, "%s\n%s", code, outcome.Error) {
			assert.Contains(t, outcome.Logs[0], hint, code)
		}
	}
	assert.Empty(t, host.Execute(t.Context(), `processed`, "").Logs)
}
