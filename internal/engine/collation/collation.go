// Package collation orders texts by the Unicode Collation Algorithm (UTS #10), with the root
// order of CLDR 48 on Unicode 17. It is part of the engine's insides.
//
// A text is decomposed, and its characters are mapped to elements. An element has a weight
// for the letter, one for the accent and one for the variant, and a case. Texts are ordered by
// each of those levels in turn. A tailoring maps some characters otherwise than the root does.
//
// No key is built: each level reads the texts anew, and stops at the first difference. So a
// comparison allocates nothing, and may read texts that lie in the arena. Canonically
// equivalent texts are always equal.
//
// The tables are unpacked on first use, and are then immutable and shared. That is bounded
// work, done once for a process, which no run pays for. ASCII needs no table.
package collation

import (
	"cmp"

	"github.com/djs-go/djs/internal/engine/meter"
)

// A Text is a string of JavaScript.
type Text interface {
	Len() int
	CodePointAt(i int) (r rune, size int)
}

// CaseFirst says where capitals go among texts that are otherwise equal.
type CaseFirst uint8

// With CaseUnordered, case is one difference among those between variants.
const (
	CaseUnordered CaseFirst = iota
	LowerFirst
	UpperFirst
)

// An Order says how texts compare. Its zero value is the root order, with every difference counting.
type Order struct {
	tailoring *tailoring // nil for the root
	// With IgnoreAccents alone, case counts, but no other difference between variants.
	IgnoreAccents, IgnoreCase bool
	// IgnorePunctuation skips spaces too.
	IgnorePunctuation bool
	// Numeric orders runs of digits by their value.
	Numeric   bool
	CaseFirst CaseFirst
}

// A level is one kind of difference.
type level uint8

const (
	letterLevel level = iota
	accentLevel
	caseLevel
	variantLevel
)

// levelFuel is the price of starting on a level.
const levelFuel = 6

// Compare returns -1, 0 or +1 as a comes before b, with it, or after it.
func Compare[T Text](m meter.Meter, o Order, a, b T) (int, error) {
	counts := [...]bool{
		letterLevel:  true,
		accentLevel:  !o.IgnoreAccents,
		caseLevel:    o.IgnoreAccents && !o.IgnoreCase,
		variantLevel: !o.IgnoreAccents && !o.IgnoreCase,
	}
	for at, counted := range counts {
		if !counted {
			continue
		}
		var x, y reader[T]
		x.start(m, o, a)
		y.start(m, o, b)
		x.tab.Add(levelFuel)
		var order int
		if level(at) == accentLevel && o.tailoring != nil && o.tailoring.backwardAccents {
			order = compareAccentsBackward(&x, &y)
		} else {
			order = compareLevel(&x, &y, level(at))
		}
		if err := cmp.Or(x.tab.Settle(), y.tab.Settle()); order != 0 || err != nil {
			return order, err
		}
	}
	return 0, nil
}

func compareLevel[T Text](x, y *reader[T], at level) int {
	for {
		a, b := x.weight(at), y.weight(at)
		if a != b && at == letterLevel && x.order.tailoring != nil {
			if order := cmp.Compare(x.order.tailoring.scriptRank(a), x.order.tailoring.scriptRank(b)); order != 0 {
				return order
			}
		}
		if a != b || a == 0 {
			return cmp.Compare(a, b)
		}
	}
}

// compareAccentsBackward lets the last difference decide, with the texts aligned at their ends.
func compareAccentsBackward[T Text](x, y *reader[T]) int {
	surplus := x.countAccents() - y.countAccents()
	longer := x
	if surplus < 0 {
		longer = y
	}
	for n := max(surplus, -surplus); n > 0 && longer.weight(accentLevel) != 0; {
		n--
	}
	order := cmp.Compare(surplus, 0)
	for a := x.weight(accentLevel); a != 0; a = x.weight(accentLevel) {
		if b := y.weight(accentLevel); a != b {
			order = cmp.Compare(a, b)
		}
	}
	return order
}

// countAccents leaves the reader where it was.
func (r *reader[T]) countAccents() (n int) {
	scout := *r
	for scout.weight(accentLevel) != 0 {
		n++
	}
	r.tab = scout.tab
	return n
}
