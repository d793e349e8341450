package bigint_test

import (
	"testing"

	"github.com/djs-go/djs/internal/jstest"
)

func TestBigInt(t *testing.T) {
	jstest.Cases{
		{`[BigInt(true), BigInt(" 0x10 "), BigInt(-5), BigInt(1e21), Object(3n) + 1n, (-255n).toString(16)]`, "1,16,-5,1000000000000000000000,4,-ff"},
		{`BigInt(1.5)`, "throws RangeError: 1.5 cannot be converted to a BigInt because it is not an integer"},
		{`new BigInt(1)`, "throws TypeError: BigInt is not a constructor; call it without new"},
		{`[BigInt.asIntN(0, -1n), BigInt.asIntN(8, 255n), BigInt.asUintN(8, -1n), BigInt.asUintN(64, -1n)]`, "0,-1,255,18446744073709551615"},
		{`[BigInt.asIntN(65, 2n ** 64n), BigInt.asUintN(65, -1n), BigInt.asIntN(2 ** 53 - 1, -7n)]`, "-18446744073709551616,36893488147419103231,-7"},
		{`BigInt.asUintN(2 ** 53 - 1, -1n)`, "throws RangeError: Maximum BigInt size exceeded"},
		{`(-(10n ** 21n)).toLocaleString()`, "-1,000,000,000,000,000,000,000"},
	}.Run(t)
}
