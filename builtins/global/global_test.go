package global_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestEval(t *testing.T) {
	jstest.Cases{
		{`globalThis.x = "global"; (function (x) { return [eval("x"), (0, eval)("x"), (0, eval)("this") === globalThis] })("local")`, "local,global,true"},
		{`const o = {}; (0, eval)(o) === o`, "true"},
		{`(0, eval)("1 +")`, "throws SyntaxError…"},
	}.Run(t)
}

func TestNumbers(t *testing.T) {
	jstest.Cases{
		{`[parseInt(" 0x1F"), parseInt(11, 2), parseInt(-12), parseInt(1e21), parseInt("\u20037z"), parseInt("1", 37)]`, "31,3,-12,1,7,NaN"},
		{`[parseFloat("1.5e2px"), parseFloat(0.1), 1 / parseFloat(-0), parseFloat("\u2003-Infinity!")]`, "150,0.1,Infinity,-Infinity"},
		{`[isNaN("x"), isNaN(null), isFinite("1"), isFinite(Infinity)]`, "true,false,true,false"},
	}.Run(t)
}

func TestNumbersThatAreHardToRoundCostMore(t *testing.T) {
	fuel := func(source string) int64 {
		vm := jstest.New(t, interp.Config{})
		assert.Equal(t, "true", jstest.Eval(vm, source+" > 0"))
		return vm.FuelUsed()
	}
	for _, read := range []string{"parseFloat", "+"} {
		assert.Greater(t, fuel(read+`("5e-324")`), fuel(read+`("5e-024")`)+5000, read)
	}
}

func TestEscapes(t *testing.T) {
	jstest.Cases{
		{`encodeURI("a b/é?😀%") + " " + encodeURIComponent("a/b")`, "a%20b/%C3%A9?%F0%9F%98%80%25 a%2Fb"},
		{`decodeURI("%2f%41%EF%BF%BD") + decodeURIComponent("%2f%c3%a9")`, "%2fA\uFFFD/é"},
		{`const s = "€😀 a".repeat(300); decodeURIComponent(encodeURIComponent(s)) === s && unescape(escape(s)) === s`, "true"},
		{`encodeURI("€".repeat(127) + "😀").length`, "1155"},
		{`escape("é€@") + unescape("%u20AC%41%u12%4")`, "%E9%u20AC@€A%u12%4"},
		{`encodeURI("a\ud800")`, "throws URIError: encodeURI found a lone surrogate at index 1"},
		{`decodeURI("100%")`, "throws URIError: decodeURI found a % that does not start a valid UTF-8 escape at index 3"},
		{`["%C0%80", "%ED%A0%80", "%E2%82", "%80"].filter(s => { try { return decodeURI(s), true } catch {} }).length`, "0"},
	}.Run(t)
}

func TestShortNumbersGiveWay(t *testing.T) {
	jstest.Cases{
		{`["", ".", "1.", ".5", "1.2.3", "007", "0x1f", "1e3", " 1", "1234567890123456", "0.1"].map(s => [+s, parseFloat(s), parseInt(s)].join("/")).join(" ")`,
			"0/NaN/NaN NaN/NaN/NaN 1/1/1 0.5/0.5/NaN NaN/1.2/1 7/7/7 31/0/31 1000/1000/1 1/1/1 1234567890123456/1234567890123456/1234567890123456 0.1/0.1/0"},
	}.Run(t)
}
