package compiler_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// sandbox returns a function that runs texts in one VM, with the flags of options. What
// they import is TypeScript from modules.
func sandbox(t *testing.T, options bytecode.Source, modules map[string]string) func(text string) string {
	vm := jstest.New(t, interp.Config{
		Compile: func(source bytecode.Source, m meter.Meter) (*bytecode.Program, error) {
			source.TypeScript = options.TypeScript || source.Goal == bytecode.GoalModule
			source.Snippet, source.Redeclare = options.Snippet, options.Redeclare
			program, err := compiler.Compile(source, m)
			if err == nil {
				require.NoError(t, verify(program))
			}
			return program, err
		},
		Host: interp.Host{
			ResolveModule: func(_ *bytecode.Program, specifier string) (string, error) { return specifier, nil },
			ReadModule: func(name string) (string, error) {
				if text, ok := modules[name]; ok {
					return text, nil
				}
				return "", fs.ErrNotExist
			},
		},
	})
	return func(text string) string { return jstest.Eval(vm, text) }
}

func syntaxError(t *testing.T, source bytecode.Source) *bytecode.SyntaxError {
	t.Helper()
	_, err := compiler.Compile(source, meter.Free{})
	var syntax *bytecode.SyntaxError
	require.ErrorAs(t, err, &syntax, source.Text)
	return syntax
}

func TestTypesLeaveNoCode(t *testing.T) {
	table, err := os.ReadFile("testdata/erasure.txt")
	require.NoError(t, err)
	marked, marks := regexp.MustCompile("«.*?»"), strings.NewReplacer("«", "", "»", "")
	for line := range strings.Lines(string(table)) {
		t.Run(line, func(t *testing.T) {
			typed := compile(t, bytecode.Source{Text: marks.Replace(line) + ";0", TypeScript: true})
			plain := compile(t, bytecode.Source{Text: marked.ReplaceAllString(line, "") + ";0"})
			assert.Equal(t, plain.Disassemble(), typed.Disassemble())
		})
	}
}

func TestALineBreakEndsWhatCouldBeAType(t *testing.T) {
	for _, text := range []string{
		"type\nA = 1", "interface\nA\n{}", "declare\nvar a", "abstract\nclass A {}", "namespace\nA\n{}", "a\n!b", "a\nas\n(b)",
		"class A { readonly\na; declare\nb; private\nc() {} }",
	} {
		assert.Equal(t, compile(t, bytecode.Source{Text: text}).Disassemble(),
			compile(t, bytecode.Source{Text: text, TypeScript: true}).Disassemble(), text)
	}
}

func TestEnumsAndParameterProperties(t *testing.T) {
	for text, want := range map[string]string{
		`enum E { A, B = 5, C, D = "d", 'e-f' = -1, G }`:                       `{"0":"G","5":"B","6":"C","A":0,"B":5,"C":6,"D":"d","e-f":-1,"-1":"e-f","G":0}`,
		`const enum E { A = 1 << 1, B = A | E.A + 1, C = "ab".length * 2, F }`: `{"2":"A","3":"B","4":"C","5":"F","A":2,"B":3,"C":4,"F":5}`,
		"const s = 'x'; enum E { A = s, B = `${A}y`, '' = 1, '#a', default }":  `{"1":"","2":"#a","3":"default","A":"x","B":"xy","":1,"#a":2,"default":3}`,
		`enum E { E = 1 } enum E { B = E + 1 } { enum E { C } }`:               `{"1":"E","2":"B","E":1,"B":2}`,

		`class A { c = this.a + 1; constructor(public a: number, x, private readonly b = a * x) { this.d = this.b } }
		 const E = new A(2, 3)`: `{"a":2,"b":6,"c":3,"d":6}`,
		`class A { constructor(readonly a) {} } class B extends A { c = () => this.b; declare a: 1; e!: 1
		 constructor(protected b?) { b++; super(() => b); this.d = this.c() + this.a() } }
		 const b = new B(1), E = [Object.keys(b).join(""), b.d]`: `["abced",4]`,
	} {
		assert.Equal(t, want, sandbox(t, bytecode.Source{TypeScript: true}, nil)(text+"; JSON.stringify(E)"), text)
	}
}

func TestImportsAndExportsOfTypesAreDropped(t *testing.T) {
	modules := map[string]string{
		"types": `export interface I {} export type T = 1; export default interface D {} export declare const d: 1; export const v = 1
			interface L {} export {L, v as w}; export function f(): void; export function f() {} export as namespace N`,
		"effect": `globalThis.ran = true`,
		"main": `import type A from "missing"; import type * as B from "missing"; import type {C} from "missing"
			import {type D, type as, type as as E} from "missing"; import F, * as G from "missing"; import {} from "missing"
			export import type H = require("missing"); export type {J} from "missing"; export {type K} from "missing"
			export type * from "missing"; export type * as M from "missing"; import "effect"
			import {I, T, v, w} from "types"; export {I, w, C}; export {T, f} from "types"; import type from "effect"
			export abstract class P {} export enum Q { R = v } export enum Q { S = 2 }
			const x: T = v; type U = typeof x; export default U`,
		"wrong": `import {I} from "main"; I`,
	}
	run := sandbox(t, bytecode.Source{}, modules)
	assert.Equal(t, "P,Q,f,w true", run(`Object.keys(await import("main")) + " " + ran`))
	assert.Contains(t, run(`await import("wrong")`), `has no export named "I"`)
}

func TestPositionsAreThoseOfTheTypeScript(t *testing.T) {
	run := sandbox(t, bytecode.Source{TypeScript: true}, nil)
	assert.Contains(t, run("interface I {\n}\nconst f = <T,>(a?: T): T => (a as any).b; try { f() } catch (e) { e.stack }"), "at f (test.js:3:40)")
}

// Each text marks the position of its error with a ^.
func TestWhatIsRefusedIsNamed(t *testing.T) {
	for marked, want := range map[string]string{
		"^@sealed class A {}":                        "decorators",
		"class A { m(^@Inject() a) {} }":             "decorators",
		"class A { ^accessor a = 1 }":                "accessor fields",
		"export ^namespace N { export const a = 1 }": "a namespace that holds values",
		"namespace N { ^module M { enum E {} } }":    "a namespace that holds values",
		"^import fs = require('fs')":                 "import =",
		"export ^import A = B.C":                     "import =",
		"export ^= a":                                "export =",
		"x = ^<div>Hello, world!</div>":              "JSX",
		"x = (\n^<div class='a'>{b}</div>)":          "JSX",
		"x = ^<br />":                                "JSX",
		"x = ^<>a</>":                                "JSX",
		"x = <ul>^<li>{a}</li></ul>":                 "JSX",
		"let a: ^= 1":                                "expected a type",
		"let a: A<B^;":                               "expected ',' or '>'",
		"interface I { a: T ^b: U }":                 "expected ';' or '}'",
		"let a: ^'b":                                 "unterminated string",
		"function f()^":                              "unexpected end of input",
		"x = (a: T)^;":                               "expected '=>'",
		"function f(^private a) {}":                  "constructor",
		"class A extends B { constructor(private ^a) { () => 0 } }": "must call super()",
		"enum E { A = 'a', ^B }":                                    "needs a value",
		"enum E { A, ^A }":                                          "already been declared",
		"let E; enum ^E {}":                                         "already been declared",
		"export {^T}":                                               "not declared",
	} {
		e := syntaxError(t, bytecode.Source{Text: strings.Replace(marked, "^", "", 1), Goal: bytecode.GoalModule, TypeScript: true})
		assert.Contains(t, e.Message, want, marked)
		assert.Equal(t, strings.Index(marked, "^"), int(e.Offset), marked)
	}
}

func TestJavaScriptThatFailsOnlyForItsTypesSaysSo(t *testing.T) {
	for text, want := range map[string]bool{
		"let a: T": true, "interface I {}": true, "await (a as T)": true, "enum E {}": true, "let a: T; import 'm'": true,
		"let a: T; b c": false, "a b": false, "function f()": false, "import 'm'": false,
	} {
		assert.Equal(t, want, syntaxError(t, bytecode.Source{Text: text}).NeedsTypeScript, text)
	}
	assert.False(t, syntaxError(t, bytecode.Source{Text: "let a: T", Goal: bytecode.GoalEval}).NeedsTypeScript)
}

// Each of these doubles the work at every level, or adds to it, in a parser that simply tries again.
func TestNestedAmbiguityIsLinear(t *testing.T) {
	for _, form := range [][3]string{
		{"a < (", "b", ")"}, {"a < ", "b", ""}, {"a < [", "b", "]"}, {"a < {b: ", "c", "}"}, {"(a = ", "b", ")"}, {"<T>(a = ", "b", ")"},
		{"async <T>(a = ", "b", ")"}, {"a ? (b) : (", "c", ")"}, {"a < `${", "b", "}`"}, {"f<T>(", "b", ")"}, {"(a): T => ", "b", ""},
	} {
		fuel := func(depth int) int64 {
			return measure(t, bytecode.Source{Text: "x = " + nest(form[0], form[1], form[2], depth), TypeScript: true}, false).fuel
		}
		assert.Less(t, fuel(800), 7*fuel(200), form[0])
	}
}

func TestManyComparisonsInAListAreNotNesting(t *testing.T) {
	typed := compile(t, bytecode.Source{Text: "[" + strings.Repeat("a < b,", 2996) + strings.Repeat("a < f<T>, f<T>(b),", 5) + "]", TypeScript: true})
	assert.Equal(t, compile(t, bytecode.Source{Text: "[" + strings.Repeat("a < b,", 2996) + strings.Repeat("a < f, f(b),", 5) + "]"}).Functions[0].Code, typed.Functions[0].Code)
}

func TestAmbiguityThatIsNotLinearIsRefused(t *testing.T) {
	chain := func(depth int) bytecode.Source {
		return bytecode.Source{Text: nest("a ? (b) : c => ", "d", "", depth), TypeScript: true}
	}
	compile(t, chain(50))
	m := &tally{grants: 1 << 30}
	_, err := compiler.Compile(chain(1000), m)
	assert.ErrorContains(t, err, "put parentheses around them")
	assert.Less(t, m.fuel, int64(1000*len(chain(1000).Text)))
}

func TestNestedTypesOverflowCleanly(t *testing.T) {
	for _, form := range [][2]string{{"(", ")"}, {"[", "]"}, {"A<", ">"}, {"{a:", "}"}, {"() =>", ""}, {"`${", "}`"}, {"<T extends ", ">() => A"}, {"{[", "]}"}} {
		source := func(depth int) bytecode.Source {
			return bytecode.Source{Text: "let a: " + nest(form[0], "A", form[1], depth), TypeScript: true}
		}
		compile(t, source(1000))
		assert.Equal(t, "stack overflow", syntaxError(t, source(10_000)).Message, form[0])
	}
}

// DJS_TS_SOURCES lists folders, as PATH does. Every TypeScript file in them compiles, or
// has a feature that is refused by name.
func TestOutsideSources(t *testing.T) {
	folders := filepath.SplitList(os.Getenv("DJS_TS_SOURCES"))
	if len(folders) == 0 {
		t.Skip("DJS_TS_SOURCES is not set")
	}
	for _, folder := range folders {
		compiled, refused := 0, 0
		require.NoError(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if extension := filepath.Ext(path); err != nil || extension != ".ts" && extension != ".mts" {
				return err
			}
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			program, err := compiler.Compile(bytecode.Source{Name: path, Text: string(text), Goal: bytecode.GoalModule, TypeScript: true}, meter.Free{})
			if err != nil {
				refused++
				assert.ErrorContains(t, err, "a namespace that holds values")
			} else {
				compiled++
				assert.NoError(t, verify(program), path)
			}
			return nil
		}))
		t.Logf("%s: %d compiled, %d refused", filepath.Base(folder), compiled, refused)
		assert.Greater(t, compiled, 50*refused, folder)
	}
}
