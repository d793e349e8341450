package fuzz

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	gofuzz "github.com/google/gofuzz"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
)

// scripts returns the sources in some of the module's testdata folders.
func scripts(f *testing.F, folders ...string) (sources []string) {
	for _, folder := range folders {
		paths, err := filepath.Glob(filepath.Join("../testdata", folder, "*.js"))
		require.NoError(f, err)
		require.NotEmpty(f, paths)
		for _, path := range paths {
			source, err := os.ReadFile(path)
			require.NoError(f, err)
			sources = append(sources, string(source))
		}
	}
	return sources
}

// A tally is a meter that refuses nothing.
type tally struct{ fuel, leased int64 }

func (m *tally) Charge(units int64) error { m.fuel += units; return nil }
func (m *tally) Lease(bytes int64) error  { m.leased += bytes; return nil }
func (m *tally) Release(bytes int64)      { m.leased -= bytes }

// FuzzCompiler checks that any text is refused with a position, or else compiles
// to code that can be listed, and for the same price each time.
func FuzzCompiler(f *testing.F) {
	const typeScript, snippet = 1 << 7, 1 << 6
	goals := []bytecode.Goal{bytecode.GoalDefault, bytecode.GoalScript, bytecode.GoalModule, bytecode.GoalFunction}
	for i, source := range scripts(f, "scripts") {
		f.Add(source, uint8(i))
	}
	for _, name := range []string{"stmt", "expr", "yielding", "awaiting", "functions"} {
		for _, choice := range grammar[name].choices {
			f.Add("async function* f() {"+reference.ReplaceAllString(choice, " z ")+"}", uint8(0))
		}
	}
	f.Add(`import a, * as b from "a" with {type: "json"}; export {a as "c"}; export default class {static {}}; await using d = b`, uint8(2))
	f.Add("with (a) l: for (var b = 1 in c) { function d() {} eval(e)`\\u${f}` } <!-- g", uint8(1))
	typed, err := os.ReadFile("../compiler/testdata/erasure.txt")
	require.NoError(f, err)
	for line := range strings.Lines(strings.NewReplacer("«", "", "»", "").Replace(string(typed))) {
		f.Add(line, uint8(typeScript))
	}
	f.Add("import type A from 'a'; import {b, type C} from 'b'; export enum E {F, G = F | b} export {b, C}", uint8(typeScript|2))
	f.Add("import {a} from 'a' with {b: 'c'}; export default class {constructor(private d = a) {}}\n{e: 1}", uint8(typeScript|snippet))
	f.Fuzz(func(t *testing.T, text string, mode uint8) {
		source := bytecode.Source{
			Name: "fuzz.js", Text: text, Goal: goals[int(mode)%len(goals)],
			TypeScript: mode&typeScript != 0, Snippet: mode&snippet != 0, Redeclare: mode&snippet != 0,
		}
		var first, second tally
		code, err := compiler.Compile(source, &first)
		_, again := compiler.Compile(source, &second)
		require.Equal(t, err, again)
		require.Equal(t, first, second)
		if err != nil {
			var syntax *bytecode.SyntaxError
			require.ErrorAs(t, err, &syntax)
			require.Positive(t, min(syntax.Line, syntax.Column))
			require.Zero(t, first.leased)
			return
		}
		require.NotEmpty(t, code.Disassemble())
	})
}

// FuzzRun runs any text that compiles.
func FuzzRun(f *testing.F) {
	for _, source := range scripts(f, "scripts", "runaway", "faults") {
		f.Add(source, uint16(997))
	}
	f.Fuzz(func(t *testing.T, source string, slice uint16) {
		const fuel = 100_000
		checkLimits(t, source, limits{fuel: fuel, heap: 512 << 10, slice: 500 + int64(slice), failAt: int64(slice / 4), fatalOOM: slice%4 == 0})
		checkModes(t, source, fuel)
	})
}

// FuzzGenerated lets the fuzzer make the generator's choices.
func FuzzGenerated(f *testing.F) {
	f.Add([]byte("each eight bytes make a choice, and the first eight seed the rest"), false)
	f.Add([]byte("a sweep needs few choices"), true)
	f.Fuzz(func(t *testing.T, choices []byte, builtins bool) {
		draw := generate[program]
		if builtins {
			draw = generate[sweep]
		}
		source, l := draw(gofuzz.NewFromGoFuzz(choices))
		checkGenerated(t, source, l)
	})
}

// FuzzHosted does the same for programs with host functions, a snapshot and modules.
func FuzzHosted(f *testing.F) {
	f.Add([]byte("each eight bytes make a choice, and the first eight seed the rest"))
	f.Fuzz(func(t *testing.T, choices []byte) { checkHosted(t, gofuzz.NewFromGoFuzz(choices)) })
}
