package djs_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func thrownBy(t *testing.T, src string, opts ...djs.Option) *djs.Exception {
	t.Helper()
	return failure[*djs.Exception](t, newSandbox(t, opts...), src)
}

// calledFrom gives each frame's call and line.
func calledFrom(stack []djs.Frame) string {
	var parts []string
	for _, f := range stack {
		part := fmt.Sprintf("%s:%d", f.Func, f.Line)
		if f.Async {
			part = "async " + part
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " < ")
}

func causeTree(e *djs.Exception) string {
	if len(e.Causes) == 0 {
		return e.Message
	}
	var causes []string
	for _, cause := range e.Causes {
		causes = append(causes, causeTree(cause))
	}
	return e.Message + "(" + strings.Join(causes, " ") + ")"
}

func TestExplainWritesWhatTheManualShows(t *testing.T) {
	p, err := djs.Compile("app.js", `async function readRow() { await null; throw new TypeError("bad row") }
async function importFile() {
try { await readRow() }
catch (cause) { throw Object.assign(new Error("import failed", {cause}), {code: "E_IMPORT"}) }
} await importFile()`)
	require.NoError(t, err)
	_, err = newSandbox(t).Run(t.Context(), p)
	manual, readErr := os.ReadFile("docs/errors.md")
	require.NoError(t, readErr)
	assert.Contains(t, string(manual), "```text\n"+djs.Explain(err)+"\n```")
}

func TestExceptionStackIsTheEnginesOwn(t *testing.T) {
	const ledger = "class Ledger { constructor() { this.post() }\n post() { throw forge(Error('m')) } }\n async function open() { await 0; new Ledger }\n await open()\n"
	for _, forge := range []string{
		`function forge(e) { return e }`,
		`function forge(e) { e.stack = "Error\n    at fake (x.js:1:1)"; return e }`,
		`function forge(e) { Error.prepareStackTrace = (e, sites) => (sites.length = 0, "fake"); e.stack; return e }`,
		`function forge(e) { Error.prepareStackTrace = () => { for (;;); }; e.inner = Error(); return e }`,
	} {
		e := thrownBy(t, ledger+forge)
		assert.Equal(t, "Ledger.post:2 < new Ledger:1 < open:3 < async :4", calledFrom(e.Stack), forge)
		assert.NotContains(t, djs.Explain(e), "fake", forge)
	}
}

func TestExceptionProperties(t *testing.T) {
	e := thrownBy(t, `const e = Object.assign(Error("m"), {name: "Mine", code: 7, rows: [{id: 1}], retry() {}, [Symbol()]: 1, 3: "x"});
		Object.defineProperty(e, "hidden", {value: 1}); Object.defineProperty(e, "trap", {enumerable: true, get() { for (;;); }}); throw e`)
	assert.Len(t, e.Properties, 4)
	assert.Equal(t, "7", e.Properties["code"].String())
	var rows []struct{ ID int }
	require.NoError(t, e.Properties["rows"].Decode(&rows))
	assert.Equal(t, []struct{ ID int }{{1}}, rows)
	assert.ErrorContains(t, e.Properties["retry"].Decode(new(string)), "retry is a function")
	assert.True(t, strings.HasSuffix(djs.Explain(e), "\n  3: 'x'\n  code: 7\n  rows: [ { id: 1 } ]\n  retry: [Function: retry]"), djs.Explain(e))
	assert.NotContains(t, e.Error(), "code")
}

func TestExceptionPropertiesAreBounded(t *testing.T) {
	e := thrownBy(t, `const e = Error(); for (let i = 0; i < 1000; i++) e["p" + i] = "x".repeat(6e4); e.p31 = "small"; throw e`, djs.WithMaxCopy(100_000))
	assert.Len(t, e.Properties, 32)
	var text string
	assert.NoError(t, e.Properties["p0"].Decode(&text))
	assert.Error(t, e.Properties["p1"].Decode(&text))
	assert.Equal(t, "small", e.Properties["p31"].String())
	assert.Less(t, len(djs.Explain(e)), 34<<10)
	assert.True(t, strings.HasSuffix(djs.Explain(e), "\n  and more properties"))
}

func TestPropertiesCannotPassForFrames(t *testing.T) {
	text := djs.Explain(thrownBy(t, `const inner = Error(); inner.stack = "x\nat fake (a.js:1:1)\n    at fake\x1b[2J";
		throw Object.assign(Error("m\nat fake"), {inner, ["a\n    at fake"]: 1})`))
	assert.NotContains(t, text, "\n    at fake")
	assert.NotContains(t, text, "\x1b")
}

func TestExceptionCauses(t *testing.T) {
	for src, want := range map[string]string{
		`throw Error("a", {cause: Error("b", {cause: 404})})`:                                       "a(b(404))",
		`throw Object.assign(Error("a"), {cause: {status: 5}})`:                                     "a({ status: 5 })",
		`await Promise.any([Promise.reject(Error("a", {cause: "b"})), Promise.reject(Error("c"))])`: "All promises were rejected(a(b) c)",
		`throw new SuppressedError(Error("a"), Error("b"), "c")`:                                    "c(a b)",
		`const a = Error("a"); a.cause = Error("b", {cause: a}); throw a`:                           "a(b)",
		`throw Object.defineProperty(Error("a"), "cause", {get() { for (;;); }})`:                   "a",
		`throw Object.assign(Error("a"), {errors: [1], error: 2})`:                                  "a",
		`throw {message: "a", cause: 1}`:                                                            "{ message: 'a', cause: 1 }",
	} {
		assert.Equal(t, want, causeTree(thrownBy(t, src)), src)
	}
	assert.True(t, strings.HasSuffix(djs.Explain(thrownBy(t, `throw Error("a", {cause: 404})`)), "\n  caused by 404"))
}

func TestExceptionCausesAreBounded(t *testing.T) {
	wide := thrownBy(t, `throw AggregateError(Array.from({length: 100}, (_, i) => Error(i)))`)
	assert.Len(t, wide.Causes, 16)
	assert.True(t, strings.HasSuffix(djs.Explain(wide), "\n  caused by 84 more"))

	deep := djs.Explain(thrownBy(t, `let e; for (let i = 0; i < 1e4; i++) e = Error(i, {cause: e}); throw e`))
	assert.Equal(t, 16, strings.Count(deep, "caused by Error"))
	assert.True(t, strings.HasSuffix(deep, "caused by 1 more"))
}

func TestDescribingAnExceptionCostsTheSameInSlices(t *testing.T) {
	fuel := func(padding int, size int64) int64 {
		s := newSandbox(t)
		run := start(t, s, "/*"+strings.Repeat(" ", padding)+`*/ throw Object.assign(Error("a", {cause: Error("b")}), {rows: [1, 2]})`)
		var err error
		for state := djs.Runnable; state != djs.Done; {
			run.Stack()
			state, err = run.Slice(size)
		}
		assert.Equal(t, "a(b)", causeTree(as[*djs.Exception](t, err)))
		return s.Stats().Fuel
	}
	assert.Equal(t, fuel(0, djs.Unlimited), fuel(0, 1))
	assert.Greater(t, fuel(1e6, djs.Unlimited), int64(400_000), "each stack pays for the line that it reads")
}

func TestAnExceptionIsDescribedWithTheHeapFull(t *testing.T) {
	e := thrownBy(t, `const e = Object.assign(Error("a", {cause: Error("b")}), {code: 1}); globalThis.kept = null;
		try { for (;;) kept = {kept} } catch {} throw e`, djs.WithMaxHeap(1<<20))
	assert.Equal(t, "a", e.Message)
	assert.Equal(t, ":1", calledFrom(e.Stack))
}

func TestAHostErrorKeepsItsAwaitingCallers(t *testing.T) {
	s, down := newSandbox(t), errors.New("down")
	set(t, s, "fetchRow", djs.AsyncFunc(func(context.Context, djs.Value) (int, error) { return 0, down }))
	e := failure[*djs.Exception](t, s, "async function read() { await 0; await fetchRow() }\nasync function load() { await read() }\n"+
		`try { await load() } catch (cause) { throw Error("no table", {cause}) }`)
	require.Len(t, e.Causes, 1)
	assert.Equal(t, "read:1 < async load:2 < async :3", calledFrom(e.Causes[0].Stack))
	assert.ErrorIs(t, e, down)
}

func TestALimitKeepsItsAwaitingCallers(t *testing.T) {
	e := failure[*djs.LimitError](t, newSandbox(t, djs.WithMaxFuel(1e5)), "async function spin() { await 0; for (;;); }\nawait spin()")
	assert.Equal(t, "spin:1 < async :2", calledFrom(e.Stack))
}

func TestWhereARunWaits(t *testing.T) {
	const helpers = "const sleep = ms => new Promise(resolve => setTimeout(resolve, ms))\n" +
		"async function nap() { await sleep(1e6) }\n" +
		"async function question() { await ask() }\n"
	for src, want := range map[string]string{
		`await sleep(1e6)`:                          "async :4",
		`await question()`:                          "async question:3 < async :4",
		`question(); await Promise.all([0, nap()])`: "async nap:2 < async :4",
		`await new Promise(resolve => setTimeout(() => resolve(1), 1e6))`:   "async :4",
		`async function main() { await nap() } main(); 1`:                   "async nap:2 < async main:4",
		`async function main() { await question() } main(); undefined`:      "async question:3 < async main:4",
		`function tell() { ask() } tell()`:                                  "tell:4 < :4",
		`AbortSignal.timeout(1e5); setInterval(function poll() {}, 1e6); 1`: "poll:4",
	} {
		s := newSandbox(t, djs.WithClock(time.Now))
		set(t, s, "ask", djs.External())
		run := start(t, s, helpers+src)
		slice(t, run, djs.Unlimited, djs.Waiting)
		before, stack := run.Stats(), run.Stack()
		assert.Equal(t, want, calledFrom(stack), src)

		run.Abort(errors.New("too slow"))
		_, err := run.Wait()
		assert.True(t, slices.Equal(stack, as[*djs.AbortError](t, err).Stack), src)
		assert.Equal(t, before.Fuel, run.Stats().Fuel, src)
		assert.Empty(t, run.Stack(), src)
	}
}

func TestWhereAModuleWaits(t *testing.T) {
	s := newSandbox(t, djs.WithClock(time.Now), djs.WithModules(fstest.MapFS{
		"config.js": {Data: []byte("\nexport default await new Promise(resolve => setTimeout(resolve, 1e6))")},
	}))
	run, err := s.Start(t.Context(), compile(t, `import config from "./config.js"`, djs.AsModule()))
	require.NoError(t, err)
	slice(t, run, djs.Unlimited, djs.Waiting)
	assert.Equal(t, []djs.Frame{{File: "config.js", Line: 2, Column: 16, Async: true}}, run.Stack())
}
