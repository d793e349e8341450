package interp_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestANameIsOneKeyHoweverItIsFirstMet(t *testing.T) {
	jstest.Cases{
		{`const wide = ("\u0100" + "abc" + "defghi").slice(1), o = {[wide]: 1};
			eval("o.abc" + "defghi") + JSON.parse('{"abc' + 'defghi":2}')[wide]`, "3"},
		{`Array.from({length: 40}, (_, n) => "k".repeat(n + 1)).every(k => eval("({" + k + ": 1})")[k] === 1)`, "true"},
		{`Array.from({length: 40}, (_, n) => "\xe9".repeat(n)).every(k => JSON.parse('{"' + k + '":1}')[k] === 1)`, "true"},
		{`Object.keys(eval('({"a\\0": 1, a: 2, "a\\0\\0": 3})')).map(k => k.length).join()`, "2,1,3"},
	}.Run(t)
}
