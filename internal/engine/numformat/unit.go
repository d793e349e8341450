package numformat

import (
	"slices"
	"strings"
	"sync"

	"github.com/djs-go/djs/internal/engine/cldr"
)

var units = cldr.Section{Name: "units"}

// Units lists the simple units, in order.
var Units = sync.OnceValue(func() []string { return strings.Fields(units.Table(cldr.Root).Get("simple")) })

// IsUnit reports whether a name is a simple unit, or one of them per another.
func IsUnit(name string) bool {
	isSimple := func(name string) bool {
		_, found := slices.BinarySearch(Units(), name)
		return found
	}
	numerator, denominator, compound := strings.Cut(name, "-per-")
	return isSimple(numerator) && (!compound || isSimple(denominator))
}

// A wrapper is the outermost layer. Some hide the number, as where a word means "two days".
type wrapper struct {
	kind, before, after string
	hidesNumber         bool
}

func wrap(kind, phrase string) wrapper {
	before, after, hasNumber := strings.Cut(phrase, "{0}")
	return wrapper{kind, before, after, !hasNumber}
}

func unitName(locale, unit, width, form string) wrapper {
	table := units.Table(locale)
	phrase := func(unit, form string) string { return PluralForm(table, width+"/"+unit+"/", form) }
	if whole := phrase(unit, form); whole != "" {
		return wrap(kindUnit, whole)
	}
	numerator, denominator, _ := strings.Cut(unit, "-per-")
	per := table.Get(width + "/" + denominator + "/per")
	if per == "" {
		name := strings.TrimSpace(strings.Replace(phrase(denominator, "one"), "{0}", "", 1))
		per = strings.Replace(table.Get(width+"/per"), "{1}", name, 1)
	}
	return wrap(kindUnit, strings.Replace(per, "{0}", phrase(numerator, form), 1))
}
