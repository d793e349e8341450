package number_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestNumber(t *testing.T) {
	jstest.Cases{
		{`[0n, -7n, 2n ** 53n - 1n, -(2n ** 53n) - 1n, 2n ** 63n].map(Number)`, "0,-7,9007199254740991,-9007199254740992,9223372036854776000"},
		{`[Number(), Number(" 0x10 "), Number(undefined), Number(2n ** 64n + 1n), Number(-(2n ** 1024n)), typeof new Number(1)]`, "0,16,NaN,18446744073709552000,-Infinity,object"},
		{`class N extends Number {}; new N("2") + 1`, "3"},
		{`[Number.isInteger(1), Number.isInteger("1"), Number.isSafeInteger(2 ** 53), Number.isFinite(1 / 0), Number.isNaN("x")]`, "true,false,false,false,false"},
		{`Number.parseInt === parseInt && Number.parseFloat === parseFloat`, "true"},
		{`[1.005.toFixed(2), 2.5.toFixed(), 1e21.toFixed(2), 1234.5.toExponential(), 1234.5.toExponential(1), 0.00001.toPrecision(2), 12.5.toPrecision()]`, "1.00,3,1e+21,1.2345e+3,1.2e+3,0.000010,12.5"},
		{`[255..toString(16), 0.5.toString(2), (-35).toString(36), NaN.toPrecision(500), Number.MIN_VALUE.toString(2).length]`, "ff,0.1,-z,NaN,1076"},
		{`1..toFixed(101)`, "throws RangeError: toFixed() argument must be between 0 and 100"},
		{`1..toPrecision(0)`, "throws RangeError: toPrecision() argument must be between 1 and 100"},
		{`1..toString(37)`, "throws RangeError: toString() radix must be between 2 and 36"},
		{`Number.prototype.toFixed.call("1")`, "throws TypeError: …"},
	}.Run(t)
}
