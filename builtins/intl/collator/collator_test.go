package collator_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
	_ "github.com/djs-go/djs/locales"
)

func TestCollator(t *testing.T) {
	jstest.Cases{
		{`["de", "sv", "de-u-co-phonebk", "tlh"].map(locale => ["z", "af", "ä", "ad"].sort(Intl.Collator(locale).compare).join(" "))`,
			"ä ad af z,ad af z ä,ad ä af z,ä ad af z"},
		{`JSON.stringify(new Intl.Collator("de-u-kn-co-phonebk-kf-upper-nu-arab", {caseFirst: "lower", sensitivity: "base"}).resolvedOptions())`,
			`{"locale":"de-u-co-phonebk-kn","usage":"sort","sensitivity":"base","ignorePunctuation":false,"collation":"phonebk","numeric":true,"caseFirst":"lower"}`},
		{`[["da"], ["th"], ["th", {ignorePunctuation: false}], ["en", {collation: "pinyin"}]].map(args => {
			const o = new Intl.Collator(...args).resolvedOptions(); return [o.caseFirst, o.ignorePunctuation, o.collation].join(" ") })`,
			"upper false default,false true default,false false default,false false default"},
		{`["sort", "search"].map(usage => new Intl.Collator("de", {usage, sensitivity: "base"}).compare("Ä", "ae"))`, "-1,0"},
		{`var c = new Intl.Collator(); [c.compare === c.compare, c.compare(10, {toString: () => "9"}), c.compare()]`, "true,-1,0"},
		{`new Intl.Collator("en", {sensitivity: "none"})`, "throws RangeError: the option sensitivity must be…"},
		{`Intl.Collator.prototype.compare`, "throws TypeError…"},
	}.Run(t)
}

func TestLocaleCompareDoesNotInstallIntl(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	assert.Equal(t, "-1,1", jstest.Eval(vm, `["a".localeCompare("B"), "ä".localeCompare("z", "sv")].join()`))
	assert.False(t, vm.Installed(service.Family))
}
