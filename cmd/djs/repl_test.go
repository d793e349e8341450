package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestREPL(t *testing.T) {
	check(t, t.TempDir(), []use{
		{args: "repl", stdin: "const a = await 2\n\na * .5\n.5\n'text'", stdout: "undefined\n1\n0.5\n'text'\n"},
		{args: "repl", stdin: "function f() {\r\n\r\nreturn [1,\n2] }\nf()\n`a\nb`.length /*\n*/", stdout: "undefined\n[ 1, 2 ]\n3\n"},
		{args: "repl", stdin: "{a: 1}\n{\na: 1,\nb: 2\n}\n{ let b = 3; b }\n{}; 4", stdout: "{ a: 1 }\n{ a: 1, b: 2 }\n3\n4\n"},
		{args: "repl", stdin: "try { 1 }\ncatch {}", stdout: "1\n"},
		{args: "repl", stdin: ")\nnull.x\n1", stdout: "1\n", stderr: "^SyntaxError.*TypeError"},
		{args: "repl", stdin: "[1,", stderr: "^SyntaxError: unexpected end"},
		{args: "repl --fuel 1e4", stdin: "for (;;);\n1", stdout: "1\n", stderr: "^out of fuel"},
		{args: "repl", stdin: "1\n.fuel\n2\n.fuel\n3", stdout: "1\n2\n3\n", stderr: `^fuel: \d+\n$`},
		{args: "repl", stdin: ".help\n.what\n.exit\n1", stdout: replHelp + "\n", stderr: ".what is not a command"},
		{args: "repl", stdin: "const a = 1\nconst a = a + 1\nlet a = null.x\na", stdout: "undefined\nundefined\n2\n", stderr: "^TypeError"},
		{args: "repl --typescript", stdin: "enum E {\nA = 4 }\nE.A as number", stdout: "undefined\n4\n"},
		{args: "repl", stdin: "import x from 'y'", stderr: "await import"},
	})
}

func TestInterruptEndsTheRunButNotTheREPL(t *testing.T) {
	got := interrupt(t, "var kept = 7; console.log('started'); for (;;);\nkept\n", "repl")
	assert.Equal(t, exitOK, got.code)
	assert.Equal(t, "7\n", got.stdout)
	assert.Contains(t, got.stderr, "interrupt")
}

func TestCompletionRunsNoScript(t *testing.T) {
	sandbox, err := djs.New()
	require.NoError(t, err)
	_, err = sandbox.Eval(t.Context(), `
		var ran = 0;
		const café = { menu: 1, get inner() { ran++; return { x: 1 } } };
		const proxy = new Proxy({}, { ownKeys() { ran++; return ["x"] } });`)
	require.NoError(t, err)

	replaced, choices := complete(sandbox, "f('é', ...café.m")
	assert.Equal(t, len("café.m"), replaced)
	assert.Equal(t, []string{"café.menu"}, choices)
	for _, line := range []string{"café.inner.", "proxy.", "f()."} {
		_, choices = complete(sandbox, line)
		assert.Empty(t, choices, line)
	}
	ran, err := sandbox.Eval(t.Context(), "ran")
	require.NoError(t, err)
	assert.Equal(t, "0", ran.String())
}
