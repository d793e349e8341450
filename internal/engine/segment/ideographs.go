package segment

const (
	// horizon is how many code units ahead the choice of a word may look.
	horizon = 64
	// unknownCost is that of a character which is no word.
	unknownCost = 255
	// longestLoanWord is the most katakana that count as a word though no dictionary has them.
	longestLoanWord = 19
)

// loanWordCosts is by length, and its first is for all longer ones. The figures are ICU's,
// which go with its dictionary.
var loanWordCosts = [...]int32{8192, 984, 408, 240, 204, 252, 300, 372, 480}

// A route is the cheapest way to cut the text up to some place into words.
type route struct {
	cost      int32
	firstWord int32 // its length, or zero if there is no route
}

// cheapestWord returns the end of the first word in the cheapest way to cut Chinese or Japanese
// text. Every way passes through a place that no word spans, so the search stops at the first.
func (s *scanner[T]) cheapestWord(d *dictionary, start int) int {
	var routes [horizon + 2*longestWord]route
	furthest := 0
	offer := func(from, to int, cost int32) {
		longer := route{routes[from].cost + cost, routes[from].firstWord}
		if from == 0 {
			longer.firstWord = int32(to)
		}
		if routes[to].firstWord == 0 || longer.cost < routes[to].cost {
			routes[to] = longer
		}
		furthest = max(furthest, to)
	}
	s.tab.Add(edgeFuel)
	at := 0
	for at == 0 || at < min(furthest, horizon) {
		c := s.dictionaryChar(start + at)
		if c.r == endOfText {
			break
		}
		m := s.match(d, start+at)
		for i, end := range m.ends[:m.count] {
			offer(at, end-start, int32(m.costs[i]))
		}
		offer(at, c.end-start, unknownCost)
		if n := s.loanWordLength(start + at); n >= len(loanWordCosts) {
			offer(at, at+n, loanWordCosts[0])
		} else if n > 0 {
			offer(at, at+n, loanWordCosts[n])
		}
		at = c.end - start
	}
	return start + int(routes[at].firstWord)
}

// loanWordLength returns the length of the run of katakana that starts at i, if one does and is not too long.
func (s *scanner[T]) loanWordLength(i int) (n int) {
	if !s.isKatakana(i) || i > 0 && s.isKatakana(i-1) {
		return 0
	}
	for n = 1; s.isKatakana(i + n); n++ {
		if n == longestLoanWord {
			return 0
		}
	}
	return n
}

func (s *scanner[T]) isKatakana(i int) bool {
	r := s.at(i).r
	return r >= 'ァ' && r <= 'ヾ' && r != '・' || isHalfWidthKana(r)
}
