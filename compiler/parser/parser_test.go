package parser

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/internal/engine/meter"
)

var validScripts = []string{
	"var a; var a; function a() {} { let a } { function b() {} function b() {} }",
	"{ let a } { var a } let b; function f(b, b) { var b }",
	"try {} catch (e) { var e }",
	"let\na; if (a) let\nb",
	"for (let in a); for (var b = 1 in a); for (using of a); for (async of => 1;;);",
	"var yield, await, async, of, get, static; async\nfunction f() {}",
	"f() = 1; f()++; for (f() in a);",
	"({__proto__: a, __proto__: b} = c); [(a), (a.b) = 1] = c",
	"(a || b) ?? c; (-a) ** b",
	"class A extends B { #a; get #b() {} set #b(v) {} static; get\n*c() { #a in this?.#b } static { super.a } }",
	"async function f() { await using a = b; for (using c of d); }",
	"a: { break a } a: do continue a; while (0) b",
	"import('a', {},)",
}

func TestValidScripts(t *testing.T) {
	for _, src := range validScripts {
		mustParse(t, src, Script)
	}
}

// Each source marks the position of its error with a ^.
var earlyErrors = map[Goal]map[string]string{
	Script: {
		"let a; { var ^a }":                   "'a' has already been declared",
		"{ { var a } let ^a }":                "already been declared",
		"let e; try {} catch (e) { var ^e }":  "already been declared",
		"function f(a) { let ^a }":            "already been declared",
		"function f(a, ^a) { 'use strict' }":  "already the name of a parameter",
		"function ^static() { 'use strict' }": "reserved word in strict mode",
		"function f(a = 1) { ^'use strict' }": "not allowed in a function with default",
		`^'\1'; 'use strict'`:                 "not allowed in strict mode",
		"'use strict'\n^010":                  "0o17",
		`var ^\u0069f`:                        "'if' is a reserved word",
		"const ^a":                            "needs an initializer",
		"({a ^= 1})":                          "write name: value",
		"[{a ^= 1}.b] = c":                    "write name: value",
		"[^...a,] = b":                        "must come last",
		"([(^a)]) => 0":                       "invalid parameter",
		"a + (b) ^=> 0":                       "needs parentheses",
		"(a,^)":                               "expected an expression",
		"^a?.b = 1":                           "optional chain",
		"^f() &&= 1":                          "invalid assignment target",
		"a ?? b ^|| c":                        "cannot be mixed",
		"function* g() { (a = ^yield) => 0 }": "cannot be used in parameters",
		"async (^await) => 0":                 "parameters of an async function",
		"async function f() { a.map(x => ^await g(x)) }": "declare the function async",
		"function f() { ^await g() }":                    "declare the function async",
		"function f(a^: string) {}":                      "type annotation",
		"f(a ^b)":                                        "unexpected 'b', expected ',' or ')'",
		"if (a) {^":                                      "unexpected end of input, expected '}'",
		"a: { continue ^a }":                             "does not label a loop",
		"a: { ^a: ; }":                                   "already the label",
		"for (;;) () => { ^break }":                      "break is only valid",
		"class A extends (a.^#b) { #b }":                 "'#b' is not declared",
		"class A { get #a() {} static set ^#a(v) {} }":   "already been declared",
		"class A { a = () => ^arguments }":               "class field",
		"class A { constructor() { ^super() } }":         "extends another",
		"^using a = b":                                   "put braces around it",
		"^return":                                        "only valid in a function",
		"a ^'\x1b'":                                      `'\x1b'`,
	},
	Module: {
		"export { ^a }":                         "not declared",
		"export let a; export { a as ^a }":      "exported twice",
		"function f() {} function ^f() {}":      "already been declared",
		"{ ^import 'a' }":                       "top level",
		`export * as ^"\uD800" from "a"`:        "lone surrogate",
		"import 'a' with { b: 'c', ^'b': 'c' }": "already an attribute",
	},
	Relaxed: {
		"await a; ^}":     "unexpected '}'",
		"var await; a ^b": "unexpected 'b'",
	},
}

func TestEarlyErrors(t *testing.T) {
	for goal, cases := range earlyErrors {
		for marked, want := range cases {
			_, err := new(Room).Parse(strings.Replace(marked, "^", "", 1), Options{Goal: goal}, meter.Free{})
			var syntax *Error
			require.ErrorAs(t, err, &syntax, marked)
			assert.Contains(t, syntax.Message, want, marked)
			assert.Equal(t, strings.Index(marked, "^"), syntax.Offset, marked)
			assert.False(t, syntax.NeedsModule, marked)
		}
	}
}

func TestModuleSyntaxInAScriptIsRecognisable(t *testing.T) {
	for _, src := range []string{"import a, { 'b c' as d } from 'e'", "await a; export default 1", "import.meta.url"} {
		_, err := new(Room).Parse(src, Options{Goal: Relaxed}, meter.Free{})
		var syntax *Error
		require.ErrorAs(t, err, &syntax, src)
		assert.True(t, syntax.NeedsModule, src)
		assert.True(t, mustParse(t, src, Module).Strict)
	}
}

func TestEvalContext(t *testing.T) {
	direct := Options{Strict: true, NewTarget: true, SuperProperty: true, SuperCall: true, NoArguments: true, PrivateNames: []string{"#a"}}
	for src, validInDirect := range map[string]bool{
		"new.target": true, "super.a": true, "() => super()": true, "this.#a": true, "arguments": false, "with (a);": false,
	} {
		_, err := new(Room).Parse(src, direct, meter.Free{})
		assert.Equal(t, validInDirect, err == nil, src)
		_, err = new(Room).Parse(src, Options{}, meter.Free{})
		assert.Equal(t, validInDirect, err != nil, src)
	}
}

func TestDynamicFunction(t *testing.T) {
	result, err := new(Room).ParseFunction(Dynamic{Params: "a,b//", Body: "yield await a//", Async: true, Generator: true}, meter.Free{})
	require.NoError(t, err)
	f := result.Program.Body[0].(*ast.ExprStmt).X.(*ast.Function)
	assert.Equal(t, "async function* anonymous(a,b//\n) {\nyield await a//\n}", result.Source[f.Start:f.End])
	assert.Len(t, f.Params, 2)
	assert.Nil(t, f.Name)

	for _, d := range []Dynamic{
		{Params: "/*", Body: "*/) {"}, {Body: "}; {"}, {Params: "a) { if (b", Body: "}"}, {Body: "a.#b"}, {Body: "} //"},
	} {
		_, err := new(Room).ParseFunction(d, meter.Free{})
		assert.ErrorAs(t, err, new(*Error), "%+v", d)
	}
}

func FuzzParse(f *testing.F) {
	for _, src := range validScripts {
		f.Add(src, uint8(Script))
	}
	for goal, cases := range earlyErrors {
		for marked := range cases {
			f.Add(strings.Replace(marked, "^", "", 1), uint8(goal))
		}
	}
	f.Fuzz(func(t *testing.T, src string, goal uint8) {
		m := &account{}
		result, err := new(Room).Parse(src, Options{Goal: Goal(goal % 3)}, m)
		assert.Equal(t, m.leased, result.Leased)
		assert.LessOrEqual(t, m.fuel, 1000*int64(len(src)+10))
		var syntax *Error
		if errors.As(err, &syntax) {
			assert.True(t, 0 <= syntax.Offset && syntax.Offset <= len(src))
			assert.NotContains(t, syntax.Message, "\n")
		} else {
			require.NoError(t, err)
			assert.Equal(t, len(src), int(result.Program.End))
		}
	})
}
