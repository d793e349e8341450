package str_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestConstruction(t *testing.T) {
	jstest.Cases{
		{`String() + String(null) + String(Symbol("a")) + new String(12).length`, "nullSymbol(a)2"},
		{`String.fromCharCode(65, 0x10042, 0x3b1) + String.fromCodePoint(0x1f600)`, "ABα😀"},
		{`[[], [0xe9], [0x100], [0xd800], [97, 0x10ffff, 98]].map(codes => escape(String.fromCodePoint(...codes)))`, ",%E9,%u0100,%uD800,a%uDBFF%uDFFFb"},
		{`String.fromCodePoint(97, 0x110000)`, "throws RangeError: Invalid code point…"},
		{`String.fromCodePoint(97, -1)`, "throws RangeError: Invalid code point…"},
		{`String.fromCodePoint(1.5)`, "throws RangeError: Invalid code point…"},
		{"String.raw`a\\n${1}b${2}`", `a\n1b2`},
		{`"".trim.call(null)`, "throws TypeError: String.prototype.trim was called on null"},
		{`[..."a😀\ud800"].map(c => c.length).join()`, "1,2,1"},
		{`"x".link('"') + "y".bold()`, `<a href="&quot;">x</a><b>y</b>`},
	}.Run(t)
}

func TestUnitsAndLayout(t *testing.T) {
	jstest.Cases{
		{`var s = "a😀"; [s.at(-3), s.at(-4), s.charAt(3), s.charCodeAt(-1), s.codePointAt(1)].join()`, "a,,,NaN,128512"},
		{`var s = "abcdef"; [s.slice(-2), s.slice(4, 2), s.substring(4, 2), s.substr(-3, 2), s.substr(1, 1e30)].join()`, "ef,,cd,de,bcdef"},
		{`["\udc00\ud800".isWellFormed(), "😀".isWellFormed(), "\udc00😀\ud800".toWellFormed()].join()`, "false,true,\ufffd😀\ufffd"},
		{`"ab".repeat(3) + "".repeat(1e300) + "7".padStart(6, "αβ") + "7".padEnd(3) + "|".concat(1, 2)`, "abababαβαβα77  |12"},
		{`"7".padStart(4, "ab") + "7".padEnd(70, "ab").slice(-3) + "".padEnd(1)`, "aba7aba "},
		{`"ab".repeat(2 ** 40)`, "throws RangeError: Invalid string length"},
		{`"a".repeat(-1)`, "throws RangeError: Invalid count value…"},
		{`var s = "\ufeff a\n"; s.trim() + s.trimStart().length + s.trimRight().length`, "a23"},
	}.Run(t)
}

func TestSearch(t *testing.T) {
	jstest.Cases{
		{`var s = "abcabc"; [s.indexOf("bc", 2), s.indexOf("", 9), s.indexOf("α"), s.lastIndexOf("ab"), s.lastIndexOf("ab", 2), s.lastIndexOf("x")].join()`, "4,6,-1,3,0,-1"},
		{`var s = "α".repeat(2047) + "xy" + "α".repeat(5000); [s.indexOf("xy"), s.lastIndexOf("xy"), s.includes("yx")].join()`, "2047,2047,false"},
		{`var s = "a".repeat(2047) + "xy" + "a".repeat(5000); [s.indexOf("xy"), s.indexOf("a".repeat(40) + "x"), s.lastIndexOf("xy"), s.indexOf("yx")].join()`, "2047,2007,2047,-1"},
		{`["abc".startsWith("bc", 1), "abc".endsWith("ab", 2), "abc".endsWith("xabc")].join()`, "true,true,false"},
		{`"a".includes(/a/)`, "throws TypeError: includes takes a string, not a regular expression…"},
		{`["a,b,".split(","), "abc".split("", 2), "".split(",").length, "".split("").length, "ab".split()].join("|")`, "a,b,|a,b|1|0|ab"},
		{"'abc'.replace('b', \"[$$|$&|$`|$'|$1|$<x>|$]$\")", "a[$|b|a|c|$1|$<x>|$]$c"},
		{`"aaa".replaceAll("aa", "b") + "ab".replaceAll("", "-") + "abab".replaceAll("b", (m, i, s) => m + i + s)`, "ba-a-b-ab1ababab3abab"},
		{`"a".replaceAll(/a/, "")`, "throws TypeError: replaceAll needs a regular expression with the g flag"},
	}.Run(t)
}

func TestUnicode(t *testing.T) {
	jstest.Cases{
		{`const ascii = Array.from({length: 131}, (_, i) => String.fromCharCode(i % 128)), text = ascii.join("");
		  ["toLowerCase", "toUpperCase"].map(f => text[f]() === ascii.map(c => c[f]()).join("") && (text + "\xc9\xe9aaaaaaaa")[f]().slice(131, 133))`, "éé,ÉÉ"},
		{`[126, 127, 128, 300].every(n => ("é".repeat(n) + "𐐨ßa").toUpperCase() === "É".repeat(n) + "𐐀SSA" && ("É".repeat(n) + "Σ").toLowerCase() === "é".repeat(n) + "ς")`, "true"},
		{`"aZ@[".toUpperCase() + "Az{".toLowerCase() + "ßÿ𐐨".toUpperCase() + "ΑΣ.Α ΑΣ. Σ".toLowerCase()`, "AZ@[az{SSŸ𐐀ασ.α ας. σ"},
		{`["en-US", "tr", "az-Latn", ["de", "tr"], []].map(locale => "iı".toLocaleUpperCase(locale) + "Iİ".toLocaleLowerCase(locale))`, "IIii\u0307,İIıi,İIıi,IIii\u0307,IIii\u0307"},
		{`"I\u0323\u0307".toLocaleLowerCase("tr") + "ÌJ\u0301".toLocaleLowerCase("lt") + "i\u0307\u0300".toLocaleUpperCase("lt")`, "i\u0323i\u0307\u0300j\u0307\u0301I\u0300"},
		{`"Μάιος ή ρολόι, ᾠδή".toLocaleUpperCase("el")`, "ΜΑΪΟΣ Ή ΡΟΛΟΪ, ΩΙΔΗ"},
		{`"i".toLocaleUpperCase(["tr", "no tag"])`, "throws RangeError…"},
		{`escape("\u{105d2}\u0307".normalize() + "a\u1adb\u1add".normalize("NFD"))`, "%uD801%uDDC9a%u1ADD%u1ADB"},
		{`("a" + "\u0301\u0316".repeat(40)).normalize() === "á" + "\u0316".repeat(40) + "\u0301".repeat(39)`, "true"},
		{`"ﬁ각".normalize("NFKD").length + "\u1100\u1161\u11a8".normalize()`, "5각"},
		{`"a".normalize("nfc")`, "throws RangeError: the normalization form must be…"},
		{`["b", "A", "é", "a", "Z", "e"].sort((a, b) => a.localeCompare(b)).join("")`, "aAbeéZ"},
		{`"v10".localeCompare("v9", "en", {numeric: true}) + "," + "á".localeCompare("A", undefined, {sensitivity: "base"})`, "1,0"},
		{`"a".localeCompare("A", "default", {caseFirst: "upper"})`, "1"},
		{`"a".localeCompare("b", "en_US")`, "throws RangeError…"},
	}.Run(t)
}

func TestLongWorkPausesAndRunsOutOfFuel(t *testing.T) {
	for _, source := range []string{
		`var half = "ā".repeat(2e4); "ā".repeat(2e5).indexOf(half + "b" + half)`,
		`var half = "a".repeat(2e4); "a".repeat(2e5).lastIndexOf(half + "b" + half)`,
		`("a" + "\u0301\u0316".repeat(1e5)).normalize()`,
		`var s = "é".repeat(2e5); s.localeCompare(s + "a")`,
		`"é".repeat(1e6).toUpperCase()`,
		`("I" + "\u0323".repeat(2e5)).toLocaleLowerCase("tr")`,
		`("α" + "\u0345".repeat(1e6)).toLocaleUpperCase("el")`,
		`"a".repeat(2e4).replaceAll("a", "$'")`,
	} {
		var worstDebt int64
		got := jstest.EvalWith(jstest.New(t, interp.Config{}), source, 1_500_000, func(debt int64) (int64, error) {
			worstDebt = max(worstDebt, debt)
			return debt, nil
		})
		assert.Equal(t, "ends out of fuel", got, source)
		assert.Less(t, worstDebt, int64(200_000), source)
	}
}

func TestShortCutsGiveWay(t *testing.T) {
	jstest.Cases{
		// Each length and offset, from a flat string, a slice, a rope and a wide string.
		{`const flat = Array.from({length: 150}, (_, i) => String.fromCharCode(33 + i)).join(""); let bad = 0;
		  for (const make of [() => flat, () => flat.slice(7), () => flat + flat, () => flat + "→"])
		    for (let from = 0; from < 9; from++) for (const n of [0, 1, 2, 7, 8, 9, 16, 31, 32, 33, 40, 142]) {
		      const s = make(), part = s.slice(from, from + n), want = [...s].slice(from, from + n).join("");
		      bad += part !== want || part + "." !== want + "." || !new Set([part]).has(want) }
		  bad`, "0"},
		{`["abcd".slice("1", 2.9), "abcd".slice(-9, -1), "abcd".substring(3, -1), "abcd".slice(1, null), "a→b".slice(1), "".slice.call(123, 1)]`, "b,abc,abc,,→b,23"},
		{`["abab".indexOf("a", "1"), "abab".indexOf("", 9), "ab".indexOf("b", 9), "a→".indexOf("→"), "a1".includes(1), "ab".startsWith("b", 1.5), "ab".endsWith("a", 1), "ab".startsWith("abc")]`,
			"2,4,-1,1,true,true,true,false"},
		{`["\xa0 a\t".trim(), "\u2003a ".trim(), "   ".trim(), (" ".repeat(3000) + "a").trimStart(), "ÿé".toUpperCase(), "A".repeat(65).toLowerCase()[64]]`, "a,a,,a,ŸÉ,a"},
		{`JSON.stringify(["aaa".split("aa"), ",a,".split(","), "".split(","), "a,b".split(",", 1), "a1b".split(1), ",".repeat(300).split(",").length])`,
			`[["","a"],["","a",""],[""],["a"],["a","b"],301]`},
		{`const i = "ab"[Symbol.iterator](); i.next(); [...i, ..."é😀", ...i].join("|")`, "b|é|😀"},
	}.Run(t)
}
