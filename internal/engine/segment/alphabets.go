package segment

import (
	"slices"

	ucd "github.com/djs-go/djs/internal/engine/unicodedata"
)

// An alphabet is a script of South-East Asia that puts no spaces between its words.
// Each of its characters is one code unit.
type alphabet struct {
	script string
	block  ucd.Set
	// A word can start with an initial, and cannot end with a leader.
	initials, leaders ucd.Set
	// shortestRun is the fewest characters that are taken for more than one word.
	shortestRun int
}

var alphabets = [...]alphabet{
	{"Thai", ucd.Set{0xE00, 0xE80}, ucd.Set{0xE01, 0xE2F, 0xE40, 0xE45}, ucd.Set{0xE31, 0xE32, 0xE40, 0xE45}, 5},
	{"Laoo", ucd.Set{0xE80, 0xF00}, ucd.Set{0xE81, 0xEAF, 0xEC0, 0xEC5, 0xEDC, 0xEDE}, ucd.Set{0xEC0, 0xEC5}, 4},
	{"Mymr", ucd.Set{0x1000, 0x10A0}, ucd.Set{0x1000, 0x102B}, nil, 4},
	{"Khmr", ucd.Set{0x1780, 0x1800}, ucd.Set{0x1780, 0x17B4}, ucd.Set{0x17D2, 0x17D3}, 4},
}

// shortWord is the length below which a word takes in the unknown letters after it.
const shortWord = 3

// Thai writes these after a word: to shorten it, and to repeat it.
const paiyannoi, maiyamok = 'ฯ', 'ๆ'

func (a *alphabet) has(c char) bool {
	return (c.Word == ucd.WordUnspaced || c.Word == ucd.WordExtend) && a.block.Contains(c.r)
}

// likeliestWord returns the end of the word at start.
func (s *scanner[T]) likeliestWord(a *alphabet, d *dictionary, start int) int {
	if start == 0 || !a.has(s.at(start-1)) {
		for end := start; end < start+a.shortestRun; end++ {
			if !a.has(s.at(end)) {
				return end
			}
		}
	}
	end := s.bestMatch(a, d, start)
	if end-start < shortWord && a.has(s.at(end)) {
		if next := s.match(d, end); next.count == 0 && (end == start || next.tried < shortWord) {
			end = s.nextKnownWord(a, d, end)
		}
	}
	end = s.withMarks(end)
	for _, suffix := range [...]rune{paiyannoi, maiyamok} {
		if s.at(end).r == suffix && s.match(d, end).count == 0 {
			if last := s.at(end - 1).r; last != suffix && last != maiyamok {
				end++
			}
		}
	}
	return end
}

// bestMatch returns the end of the longest word that two more follow, or else of the shortest
// that one follows, or else of the longest. With no word it returns start.
func (s *scanner[T]) bestMatch(a *alphabet, d *dictionary, start int) int {
	first := s.match(d, start)
	if first.count == 0 {
		return start
	}
	best := first.ends[first.count-1]
	if first.count == 1 || !a.has(s.at(best)) {
		return best
	}
	for _, end := range slices.Backward(first.ends[:first.count]) {
		second := s.match(d, end)
		for _, next := range slices.Backward(second.ends[:second.count]) {
			if best = end; !a.has(s.at(next)) || s.match(d, next).count > 0 {
				return best
			}
		}
	}
	return best
}

// nextKnownWord returns the next place after i where a word starts, or the run ends.
func (s *scanner[T]) nextKnownWord(a *alphabet, d *dictionary, i int) int {
	for last := s.at(i); ; {
		c := s.at(last.end)
		if !a.has(c) || !a.leaders.Contains(last.r) && a.initials.Contains(c.r) && s.match(d, last.end).count > 0 {
			return last.end
		}
		last = c
	}
}
