package probe

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

const (
	numbers  = `var numbers = Array.from({length: 1e5}, (_, i) => i * 7919 % 10007)`
	records  = `var records = Array.from({length: 1e4}, (_, i) => ({id: i, name: "n" + i, tags: [i / 4]}))`
	longText = `var text = "ab".repeat(1e6)`
)

// None of these calls back, so each pause is from inside one builtin or instruction.
var longOperations = []operation{
	{numbers + `.slice(0, 2e4)`, `numbers.sort()`},
	{numbers + `, floats = new Float64Array(numbers)`, `floats.sort()`},
	{records, `JSON.stringify(records)`},
	{longText, `JSON.stringify(text)`},
	{records + `, json = JSON.stringify(records)`, `JSON.parse(json)`},
	{longText + `, json = JSON.stringify(text)`, `JSON.parse(json)`},
	{longText, `/^[ab]*c/.test(text)`},
	{longText, `/c/.test(text)`},
	{``, `/(a*)*\1c/.test("a".repeat(14))`},
	{``, `/(a*)*c/.test("a".repeat(1e4))`},
	{`var source = "[" + Array.from({length: 3e4}, (_, i) => String.fromCharCode(256 + i * 7919 % 50000)).join("") + "]"`, `new RegExp(source).test("")`},
	{numbers, `numbers.join()`},
	{longText, `[text, text].join()`},
	{longText, `text.indexOf("abc")`},
	{longText, `text.lastIndexOf("c")`},
	{longText, `text.split("c")`},
	{longText, `text.toUpperCase()`},
	{longText + `, same = "ab".repeat(1e6)`, `text === same`},
	{longText, `new Set([text])`},
	{longText, `(text + text).charCodeAt(0)`},
	{`var spaces = " ".repeat(1e6) + "1"`, `Number(spaces)`},
	{`var digits = "z".repeat(1e6)`, `parseInt(digits, 36)`},
	{`var zeros = "0".repeat(1e6)`, `BigInt(zeros)`},
	{`var wide = new Array(5e5).fill(0)`, `wide.slice()`},
	{`var wide = new Array(5e5).fill(0)`, `[...wide]`},
	{`var wide = new Array(5e5).fill(0)`, `wide.copyWithin(1, 0)`},
	{`var bytes = new Uint8Array(4e6)`, `bytes.slice()`},
	{records, `structuredClone(records)`},
	{`var source = "if (0) {" + "a.b(c + 1);".repeat(1e4) + "}"`, `(0, eval)(source)`},
	{`var source = "/*" + "x".repeat(1e6) + "*/"`, `(0, eval)(source)`},
}

func TestLongOperationsPause(t *testing.T) {
	for _, op := range longOperations {
		used, outcome := op.measure(t, 256<<20, interp.NoLimit)
		assert.Equal(t, "returns", outcome, op.expression)
		assert.GreaterOrEqual(t, used.yields, int64(10), op.expression)
		assert.LessOrEqual(t, used.debt, int64(maxDebt), "%s; %s", op.setup, op.expression)
	}
}

func TestWorkInPiecesGivesTheSameAnswers(t *testing.T) {
	jstest.Cases{
		{`const gap = " ".repeat(3000); Number(gap + "0".repeat(3000) + "1." + "0".repeat(3000) + "1e" + "0".repeat(3000) + "2" + gap)`, "100"},
		{`[parseInt("0".repeat(3000) + "zz", 36), parseInt("z".repeat(3000), 36), +("0x" + "0".repeat(3000) + "f"), +("1".repeat(3000) + "x")]`, "1295,Infinity,15,NaN"},
		{`const n = 7n ** 4001n; [BigInt(" -00" + n) === -n, BigInt("0x" + n.toString(16)) === n, BigInt("0b" + n.toString(2)) === n]`, "true,true,true"},
		{`BigInt("1".repeat(3000) + "a")`, "throws SyntaxError…"},
		{`["0x", "-", "+ 1", "0 0"].map(text => text == 0n || text == 1n)`, "false,false,false,false"},
		{`const odd = Array.from({length: 2000}, (_, i) => String.fromCharCode(257 + i * 7919 % 2000 * 2)).join("");
		  const re = new RegExp("^[" + odd + "]+$"); [re.test(odd), re.test("\u0102")]`, "true,false"},
		{`const late = [1, 2], early = Object.defineProperty([], 0, {get: () => late.pop()}); [[0, , [3]], early, late].flat(2)`, "0,3,2,1"},
		{`("a" + "é".repeat(5000)).replace(/(a)(b)?/, "$1$2$$$&$'$3".repeat(3)).length`, "20015"},
	}.Run(t)
}
