package regexp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestConstruction(t *testing.T) {
	jstest.Cases{
		{`var r = /a/g; [RegExp(r) === r, new RegExp(r) === r, new RegExp(r, "yi"), RegExp()].join()`, "true,false,/a/iy,/(?:)/"},
		{`[new RegExp("a", "i").test("A"), new RegExp("a").test("A"), new RegExp("a", "i").test("A")].join()`, "true,false,true"},
		{`new RegExp("/[/]\\/\n\\\n").source`, `\/[/]\/\n\n`},
		{`new RegExp("(")`, "throws SyntaxError: Invalid regular expression: /(/: …"},
		{`new RegExp("a", "gg")`, "throws SyntaxError: Invalid regular expression: /a/gg: the flag g is repeated"},
		{`var r = /a/g; r.lastIndex = 3; r.compile("b", "m") + r.lastIndex`, "/b/m0"},
		{`RegExp.escape("a.b-c\n\u2028é")`, `\x61\.b\x2dc\n\u2028é`},
	}.Run(t)
}

func TestMatching(t *testing.T) {
	jstest.Cases{
		{`var m = /(?<x>b)(c)?/d.exec("ab"); [m, m.index, m.input, m.groups.x, m.indices[1], m.indices.groups.x].join("|")`, "b,b,|1|ab|b|1,2|1,2"},
		{`/(?<n>a)|(?<n>b)/.exec("b").groups.n`, "b"},
		{`var r = /a/y; [r.test("aab"), r.test("aab"), r.lastIndex, r.test("aab"), r.lastIndex].join()`, "true,true,2,false,0"},
		{`Object.freeze(/a/g).test("a")`, "throws TypeError…"},
		{`["a1b22".match(/\d+/g), "😀".match(/(?:)/gu).length, "😀".match(/(?:)/g).length, "a".match(/b/g), "a.b".search("\\.")].join("|")`, "1,22|2|3||1"},
		{`var r = /(.)1/g; r.lastIndex = 1; [..."a1b1c1".matchAll(r)].map(m => m[1] + m.index) + ";" + r.lastIndex`, "b2,c4;1"},
		{`["a1b2".split(/(\d)(x)?/), "a1b2".split(/(\d)/, 2), "a😀".split(/(?:)/u), "".split(/a?/).length, "a,b".split(/,/y)].join("|")`, "a,1,,b,2,,|a,1|a,😀|0|a,b"},
	}.Run(t)
}

func TestReplace(t *testing.T) {
	jstest.Cases{
		{`["[$1|$10|$2|$&]$", "$2", "$3"].map(t => "ab".replace(/(a)(z)?/, t))`, "[a|a0||a]$b,b,$3b"},
		{`[0, 40, 41, 200].every(n => { const s = "x".repeat(n); return ("a" + s + "b").replace(/a(x*)/, "<$1$1$1>") === "<" + s + s + s + ">b" })`, "true"},
		{`"\u20acab cd".replace(/(\w)(\w)/g, "$2-$1")`, "€b-a d-c"},
		{`"ab".replace(/(?<x>a)(z)?/, "[$1|$01|$10|$2|$3|$0|$<x>|$<y>|$<x]")`, "[a|a|a0||$3|$0|a||$<x]b"},
		{`"ab".replace(/(?:)/g, "-") + "aaba".replace(/a/gy, "x")`, "-a-b-xxba"},
		{`"ab".replace(/(?<x>b)/, (m, x, i, s, groups) => [m, x, i, s, groups.x])`, "ab,b,1,ab,b"},
		{`"abcdefghij".replace(/(.)(.)(.)(.)(.)(.)(.)(.)(.)/, (...args) => args.length + args[9])`, "12ij"},
		{`var r = /(\w)(\w*)/g; function f(s) { return s.replace(r, (m, a, b) => f(b) + a) } f("abc de")`, "cba ed"},
		{`var r = /a/g; "aab".replace(r, () => { r.compile("b"); r.lastIndex = 7; return "x" }) + r.lastIndex`, "xxb7"},
	}.Run(t)
}

func TestChangesAreObserved(t *testing.T) {
	const patch = `var calls = 0, exec = RegExp.prototype.exec; RegExp.prototype.exec = function (s) { calls++; return exec.call(this, s) };`
	jstest.Cases{
		{patch + `/a/.test("a"); "a".search(/a/); "aa".replace(/a/g, ""); "ab".split(/b/); "a".match(/a/); calls`, "8"},
		{`Object.defineProperty(RegExp.prototype, "global", {value: false}); "aa".replace(/a/g, "b")`, "ba"},
		{`delete RegExp.prototype.global; "aa".match(/a/g).length`, "1"},
		{`var r = /a/; r.exec = () => ({0: "bc", index: 1, length: 2, 1: 5}); "abcd".replace(r, "$1$'")`, "a5dd"},
		{`var made = ""; class R extends RegExp { constructor(p, f) { super(p, f); made += "/" + f } } "ab".split(new R("b", "i")); made`, "/i/iy"},
	}.Run(t)
}

func TestLegacyStatics(t *testing.T) {
	jstest.Cases{
		{`RegExp.$1 + RegExp.lastMatch + RegExp.input`, ""},
		{`/(b)(x)?(c)/.test("abcd"); /z/.test("y"); with (RegExp) [$1, $2, $3, $4, lastMatch, lastParen, leftContext, rightContext, $_].join()`, "b,,c,,bc,c,a,d,abcd"},
		{`/a/.test("ab"); RegExp.input = "x"; RegExp.$_ + RegExp.rightContext`, "xb"},
	}.Run(t)
	// As in node, this holds for an intact RegExp only: otherwise all matches come before any call.
	assert.Equal(t, "12", jstest.Eval(jstest.New(t, interp.Config{}), `"a1b2".replace(/[a-z](\d)/g, () => RegExp.$1)`))
}

func TestLinearRegexRefusesBackreferences(t *testing.T) {
	vm := jstest.New(t, interp.Config{LinearRegex: true})
	assert.Contains(t, jstest.Eval(vm, `new RegExp("(a)\\1")`), "throws SyntaxError")
	assert.Equal(t, "false", jstest.Eval(vm, `new RegExp("^(a+)+$").test("a".repeat(1e4) + "b")`))
}

func TestCacheSavesFuelAndHoldsNothing(t *testing.T) {
	fuel := func(config interp.Config) int64 {
		vm := jstest.New(t, config)
		assert.Equal(t, "true", jstest.Eval(vm, `for (var i = 0; i < 200; i++) new RegExp("^[a-z]+(\\d|x)$").test("a1")`))
		return vm.FuelUsed()
	}
	assert.Less(t, 2*fuel(interp.Config{}), fuel(interp.Config{NoFastPaths: true}))

	vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: 1 << 20}})
	assert.Equal(t, "true", jstest.Eval(vm, `for (var i = 0; i < 100; i++) new RegExp("a|b".repeat(200) + i).test("a")`))
}

func TestStringsSeeChangedMethods(t *testing.T) {
	jstest.Cases{
		{`RegExp.prototype[Symbol.replace] = () => "theirs"; "a".replace(/a/, "b") + "a".match(/a/)`, "theirsa"},
		{`const r = /a/; r[Symbol.match] = () => "own"; "a".match(r)`, "own"},
		{`delete RegExp.prototype[Symbol.replace]; "a/a/".replace(/a/, "b")`, "ab"},
		{`RegExp.prototype.exec = () => null; "a".replace(/a/g, "b") + "a".match(/a/)`, "anull"},
		{`const log = []; "a".replace(/x/, {toString() { log.push("converted") }}); log`, "converted"},
		{`const r = /x/g; r.lastIndex = 5; "a".replace(r, "b") + r.lastIndex`, "a0"},
		{`const r = /a/; r.lastIndex = {valueOf() { r.compile("(?<n>b)"); return 0 }}; "ab".replace(r, "[$<n>]")`, "a[b]"},
	}.Run(t)
}

func TestSearchesThatNeedNoChoices(t *testing.T) {
	jstest.Cases{
		{`["ab 12".match(/\d+/), "1234".match(/\d{1,3}/g), "12".match(/\d+?/), "x1".match(/\d/y), "".match(/\d*/).index, "AB".match(/[a-b]+/i)].join("|")`, "12|123,4|1||0|AB"},
		{`const far = " ".repeat(5000) + "a".repeat(5000); [far.search(/a/), far.search(/[ab]/), far.match(/a+/)[0].length, far.search(/$/), far.search(/ab/)]`, "5000,5000,5000,10000,-1"},
		{`const m = /(a+)(x)?(→)/.exec("-" + "a".repeat(300) + "→"); [m.length, m.index, m[1].length, m[2], m[3], m.groups, RegExp.$3]`, "4,1,300,,→,,→"},
	}.Run(t)
}
