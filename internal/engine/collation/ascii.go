package collation

import (
	"cmp"

	"github.com/djs-go/djs/internal/engine/meter"
)

// CompareASCII is Compare for the Latin-1 texts that printable ASCII decides between, and
// gives up on others. It needs no tables.
func (o Order) CompareASCII(m meter.Meter, a, b []byte) (order int, decided bool, err error) {
	if o.IgnorePunctuation || o.tailoring != nil && !o.tailoring.keepsASCII {
		return 0, false, nil
	}
	tab := meter.Tab{Meter: m}
	for i := 0; tab.Add(1); i++ {
		x, y := o.asciiRank(a, i), o.asciiRank(b, i)
		switch {
		case x == unranked || y == unranked:
			return 0, false, tab.Settle()
		case x != y:
			return cmp.Compare(x, y), true, tab.Settle()
		case x == endRank:
			return order, true, tab.Settle()
		case order != 0 || o.IgnoreCase:
		case o.CaseFirst == UpperFirst:
			order = cmp.Compare(a[i], b[i])
		default:
			order = cmp.Compare(b[i], a[i])
		}
	}
	return 0, false, tab.Settle()
}

// The ranks below those in asciiRanks.
const (
	unranked = iota
	endRank
)

func (o Order) asciiRank(text []byte, i int) uint8 {
	switch {
	case i == len(text):
		return endRank
	case o.Numeric && text[i]-'0' < 10:
		return unranked
	}
	return asciiRanks[text[i]]
}
