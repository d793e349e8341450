package collation

import "unicode/utf8"

// A tailoring is how a language's order differs from the root's. It is immutable.
type tailoring struct {
	backwardAccents bool
	// keepsASCII says that no mapping starts with an ASCII character.
	keepsASCII bool
	// leadingScripts come before all other scripts, in this order.
	leadingScripts []weightRange
	table          table
}

type weightRange struct{ start, end uint32 }

// The settings in a tailoring's data.
const (
	ignorePunctuationFlag = 1 << iota
	upperFirstFlag
	backwardAccentsFlag
)

// readOrder reads what generate/encode.mjs has written.
func readOrder(data string) Order {
	in := stream(data)
	flags := in.number()
	t := &tailoring{backwardAccents: flags&backwardAccentsFlag != 0, keepsASCII: true}
	o := Order{tailoring: t, IgnorePunctuation: flags&ignorePunctuationFlag != 0}
	if flags&upperFirstFlag != 0 {
		o.CaseFirst = UpperFirst
	}
	for range in.number() {
		t.leadingScripts = append(t.leadingScripts, weightRange{uint32(in.number()), uint32(in.number())})
	}
	t.table = in.table()
	for r := range rune(utf8.RuneSelf) {
		t.keepsASCII = t.keepsASCII && t.table.entries.at(r) == 0
	}
	return o
}

// scriptRank orders letter weights before their values do.
func (t *tailoring) scriptRank(weight uint32) int {
	if weight < firstScript {
		return -1
	}
	for i, script := range t.leadingScripts {
		if weight >= script.start && weight < script.end {
			return i
		}
	}
	return len(t.leadingScripts)
}
