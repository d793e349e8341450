package atomics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestOperations(t *testing.T) {
	jstest.Cases{
		{`var a = Int8Array.of(0, 127); ["add", "sub", "and", "or", "xor", "exchange"].map(f => Atomics[f](a, 1, 6)) + " " + a`, "127,-123,127,6,6,0 0,6"},
		{`var a = Int8Array.of(-1); [Atomics.compareExchange(a, 0, 1, 2), Atomics.compareExchange(a, 0, 255, 3), Atomics.load(a, 0)] + ""`, "-1,-1,3"},
		{`var a = new Uint8Array(1); [Atomics.store(a, 0, 300.9), a[0], Atomics.store(new BigInt64Array(1), 0, "5")] + ""`, "300,44,5"},
		{`Atomics.load(new Float32Array(1), 0)`, "throws TypeError: Atomics.load needs a typed array of integers…"},
		{`var b = new ArrayBuffer(2, {maxByteLength: 2}); Atomics.add(new Int8Array(b), 1, {valueOf() { b.resize(1) }})`, "throws RangeError: Invalid atomic access index"},
		{`Atomics.pause(1); Atomics.pause(1.5)`, "throws TypeError: Atomics.pause takes an integer or nothing, not 1.5"},
	}.Run(t)
}

func TestWaiting(t *testing.T) {
	const a = `var a = new Int32Array(new SharedArrayBuffer(8)); `
	jstest.Cases{
		{a + `Atomics.wait(a, 0, 0, 1)`, "throws TypeError: Atomics.wait cannot block…"},
		{a + `[Atomics.waitAsync(a, 0, 1), Atomics.waitAsync(a, 0, 0, 0)].map(r => r.async + r.value) + ""`, "falsenot-equal,falsetimed-out"},
		{a + `var woken = []; [0, 1, 1, 1].forEach((at, i) => Atomics.waitAsync(a, at, 0).value.then(v => woken.push(v + i)))
			var counts = [Atomics.notify(new Int32Array(a.buffer, 4), 0, 2), Atomics.notify(a, 1), Atomics.notify(a, 1)]
			Promise.resolve().then(() => counts + " " + woken)`, "2,1,0 ok1,ok2,ok3"},
		{a + `var {value} = Atomics.waitAsync(a, 0, 0, 50); Atomics.notify(a, 0); value`, "ok"},
		{`Atomics.notify(new Int32Array(1), 0)`, "0"},
	}.Run(t)
}

func TestTimeout(t *testing.T) {
	vm := jstest.New(t, interp.Config{Heap: heap.Config{Stress: 500}})
	vm.Begin(jstest.Budget, nil)
	script, err := vm.LoadSource(bytecode.Source{Name: "wait.js", Text: `
		var a = new Int32Array(new SharedArrayBuffer(4)), log = []
		for (const ms of [10, 50]) Atomics.waitAsync(a, 0, 0, ms).value.then(outcome => log.push(outcome))
		Atomics.notify(a, 0, 1)`})
	require.NoError(t, err)
	_, err = vm.Call(script, interp.Undefined)
	require.NoError(t, err)

	due, _ := timers.Next(vm)
	assert.EqualValues(t, 50, due.UnixMilli(), "waking a waiter cancels its timer")
	require.NoError(t, timers.RunNext(vm))
	require.NoError(t, vm.RunJobs())
	vm.Finish()
	assert.Equal(t, "ok,timed-out 0", jstest.Eval(vm, `log + " " + Atomics.notify(a, 0)`))
}
