package declarations

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/host/schema"
)

var update = flag.Bool("update", false, "write library.txt")

// compiler returns the path of TypeScript's bin/tsc, from DJS_TSC.
func compiler(t *testing.T) string {
	path := os.Getenv("DJS_TSC")
	if path == "" {
		t.Skip("DJS_TSC is not set")
	}
	path, err := filepath.EvalSymlinks(path)
	require.NoError(t, err)
	return path
}

// typeCheck runs tsc --strict on files, given as names and texts in turn. A line that must
// be rejected follows "// @ts-expect-error".
func typeCheck(t *testing.T, options string, files ...string) {
	t.Helper()
	dir, args := t.TempDir(), append([]string{compiler(t), "--strict", "--noEmit"}, strings.Fields(options)...)
	for i := 0; i < len(files); i += 2 {
		require.NoError(t, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600))
		args = append(args, files[i])
	}
	tsc := exec.CommandContext(t.Context(), "node", args...)
	tsc.Dir = dir
	out, err := tsc.CombinedOutput()
	assert.NoError(t, err, "%.4000s", out)
}

const (
	modern     = "--target esnext --module esnext "
	withoutDOM = modern + "--lib es2022 --skipDefaultLibCheck "
	rejected   = "\n// @ts-expect-error\n"
)

func TestLibraryNames(t *testing.T) {
	listed, err := exec.CommandContext(t.Context(), "node", "testdata/library.cjs", filepath.Join(compiler(t), "..", "..")).Output()
	require.NoError(t, err)
	if *update {
		require.NoError(t, os.WriteFile("library.txt", listed, 0o600))
		return
	}
	assert.True(t, library == string(listed), "library.txt is not of this TypeScript: run this test with -update")
}

func TestTscTakesAnyName(t *testing.T) {
	text := Type{Go: reflect.TypeFor[string]()}
	var globals, imports []Function
	var globalCalls, importCalls strings.Builder
	names := strings.Fields(reservedWords + " a-b _1 get readonly type declare constructor require exports größe " + strings.ReplaceAll(library, "()", ""))
	for _, name := range append(names, hostileTexts...) {
		quoted := literal(name)
		named := typed(t, `{"items": {"$ref": "#"}, "title": `+quoted+`, "properties": {`+quoted+`: {"description": `+quoted+`}}}`)
		member := Function{Path: []string{"kit", name}, Doc: name, Params: []Param{{Type: text, Name: name}}, Result: named}
		if globals = append(globals, tool(text, name), member); !inLibrary(name) {
			member.Module, member.Path = "host:all", []string{name}
			imports = append(imports, member, Function{Module: "./" + name, Path: []string{"f"}}, Function{Module: name, Path: []string{"x", name}})
			fmt.Fprintf(&globalCalls, "kit[%[1]s]('a'); globalThis[%[1]s]('a');%[2]skit[%[1]s](1);%[2]sglobalThis[%[1]s](1);\n", quoted, rejected)
			fmt.Fprintf(&importCalls, "all[%[1]s]('a');%[2]sall[%[1]s](1);\n", quoted, rejected)
		}
	}
	t.Run("globals", func(t *testing.T) {
		typeCheck(t, modern, "host.ts", Declare(globals)+`name("a"); location("a"); Promise("a");`+rejected+`name(1)`, "uses.ts", globalCalls.String())
	})
	t.Run("modules", func(t *testing.T) {
		page := Function{Path: []string{"fetch"}, Params: []Param{{Type: text}}, Result: text}
		typeCheck(t, modern+"--skipDefaultLibCheck", "host.d.ts", Declare(slices.Concat(imports, everyKind(t), []Function{page})), "uses.ts", `
			import {keys, delete as remove} from "host:kv"; import * as all from "host:all";
			for await (const key of keys()) await remove(fetch(key).trim());
			db.each(undefined, key => key.length > db());`+importCalls.String())
	})
	t.Run("both, with tsc's defaults", func(t *testing.T) {
		typeCheck(t, "", "host.ts", Declare(slices.Concat(globals, imports, everyKind(t))))
	})
}

// inModule returns declarations and their uses as a file whose names are its own.
func inModule(functions []Function, uses string) string {
	return Declare(functions) + uses + "\nexport {};"
}

func TestTscTakesAnySchema(t *testing.T) {
	type pointer *pointer
	type list []list
	var files []string
	add := func(argument Type) {
		files = append(files, fmt.Sprintf("%d.ts", len(files)), inModule([]Function{tool(argument, "f")}, ""))
	}
	add(Type{Go: reflect.TypeFor[map[pointer]struct {
		P pointer
		L list
	}]()})
	add(typed(t, `{"prefixItems": [{"$ref": "#"}], "items": {"anyOf": [{"$ref": "#"}, {"const": 1e400}]}}`))
	for _, c := range schemaTypes {
		add(typed(t, c[0]))
	}
	for _, text := range largeSchemas() {
		add(typed(t, text))
	}
	if suite := os.Getenv("DJS_SCHEMA_SUITE"); suite != "" {
		files = append(files, suiteFiles(t, suite)...)
	}
	typeCheck(t, withoutDOM, files...)
}

// suiteFiles declares each schema of the JSON Schema test suite that compiles.
func suiteFiles(t *testing.T, root string) (files []string) {
	paths, err := filepath.Glob(filepath.Join(root, "tests", "*", "*.json"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for i, path := range paths {
		var groups []struct{ Schema json.RawMessage }
		readJSON(t, path, &groups)
		var functions []Function
		for j, g := range groups {
			if s, err := schema.Compile(g.Schema); err == nil {
				functions = append(functions, tool(Type{Schema: s}, fmt.Sprint("f", j)))
			}
		}
		files = append(files, fmt.Sprintf("suite%d.ts", i), inModule(functions, ""))
	}
	return files
}

func readJSON(t *testing.T, path string, into any) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, into))
}

// toolsIn reads a server's list of tools.
func toolsIn(t *testing.T, path, server string) (functions []Function) {
	var tools []struct {
		Name, Description         string
		InputSchema, OutputSchema json.RawMessage
	}
	readJSON(t, path, &tools)
	for _, listed := range tools {
		f := Function{Path: []string{"tools", server, listed.Name}, Doc: listed.Description, Async: true}
		if f.Params = []Param{{Type: typed(t, string(listed.InputSchema))}}; listed.OutputSchema != nil {
			f.Result = typed(t, string(listed.OutputSchema))
		}
		functions = append(functions, f)
	}
	return functions
}

func typeCheckCalls(t *testing.T, functions []Function, right string, wrong ...string) {
	typeCheck(t, modern+"--skipDefaultLibCheck", "tools.d.ts", Declare(functions), "uses.ts", "export {};"+right+rejected+strings.Join(wrong, ";"+rejected))
}

func TestTscChecksCallsOfGeneratedTools(t *testing.T) {
	typeCheckCalls(t, toolsIn(t, "testdata/tools.json", "a"), `
		const {items} = await tools.a["list-issues"]({state: "closed", cursor: null});
		const who: string | undefined = items[0].assignee?.name;
		await tools.a.create_issue({title: "t", priority: items[0].priority});
		await tools.a["db.query"]({where: {all_of: [{all_of: [{field: "f"}]}]}});
		await tools.a.pay({method: {kind: "card", last4: "1"}, at: [1, 2], meta: {a: 1}});
		await tools.a["docs.append"]({page: "p", blocks: [{text: "a", children: [{text: "b"}]}]});
		await tools.a.ship({from: {street: "a"}, to: {street: "b"}, note: null});
		await tools.a.delete({id: 1}); await tools.a.geo({at: [1, 2]}); await tools.a.ping({});`,
		`tools.a["list-issues"]({state: "all"})`, `tools.a["list-issues"]({limt: 1})`, `tools.a.create_issue({})`,
		`tools.a["db.query"]({where: {all_of: [{all_of: [{field: 1}]}]}})`, `tools.a.pay({method: {kind: "card", iban: "1"}, at: [1, 2]})`,
		`tools.a.geo({at: [1, 2, 3]})`, `tools.a.ship({from: {street: "a"}, to: {}})`, `items[0].cost.trim()`)
}

// TestTscChecksCallsOfReferenceServers reads the lists that testdata/servers.mjs wrote to the folder DJS_TOOL_LISTS.
func TestTscChecksCallsOfReferenceServers(t *testing.T) {
	dir := os.Getenv("DJS_TOOL_LISTS")
	if dir == "" {
		t.Skip("DJS_TOOL_LISTS is not set")
	}
	var functions []Function
	for _, server := range []string{"filesystem", "memory", "everything"} {
		functions = append(functions, toolsIn(t, filepath.Join(dir, server+".json"), server)...)
	}
	typeCheckCalls(t, functions, `
		const {content} = await tools.filesystem.read_text_file({path: "a", head: 1});
		await tools.memory.create_entities({entities: [{name: "a", entityType: "b", observations: content.split("\n")}]});
		await tools.everything.echo({message: "a"});`,
		`tools.filesystem.read_text_file({path: 1})`, `tools.memory.create_entities({entities: [{name: "a"}]})`, `tools.everything.echo({})`)
}
