package collation

import (
	"slices"

	"github.com/djs-go/djs/internal/engine/cldr"
)

// A locale here is one that package cldr has. A type is one of its orders, such as "phonebk".
var (
	types     = cldr.Section{Name: "collation"}
	blobs     = cldr.Blobs{Name: "tailorings"}
	orders    cldr.Cache[string, Order]
	typeLists cldr.Cache[string, []string]
)

// SearchType is the type for matching text, which every locale has.
const SearchType = "search"

// FindFuel is the price of Find.
const FindFuel = 3 * cldr.FuelPerLookup

// Find returns the order of a type that a locale has, or of its default for "".
func Find(locale, collationType string) Order {
	table := types.Table(locale)
	if collationType == "" {
		collationType = table.Get("default")
	}
	name := table.Get("types/" + collationType)
	if name == "" {
		return Order{}
	}
	return orders.Get(name, func(name string) Order { return readOrder(blobs.Read(name)) })
}

// Types lists the types that a script may ask of a locale, in order. The list is shared.
func Types(locale string) []string {
	return typeLists.Get(locale, func(locale string) (list []string) {
		for name := range types.Table(locale).Under("types/") {
			if name != "standard" && name != SearchType {
				list = append(list, name)
			}
		}
		return list
	})
}

// AllTypes is Types for all available locales together.
func AllTypes() []string {
	list := slices.Clone(Types(cldr.Root))
	for name, owner := range types.Table(cldr.Root).Under("owners/") {
		if cldr.Available(owner) {
			list = append(list, name)
		}
	}
	slices.Sort(list)
	return list
}
