package compiler_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/internal/test/jstest"
)

func TestACompilationDoesNotDependOnTheOneBefore(t *testing.T) {
	source := bytecode.Source{Text: "let a = {b: 1.5, c}; for (const d of a) f(() => `${d}`, /e/, arguments)"}
	collectAll()
	fresh := &tally{grants: 1 << 30}
	first, err := compiler.Compile(source, fresh)
	require.NoError(t, err)
	code := first.Disassemble()

	for _, before := range []string{"const a = 1, c = 2; function f(d) { return a.b }", "{ let a; (function (c) { f(", numbered("var a%[1]d = a.b%[1]d;", 500)} {
		_, _ = compiler.Compile(bytecode.Source{Text: before}, &tally{grants: 1 << 30})
		assert.Equal(t, code, first.Disassemble(), "a program keeps nothing of its workspace")

		reused := &tally{grants: 1 << 30}
		again, err := compiler.Compile(source, reused)
		require.NoError(t, err)
		assert.Equal(t, first, again)
		assert.Equal(t, fresh, reused)
	}
}

func TestTheScopesOfAnEvalOutliveTheirCompilation(t *testing.T) {
	jstest.Cases{
		{`((a, b) => eval("a") + eval("(c => eval('b + c'))(4)"))(1, 2)`, "7"},
		{`((a, b = () => eval("a")) => b())(3)`, "3"},
		{`new (class { #p = 5; q = eval("this.#p") })().q`, "5"},
		{`{ let k = "key"; Object.keys(class { static [eval("k")] })[0] }`, "key"},
	}.Run(t)
}

func TestAShortScriptAllocatesLittleButItsProgram(t *testing.T) {
	source := bytecode.Source{Text: "const rows = tools.orders().filter(o => o.total > 10); ({count: rows.length, first: rows[0]?.id})"}
	least := measure(t, source, false)
	for range 20 { // a pool may drop what it is given
		if next := measure(t, source, false); next.allocated < least.allocated {
			least = next
		}
	}
	assert.Less(t, least.allocated, least.declared+1<<10)
}
