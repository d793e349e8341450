package events_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/builtins/events"
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

const prelude = `var log = [], say = word => () => void log.push(word), t = new EventTarget(); `

func TestDispatch(t *testing.T) {
	jstest.Cases{
		{prelude + `var twice = say("a"), late = say("late"), gone = say("gone");
		  for (const options of [false, {}, true]) t.addEventListener("x", twice, options);
		  t.addEventListener("x", {handleEvent(e) { log.push(e.detail, e.eventPhase, e.currentTarget === t); t.addEventListener("x", late); t.removeEventListener("x", gone) }}, {once: true});
		  t.addEventListener("x", gone); t.addEventListener("y", say("other"));
		  var e = new CustomEvent("x", {detail: 7}); t.dispatchEvent(e); t.removeEventListener("x", twice, {capture: true}); t.dispatchEvent(e);
		  log + [, e.currentTarget, e.target === t, e.isTrusted]`, "a,a,7,2,true,a,late,,true,false"},
		{prelude + `t.addEventListener("p", e => e.preventDefault(), {passive: true});
		  t.addEventListener("x", e => { e.preventDefault(); e.stopImmediatePropagation(); try { t.dispatchEvent(e) } catch (e) { log.push(e.name) } });
		  t.addEventListener("x", say("unreached"));
		  [["p", true], ["x", false], ["x", true]].map(([type, cancelable]) => t.dispatchEvent(new Event(type, {cancelable}))) + " " + log`, "true,true,false InvalidStateError,InvalidStateError"},
		{prelude + `t.addEventListener("x", () => { throw new Error("after " + log.push(1)) }); t.dispatchEvent(new Event("x"))`, "throws Error: after 1"},
	}.Run(t)
}

func TestSignals(t *testing.T) {
	jstest.Cases{
		{prelude + `var a = new AbortController(), b = new AbortController(), any = AbortSignal.any([AbortSignal.any([a.signal, b.signal]), a.signal]);
		  a.signal.onabort = say("replaced"); a.signal.addEventListener("abort", () => log.push(any.aborted)); a.signal.onabort = say("handler");
		  any.addEventListener("abort", e => log.push(e.isTrusted, any.reason)); t.addEventListener("x", say("removed"), {signal: any});
		  a.abort("why"); b.abort(); a.abort(2); t.dispatchEvent(new Event("x"));
		  log + [, b.signal.reason.code, AbortSignal.any([b.signal, a.signal]).reason.name]`, "handler,true,true,why,20,AbortError"},
		{`AbortSignal.abort().throwIfAborted()`, "throws AbortError: This operation was aborted"},
		{`var e = structuredClone(new DOMException("m", {name: "NotFoundError", cause: 1})); [e, e.code, e.cause, e instanceof DOMException, new DOMException().code, DOMException.ABORT_ERR] + ""`, "NotFoundError: m,8,1,true,0,20"},
	}.Run(t)
}

func TestFollowersLiveOnlyWhileHeard(t *testing.T) {
	vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: 512 << 10}})
	assert.Equal(t, "heard", jstest.Eval(vm, prelude+`var lasting = new AbortController();
		AbortSignal.any([lasting.signal]).onabort = say("heard");
		for (let i = 0; i < 2e4; i++) AbortSignal.any([lasting.signal, new AbortController().signal]);
		lasting.abort(); log`))
}

func TestHooksForTheHost(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	vm.Begin(jstest.Budget, nil)
	script, err := vm.LoadSource(bytecode.Source{Text: prelude + `var c = new AbortController(); c.signal.onabort = say("listener"); [c.signal, why => log.push(why), say("removed")]`})
	require.NoError(t, err)
	list, err := vm.Call(script, interp.Undefined)
	require.NoError(t, err)
	signal := vm.Element(list, 0)
	assert.True(t, events.IsSignal(vm, signal))
	assert.False(t, events.IsSignal(vm, list))
	require.NoError(t, events.OnAbort(vm, signal, vm.Element(list, 1)))
	require.NoError(t, events.OnAbort(vm, signal, vm.Element(list, 2)))
	require.NoError(t, events.OffAbort(vm, signal, vm.Element(list, 2)))
	vm.Finish()
	assert.Equal(t, "why,listener", jstest.Eval(vm, `c.abort("why"); log`))
}

func TestWithTimers(t *testing.T) {
	const after = `; new Promise(done => setTimeout(() => done(log.join()), 50))`
	for source, want := range map[string]string{
		`var s = AbortSignal.timeout(20); s.onabort = () => log.push(Date.now(), s.reason.name); for (let id = 0; id < 9; id++) clearTimeout(id)`: "20,TimeoutError",
		`var {port1, port2} = new MessageChannel(), sent = {n: 1}; port1.postMessage(sent); sent.n++; port1.postMessage(sent); port1.close(); port1.postMessage(3);
		 port2.onmessage = e => { log.push(e.data.n); queueMicrotask(say("job")) }; log.push("first")`: "first,1,job,2,job",
		`var outer = new MessageChannel(), inner = new MessageChannel(), bytes = new ArrayBuffer(4); inner.port2.postMessage("waited");
		 outer.port1.postMessage({bytes, port: inner.port1}, [bytes, inner.port1]); log.push(bytes.detached);
		 outer.port2.addEventListener("message", ({data, ports}) => { log.push(data.bytes.byteLength, data.port === ports[0]); data.port.onmessage = e => log.push(e.data) })`: "true,4,true,waited",
		`var {port1, port2} = new MessageChannel(); port1.onmessage = () => port2.postMessage(0); port2.postMessage(0); setTimeout(() => log.push("timer") && port1.close(), 1)`: "timer",
	} {
		sandbox, err := djs.New(djs.WithVirtualClock(time.UnixMilli(0)))
		require.NoError(t, err)
		result, err := sandbox.Eval(context.Background(), prelude+source+after)
		require.NoError(t, err, source)
		var got string
		require.NoError(t, result.Decode(&got))
		assert.Equal(t, want, got, source)
		require.NoError(t, sandbox.Close())
	}
}
