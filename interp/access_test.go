package interp_test

import "testing"

func TestAReadOutsideAValueSeesItsPrototypes(t *testing.T) {
	for _, c := range [][3]string{
		{`"ab"[2]`, `String.prototype[2] = 1`, "undefined,1"},
		{`"ab"[5000]`, `String.prototype[5000] = 1`, "undefined,1"},
		{`"ab"[2]`, `Object.prototype[2] = 1`, "undefined,1"},
		{`"ab"[2]`, `Object.setPrototypeOf(String.prototype, [0, 0, 1])`, "undefined,1"},
		{`[][-1]`, `Array.prototype["-" + 1] = 1`, "undefined,1"},
		{`Uint8Array.of(1)[-1]`, `Object.prototype[-1] = 1`, "undefined,undefined"},
		{`true.x`, `Boolean.prototype.x = 1`, "undefined,1"},
		{`2[Symbol.for("x")]`, `Object.defineProperty(Number.prototype, Symbol.for("x"), {get() { "use strict"; return typeof this }})`, "undefined,number"},
	} {
		assertInEveryMode(t, `const read = () => { let v; for (let i = 0; i < 200; i++) v = `+c[0]+`; return String(v) };
			const before = read(); `+c[1]+`; before + "," + read()`, c[2])
	}
}

func TestAssigningToLengthCutsAnArray(t *testing.T) {
	assertInEveryMode(t, `const cut = (a, n) => (a.length = n, JSON.stringify(a));
		[cut([1, 2, 3], 1), cut([1], 0), cut([1], 2), cut(Object.freeze([1]), 0), cut({}, 0)].join(" ")`, `[1] [] [1,null] [1] {"length":0}`)
}
