package unicodedata

import "sort"

// A caseRun adds delta to every stride-th code point from first to last.
type caseRun struct{ first, last, stride, delta rune }

func mapRune(runs []caseRun, r rune) rune {
	low, high := 0, len(runs)
	for low < high {
		middle := int(uint(low+high) >> 1)
		switch run := &runs[middle]; {
		case r < run.first:
			high = middle
		case r > run.last:
			low = middle + 1
		case (r-run.first)&(run.stride-1) == 0: // a stride is 1 or 2
			return r + run.delta
		default:
			return r
		}
	}
	return r
}

// An expansion maps one code point to two or three.
type expansion struct {
	from rune
	to   [3]rune
}

func mapFully(expansions []expansion, runs []caseRun, r rune) ([3]rune, int) {
	i := sort.Search(len(expansions), func(i int) bool { return expansions[i].from >= r })
	switch {
	case i == len(expansions) || expansions[i].from != r:
		return [3]rune{mapRune(runs, r)}, 1
	case expansions[i].to[2] == 0:
		return expansions[i].to, 2
	}
	return expansions[i].to, 3
}

// ToUpper returns the full upper-case mapping of r in mapped[:n].
func ToUpper(r rune) (mapped [3]rune, n int) { return mapFully(upperExpansions, upperRuns, r) }

// ToLower returns the full lower-case mapping of r in mapped[:n]. The rule for a
// final sigma depends on context, and is the caller's: see IsCased.
func ToLower(r rune) (mapped [3]rune, n int) { return mapFully(lowerExpansions, lowerRuns, r) }

// Fold returns the simple case folding of r, by which a regex with the u or v
// flag ignores case.
func Fold(r rune) rune { return mapRune(foldRuns, r) }

// NextFolded steps through the cycle of the code points that Fold as r does.
func NextFolded(r rune) rune { return mapRune(foldCycleRuns, r) }

// Canonicalize returns the code unit by which a regex with neither the u nor the
// v flag ignores case.
func Canonicalize(r rune) rune { return mapRune(canonicalRuns, r) }

// NextCanonical steps through the cycle of the code units that Canonicalize as r does.
func NextCanonical(r rune) rune { return mapRune(canonicalCycleRuns, r) }
