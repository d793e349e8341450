package interp_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// files is the sources of modules, by the name that imports them.
type files map[string]string

func (f files) sandbox(t *testing.T, config heap.Config) *interp.VM {
	return jstest.New(t, interp.Config{Heap: config, Host: interp.Host{
		ResolveModule: func(_ *bytecode.Program, specifier string) (string, error) { return specifier, nil },
		ReadModule: func(name string) (string, error) {
			if source, ok := f[name]; ok {
				return source, nil
			}
			return "", fs.ErrNotExist
		},
	}})
}

const importMain = `(await import("main")).default`

func TestModules(t *testing.T) {
	const log = `globalThis.log = (globalThis.log ?? "") + `
	for _, c := range []struct {
		files files
		want  string
	}{
		{files{"main": `import {n, bump} from "a"; bump(); export default n`, "a": `export let n = 1; export function bump() { n++ }`}, "2"},
		{files{"main": `import {r} from "a"; export function f() { return 7 } export default r`, "a": `import {f} from "main"; export const r = f()`}, "7"},
		{files{"main": `import "a"; export let x`, "a": `import {x} from "main"; x`}, "throws ReferenceError: x cannot be used before its declaration has run"},
		{files{"main": `import * as ns from "a"; export default Reflect.ownKeys(ns).map(String) + ns.inner.b`,
			"a": `export * from "b"; export * from "c"; export * as inner from "b"; let v; export {v as "10", v as "9"}`,
			"b": `export const b = 1, both = 2; export default 0`, "c": `export * from "a"; export const both = 3`},
			"10,9,b,inner,Symbol(Symbol.toStringTag)1"},
		{files{"main": `import "slow"; import "fast"; export default log`, "slow": log + `1; await 0;` + log + `3`, "fast": log + `2`}, "123"},
		{files{"main": `import "a"; throw "reached"`, "a": `import "b"`, "b": `await 0; throw "late"`}, "throws late"},
		{files{"main": `const f = () => import("a").catch(e => e); export default await f() === await f()`, "a": `throw {}`}, "true"},
		{files{"main": `import.meta.x = 1; export default import.meta.x + (await eval("import('a')")).default`, "a": `export default import.meta.x ?? 2`}, "3"},
		{files{"main": `import d from "d.json" with {type: "json"}; export default d.a + (d === (await import("d.json", {with: {type: "json"}})).default)`,
			"d.json": "\uFEFF{\"a\": \"b\"}\r\n"}, "btrue"},

		{files{"main": `export default await import("a").catch(e => e.stack)`, "a": "\nvar 1\n"}, "SyntaxError: …\n    at a:2:5"},
		{files{"main": `export default await import("a").catch(e => e.stack)`, "a": "\nimport {y} from 'a'"}, "SyntaxError: …\n    at a:2:9"},
		{files{"main": "\nimport {y} from 'a'", "a": `export let x`}, `throws SyntaxError: the module "a" has no export named "y"`},
		{files{"main": `import {x} from "a"`, "a": `export * from "b"; export * from "c"`, "b": `export let x`, "c": `export let x`},
			`throws SyntaxError: the module "a" gets more than one export named "x" through export *`},
		{files{"main": `import "a"`}, `throws TypeError: cannot import "a" in main: file does not exist`},
		{files{"main": `import "d.json"`, "d.json": `[]`}, `throws TypeError: cannot import "d.json" in main: a JSON file needs the attribute…`},
		{files{"main": `import "d" with {type: "json"}`, "d": `[,]`}, `throws SyntaxError: cannot import "d" in main: …`},
		{files{"main": `import "d" with {type: "css"}`}, `throws TypeError: cannot import "d" in main: the type "css" is not supported…`},
	} {
		var fuel [3]int64
		for i, mode := range []struct {
			stress int64
			yield  interp.Yield
		}{{}, {yield: func(int64) (int64, error) { return 1, nil }}, {stress: 2000}} {
			vm := c.files.sandbox(t, heap.Config{Stress: mode.stress})
			got := jstest.EvalWith(vm, importMain, jstest.Budget, mode.yield)
			if start, end, ok := strings.Cut(c.want, "…"); !ok || !strings.HasPrefix(got, start) || !strings.HasSuffix(got, end) {
				assert.Equal(t, c.want, got, c.files["main"])
			}
			assert.NoError(t, vm.Heap().Verify())
			fuel[i] = vm.FuelUsed()
		}
		assert.Equal(t, fuel[0], fuel[1], c.files["main"])
	}
}

func TestAHostWithoutModules(t *testing.T) {
	jstest.Cases{{`import("fs")`, `throws TypeError: cannot import "fs" in test.js: the host gave this sandbox no modules`}}.Run(t)
}

func TestAProgramRunsEachTimeAndItsImportsOnce(t *testing.T) {
	vm := files{"a": `globalThis.log = "a"`}.sandbox(t, heap.Config{})
	program, err := compiler.Compile(bytecode.Source{Name: "main", Text: `import "a"; await 0; log += "m"`, Goal: bytecode.GoalModule}, meter.Free{})
	require.NoError(t, err)
	for range 2 {
		vm.Begin(jstest.Budget, nil)
		promise, err := vm.RunModule(program, false)
		require.NoError(t, err)
		require.NoError(t, builtins.Drain(vm))
		state, _ := vm.PromiseResult(promise)
		assert.Equal(t, interp.Fulfilled, state)
		vm.Finish()
	}
	assert.Equal(t, "amm", jstest.Eval(vm, "log"))
}

func TestALongChainOfModulesIsNotNesting(t *testing.T) {
	const length = 5000
	for last, want := range map[string]string{`export const x = await 1`: "1", `export const x = await 1; throw 2`: "throws 2"} {
		chain := files{"main": `export {x as default} from "0"`, fmt.Sprint(length): last}
		for i := range length {
			chain[fmt.Sprint(i)] = fmt.Sprintf(`export * from "%d"`, i+1)
		}
		assert.Equal(t, want, jstest.Eval(chain.sandbox(t, heap.Config{}), importMain))
	}
}

func TestAnEndedRunFailsTheModulesThatItWasEvaluating(t *testing.T) {
	for _, endless := range []string{`for (;;);`, `for (;;) await 0`} {
		vm := files{"main": `import "done"; import "a"`, "a": endless, "done": `export default 1`}.sandbox(t, heap.Config{})
		assert.Equal(t, "ends out of fuel", jstest.EvalWith(vm, importMain, 200_000, nil))
		for _, name := range []string{"main", "a"} {
			assert.Equal(t, `throws Error: the module "`+name+`" cannot be used: an earlier run was over before it had finished`,
				jstest.Eval(vm, `import("`+name+`")`))
		}
		assert.Equal(t, "1", jstest.Eval(vm, `(await import("done")).default`))
	}
}

// tangle has a cycle, a wait, a star export and a namespace.
var tangle = files{
	"main": `import * as a from "a"; export function f() { return 1 } export default a.x + a.y`,
	"a":    `import {f} from "main"; export * from "b"; export const x = f()`,
	"b":    `export const y = await 2`,
}

func TestARunMayEndAnywhereInAnImport(t *testing.T) {
	for budget := int64(1); ; budget += 13 {
		vm := tangle.sandbox(t, heap.Config{})
		first := jstest.EvalWith(vm, importMain, budget, nil)
		require.Regexp(t, `^3$|an earlier run was over`, jstest.Eval(vm, importMain), budget)
		require.NoError(t, vm.Heap().Verify())
		if vm.Close(); first != "ends out of fuel" {
			require.Equal(t, "3", first)
			return
		}
	}
}

func TestMemoryMayRunOutAnywhereInAnImport(t *testing.T) {
	const limit = 1 << 20
	outcomes := map[string]bool{}
	for room := 0; room < 80_000; room += 200 {
		vm := tangle.sandbox(t, heap.Config{Cap: limit})
		jstest.Eval(vm, fmt.Sprintf(`var spare = new ArrayBuffer(%d), ballast
			for (let size = 1 << 19; size > 16; size >>= 1) try { for (;;) ballast = [ballast, new ArrayBuffer(size)] } catch {}
			spare = null`, room))
		outcomes[jstest.Eval(vm, importMain)] = true
		vm.Begin(jstest.Budget, nil)
		require.NoError(t, vm.Set(vm.Intrinsic(interp.GlobalObject), keyBallast, interp.Null))
		vm.Finish()
		require.Regexp(t, `^3$|out of memory|an earlier run was over`, jstest.Eval(vm, importMain), room)
		require.NoError(t, vm.Heap().Verify())
		vm.Close()
	}
	assert.Contains(t, outcomes, "3")
	assert.Contains(t, outcomes, "throws InternalError: out of memory")
}

var keyBallast = interp.Name("ballast")
