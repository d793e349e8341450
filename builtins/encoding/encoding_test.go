package encoding_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestAtobAndBtoa(t *testing.T) {
	jstest.Cases{
		{`[btoa(""), btoa("a"), btoa("\xff\xfe"), btoa("\u20acabc".slice(1))].join(" ")`, " YQ== //4= YWJj"},
		{`[atob("YQ"), atob(" Y Q=\r\n="), atob("/w==")].join(" ")`, "a a ÿ"},
		{`["Y", "YQ=", "YQ===", "=", "YQ==YQ==", "Y\u0151"].map(s => { try { return atob(s) } catch (e) { return e.code } }).join("")`, "555555"},
		{`btoa("\u20ac")`, "throws InvalidCharacterError: btoa takes only characters up to U+00FF…"},
		{`atob()`, "throws TypeError: atob needs a string"},
	}.Run(t)
}

func TestTextEncoder(t *testing.T) {
	jstest.Cases{
		{`["abc", "\xe9", "\u20ac\u{1F600}", "\ud800x", undefined].map(s => new TextEncoder().encode(s).toHex()).join()`, "616263,c3a9,e282acf09f9880,efbfbd78,"},
		{`var a = new Uint8Array(7), {read, written} = new TextEncoder().encodeInto("a\u{1F600}\u20ac", a); [read, written, a.toHex()] + ""`, "3,5,61f09f98800000"},
		{`new TextEncoder().encodeInto("a", [])`, "throws TypeError: encodeInto needs a Uint8Array…"},
	}.Run(t)
}

func TestTextDecoder(t *testing.T) {
	const d = `var hex = Uint8Array.fromHex, d = new TextDecoder(" UTF8 "); `
	jstest.Cases{
		{d + `d.encoding + d.decode(hex("efbbbf61e282ac").buffer) + d.decode(new DataView(hex("6162").buffer, 1)) + d.decode()`, "utf-8a€b"},
		{d + `["f09f9861", "c0af", "eda080", "e282"].map(s => d.decode(hex(s))).join().replaceAll("\ufffd", "?")`, "?a,??,???,?"},
		{d + `[..."efbbbff09f9880efbbbf".match(/../g)].map(s => d.decode(hex(s), {stream: true}).length).join("")`, "0000002001"},
		{d + `[d.decode(hex("f0"), {stream: true}), d.decode(hex("41e2"), {stream: true}), d.decode(), d.decode(hex("efbbbf"))].join().replaceAll("\ufffd", "?")`, ",?A,?,"},
		{d + `[d.decode(hex("41"), {stream: true}), d.decode(hex("42")), d.decode(hex("efbbbf43"))].join()`, "A,B,C"},
		{d + `var s = "a" + "\u20ac\u{1F600}".repeat(500); d.decode(new TextEncoder().encode(s)) === s`, "true"},
		{d + `Array.from({length: 140}, (_, n) => "\xe9".repeat(n) + "\u{1F600}" + "plain text, ".repeat(n % 3) + "\xff").every(s => d.decode(new TextEncoder().encode(s)) === s)`, "true"},
		{`new TextDecoder("utf-8", {ignoreBOM: true}).decode(Uint8Array.fromHex("efbbbf")).length`, "1"},
		{`new TextDecoder("utf-8", {fatal: true}).decode(Uint8Array.of(0xe2, 0x82))`, "throws TypeError: The encoded data was not valid…"},
		{`new TextDecoder("utf-7")`, `throws RangeError: the encoding "utf-7" is not supported`},
		{`[["Latin1", "80efbbbf"], ["ucs-2", "fffe4100"], ["sjis", "82a0".repeat(300)]].map(([label, s]) => { const d = new TextDecoder(label); return d.encoding + d.decode(Uint8Array.fromHex(s)).slice(-4) }) + ""`, "windows-1252€ï»¿,utf-16leA,shift_jisああああ"},
		{`var d = new TextDecoder("iso-2022-jp"); [..."\x1b$B$\"$$"].map(c => d.decode(Uint8Array.of(c.charCodeAt()), {stream: true})).join("") + d.decode() + d.decode(Uint8Array.of(36))`, "あい$"},
		{`var d = new TextDecoder("gb18030", {fatal: true}); d.decode(Uint8Array.fromHex("8431a437")) === "\ufffd" && d.decode(Uint8Array.of(0x81))`, "throws TypeError: The encoded data was not valid for encoding gb18030"},
		{`new TextDecoder().decode("text")`, "throws TypeError: decode needs a typed array…"},
	}.Run(t)
}
