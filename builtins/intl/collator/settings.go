package collator

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/collation"
	"github.com/djs-go/djs/interp"
)

// settings is what a Collator has resolved. Its tailoring is shared, and counts for nothing.
type settings struct {
	locale, usage, sensitivity, collationType string
	order                                     collation.Order
}

func (*settings) Size() int64 { return 160 }

var caseFirstNames = [...]string{collation.CaseUnordered: "false", collation.LowerFirst: "lower", collation.UpperFirst: "upper"}

// resolveFuel is the price of settling the keywords and writing the locale.
const resolveFuel = 20

func resolve(vm *interp.VM, locales, options interp.Value) (*settings, error) {
	requested, err := service.Locales(vm, locales)
	if err != nil {
		return nil, err
	}
	o := service.CoerceOptions(vm, options)
	s := &settings{usage: o.Choice("usage", "sort", "sort", "search")}
	o.Matcher()
	collationType := o.Keyword("collation", "co")
	var numeric string
	if value, given := o.Bool("numeric"); given {
		numeric = strconv.FormatBool(value)
	}
	caseFirst := o.Choice("caseFirst", "", caseFirstNames[:]...)
	s.sensitivity = o.Choice("sensitivity", "variant", "base", "accent", "case", "variant")
	ignorePunctuation, ignoreGiven := o.Bool("ignorePunctuation")
	if o.Err() != nil {
		return nil, o.Err()
	}
	r, err := service.Resolve(vm, requested)
	if err != nil {
		return nil, err
	}
	if err := vm.Charge(resolveFuel + collation.FindFuel); err != nil {
		return nil, err
	}

	s.chooseType(&r, collationType)
	if caseFirst = r.Keyword("kf", caseFirst, isCaseFirst); caseFirst != "" {
		s.order.CaseFirst = collation.CaseFirst(slices.Index(caseFirstNames[:], caseFirst))
	}
	s.order.Numeric = r.Keyword("kn", numeric, isBoolean) == "true"
	if ignoreGiven {
		s.order.IgnorePunctuation = ignorePunctuation
	}
	s.order.IgnoreAccents = s.sensitivity == "base" || s.sensitivity == "case"
	s.order.IgnoreCase = s.sensitivity == "base" || s.sensitivity == "accent"
	s.locale = r.Locale()
	return s, nil
}

// chooseType settles the key "co", and starts from the order that it names.
func (s *settings) chooseType(r *service.Resolved, option string) {
	if s.usage == "search" {
		s.collationType, s.order = "default", collation.Find(r.Data, collation.SearchType)
		return
	}
	chosen := r.Keyword("co", option, func(name string) bool { return slices.Contains(collation.Types(r.Data), name) })
	s.collationType, s.order = cmp.Or(chosen, "default"), collation.Find(r.Data, chosen)
}

func isCaseFirst(value string) bool { return slices.Contains(caseFirstNames[:], value) }

func isBoolean(value string) bool { return value == "true" || value == "false" }
