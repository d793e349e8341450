package bigint_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestBigInt(t *testing.T) {
	jstest.Cases{
		{`[0n, 1n - 2n ** 64n, 2n ** 64n] + "," + (1n - 2n ** 64n).toString(2).length`, "0,-18446744073709551615,18446744073709551616,65"},
		{`[BigInt(true), BigInt(" 0x10 "), BigInt(-5), BigInt(1e21), Object(3n) + 1n, (-255n).toString(16)]`, "1,16,-5,1000000000000000000000,4,-ff"},
		{`BigInt(1.5)`, "throws RangeError: 1.5 cannot be converted to a BigInt because it is not an integer"},
		{`new BigInt(1)`, "throws TypeError: BigInt is not a constructor; call it without new"},
		{`[BigInt.asIntN(0, -1n), BigInt.asIntN(8, 255n), BigInt.asUintN(8, -1n), BigInt.asUintN(64, -1n)]`, "0,-1,255,18446744073709551615"},
		{`[BigInt.asIntN(65, 2n ** 64n), BigInt.asUintN(65, -1n), BigInt.asIntN(2 ** 53 - 1, -7n)]`, "-18446744073709551616,36893488147419103231,-7"},
		{`BigInt.asUintN(2 ** 53 - 1, -1n)`, "throws RangeError: Maximum BigInt size exceeded"},
		{`(-(10n ** 21n)).toLocaleString()`, "-1,000,000,000,000,000,000,000"},
	}.Run(t)
}

func TestArithmeticAcrossWordSizes(t *testing.T) {
	jstest.Cases{
		{`[0, 7, 31, 32, 63, 64, 65, 511, 1023, 1024, 1100].filter(n => { const x = (1n << BigInt(n)) + 5n, y = -x * (x + 2n) - 1n; return y / x !== -(x + 2n) || y % x !== -1n || BigInt("0x" + x.toString(16)) !== x }).join()`, ""},
		{`const x = 2n ** 64n - 1n, top = 2n ** 128n - 1n; [x * x, x << 64n, x << 65n, top + 1n, top >> 64n, top >> 65n, top / 10n, top % 10n, 1n - x].map(n => n.toString(16)).join()`,
			"fffffffffffffffe0000000000000001,ffffffffffffffff0000000000000000,1fffffffffffffffe0000000000000000,100000000000000000000000000000000,ffffffffffffffff,7fffffffffffffff,19999999999999999999999999999999,5,-fffffffffffffffe"},
		{`[2047, 2048, 2049, 4000, 131071, 131072].flatMap(n => [0, 63, 64, 255, 2049].map(m => [(1n << BigInt(n)) - 1n, (1n << BigInt(m)) + 1n, BigInt(m)])).every(([x, y, m]) =>
		  x * y === (x << m) + x && -y * x / y === -x && (x * y + y - 1n) % y === y - 1n && y - x + x === y && x + 1n === (x | 1n) + 1n && x * 0n === 0n)`, "true"},
		{`(2n ** 64n + 258n) * 3n`, "55340232221128655622"},
	}.Run(t)
}
