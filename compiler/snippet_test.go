package compiler_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/bytecode"
)

var snippets = bytecode.Source{TypeScript: true, Snippet: true, Redeclare: true}

func TestTheValueOfASnippet(t *testing.T) {
	const object = "[object Object]"
	run := sandbox(t, snippets, nil)
	for text, want := range map[string]string{
		"export default 1; 2":                                     "1",
		"let a = 1; export default a; a = 2":                      "1",
		"export default 1; return await 2":                        "2",
		"export default async function () {}":                     "async function () {}",
		"export default function f() {} f.a = 1":                  "function f() {}",
		"export default class {}":                                 "class {}",
		"export {a as default}; const a = 3":                      "3",
		"export const a = 4; export {a as b}; a; export {}":       "4",
		"5; export * from 'm'; export type T = 1; interface I {}": "5",
		"async function () {}":                                    "async function () {}",
		"async function f() { f() };":                             "async function f() { f() }",
		"0; export function f(unused, b = 1) { b }":               "function f(unused, b = 1) { b }",
		"function f() { g() } function g() {} type T = 1":         "function f() { g() }",
		"f(); function f() { return 6 } function g() {}":          "6",
		"const h = () => f(); h(); function f() { return 7 }":     "7",
		"function f(a) { return a }":                              "undefined",
		"export const main = async (): Promise<void> => {};":      "async (): Promise<void> => {}",
		"function main() {} function other() {} const LIMIT = 1":  "function main() {}",
		"const main = () => 1, a = 2; const n = main()":           "undefined",
		"const main = () => 1; const n = (() => main())()":        "undefined",
		"const helper = () => {}":                                 "undefined",
		"const main = a => a":                                     "undefined",
		"function f({a}) {}":                                      "undefined",
		"{}":                                                      object,
		"const a = 1, b = 2\n{a, b}":                              object,
		"{ a: await 1, m() {}, 'b': [] as T[] }; // the result\n": object,
		"{ a: 8 }; 9":       "9",
		"{ let a = 10; a }": "10",
		"{ if (1) { 11 } }": "11",
	} {
		assert.Equal(t, want, run(text), text)
	}
}

func TestASnippetImports(t *testing.T) {
	run := sandbox(t, snippets, map[string]string{"m": "export const a = 1, b = 2; export default 3; export type T = 1", "d.json": "[4]"})
	for _, step := range [][2]string{
		{`const sum = a + c + ns.b + d[0]; import c, {a} from "m"; import * as ns from "m"; import d from "d.json" with {type: "json"}; sum`, "10"},
		{`import {b, T} from "m"; import {U} from "missing"; import type V from "missing"; let t: T | U`, "undefined"},
		{`[a, b, typeof T, typeof U]`, "1,2,undefined,undefined"},
		{`import {z} from "m"; z`, "throws SyntaxError: the module 'm' does not export 'z'"},
		{`import "missing"`, `throws TypeError: cannot import "missing" in test.js: file does not exist`},
		{`a = 2`, "throws TypeError: a is a constant, so it cannot be assigned"},
	} {
		assert.Equal(t, step[1], run(step[0]), step[0])
	}
}

func TestAnyDeclarationReplacesAnyOther(t *testing.T) {
	kinds := map[string]string{
		"let x = 1": "number", "const x = 'c'": "string", "var x = true": "boolean",
		"function x(a) { a }": "function", "class x {}": "function", "enum x {}": "object",
	}
	for first := range kinds {
		run := sandbox(t, snippets, nil)
		for second, want := range kinds {
			// The loop fills the caches of get and set, which must not outlive the variable.
			run(first + "; var get = () => typeof x, set = () => x = x; for (let i = 0; i < 3; i++) try { get(), set() } catch {}")
			assert.Equal(t, want, run(second+"; get()"), "%s, then %s", first, second)
			assert.Equal(t, second == "const x = 'c'", run("try { set(); 'set' } catch {}") != "set", "%s, then %s", first, second)
		}
	}
}

func TestAFailedEntryLeavesNamesAsTheyWere(t *testing.T) {
	run := sandbox(t, bytecode.Source{Redeclare: true}, nil)
	for _, step := range [][2]string{
		{"const kept = 1; let fresh = missing", "throws ReferenceError: missing is not defined"},
		{"throw 0; const kept = 2, Map = 3; class K {}", "throws 0"},
		{"fresh = 4; [kept, fresh, typeof Map, typeof K]", "1,4,function,undefined"},
		{"const kept = kept + 1; kept", "2"},
		{"var kept; globalThis.kept", "2"},
		{"let undefined", "throws SyntaxError: undefined has already been declared"},
	} {
		assert.Equal(t, step[1], run(step[0]), step[0])
	}
	assert.Contains(t, run("let a; let a"), "has already been declared")

	plain := sandbox(t, bytecode.Source{}, nil)
	plain("let a")
	assert.Contains(t, plain("let a"), "has already been declared")
}
