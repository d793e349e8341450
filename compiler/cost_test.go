package compiler_test

import (
	"math/bits"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
)

// A shape is a source that grows: what stands between « and » is repeated, with ¤ as
// the number of the repetition.
type shape string

func (s shape) text(count int) string {
	var text strings.Builder
	for rest, more := string(s), true; more; {
		var fixed, repeated string
		fixed, rest, more = strings.Cut(rest, "«")
		repeated, rest, _ = strings.Cut(rest, "»")
		text.WriteString(fixed)
		if strings.Contains(repeated, "¤") {
			text.WriteString(numbered(strings.ReplaceAll(repeated, "¤", "%[1]d"), count))
		} else {
			text.WriteString(strings.Repeat(repeated, count))
		}
	}
	return text.String()
}

// growing has each kind of list that a source can hold, and each table that a pass fills.
var growing = []struct {
	source bytecode.Source
	shapes []shape
}{
	{bytecode.Source{Goal: bytecode.GoalScript}, []shape{
		"«a=>a;»", "«a\n»", "«;»", "«{}»", "«\n»", "[«,»]", "[«1.5e¤,»]", "«let v¤;»", "var «v¤,»z", "«function f¤(a, b) {}»",
		"«{ function f¤() {} }»", "function f(«p¤,») { arguments[0] = 1 }", "function f(«p¤ = 1,») { «var p¤;» }",
		"function f(x) { «x = o.p¤(x = 1);» }", "function f() { «let v¤ = g(); () => v¤;» }", "«{ let x; () => x }»",
		"«l¤: for (;;) break l¤;»", "a«+b»", "a«.b()»", "if (a«&&b||c»);", "«if (a) b; else »;", "a«,b»", "«a?.[b]?.(c);»",
		"({«k¤: 1,»})", "«({a, b});»", "({«¤: () => 1,»})", "({«get k¤() {},»})", "«({m() { super.x }});»",
		"({«k¤ = 1,»} = o)", "«[a, ...b] = c;»", "«[...a,];»", "«([a], {b}) => 0;»", "var {«k¤,» ...r} = o",
		"`«${a}x»`", "«t`\\n${a}\r`;»", "«'\\n¤';»", "'«\\n»'", "«\\u0061¤;»", "«a(¤n);»", "«a(/x¤+/);»", "«a(/x/);»",
		"switch (a) { «case ¤: b;» }", "«switch (a) { case 0: case 9: case 18: case 27: }»",
		"«class C¤ extends B { #a = 1; static b; [c] = () => 0 }»", "class C { «#p¤; get #g¤() { this.#p¤ }» }", "class C { «[a];» }",
		"function* g() { «yield;» }", "async function* g() { «yield* a;» }", "«for (x of y) try { a } catch { b } finally { c }»",
		"function f() { «using u¤ = a;» }", "«function f¤(a) { eval(a) }»", "function f() { «let v¤; eval(a);» }",
		"with (a) with (b) { «x;» }", "const c = 1; «a(c, -1, undefined);»", "function f() { const c = a; «c = 1;» }",
		"«a.b¤.c = function () {};»", "«new A(...b), -a, a++, typeof this, a ? b : c;»",
	}},
	{bytecode.Source{Goal: bytecode.GoalModule}, []shape{
		"import 'a' with {«k¤: 'v',»}", "«import 'm¤' with {k: 'v'};»", "import {«a¤,»} from '«m»'; export {«a¤,»}",
		"export {«a¤,»} from 'm' with {«k¤: 'v',»}", "«export * as n¤ from 'm';»", "«export * from 'm¤';»", "«export let v¤;»",
	}},
	{bytecode.Source{Goal: bytecode.GoalModule, TypeScript: true}, []shape{
		"«type T¤ = A<B>; export {T¤};»", "type T = «A | »B", "type T = «A extends B ? C : »D", "interface I { «m¤<T>(a: T): void;» }",
		"enum E { «A¤,» }", "«enum E { A¤ = f() }»", "class C { constructor(«private p¤: T,») {} }", "«function f(): void;» function f() {}",
		"class C extends B { constructor(private p, «q¤,») { «super();» } }", "«import {a¤, type b¤} from 'm'; export {a¤};»",
		"«a < {[`/*`]: 1};»", "a« as T»", "a«!»", "«f<A<B>>(c);»", "[«a < b,»]", "[«a < b<c>,»]", "«a ? (b) : c => d;»", "«a ? (b): c => d : e;»",
		"«a ? (b) : {c: d};»", "«<T,>(a: T): T => <U>a;»", "declare namespace N { «const a: T;» }", "type T = [«({a: b}),»]",
	}},
	{bytecode.Source{TypeScript: true, Snippet: true, Redeclare: true}, []shape{
		"«import {a¤} from 'm';»", "import {«a¤,»} from '«m»'; «a¤;»", "«{a: 1}»", "{«a¤: 1,»}", "«function f¤() {}»", "«export const c¤ = 1;»",
	}},
	{bytecode.Source{Goal: bytecode.GoalEval}, []shape{"«var v¤; { function f¤() {} }»"}},
	{bytecode.Source{Goal: bytecode.GoalFunction, Params: "a"}, []shape{"«a();»"}},
}

type cost struct{ fuel, leased, allocated, kept, declared int64 }

// collectAll also empties every sync.Pool.
func collectAll() {
	runtime.GC()
	runtime.GC()
}

func measure(t *testing.T, source bytecode.Source, collect bool) cost {
	var before, after runtime.MemStats
	m := &tally{grants: 1 << 30}
	if collect {
		collectAll()
	}
	runtime.ReadMemStats(&before)
	program, err := compiler.Compile(source, m)
	if collect {
		collectAll()
	}
	runtime.ReadMemStats(&after)
	require.NoError(t, err)
	return cost{
		fuel: m.fuel, leased: m.everLeased, allocated: int64(after.TotalAlloc - before.TotalAlloc),
		kept: int64(after.HeapAlloc-before.HeapAlloc) + int64(len(source.Text)), declared: program.Bytes,
	}
}

// Work that nobody pays for shows as memory that nobody leased, or not at all; so both
// what is paid and what Go allocates are held to the size of the source.
func TestEveryConstructIsLinearAndLeased(t *testing.T) {
	const count, slack = 200, 6 << 10
	for _, kind := range growing {
		for _, s := range kind.shapes {
			source := kind.source
			source.Text = s.text(count)
			small := measure(t, source, false)
			source.Text = s.text(4 * count)
			large := measure(t, source, true)
			assert.Less(t, large.fuel, 7*small.fuel, s)
			assert.Less(t, large.leased, 7*small.leased, s)
			assert.LessOrEqual(t, large.allocated, large.leased+slack, "all memory is leased: %s", s)
			assert.LessOrEqual(t, large.kept, large.declared+slack, "the program knows what it keeps: %s", s)
			if bits.UintSize == 64 {
				// Each regex leases room for its tree, which is allocated only once.
				assert.Less(t, large.leased, 5*large.allocated/2+slack, "leases are near the truth: %s", s)
				assert.Less(t, large.declared, 2*large.kept+slack, "the size is near the truth: %s", s)
			}
		}
	}
}

// A name is hashed once for each place where it is written, whatever surrounds it.
func TestALongNameCostsTheSameAtAnyDepth(t *testing.T) {
	fuel := func(depth int) int64 {
		return measure(t, bytecode.Source{Text: nest("with (1) {", strings.Repeat("x", 100_000), "}", depth)}, false).fuel
	}
	assert.Less(t, fuel(200), 2*fuel(1))
}

// This is denser than any minified library, which must stay under 32 bytes for each byte.
func TestTheCompilerStaysLean(t *testing.T) {
	const minified = `function n¤(t,e){var r=this&&this.length||0,o=[];for(var i=0;i<r;i++)t(e[i],i)&&o.push({value:e[i],index:i});` +
		`return o.length?o.map(function(n){return n.value}):null}`
	text := shape("(function(){«" + minified + "»})()").text(2000)
	assert.Less(t, measure(t, bytecode.Source{Text: text}, false).leased, int64(34*len(text)))
}

func TestTheDensestSourceIsRefusedAtTheLimit(t *testing.T) {
	const limit = 4 << 20
	source := bytecode.Source{Text: strings.Repeat("a=>a;", 200_000)}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := compiler.Compile(source, &tally{grants: 1 << 30, limit: limit})
	runtime.ReadMemStats(&after)
	assert.ErrorIs(t, err, errRefused)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(limit+8<<10))
}
