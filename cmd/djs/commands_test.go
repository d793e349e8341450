package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestSubcommands(t *testing.T) {
	dir := files{"hi.js": `console.log("hi"); 42`, "bad.js": "let x = ;", "worse.js": "\n)", "this.mjs": "console.log(this)"}.write(t)
	check(t, dir, []use{
		{args: "run hi.js", stdout: "hi\n"},
		{args: "hi.js --json", stdout: "hi\n42\n"},
		{args: "--json run hi.js --fuel none", stdout: "hi\n42\n"},
		{args: "run -", stdin: "console.log(1)", stdout: "1\n"},
		{args: "-", stdin: "console.log(2)", stdout: "2\n"},
		{args: "", stdin: "console.log(3)", stdout: "3\n"},
		{args: "this.mjs", stdout: "undefined\n"},
		{args: "eval --module", eval: "console.log(this)", stdout: "undefined\n"},
		{args: "eval --script", eval: "return 1", code: exitScript, stderr: "^SyntaxError"},
		{args: "eval", eval: "await Promise.resolve({a: [1, 'b']})", stdout: "{ a: [ 1, 'b' ] }\n"},
		{args: "eval", eval: "'text'", stdout: "text\n"},
		{args: "eval", eval: "null", stdout: "null\n"},
		{args: "eval", eval: "undefined"},
		{args: "eval --", eval: "-1", stdout: "-1\n"},
		{args: "eval", eval: "console.error('e'); console.log('o')", stdout: "o\n", stderr: "^e\n$"},
		{args: "eval --json", eval: "({a: undefined, b: 'é'})", stdout: `{"b":"é"}` + "\n"},
		{args: "eval --json", eval: "() => 1", code: exitScript, stderr: "^djs: --json: .*function"},
		{args: "check hi.js this.mjs"},
		{args: "check bad.js hi.js worse.js", code: exitScript, stderr: `^SyntaxError.*bad.js:1:9.*worse.js:2:1`},
		{args: "disasm bad.js", code: exitScript, stderr: "^SyntaxError"},
	})

	program, err := djs.Compile("hi.js", `console.log("hi"); 42`)
	require.NoError(t, err)
	assert.Equal(t, outcome{stdout: program.Disassemble()}, execute(t, dir, "", "disasm", "hi.js"))
	assert.Regexp(t, `^djs \S+ go\S+ \w+/\w+\n$`, execute(t, dir, "", "version").stdout)
	assert.Equal(t, execute(t, dir, "", "version"), execute(t, dir, "", "--version"))
}

func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	assert.Contains(t, execute(t, "", "", "--help").stdout, "Examples:")
	for _, cmd := range newRootCommand(nil).Commands() {
		assert.Regexp(t, "Examples:\n.*djs "+cmd.Name(), execute(t, "", "", cmd.Name(), "--help").stdout)
	}
}

func TestWrongUsage(t *testing.T) {
	uses := []use{
		{args: "run", stderr: "FILE is missing"},
		{args: "check", stderr: "FILE is missing"},
		{args: "run a.js b.js", stderr: `unexpected "b.js"`},
		{args: "version 2", stderr: `unexpected "2"`},
		{args: "missing.js", stderr: "^djs: missing.js: "},
		{args: "run .", stderr: `^djs: \.: `},
		{args: "chek a.js", stderr: "did you mean check"},
		{args: "eval -1", stderr: "put -- before"},
		{args: "eval 1 --feul 1", stderr: "unknown flag: --feul"},
		{args: "eval 1 --script --module", stderr: "not both"},
		{args: "eval 1 --json=maybe", stderr: "--json takes .*true"},
		{args: "eval 1 --profile no/such/file", stderr: "--profile: no/such/file"},
		{args: "- --input -", stderr: "only one of"},
		{args: "repl --input -", stderr: "need a file"},
	}
	for flag, values := range map[string]string{
		"fuel": "-1 1.5 lots NaN 1e19", "memory": "32 32M 1KiB MiB -1GB Inf", "slice": "0",
		"timeout": "5 -1s", "seed": "-1 x", "now": "2026-01-01",
	} {
		for value := range strings.FieldsSeq(values) {
			uses = append(uses, use{args: fmt.Sprintf("eval 1 --%s=%s", flag, value), stderr: fmt.Sprintf("^djs: --%s takes .*such as .*, not %q\n$", flag, value)})
		}
	}
	for i := range uses {
		uses[i].code = exitUsage
	}
	check(t, t.TempDir(), uses)
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]int64{"33554432": 32 << 20, "32MiB": 32 << 20, "32 mb": 32e6, "1.5GiB": 3 << 29, "1e6": 1e6, "256KiB": 256 << 10} {
		got, ok := parseSize(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, got, text)
	}
}

func TestPackageLinksNoCommandLineDependency(t *testing.T) {
	linked, err := exec.Command("go", "list", "-deps", "../..").Output()
	require.NoError(t, err)
	assert.Contains(t, string(linked), "djs/interp")
	assert.NotRegexp(t, "cobra|pflag|liner|runewidth|x/term|goja|quickjs|testify|modelcontextprotocol", string(linked))
}
