package compiler_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/internal/engine/meter"
)

func listing(f *bytecode.Function) string {
	lines := make([]string, len(f.Code))
	for pc := range f.Code {
		lines[pc] = f.Instruction(pc)
	}
	return strings.Join(lines, "; ")
}

func TestCodeOfFunctionBodies(t *testing.T) {
	// The parameters a and b are r2 and r3.
	for body, want := range map[string]string{
		"let s = 0; for (let i = 0; i < a; i++) s += 2 * i; return s": "LoadInt r4 0; LoadInt r5 0; JumpIfNotLess r5 r2 @7; " +
			"MulInt r6 r5 2; Add r4 r4 r6; Inc r5 r5; JumpIfLess r5 r2 @3; Return r4",
		"return a.f(b, a)":                  `GetMethod r4 r2 "f"; Move2 r6 r3 r7 r2; Call r4 r4 2; Return r4`,
		"b = a(1)":                          "LoadInt r6 1; CallFunc r3 r4 1 r2; ReturnUndefined",
		"a(a = b)":                          "Move2 r4 r2 r2 r3; Move r6 r2; CallFunc r4 r4 1 r4; ReturnUndefined",
		"return a + (a = 1)":                "Move r4 r2; LoadInt r2 1; Add r4 r4 r2; Return r4",
		"a = a++":                           "ToNumeric r4 r2; Inc r2 r4; Move r2 r4; ReturnUndefined",
		"a = a || b":                        "JumpIfTrue r2 @2; Move r2 r3; ReturnUndefined",
		"a = b && a":                        "Move r4 r3; JumpIfFalse r4 @3; Move r4 r2; Move r2 r4; ReturnUndefined",
		"const n = 1 << 4; return a % n":    "LoadInt r4 16; ModInt r5 r2 16; Return r5",
		"var x = a; return x":               "Move r4 r2; Return r4",
		"if (a) var x = a; return x":        "LoadUndefined r4; JumpIfFalse r2 @3; Move r4 r2; Return r4",
		"a(x); let x":                       "LoadHole r8; CheckInit r8; Throw r8",
		"return {a, b}":                     `Move2 r4 r2 r5 r3; NewRecord r4 r4 2 ["a" "b"]; Return r4`,
		"return arguments.length":           "ArgCount r4; Return r4",
		"return arguments[a]":               "CollectArgs r4 r4 1; GetElem r5 r4 r2; Return r5",
		"return this":                       "CoerceThis; Return r1",
		"a[b] += 1":                         "ToElemKey r4 r2 r3; GetElem r5 r2 r4; AddInt r5 r5 1; SetElem r2 r4 r5; ReturnUndefined",
		"b(() => a, a)":                     "NewFunctionScope r4 1; InitSlot r2 r4 0 0; NewClosure r7 r4 function(2); Move r8 r2; CallFunc r5 r5 2 r3; ReturnUndefined",
		"if (typeof a != 'string') throw b": "JumpIfType r2 4 @2; Throw r3; ReturnUndefined",
		"if (a === 'x' || b == null) throw a": `JumpIfStrictEqConst r2 @3; Operand "x"; JumpIfNotNullish r3 @4; ` +
			"Throw r2; ReturnUndefined",
		"switch (a) { case 1: case 2: case 3: return b; case 5: return a }": "Switch r2 5 1; " +
			"Jump @7; Jump @7; Jump @7; Jump @9; Jump @8; ReturnUndefined; Return r3; Return r2; ReturnUndefined",
	} {
		program := compile(t, bytecode.Source{Goal: bytecode.GoalFunction, Params: "a, b", Text: body})
		assert.Equal(t, want, listing(program.Functions[1]), body)
	}
}

func TestEveryConstructVerifies(t *testing.T) {
	for _, text := range []string{
		"class A extends B { #x = 1; static #m() {} get #g() { return super.g } [k] = () => this; static { this.#m() }" +
			" constructor(...a) { try { (() => super(...a))(); return this.#g } finally { #x in this } } }",
		"async function* g(a = 1, {b, [a]: c, ...d}) { for await (const [x, ...y] of yield* a) { if (x) break; yield y } }",
		"function* g() { o: for (var k in a) for (let v of b) try { yield () => v; continue o } catch ({m}) { return m } }",
		"async function f() { using a = b(); for (await using c of a) if (c) return c }",
		"with (o) { x += f(y); delete z; typeof w; var v = eval('1') }",
		"(a?.b)(); a?.[b]?.(...c).d; delete a?.b; t`x${1}`; ({ m() { super.x++ }, get [k]() {}, __proto__: p, ...q })",
		"switch (a) { case 0: let x = 1; function f() {} default: x++ } do x ??= 1; while (y)",
	} {
		for _, goal := range []bytecode.Goal{bytecode.GoalScript, bytecode.GoalEval, bytecode.GoalFunction} {
			compile(t, bytecode.Source{Goal: goal, Text: text})
		}
	}
}

func TestTheVerifierNoticesALostRegister(t *testing.T) {
	program := compile(t, bytecode.Source{Text: "a + b"})
	program.Functions[0].Live[1] = 2
	assert.ErrorContains(t, verify(program), "r2 may hold nothing")
}

func TestPositionsNameTheSubject(t *testing.T) {
	program := compile(t, bytecode.Source{Text: "user\n  .address.city"})
	p := program.Functions[0].PositionAt(2)
	line, column := program.LineColumn(p.Offset)
	assert.Equal(t, "user\n  .address", program.Source[p.SubjectStart:p.SubjectEnd])
	assert.Equal(t, []int{2, 12}, []int{line, column})
}

func TestGlobals(t *testing.T) {
	program := compile(t, bytecode.Source{Text: "var v; let l; const c = 1; function f() {} { function b() {} function l() {} }"})
	assert.Equal(t, &bytecode.Globals{
		Vars: []string{"v"}, Functions: []string{"f"}, Lets: []string{"l"}, Consts: []string{"c"}, BlockFunctions: []string{"b"},
	}, program.Functions[0].Globals)
}

func TestDirectEvalSeesItsSite(t *testing.T) {
	outer := compile(t, bytecode.Source{Goal: bytecode.GoalFunction, Params: "a", Text: "let b; eval(a)"})
	source := bytecode.Source{Goal: bytecode.GoalEval, Text: "a + b"}
	for _, c := range outer.Functions[1].Constants {
		if site, ok := c.(bytecode.EvalScope); ok {
			source.Scope = site.Scope
		}
	}
	require.NotNil(t, source.Scope)
	assert.Equal(t, "GetOuter r2 0 0; GetOuter r3 0 3; Add r2 r2 r3; Return r2", listing(compile(t, source).Functions[0]))

	source.Text = "var b"
	_, err := compiler.Compile(source, meter.Free{})
	assert.ErrorContains(t, err, "'b' has already been declared")
}

func TestModuleTables(t *testing.T) {
	program := compile(t, bytecode.Source{
		Goal: bytecode.GoalModule,
		Text: "import {a} from 'm'; export {a as b}; export * from 'm'; export let c = await a",
	})
	assert.Equal(t, &bytecode.Module{
		Slots:       2,
		Init:        1,
		Requests:    []bytecode.Request{{Specifier: "m", Offset: 16}},
		Imports:     []bytecode.Import{{Name: "a", Slot: 1, Offset: 8}},
		Exports:     []bytecode.Export{{Name: "b", Slot: 1, ImportName: "a", Offset: 29}, {Name: "c", Request: -1, Offset: 68}},
		StarExports: []int32{0},
	}, program.Module)
	assert.Equal(t, bytecode.Async, program.Functions[0].Kind)
}

func TestLinesOfALongSource(t *testing.T) {
	// Its seven bytes bring each of them, in turn, to where the source is cut up.
	const count, twoLines = 3000, "\r\n  \u2028"
	program, err := compiler.Compile(bytecode.Source{Text: strings.Repeat(twoLines, count)}, meter.Free{})
	require.NoError(t, err)
	assert.Equal(t, slices.Collect(bytecode.LineStarts(program.Source)), program.Lines)
	assert.Len(t, program.Lines, 2*count+1)
}

func TestAssignedFunctionsGetANameForStacks(t *testing.T) {
	long := strings.Repeat("n", 100)
	for text, want := range map[string][2]string{
		"a.b = function () {}":                 {"", "a.b"},
		"A.prototype.m = async () => {}":       {"", "A.m"},
		"A.prototype = function () {}":         {"", "A.prototype"},
		"this.x ??= () => {}":                  {"", "x"},
		"a['b c'].d = class { static s = 1 }":  {"", "a.b c.d"},
		"a.b.c.d.e.f = () => {}":               {"", "c.d.e.f"},
		"f().g = () => {}":                     {"", "g"},
		long + ".g = () => {}":                 {"", "g"},
		"a[k] = () => {}":                      {"", ""},
		"a.b = f(() => {})":                    {"", ""},
		"a.b = class extends (() => {}, B) {}": {"", ""},
		"a.b = function own() {}":              {"own", ""},
		"a = () => {}":                         {"a", ""},
	} {
		first := compile(t, bytecode.Source{Text: text}).Functions[1]
		assert.Equal(t, want, [2]string{first.Name, first.InferredName}, text)
	}
}
