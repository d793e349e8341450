package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func places(stack []interp.Location) string {
	var parts []string
	for _, at := range stack {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %s:%d", at.Call(), at.Program.Name, at.Program.Line(at.Offset))))
	}
	return strings.Join(parts, " < ")
}

// drained runs a script until it can do no more, and returns its value.
func drained(t *testing.T, vm *interp.VM, source string) interp.Value {
	t.Helper()
	vm.Begin(jstest.Budget, nil)
	f, err := vm.LoadSource(bytecode.Source{Name: "s", Text: source})
	require.NoError(t, err)
	value, err := vm.Call(f, interp.Undefined)
	require.NoError(t, err)
	require.NoError(t, builtins.Drain(vm))
	return value
}

func TestWaitingFollowsAPromiseInwards(t *testing.T) {
	modules := files{
		"outer":  `import "quick"; import "cycle"; import "middle"`,
		"cycle":  `import "outer"`,
		"quick":  `await 0`,
		"middle": `import "inner"; await 0`,
		"inner":  "\nawait leaf()",
	}
	const leaf = "const never = new Promise(() => {}); async function leaf() { await never }\n"
	for source, want := range map[string]string{
		`await never`: "s:2",
		`class A { async m() { await leaf() } }; await new A().m()`:                               "leaf s:1 < A.m s:2 < s:2",
		`async function f() { return leaf() } await f().then(x => x).finally(() => {})`:           "leaf s:1 < s:2",
		`await Promise.resolve().then(leaf)`:                                                      "leaf s:1 < s:2",
		`await Promise.all([1, Promise.resolve(), Promise.race([leaf()]), never])`:                "leaf s:1 < s:2",
		`await Promise.all(new Set([leaf()]))`:                                                    "s:2",
		`async function* g() { yield 1; await leaf() } for await (const x of g());`:               "leaf s:1 < g s:2 < s:2",
		`async function a() { await 0; await p } async function b() { await a() } var p = b(); p`: "a s:2 < b s:2",
		`const a = Promise.withResolvers(); a.resolve(a.promise.then()); await a.promise`:         "s:2",
		`await import("outer")`: "leaf s:1 < inner:2 < s:2",
		`await 1`:               "",
		`7`:                     "",
	} {
		vm := modules.sandbox(t, heap.Config{Stress: 500})
		value := drained(t, vm, leaf+source)
		used := vm.FuelUsed()
		assert.Equal(t, want, places(vm.Waiting(value)), source)
		assert.Equal(t, used, vm.FuelUsed(), source)
	}
}

func TestWaitingKeepsTheInnermostFrames(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	stack := vm.Waiting(drained(t, vm, `async function leaf() { await new Promise(() => {}) }
		async function down(n) { await (n ? down(n - 1) : leaf()) } down(1000)`))
	require.Len(t, stack, 64)
	assert.Equal(t, "leaf s:1 < down s:2", places(stack[:2]))
}

func TestAwaitersOfAResolveFunction(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	resolve := drained(t, vm, `const {promise, resolve} = Promise.withResolvers();
		async function inner() { await promise }
		(async function outer() { await Promise.all([inner()]) })(); resolve`)
	assert.Equal(t, "inner s:2 < outer s:3", places(vm.Awaiters(resolve)))
}

func TestAskingForTheStackChangesNothing(t *testing.T) {
	const source = `class A { m(n) { return n ? this.m(n - 1) : Error().stack.length } async run() { await 0; return this.m(3) } }
		let sum = 0; for (let i = 0; i < 20; i++) sum += await new A().run(); sum`
	plain, asked := jstest.New(t, interp.Config{}), jstest.New(t, interp.Config{})
	seen := map[string]bool{}
	got := jstest.EvalWith(asked, source, jstest.Budget, func(int64) (int64, error) {
		seen[places(asked.Stack())] = true
		return 1, nil
	})
	assert.Equal(t, jstest.Eval(plain, source), got)
	assert.Equal(t, plain.FuelUsed(), asked.FuelUsed())
	assert.Contains(t, seen, "A.m test.js:1 < A.run test.js:1 < test.js:2")
}
