package cldr

var numbering = Section{Name: "numbering"}

// Digits returns the ten digits of a numbering system, or "" if it has no such digits.
func Digits(system string) string { return numbering.Table(Root).Get("digits/" + system) }

// IsNumberingSystem reports whether a numbering system has ten digits.
func IsNumberingSystem(system string) bool { return Digits(system) != "" }

// NumberingSystems lists the systems that have ten digits, in order.
func NumberingSystems() (names []string) {
	for name := range numbering.Table(Root).Under("digits/") {
		names = append(names, name)
	}
	return names
}

// DefaultNumberingSystem returns the system that a locale uses unless told otherwise.
func DefaultNumberingSystem(locale string) string { return numbering.Table(locale).Get("default") }

// NumberSymbol returns a symbol by CLDR's name for it, such as "decimal" or "minusSign".
func NumberSymbol(locale, system, name string) string {
	table := numbering.Table(locale)
	if symbol, ok := table.Lookup(system + "/" + name); ok {
		return symbol
	}
	return table.Get("latn/" + name)
}
