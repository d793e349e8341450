package reflect_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestReflect(t *testing.T) {
	jstest.Cases{
		{`Reflect.apply(function (a) { return this.x + a }, {x: 1}, [2])`, "3"},
		{`class A {} Reflect.construct(function (n) { this.n = n }, [1], A) instanceof A`, "true"},
		{`Reflect.construct(Object, [], undefined)`, "throws TypeError: Reflect.construct was given undefined, which is not a constructor"},
		{`const o = {get me() { "use strict"; return typeof this }}; [Reflect.get(o, "me"), Reflect.get(o, "me", undefined)]`, "object,undefined"},
		{`const receiver = {}; Reflect.set({}, "a", 1, receiver) + ":" + receiver.a`, "true:1"},
		{`const o = Object.freeze({a: 1});
		  [Reflect.set(o, "a", 2), Reflect.deleteProperty(o, "a"), Reflect.defineProperty(o, "b", {}), Reflect.setPrototypeOf(o, null), Reflect.has(o, "a")]`,
			"false,false,false,false,true"},
		{`Reflect.ownKeys({[Symbol("s")]: 0, a: 0, 1: 0}).map(String)`, "1,a,Symbol(s)"},
		{`Reflect.ownKeys("a")`, `throws TypeError: ownKeys needs an object, not "a"`},
	}.Run(t)
}
