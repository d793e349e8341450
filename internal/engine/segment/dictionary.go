package segment

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/cldr"
	ucd "github.com/djs-go/djs/internal/engine/unicodedata"
)

const (
	// longestWord is the most characters that a match has.
	longestWord = 20
	// edgeFuel is the price of following one character in a dictionary.
	edgeFuel = 6
)

// A dictionary is a trie in breadth-first order. Node zero is its root.
type dictionary struct {
	// The children of node n are from firstChild[n] up to firstChild[n+1], in the order of their labels.
	firstChild []uint32
	labels     []rune
	// costs is zero where no word ends. It is higher for rarer words, where the source says so.
	costs []byte
}

var (
	blobs        = cldr.Blobs{Name: "dictionaries"}
	dictionaries cldr.Cache[string, *dictionary]
)

// readDictionary reads what cldr/generate/dictionaries.mjs has written. It returns nil if the host lacks it.
func readDictionary(name string) *dictionary {
	data := []byte(blobs.Read(name))
	if len(data) == 0 {
		return nil
	}
	number := func() uint32 {
		n, size := binary.Uvarint(data)
		data = data[size:]
		return uint32(n)
	}
	nodes := number()
	d := &dictionary{firstChild: make([]uint32, nodes+1), labels: make([]rune, nodes)}
	d.firstChild[0] = 1
	for n := range nodes {
		d.firstChild[n+1] = d.firstChild[n] + number()
	}
	for n := range nodes {
		var label rune
		for child := d.firstChild[n]; child < d.firstChild[n+1]; child++ {
			label += rune(number())
			d.labels[child] = label
		}
	}
	d.costs = slices.Clone(data)
	return d
}

// matches is the words that start at some place in the text, the shortest first.
type matches struct {
	ends  [longestWord]int
	costs [longestWord]uint8
	count int
	// tried is how many characters were read to find them.
	tried int
}

func (s *scanner[T]) match(d *dictionary, start int) (m matches) {
	for node := uint32(0); m.tried < longestWord && s.tab.Add(edgeFuel); {
		c, first := s.dictionaryChar(start), d.firstChild[node]
		if c.r == endOfText {
			break
		}
		m.tried++
		i, found := slices.BinarySearch(d.labels[first:d.firstChild[node+1]], c.r)
		if !found {
			break
		}
		if node, start = first+uint32(i), c.end; d.costs[node] != 0 {
			m.ends[m.count], m.costs[m.count] = start, d.costs[node]
			m.count++
		}
	}
	return m
}

// dictionaryChar reads a character as the dictionaries spell it: kana have their full width,
// and are composed with their voicing marks.
func (s *scanner[T]) dictionaryChar(i int) char {
	c := s.at(i)
	if isKana := c.r >= 'ぁ' && c.r <= 'ヾ' || isHalfWidthKana(c.r); !isKana {
		return c
	}
	c.r = fullWidth(c.r)
	if mark := s.at(c.end); mark.Word == ucd.WordExtend && s.tab.Add(edgeFuel) {
		if voiced, ok := ucd.Compose(c.r, fullWidth(mark.r)); ok {
			c.r, c.end = voiced, mark.end
		}
	}
	return c
}

func isHalfWidthKana(r rune) bool { return r >= 'ｦ' && r <= 'ﾟ' }

func fullWidth(r rune) rune {
	if isHalfWidthKana(r) {
		r, _ = utf8.DecodeRuneInString(ucd.NormalizationOf(r).Compatible())
	}
	return r
}

// lookUp finds the end of the first word in the run of an unspaced script that starts with c.
// It cuts there unless the run ends there too, where the usual rules take over.
func (s *scanner[T]) lookUp(c cluster) (end int, cuts bool) {
	if isChineseOrJapanese(c.Word) {
		if d := s.dictionary("Hani"); d != nil {
			end = s.withMarks(s.cheapestWord(d, c.start))
			return end, isChineseOrJapanese(s.at(end).Word)
		}
	}
	if c.Word == ucd.WordUnspaced {
		for i := range alphabets {
			if a := &alphabets[i]; a.has(c.char) {
				if d := s.dictionary(a.script); d != nil {
					end = s.withMarks(s.likeliestWord(a, d, c.start))
					return end, a.has(s.at(end))
				}
			}
		}
	}
	return c.start, false
}

func (s *scanner[T]) dictionary(script string) *dictionary {
	s.tab.Add(edgeFuel)
	return dictionaries.Get(script, readDictionary)
}

// withMarks moves the end of a word past the marks that follow.
func (s *scanner[T]) withMarks(end int) int {
	for c := s.at(end); isMark(c.Word); c = s.at(end) {
		end = c.end
	}
	return end
}
