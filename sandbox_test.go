package djs_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestResults(t *testing.T) {
	s := newSandbox(t)
	for _, c := range [][2]string{
		{`let n = await Promise.resolve(20); n + 1`, "21"},
		{`if (n) return [n]; 0`, "[20]"},
		{`(async () => "awaited")()`, "awaited"},
		{`({then(resolve) { resolve(3) }})`, "3"},
		{`var f = () => 1; f`, "[result is a function, which is not data]"},
		{`let nothing`, "undefined"},
		{`await new Promise(r => setTimeout(r, 86400e3)); new Date().toISOString()`, "1970-01-02T00:00:00.000Z"},
	} {
		assert.Equal(t, c[1], eval(t, s, c[0]), c[0])
	}
	v, err := s.Run(t.Context(), compile(t, `new Promise(() => {})`, djs.AsScript()))
	require.NoError(t, err)
	assert.ErrorContains(t, v.Decode(new(any)), "is a Promise")

	v, err = newSandbox(t, djs.WithResultText()).Eval(t.Context(), `new Map([[1, function f() {}]])`)
	require.NoError(t, err)
	assert.Equal(t, "Map(1) { 1 => [Function: f] }", v.Text())
}

func TestCompileErrors(t *testing.T) {
	_, err := djs.Compile("a.js", "1;\nexport const x = 1")
	assert.ErrorIs(t, err, djs.ErrNeedsModule)
	assert.Equal(t, djs.Frame{File: "a.js", Line: 2, Column: 1}, as[*djs.SyntaxError](t, err).At)
	_, err = djs.Compile("a.js", "let = = 1")
	assert.NotErrorIs(t, as[*djs.SyntaxError](t, err), djs.ErrNeedsModule)

	_, err = djs.Compile("a.js", "12345", djs.MaxSourceSize(4))
	assert.Equal(t, djs.SourceSize, as[*djs.LimitError](t, err).Resource)
	assert.Contains(t, compile(t, "f(1)", djs.MaxSourceSize(4)).Disassemble(), "Call")

	_, err = newSandbox(t, djs.WithLinearRegex()).Run(t.Context(), compile(t, `/(a)\1/`))
	assert.Equal(t, 1, as[*djs.SyntaxError](t, err).At.Line)
	assert.Equal(t, "TypeError", failure[*djs.Exception](t, newSandbox(t, djs.WithExactTypes()), `[] + 1`).Name)
	_, err = djs.New(djs.WithMaxHeap(1000))
	assert.ErrorContains(t, err, "WithMaxHeap takes at least")
}

func TestExceptions(t *testing.T) {
	s := newSandbox(t, djs.WithMaxFuel(1e6))
	e := failure[*djs.Exception](t, s, "function f() {\n  throw Object.assign(new RangeError('no'), {code: 7})\n}\nf()")
	assert.Equal(t, "RangeError: no (script.js:2:23)", e.Error())
	assert.Equal(t, `{"name":"RangeError","message":"no","code":7}`, e.Value.String())
	assert.Equal(t, "f", e.Stack[0].Func)

	assert.Equal(t, "Uncaught: { a: 1 } (script.js:2:1)", failure[*djs.Exception](t, s, "await 0\nthrow {a: 1}").Error())
	assert.Equal(t, "Uncaught: x", failure[*djs.Exception](t, s, `try { throw "x" } catch {} Promise.reject("x")`).Error())
	assert.Equal(t, "late", failure[*djs.Exception](t, s, `Promise.reject(new Error("late")); 1`).Message)
	assert.Equal(t, "timer", failure[*djs.Exception](t, s, `setTimeout(() => { throw new Error("timer") }); 1`).Message)
	assert.ErrorIs(t, failure[error](t, s, `await new Promise(() => {})`), djs.ErrStalled)

	rendering := failure[*djs.LimitError](t, s, `throw Object.defineProperty(new Error, "message", {get() { for (;;); }})`)
	assert.Equal(t, djs.Fuel, rendering.Resource)
}

func TestExplain(t *testing.T) {
	s := newSandbox(t)
	assert.Equal(t, `Error: a\x1b[2J
  b
  2 |   "世"; throw new Error("a\x1b[2J\nb")
    |               ^
    at script.js:2:13`, djs.Explain(failure[error](t, s, "1\r\n\t\"世\"; throw new Error(\"a\\x1b[2J\\nb\")\r\n2")))

	padding := strings.Repeat("0;", 5000)
	lines := strings.Split(djs.Explain(failure[error](t, s, padding+"(() => missing)();"+padding)), "\n")
	assert.Regexp(t, `^  1 \| ….{160}…$`, lines[1])
	assert.Equal(t, []string{"    at script.js:1:10008", "    at script.js:1:10015"}, lines[3:])
	assert.Contains(t, djs.Explain(failure[error](t, s, `(function f() { f() })()`)), "at f (script.js:1:17) (10 times)")
}

func TestLimitsEndTheRunAndNotTheSandbox(t *testing.T) {
	const fill = `try { for (let a = [];;) a.push([a.length]) } catch (e) { return e.name }`
	for _, c := range []struct {
		resource djs.Resource
		src      string
		opts     []djs.Option
	}{
		{djs.Fuel, `try { for (;;); } finally { globalThis.escaped = 1 }`, []djs.Option{djs.WithMaxFuel(1e6)}},
		{djs.Heap, fill, []djs.Option{djs.WithMaxHeap(1 << 20), djs.WithFatalOOM()}},
		{djs.BudgetMemory, fill, []djs.Option{djs.WithBudget(djs.NewBudget(djs.Unlimited, 1<<20))}},
		{djs.ConsoleBytes, `for (;;) console.log("x".repeat(1000))`, nil},
		{djs.HostCalls, `for (;;) f(1)`, nil},
	} {
		s := newSandbox(t, c.opts...)
		set(t, s, "f", djs.Func(echo[int]))
		e := failure[*djs.LimitError](t, s, c.src)
		assert.Equal(t, c.resource, e.Resource)
		assert.NotEmpty(t, e.Stack, c.resource)
		assert.Equal(t, "undefined", eval(t, s, `for (let i = 0; i < 10; i++) "x".repeat(1e5); typeof escaped`), c.resource)
	}
	s := newSandbox(t, djs.WithMaxHeap(1<<20))
	assert.Equal(t, "InternalError", eval(t, s, fill))
	assert.Equal(t, djs.Heap, as[*djs.LimitError](t, s.Set("big", make([]byte, 2<<20))).Resource)
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, os.ErrClosed }

func TestConsole(t *testing.T) {
	var out, errs strings.Builder
	s := newSandbox(t, djs.WithConsole(&out), djs.WithErrorConsole(&errs), djs.WithMaxConsole(6))
	eval(t, s, `console.log(1); console.warn(2); console.error(3)`)
	assert.Equal(t, []string{"1\n", "2\n3\n"}, []string{out.String(), errs.String()})
	assert.EqualValues(t, 7, failure[*djs.LimitError](t, s, `console.log(123456)`).Used)
	assert.ErrorIs(t, failure[error](t, newSandbox(t, djs.WithConsole(brokenWriter{})), `console.log(1)`), os.ErrClosed)
}

func TestClocks(t *testing.T) {
	noon := time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)
	s := newSandbox(t, djs.WithVirtualClock(noon), djs.WithLocation(time.FixedZone("", 3600)))
	assert.Equal(t, "14", eval(t, s, `await new Promise(r => setTimeout(r, 3600e3)); new Date().getHours()`))

	const twoTimers = `const log = []; setTimeout(() => log.push(2), 4); await new Promise(r => setTimeout(r, 1)); log.push(1); log`
	assert.Equal(t, "[1,2]", eval(t, newSandbox(t, djs.WithClock(func() time.Time { return noon })), twoTimers))

	run := start(t, newSandbox(t, djs.WithClock(time.Now)), `setTimeout(() => {}, 3600e3)`)
	slice(t, run, 1e6, djs.Waiting)

	random := func(seed uint64) string { return eval(t, newSandbox(t, djs.WithSeed(seed)), `Math.random()`) }
	assert.Equal(t, random(1), random(1))
	assert.NotEqual(t, random(1), random(2))
}

func TestSetAndCall(t *testing.T) {
	s := newSandbox(t, djs.WithMaxCopy(100))
	eval(t, s, `let lexical = 1; const fixed = 1, api = {k: 2, async times(n) { return this.k * n }}
		var trapped = new Proxy({}, {defineProperty() { globalThis.ran = 1 }})`)
	set(t, s, "lexical", 5)
	set(t, s, "api.k", 3)
	require.NoError(t, s.SetJSON("a.b.c", "["+strings.Repeat("1,", 999)+"1]"))
	assert.ErrorContains(t, s.Set("fixed", 2), "read-only")
	assert.ErrorContains(t, s.Set("trapped.x", 2), "trapped is not a plain object")
	assert.ErrorContains(t, s.Set("a..b", 2), "not a dotted path")
	assert.ErrorContains(t, s.SetJSON("bad", "[1,]"), "cannot set bad")
	assert.Equal(t, `[5,1000,"undefined"]`, eval(t, s, `[lexical, a.b.c.length, typeof ran]`))

	v, err := s.Call(t.Context(), "api.times", 7)
	require.NoError(t, err)
	assert.Equal(t, "21", v.String())
	_, err = s.Call(t.Context(), "api.none.f")
	assert.ErrorContains(t, err, "api.none is undefined")

	require.NoError(t, s.Close())
	assert.ErrorIs(t, s.Set("x", 1), djs.ErrClosed)
	assert.ErrorIs(t, failure[error](t, s, "1"), djs.ErrClosed)
}

func TestComplete(t *testing.T) {
	s := newSandbox(t)
	eval(t, s, `let zebra = {stripes: "s", get steps() { globalThis.ran = 1; return {a: 1} }, p: new Proxy({}, {ownKeys() { globalThis.ran = 1 }})}; var zero`)
	for path, want := range map[string][]string{
		"ze": {"zebra", "zero"}, "zebra.st": {"zebra.steps", "zebra.stripes"}, "zebra.stripes.padS": {"zebra.stripes.padStart"},
		"zebra.steps.": nil, "zebra.p.": nil, "nothing.a": nil, "ran": nil,
	} {
		got, err := s.Complete(path)
		require.NoError(t, err)
		assert.Equal(t, want, got, path)
	}
	assert.Equal(t, "undefined", eval(t, s, `typeof ran`))
}

func TestModules(t *testing.T) {
	var out strings.Builder
	s := newSandbox(t, djs.WithConsole(&out), djs.WithModules(fstest.MapFS{
		"lib/a.js": {Data: []byte("\ufeffexport {b} from '../b.js'")},
		"b.js":     {Data: []byte("\xff\xfee\x00x\x00p\x00o\x00r\x00t\x00 \x00v\x00a\x00r\x00 \x00b\x00=\x007\x00")},
	}))
	_, err := s.Run(t.Context(), compile(t, `import {b} from "./lib/a.js"; console.log(await b)`, djs.AsModule()))
	require.NoError(t, err)
	assert.Equal(t, "7\n", out.String())
	for _, specifier := range []string{"../b.js", "lib/../../b.js", "/../b.js", `..\\b.js`} {
		assert.Contains(t, failure[*djs.Exception](t, s, `import("`+specifier+`")`).Message, "outside the modules' root", specifier)
	}
	assert.Contains(t, failure[*djs.Exception](t, s, `import("./none.js")`).Message, "does not exist")
	assert.Equal(t, "TypeError", failure[*djs.Exception](t, newSandbox(t), `import("./b.js")`).Name)

	long := djs.WithModules(fstest.MapFS{"long.js": {Data: make([]byte, 2<<20)}})
	s = newSandbox(t, long, djs.WithMaxHeap(1<<20))
	assert.Contains(t, failure[*djs.Exception](t, s, `import("long.js")`).Message, "longer than the limit")
	assert.Greater(t, s.Stats().Fuel, int64(1<<20))
}

func TestSnapshotsAreIndependent(t *testing.T) {
	origin := newSandbox(t, djs.WithMaxFuel(1e5))
	set(t, origin, "echo", djs.AsyncFunc(echo[int]))
	eval(t, origin, `let count = 0; var bump = async () => echo(++count)`)
	snapshot, err := origin.Snapshot()
	require.NoError(t, err)
	eval(t, origin, `count = 100`)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			s, err := snapshot.New()
			if assert.NoError(t, err) {
				v, err := s.Eval(t.Context(), `await bump(); bump()`)
				assert.NoError(t, errors.Join(err, s.Close()))
				assert.Equal(t, "2", v.String())
			}
		})
	}
	group.Wait()
	s, err := snapshot.New()
	require.NoError(t, err)
	assert.EqualValues(t, 1e5, failure[*djs.LimitError](t, s, `for (;;);`).Limit)
	assert.Equal(t, origin.Declarations(), s.Declarations())
}

func TestFrozenBuiltins(t *testing.T) {
	origin := newSandbox(t)
	eval(t, origin, `Array.prototype.polyfill = function () {}; var own = {}`)
	snapshot, err := origin.Snapshot()
	require.NoError(t, err)
	s, err := snapshot.New(djs.WithFrozenBuiltins())
	require.NoError(t, err)
	for _, src := range []string{
		`Object.prototype.x = 1`, `Array.prototype.map = 1`, `JSON = 1`, `Math.abs.x = 1`, `[].polyfill.x = 1`,
		`Object.getPrototypeOf(function* () {}).x = 1`, `Object.getPrototypeOf(new Map().keys()).next = 1`, `String.prototype.x = 1`,
	} {
		assert.Equal(t, "TypeError", failure[*djs.Exception](t, s, `"use strict"; `+src).Name, src)
	}
	assert.Equal(t, `["Mine","t",1]`, eval(t, s, `"use strict"
		class Mine extends Error { constructor() { super(); this.name = "Mine" } }
		own.toString = () => "t"; globalThis.fresh = 1;
		[new Mine().name, String(own), fresh]`))

	fuel := func(opts ...djs.Option) int64 {
		s := newSandbox(t, opts...)
		eval(t, s, `let a = []; for (let i = 0; i < 1000; i++) a.push("a" + i); [...a].map(x => x.replace(/a/, "b")).join().length`)
		return s.Stats().Fuel
	}
	assert.InEpsilon(t, fuel(), fuel(djs.WithFrozenBuiltins()), 0.05, "freezing keeps the fast paths")
}

func TestBudget(t *testing.T) {
	budget := djs.NewBudget(1e6, 64<<20)
	outer := newSandbox(t, djs.WithBudget(budget))
	var innerFuel int64
	set(t, outer, "nested", djs.Func(func(ctx context.Context, src string) (djs.Value, error) {
		inner, err := djs.New(djs.WithBudget(budget))
		if err != nil {
			return djs.Value{}, err
		}
		v, err := inner.Eval(ctx, src)
		innerFuel += inner.Stats().Fuel
		return v, errors.Join(err, inner.Close())
	}))
	eval(t, outer, `nested("for (let i = 0; i < 1e4; i++);")`)
	assert.Equal(t, 1e6-innerFuel-outer.Stats().Fuel, budget.FuelLeft())

	e := failure[*djs.LimitError](t, outer, `for (;;) try { nested("for (;;);") } catch {}`)
	assert.Equal(t, djs.BudgetFuel, e.Resource)
	assert.Equal(t, djs.BudgetFuel, failure[*djs.LimitError](t, outer, "1").Resource)
	budget.AddFuel(1e5)
	assert.Equal(t, "1", eval(t, outer, "1"))

	assert.Positive(t, budget.MemoryUsed())
	require.NoError(t, outer.Close())
	assert.Zero(t, budget.MemoryUsed())
	_, err := djs.New(djs.WithBudget(djs.NewBudget(1, 1000)))
	assert.ErrorContains(t, err, "out of host memory")
}
