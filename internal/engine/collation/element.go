package collation

// An element has 32 bits for the letter, 16 for the accent, 2 for the case and 14 for the
// variant. A weight of zero is skipped at its level.
type element uint64

// The letter weights that generate/root.mjs lays out in the same way.
const (
	firstSpace      = 0x0001_0000
	firstSymbol     = 0x0200_0000
	numberWeight    = 0x1000_4000 // starts a number, before every digit
	firstScript     = 0x2000_0000
	firstHan        = 0x6000_0000
	firstUnassigned = 0x7000_0000
	// implicitShift leaves room between the weights of Han and of unassigned characters.
	implicitShift = 8
	// inNumber is added to the length and the digits that follow a numberWeight.
	inNumber = 0x8000_0000
)

const (
	// plain is an element's lower half if it has no accent and is no variant.
	plain element = 0x0100_0500

	variantBits = 14
	variantMask = 1<<variantBits - 1
	// The cases are lower or none, mixed, and upper.
	upperCase = 2
)

func letterElement(weight uint32) element { return element(weight) << 32 }

func (e element) letter() uint32 { return uint32(e >> 32) }

func (e element) isPunctuation() bool { return e.letter() >= firstSpace && e.letter() < firstSymbol }

func (e element) weight(at level, first CaseFirst) uint32 {
	switch at {
	case letterLevel:
		return e.letter()
	case accentLevel:
		return uint32(e) >> 16
	}
	letterCase, variant := uint32(e)>>variantBits&3, uint32(e)&variantMask
	// An element that is only a variant stays above all others.
	if first == UpperFirst && e>>16 != 0 {
		letterCase = upperCase - letterCase
	}
	switch {
	case variant == 0 || at == caseLevel && e.letter() == 0:
		return 0
	case at == caseLevel:
		return 1 + letterCase
	case first == CaseUnordered:
		return variant
	}
	return letterCase<<variantBits | variant
}
