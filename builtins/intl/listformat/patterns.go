package listformat

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/cldr"
)

var lists = cldr.Section{Name: "lists"}

// FuelToPrepare is the price of NewPatterns.
const FuelToPrepare = 6 * cldr.FuelPerLookup

// A joint is the text before an element, between it and the rest of the list, and after that rest.
type joint struct{ before, between, after string }

// Patterns is how a locale joins one kind of list.
type Patterns struct {
	pair, start, middle, end joint
	language                 string
}

// NewPatterns returns the patterns of a type and a style, named as in Intl.ListFormat.
func NewPatterns(locale, kind, style string) Patterns {
	table := lists.Table(locale)
	read := func(place string) (j joint) {
		j.before, j.between, _ = strings.Cut(table.Get(kind+"/"+style+"/"+place), "{0}")
		j.between, j.after, _ = strings.Cut(j.between, "{1}")
		return j
	}
	language, _, _ := strings.Cut(locale, "-")
	return Patterns{read("2"), read("start"), read("middle"), read("end"), language}
}

// at returns the joint after element i of n.
func (p *Patterns) at(i, n int64) joint {
	switch {
	case n == 2:
		return p.pair
	case i == 0:
		return p.start
	case i == n-2:
		return p.end
	}
	return p.middle
}

// Walk calls literal and element for the pieces of a list of n elements, in order. Of the
// last element it needs the first few characters.
func (p *Patterns) Walk(n int64, last string, literal func(text string) error, element func(i int64) error) error {
	for i := range n {
		var j joint
		if i < n-1 {
			j = p.at(i, n)
		}
		if i == n-2 {
			j.between = p.suit(j.between, last)
		}
		if err := literal(j.before); err != nil {
			return err
		}
		if err := element(i); err != nil {
			return err
		}
		if err := literal(j.between); err != nil {
			return err
		}
	}
	for i := n - 2; i >= 0; i-- {
		if err := literal(p.at(i, n).after); err != nil {
			return err
		}
	}
	return nil
}

// suit changes a conjunction to suit the word after it, as UTS 35 describes for two languages.
func (p *Patterns) suit(conjunction, next string) string {
	switch p.language {
	case "es":
		word := strings.ToLower(next)
		starts := func(prefix string) bool { return strings.HasPrefix(word, prefix) }
		if stem, ok := strings.CutSuffix(conjunction, " y "); ok && (starts("i") || starts("hi") && !starts("hia") && !starts("hie")) {
			return stem + " e "
		}
		if stem, ok := strings.CutSuffix(conjunction, " o "); ok && (starts("o") || starts("ho") || starts("8") || word == "11" || starts("11 ")) {
			return stem + " u "
		}
	case "he":
		if first, _ := utf8.DecodeRuneInString(next); strings.HasSuffix(conjunction, " ו") && next != "" && !unicode.Is(unicode.Hebrew, first) {
			return conjunction + "-"
		}
	}
	return conjunction
}
