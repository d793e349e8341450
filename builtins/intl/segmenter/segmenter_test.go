package segmenter_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestSegmenter(t *testing.T) {
	jstest.Cases{
		{`JSON.stringify([...new Intl.Segmenter().segment("é👋🏽")])`, `[{"segment":"é","index":0,"input":"é👋🏽"},{"segment":"👋🏽","index":1,"input":"é👋🏽"}]`},
		{`var s = new Intl.Segmenter("en", {granularity: "word"}).segment("to be" + "?".repeat(40));
			[-1, 2, 4.9, NaN, 45, Infinity].map(i => s.containing(i)).map(x => x && x.segment + x.index + x.isWordLike)`, ", 2false,be3true,to0true,,"},
		{`var s = new Intl.Segmenter("en-GB", {granularity: "sentence"}), i = s.segment("A. B")[Symbol.iterator]();
			[Object.values(s.resolvedOptions()), i, i.next().value.segment, i.map(x => x.index).toArray(), i.next().done].join("|")`,
			"en-GB,sentence|[object Segmenter String Iterator]|A. |3|true"},
		{`Intl.Segmenter()`, "throws TypeError…"},
		{`new Intl.Segmenter("en", {granularity: "line"})`, "throws RangeError: the option granularity must be…"},
		{`var s = new Intl.Segmenter().segment(""); s[Symbol.iterator]().next.call(s)`, "throws TypeError: next was called on…"},
	}.Run(t)
}

// This test binary does not import package locales.
func TestWordsWithoutDictionaries(t *testing.T) {
	jstest.Cases{
		{`Array.from(new Intl.Segmenter("ja", {granularity: "word"}).segment("今日はテスト ภาษาไทย"), x => x.segment + +x.isWordLike)`, "今1,日1,は1,テスト1, 0,ภาษาไทย1"},
	}.Run(t)
}
