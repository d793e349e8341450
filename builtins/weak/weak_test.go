package weak_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestCollections(t *testing.T) {
	jstest.Cases{
		{`const m = new WeakMap(), keys = []; for (let i = 0; i < 200; i++) { m.set(keys[i] = i % 2 ? {} : Symbol(), i); m.set({}, 0) }
		  keys.forEach((k, i) => i % 3 || m.delete(k)); keys.every((k, i) => m.get(k) === (i % 3 ? i : undefined))`, "true"},
		{`const k = {}, s = new WeakSet([k]); [s.has(k), s.has({}), s.has(1), s.delete(k), s.delete(k)]`, "true,false,false,true,false"},
		{`const k = {}, m = new WeakMap(); [m.getOrInsertComputed(k, () => (m.set(k, 1), 2)), m.getOrInsert(k, 3)]`, "2,2"},
		{`new WeakMap().set(Symbol.for("a"), 1)`, "throws TypeError: set can hold weakly only an object…"},
		{`const ref = new WeakRef({a: 1}); Promise.resolve([{}, {}]).then(() => ref.deref().a)`, "1"},
	}.Run(t)
}

func collect(t *testing.T, vm *interp.VM) {
	t.Helper()
	vm.Begin(interp.NoLimit, nil)
	defer vm.Finish()
	require.NoError(t, vm.Heap().Collect())
}

func TestTargetsDieAndCallbacksRun(t *testing.T) {
	for _, stress := range []int64{0, 500} {
		vm := jstest.New(t, interp.Config{Heap: heap.Config{Stress: stress}})
		jstest.Eval(vm, `
			var log = [], alive = {}, doomed = {}, token = {}, later = {};
			var refs = [new WeakRef(alive), new WeakRef(doomed)];
			var registry = new FinalizationRegistry(held => { log.push(held); registry.unregister(later) });
			registry.register(alive, "alive");
			registry.register(doomed, "first");
			registry.register(doomed, "unregistered", token);
			registry.register(doomed, "unregistered by a callback", later);
			registry.register(doomed, "second", doomed);
			new FinalizationRegistry(held => log.push(held)).register(doomed, "of a dead registry");
			registry.unregister(token)`)
		jstest.Eval(vm, `doomed = null`)
		collect(t, vm)
		assert.Equal(t, "object,undefined", jstest.Eval(vm, `refs.map(ref => typeof ref.deref())`))
		assert.Equal(t, "first,second", jstest.Eval(vm, `log`))
	}
}

func TestGarbageIsNotKept(t *testing.T) {
	for _, source := range []string{
		`const m = new WeakMap(); var f = () => { const k = {}; m.set(k, [k]) }`,
		`const target = {}; var f = () => new FinalizationRegistry(() => {}).register(target, [])`,
		`const k = {}, r = new FinalizationRegistry(() => {}); var f = () => { r.register(k, [], k); r.unregister(k) }`,
		`const ref = new WeakRef({}); var f = () => ref.deref()`,
	} {
		vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: 2 << 20}})
		assert.Equal(t, "done", jstest.Eval(vm, source+`; for (let i = 0; i < 1e5; i++) f(); "done"`), source)
	}
}
