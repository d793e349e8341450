package dispose_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestStacks(t *testing.T) {
	jstest.Cases{
		{`const log = [], s = new DisposableStack(); s.use({[Symbol.dispose]() { log.push("use") }}); s.use(null);
		  s.adopt(7, v => log.push(v)); s.defer(() => log.push("defer")); s.dispose(); s.dispose(); log + " " + s.disposed`, "defer,7,use true"},
		{`const s = new DisposableStack(); s.defer(() => { throw 1 }); s.defer(() => { throw 2 });
		  try { s.dispose() } catch (e) { [e.name, e.error, e.suppressed] }`, "SuppressedError,1,2"},
		{`let n = 0; const s = new DisposableStack(); s.defer(() => n++); const m = s.move(); s.dispose(); n *= 10; m.dispose(); n`, "1"},
		{`const s = new DisposableStack(); s.dispose(); s.defer(() => {})`, "throws ReferenceError: defer was called on a stack that is already disposed"},
		{`const log = [], s = new AsyncDisposableStack(); s.defer(() => log.push(1)); s.use(null);
		  s.defer(async () => { await 0; await 0; log.push(2) }); s.disposeAsync().then(() => log)`, "2,1"},
		{`const s = new AsyncDisposableStack(); s.defer(() => { throw 1 }); s.defer(async () => { throw 2 });
		  s.disposeAsync().catch(e => [e.error, e.suppressed])`, "1,2"},
		{`AsyncDisposableStack.prototype.disposeAsync.call(new DisposableStack()).catch(e => e.name)`, "TypeError"},
	}.Run(t)
}
