// Package plural chooses a number's plural form by CLDR's rules, which are parsed once
// for each locale and then shared.
package plural

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/decimal"
)

// Other is the form that every language has, and that stands in for any that is missing.
const Other = "other"

// Fuel is the price of choosing a form.
const Fuel = 20

var (
	section = cldr.Section{Name: "plurals"}
	parsed  cldr.Cache[string, *Rules]
)

// Rules are a locale's rules.
type Rules struct {
	Cardinal, Ordinal Set
	ranges            map[[2]string]string
}

// A Set is the rules for one kind of number, in their order, without Other.
type Set []rule

// A rule holds if all relations of one of its alternatives do.
type rule struct {
	form         string
	alternatives [][]relation
}

type relation struct {
	operand byte
	modulus int64
	negated bool
	ranges  [][2]int64
}

func isKnown(locale string) bool {
	_, known := section.Table(cldr.Root).Lookup(locale + "/known")
	return known && locale != cldr.Root
}

// Available is cldr.Available, with the further languages of which only the rules are known.
func Available(locale string) bool {
	return cldr.Available(locale) || cldr.Offered() && isKnown(locale)
}

// Of returns the rules of a locale that is Available.
func Of(locale string) *Rules { return parsed.Get(locale, parse) }

func parse(locale string) *Rules {
	if !isKnown(locale) {
		locale, _, _ = strings.Cut(locale, "-")
	}
	table := section.Table(cldr.Root)
	r := &Rules{parseSet(table, locale+"/cardinal/"), parseSet(table, locale+"/ordinal/"), map[[2]string]string{}}
	for ends, form := range table.Under(locale + "/range/") {
		start, end, _ := strings.Cut(ends, "/")
		r.ranges[[2]string{start, end}] = form
	}
	return r
}

func parseSet(table *cldr.Table, prefix string) (set Set) {
	for _, form := range [...]string{"zero", "one", "two", "few", "many"} {
		text, ok := table.Lookup(prefix + form)
		if !ok {
			continue
		}
		r := rule{form: form}
		for alternative := range strings.SplitSeq(text, " or ") {
			var all []relation
			for part := range strings.SplitSeq(alternative, " and ") {
				all = append(all, parseRelation(strings.Fields(part)))
			}
			r.alternatives = append(r.alternatives, all)
		}
		set = append(set, r)
	}
	return set
}

// parseRelation reads words such as "n % 10 != 2..4,9".
func parseRelation(words []string) relation {
	number := func(text string) int64 {
		n, _ := strconv.ParseInt(text, 10, 64)
		return n
	}
	r := relation{operand: words[0][0], negated: words[len(words)-2] == "!="}
	if words[1] == "%" {
		r.modulus = number(words[2])
	}
	for span := range strings.SplitSeq(words[len(words)-1], ",") {
		low, high, _ := strings.Cut(span, "..")
		r.ranges = append(r.ranges, [2]int64{number(low), number(cmp.Or(high, low))})
	}
	return r
}

// Forms lists the forms that a set can choose.
func (s Set) Forms() (forms []string) {
	for _, r := range s {
		forms = append(forms, r.form)
	}
	return append(forms, Other)
}

// Select returns the form of a number that is shown as n, and stands for n × 10^exponent.
func (s Set) Select(n decimal.Rounded, exponent int) string {
	if len(s) == 0 || !n.IsFinite() {
		return Other
	}
	o := operandsOf(n, exponent)
	for _, r := range s {
		for _, all := range r.alternatives {
			if o.satisfy(all) {
				return r.form
			}
		}
	}
	return Other
}

// Range returns the form of a range whose ends have these forms.
func (r *Rules) Range(start, end string) string {
	return cmp.Or(r.ranges[[2]string{start, end}], Other)
}
