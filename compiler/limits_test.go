package compiler_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/internal/engine/meter"
)

func compile(t *testing.T, source bytecode.Source) *bytecode.Program {
	t.Helper()
	program, err := compiler.Compile(source, meter.Free{})
	require.NoError(t, err)
	require.NoError(t, verify(program))
	return program
}

func nest(open, core, closing string, depth int) string {
	return strings.Repeat(open, depth) + core + strings.Repeat(closing, depth)
}

// numbered repeats format with the numbers from 0.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestWhatExceedsTheFrameStillCompiles(t *testing.T) {
	for name, body := range map[string]string{
		"arrays":             "return " + nest("[a,", "a", "]", 1000),
		"objects":            "return " + nest("{a:1,b:", "a", "}", 1000),
		"calls":              nest("a(1,", "a", ")", 1000),
		"calls in try":       "try {" + nest("a.b(", "yield", ")", 1000) + "} finally { a() }",
		"operators":          "return " + nest("a.b+(", "a", ")", 1000),
		"templates":          "return " + nest("`x${", "a", "}`", 1000),
		"assignments":        nest("a.b.c=", "a", "", 1000),
		"patterns":           "let " + nest("[", "x = yield", "]", 1000) + "= a",
		"object patterns":    "let " + nest("{p:", "x", "}", 1000) + "= a",
		"blocks":             nest("{ let x = a; a(x);", "", "}", 1000),
		"captured blocks":    nest("{ let x = a; a(() => x);", "", "}", 2900),
		"captured loops":     nest("for (let i = 0; a(() => i); i++) ", ";", "", 2900),
		"captured for-of":    nest("for (const x of a(() => x)) ", "return () => x;", "", 1000),
		"captured catch":     nest("try { a() } catch (e) { a(() => e);", "", "}", 1000),
		"captured switch":    nest("switch (a.b) { case 1: let x; a(() => x);", "", "}", 1000),
		"with":               nest("with (1) ", "a();", "", 2900),
		"classes":            "return " + nest("class C extends ", "a", "{ m() { C } }", 1000),
		"home objects":       "return " + nest("{ m() { super.m }, k:", "a", "}", 1000),
		"nested using":       nest("{ using u = a; a(() => u);", "return a", "}", 1000),
		"for-of":             nest("for (const x of a) ", "if (x) return x;", "", 1000),
		"finally":            "out: " + nest("try {", "if (a) break out; return a()", "} finally { a() }", 1000),
		"catch":              nest("try { a() } catch (e) {", "a(e)", "}", 1000),
		"switch":             nest("switch (a.b) { case 1:", "a()", "}", 1000),
		"scope hops":         numbered("return x%[1]d => { a(() => x%[1]d);", 300) + "return a" + strings.Repeat("}", 300),
		"arguments":          "a(" + numbered("%d,", 1000) + "); new a(" + numbered("%d,", 1000) + ")",
		"parameters":         "function g(" + numbered("p%d,", 300) + "...r) { return [p0, p299, r] }",
		"mapped parameters":  "function g(" + numbered("p%d,", 300) + ") { return [p299, arguments] }",
		"locals":             numbered("let v%d = a();", 600) + numbered("var w%[1]d; a(v%[1]d, w%[1]d);", 600),
		"literals":           "return [{" + numbered("k%d:a,", 1000) + "}," + numbered("%d,", 1000) + "]",
		"substitutions":      "`" + numbered("%d${a}", 1000) + "`; a`" + numbered("%d${a}", 1000) + "`",
		"sum":                "return a" + strings.Repeat("+a", 100_000),
		"conditions":         "if (a" + strings.Repeat("&&a||a", 50_000) + ") a()",
		"else if":            strings.Repeat("if (a) a(); else ", 100_000) + ";",
		"chain":              "a" + strings.Repeat(".b()", 50_000),
		"using declarations": numbered("using u%d = a;", 1000),
	} {
		t.Run(name, func(t *testing.T) { compile(t, bytecode.Source{Text: "function* f(a) {" + body + "}"}) })
	}
}

func TestRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		source       bytecode.Source
		message      string
		line, column int
	}{
		"early error":   {bytecode.Source{Text: "let a;\r\n'😀'; let a"}, "'a'", 2, 11},
		"dead regex":    {bytecode.Source{Text: "if (0) x = () => /(/"}, "Invalid regular expression", 1, 18},
		"linear regex":  {bytecode.Source{Text: `/(a)\1/`, LinearRegex: true}, "Invalid regular expression", 1, 1},
		"BigInt":        {bytecode.Source{Text: "0x1" + strings.Repeat("0", 1<<18) + "n"}, "BigInt", 1, 1},
		"function body": {bytecode.Source{Goal: bytecode.GoalFunction, Params: "a", Text: "a b"}, "unexpected", 3, 3},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := compiler.Compile(c.source, meter.Free{})
			var syntax *bytecode.SyntaxError
			require.ErrorAs(t, err, &syntax)
			assert.Contains(t, syntax.Message, c.message)
			assert.Equal(t, []int{c.line, c.column}, []int{syntax.Line, syntax.Column})
		})
	}
}

func TestQuadraticCodeIsRefused(t *testing.T) {
	_, err := compiler.Compile(bytecode.Source{Text: nest("with (o) {", strings.Repeat("x;", 5000), "}", 100)}, meter.Free{})
	assert.ErrorContains(t, err, "stack overflow")
}

var errRefused = errors.New("refused")

// A tally is a meter that refuses once it has been asked a number of times.
type tally struct {
	fuel, leased, peak, everLeased int64
	limit                          int64 // on leased, unless it is zero
	grants                         int
}

func (m *tally) Charge(units int64) error {
	if m.grants--; m.grants < 0 {
		return errRefused
	}
	m.fuel += units
	return nil
}

func (m *tally) Lease(bytes int64) error {
	if m.grants--; m.grants < 0 || m.limit > 0 && m.leased+bytes > m.limit {
		return errRefused
	}
	m.everLeased += bytes
	m.leased += bytes
	m.peak = max(m.peak, m.leased)
	return nil
}

func (m *tally) Release(bytes int64) { m.leased -= bytes }

func TestEveryRefusalOfTheMeterLeavesNothingLeased(t *testing.T) {
	source := bytecode.Source{Text: numbered("function f%d(a) { return /x+/.test(eval(a)) + 10n }", 10)}
	for grants := 0; ; grants++ {
		m := &tally{grants: grants}
		program, err := compiler.Compile(source, m)
		require.Zero(t, m.leased)
		if err == nil {
			assert.Greater(t, grants, 10)
			assert.Less(t, program.Bytes, m.peak)
			return
		}
		require.ErrorIs(t, err, errRefused)
	}
}
