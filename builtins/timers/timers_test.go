package timers_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// run runs a script and all its timers, on a clock that jumps or else stands still,
// and returns what it pushed to log.
func run(t *testing.T, config interp.Config, jumps bool, source string) string {
	t.Helper()
	clock := time.UnixMilli(1700000000000)
	config.Host.Now = func() time.Time { return clock }
	vm := jstest.New(t, config)
	vm.Begin(jstest.Budget, nil)
	script, err := vm.LoadSource(bytecode.Source{Text: "var log = [];" + source})
	require.NoError(t, err)
	_, err = vm.Call(script, interp.Undefined)
	require.NoError(t, err)
	for {
		require.NoError(t, vm.RunJobs())
		due, ok := timers.Next(vm)
		if !ok {
			break
		}
		if jumps {
			clock = due
		}
		require.NoError(t, timers.RunNext(vm))
	}
	vm.Finish()
	require.NoError(t, vm.Heap().Verify())
	return jstest.Eval(vm, "log.join(' ')")
}

func TestOrder(t *testing.T) {
	for source, want := range map[string]string{
		`const say = x => log.push(x); setTimeout(say, 5, "d"); setTimeout(say, 1, "b"); setTimeout(say, 0, "c"); queueMicrotask(() => say("a"))`: "a b c d",
		`setTimeout(() => queueMicrotask(() => log.push(1))); setTimeout(() => log.push(2))`:                                                      "1 2",
		`const id = setInterval(() => log.push("tick"), 10); setTimeout(() => clearInterval(id), 35)`:                                             "tick tick tick",
		`const id = setInterval(() => { log.push(1) > 1 && clearTimeout(id) }, 1); clearTimeout(); clearTimeout(99)`:                              "1 1",
		`const ids = [], delay = i => i * 37 % 101 + 1, ran = [];
		for (let i = 0; i < 300; i++) ids.push(setTimeout(() => ran.push(i), delay(i)));
		for (let i = 0; i < 300; i += 3) clearTimeout(ids[i]);
		setTimeout(() => log.push(ran.length, ran.every((i, at) => i % 3 && (!at || (delay(i) - delay(ran[at - 1]) || i - ran[at - 1]) > 0))), 500)`: "200 true",
	} {
		assert.Equal(t, want, run(t, interp.Config{}, true, source), source)
		assert.Equal(t, want, run(t, interp.Config{Heap: heap.Config{Stress: 500}}, false, source), source)
	}
}

func TestTimeAdvances(t *testing.T) {
	const source = `const date = Date.now(), start = performance.now(); setTimeout(() => log.push(Date.now() - date, performance.now() - start), 250)`
	assert.Equal(t, "250 250", run(t, interp.Config{}, true, source))
}

func TestNoWaitPassesTheEndOfTime(t *testing.T) {
	const source = `const cell = new Int32Array(new SharedArrayBuffer(4)), century = 3e12;
		(async () => {
			for (let i = 0; i < 3200; i++) {
				await Atomics.waitAsync(cell, 0, 0, century).value;
				const before = Date.now();
				await new Promise(done => setTimeout(done, 1));
				if (i < 2000 && !(Date.now() > before)) log.push("stood still");
			}
			log.push(new Date().toISOString());
		})()`
	assert.Equal(t, "+275760-09-13T00:00:00.000Z", run(t, interp.Config{}, true, source))
}

func TestBackgroundTimersKeepNoRunAlive(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	vm.Begin(jstest.Budget, nil)
	nothing := vm.Intrinsic(interp.FunctionPrototype)
	require.NoError(t, timers.InBackground(vm, nothing, time.Second))
	assert.False(t, timers.KeepsAlive(vm))
	_, err := timers.After(vm, nothing, time.Minute)
	require.NoError(t, err)
	require.NoError(t, timers.RunNext(vm))
	assert.True(t, timers.KeepsAlive(vm))
}

func TestOnlyLiveTimersTakeRoom(t *testing.T) {
	small := interp.Config{Heap: heap.Config{Cap: 1 << 20}}
	assert.Equal(t, "done", run(t, small, true, `setTimeout(() => log.push("done"), 9); for (let i = 0; i < 1e5; i++) clearTimeout(setTimeout(Object, 1e6))`))
	assert.Contains(t, jstest.Eval(jstest.New(t, small), `for (;;) setTimeout(Object)`), "out of memory")
}

func TestTimersEndWithTheRun(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	assert.Equal(t, "1", jstest.Eval(vm, `setTimeout(Object)`))
	_, ok := timers.Next(vm)
	assert.False(t, ok)
	assert.Equal(t, "2", jstest.Eval(vm, `setTimeout(Object)`))
	assert.Contains(t, jstest.Eval(vm, `setTimeout("code")`), "throws TypeError")
}
