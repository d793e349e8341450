package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := files{
		"café.js":    "#!/usr/bin/env djs\nimport { word } from './lib.js';\nconsole.log(`${word}\n${input.a} ${await f()}`);\n",
		"lib.js":     "export const word = 'é';\n",
		"data.json":  "{\n\"a\": \"日本\"\n}\n",
		"tools.json": "{\n\"f\": {\"answers\": [{\"result\": \"😀\"}]}\n}\n",
	}
	for name, saver := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a BOM": unicode.UTF8BOM,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		t.Run(name, func(t *testing.T) {
			saved := files{}
			for path, text := range clean {
				var err error
				saved[path], err = saver.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
				require.NoError(t, err)
			}
			check(t, saved.write(t), []use{{args: "café.js --input data.json --tools tools.json", stdout: "é\n日本 😀\n"}})
		})
	}
}

func TestInput(t *testing.T) {
	const bind = "eval --json --input -"
	large := `"` + strings.Repeat("x", 5<<20) + `"`
	check(t, t.TempDir(), []use{
		{args: bind, eval: "input.items.length", stdin: `{"items": [1, 2]}`, stdout: "2\n"},
		{args: bind, eval: "input", stdin: "1", stdout: "1\n"},
		{args: bind, eval: "input.length", stdin: large, stdout: "5242880\n"},
		{args: bind + " --memory 1MiB", eval: "1", stdin: large, code: exitLimit, stderr: "--input.*out of memory.*--memory"},
		{args: bind + " --memory 1MiB", eval: "2", stdin: "[" + strings.Repeat("[1],", 1e5) + "1]", code: exitLimit, stderr: "--input.*out of memory.*--memory"},
		{args: bind, eval: "3", stdin: "{\n\"é\": 1,}", code: exitUsage, stderr: `^djs: --input: \[stdin\]:2:8: `},
		{args: bind, eval: "4", stdin: "[1", code: exitUsage, stderr: `\[stdin\]:1:3: `},
		{args: bind, eval: "5", stdin: "\n\"caf\xe9\"", code: exitUsage, stderr: `\[stdin\]:2:5: .*UTF-8`},
		{args: bind, eval: "6", stdin: "\n", code: exitUsage, stderr: "empty"},
		{args: "-", stdin: "\n'caf\xe9'", code: exitScript, stderr: `UTF-8.*\[stdin\]:2:5`},
	})
}

func TestImportsStayUnderTheRoot(t *testing.T) {
	dir := files{
		"shared.js":    "export default 'shared'",
		"app/own.js":   "export default 'own'",
		"app/down.js":  "import x from './own.js'; console.log(x)",
		"app/up.js":    "import x from '../shared.js'; console.log(x)",
		"app/links.js": "import x from './link.js'; console.log(x)",
	}.write(t)
	check(t, dir, []use{
		{args: "app/down.js", stdout: "own\n"},
		{args: "app/up.js", code: exitScript, stderr: "outside"},
		{args: "app/up.js --root .", stdout: "shared\n"},
		{args: "eval --root app", eval: "(await import('./own.js')).default", stdout: "own\n"},
		{args: "shared.js --root app", code: exitUsage, stderr: "--root: shared.js is not"},
		{args: "eval 1 --root nowhere", code: exitUsage, stderr: "--root.*nowhere"},
	})
	if err := os.Symlink("../shared.js", filepath.Join(dir, "app/link.js")); err != nil {
		t.Skip(err)
	}
	check(t, dir, []use{
		{args: "app/links.js", code: exitScript, stderr: "link.js.*escapes"},
		{args: "app/links.js --root .", stdout: "shared\n"},
	})
}

func TestFaultsInImportsShowTheirLine(t *testing.T) {
	dir := files{
		"broken.js":  "export let a\r\nlet = = 1\r\n",
		"syntax.js":  "import './broken.js'",
		"missing.js": "\nimport { b } from './missing.js'",
	}.write(t)
	check(t, dir, []use{
		{args: "syntax.js", code: exitScript, stderr: `^SyntaxError[^\n]*\n  2 \| let = = 1\n    \| +\^\n    at broken.js:2:\d\n$`},
		{args: "missing.js", code: exitScript, stderr: `named "b"\n  2 \| import [^\n]*\n    \| {10}\^\n    at missing.js:2:10\n$`},
	})
}

func TestTools(t *testing.T) {
	const with, from = "eval --json --tools tools.json", "eval 1 --tools -"
	dir := files{"tools.json": `{
		"tools.find": {"answers": [
			{"args": [{"a": 1, "b": 2}], "result": "both"}, {"args": [], "result": null}, {"args": ["x"], "error": "broken"}
		]},
		"now": {"sync": true, "answers": [{"result": 5}]}
	}`}.write(t)
	check(t, dir, []use{
		{args: with, eval: "Promise.all([tools.find({b: 2, a: 1.0}), tools.find(), now('any') + 1])", stdout: `["both",null,6]` + "\n"},
		{args: with, eval: "tools.find('x').catch(e => e.message)", stdout: `"broken"` + "\n"},
		{args: with + " --slice 7", eval: "(await Promise.all(Array.from({length: 200}, () => tools.find()))).length", stdout: "200\n"},
		{args: with, eval: "await tools.find('y')", code: exitScript, stderr: `no answer for tools.find with the args \["y"\]`},
		{args: from, stdin: `[]`, code: exitUsage, stderr: "should be an object"},
		{args: from, stdin: `{"f": }`, code: exitUsage, stderr: `\[stdin\]:1:7`},
		{args: from, stdin: `{"f": 1}`, code: exitUsage, stderr: `"f": cannot be a JSON number.*The form is`},
		{args: from, stdin: `{"f": {"answer": []}}`, code: exitUsage, stderr: `unknown field "answer"`},
		{args: from, stdin: `{"f": {}}`, code: exitUsage, stderr: "no answers"},
		{args: from, stdin: `{"f": {"answers": [{}]}}`, code: exitUsage, stderr: "answer 1 needs"},
	})
}
