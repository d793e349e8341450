package locale

import (
	"slices"
	"strconv"
	"strings"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/langtag"
	"github.com/djs-go/djs/interp"
)

// weekdays are the values of the key "fw", by their numbers. Sunday is both 0 and 7.
var weekdays = [...]string{"sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun"}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	proto, err := vm.PrototypeFor(c.NewTarget(), prototype)
	if err != nil {
		return interp.Value{}, err
	}
	tag, err := service.ParseTag(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	if o := service.CoerceOptions(vm, c.Arg(1)); !c.Arg(1).IsUndefined() {
		tag.Base = readBase(vm, &o, tag.Base)
		if tag = readKeywords(vm, &o, tag); o.Err() != nil {
			return interp.Value{}, o.Err()
		}
	}
	return newLocale(vm, proto, tag)
}

func readBase(vm *interp.VM, o *service.Options, b langtag.Base) langtag.Base {
	subtag := func(name string, valid func(string) bool, into *string) {
		if word, given := o.Word(name); given && valid(word) {
			*into = word
		} else if given {
			o.Invalid(name, word, "a "+name+" subtag")
		}
	}
	subtag("language", langtag.IsLanguage, &b.Language)
	subtag("script", langtag.IsScript, &b.Script)
	subtag("region", langtag.IsRegion, &b.Region)
	if word, given := o.Word("variants"); given {
		vm.Accrue(langtag.Fuel(len(word)))
		b.Variants = strings.Split(word, "-")
		distinct := slices.Compact(slices.Sorted(strings.SplitSeq(strings.ToLower(word), "-")))
		if len(distinct) < len(b.Variants) || slices.ContainsFunc(b.Variants, func(s string) bool { return !langtag.IsVariant(s) }) {
			o.Invalid("variants", word, "different variant subtags, joined by hyphens")
			return b
		}
	}
	vm.Accrue(langtag.Fuel(len(b.String())))
	return b.Canonical()
}

func readKeywords(vm *interp.VM, o *service.Options, t langtag.Tag) langtag.Tag {
	set := func(key, value string) {
		if value != "" {
			vm.Accrue(langtag.Fuel(len(value)))
			t = t.With(key, value)
		}
	}
	set("ca", o.Keyword("calendar", "ca"))
	set("co", o.Keyword("collation", "co"))
	set("fw", readFirstDay(o))
	set("hc", o.Choice("hourCycle", "", "h11", "h12", "h23", "h24"))
	set("kf", o.Choice("caseFirst", "", "upper", "lower", "false"))
	if numeric, given := o.Bool("numeric"); given {
		set("kn", strconv.FormatBool(numeric))
	}
	set("nu", o.Keyword("numberingSystem", "nu"))
	return t
}

func readFirstDay(o *service.Options) string {
	const name = "firstDayOfWeek"
	word, given := o.Word(name)
	if len(word) == 1 && '0' <= word[0] && word[0] <= '7' {
		return weekdays[word[0]-'0']
	}
	if given && !langtag.IsType(word) {
		o.Invalid(name, word, `a day's number, or a name such as "mon"`)
		return ""
	}
	return word
}
