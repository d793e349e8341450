package scanner

import (
	"iter"
	"unicode/utf8"
)

const (
	// stride is how many bytes are read, at a unit of fuel each, between two charges.
	stride = 2048
	// checkedPerFuel is how many bytes a unit validates.
	checkedPerFuel = 8
)

// Pieces yields src in short pieces, with their offsets. No cut falls inside a
// character or a line terminator.
func Pieces(src string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start, end := 0, 0; start < len(src); start = end {
			end = min(start+stride, len(src))
			limit := min(end+utf8.UTFMax, len(src))
			for end < limit && (!utf8.RuneStart(src[end]) || src[end-1] == '\r' && src[end] == '\n') {
				end++
			}
			if !yield(start, src[start:end]) {
				return
			}
		}
	}
}

// reaches reports whether offset is in the source, and pays for reading on from it.
// Every loop over the source asks it, so a run can pause inside a token of any size.
func (s *Scanner) reaches(offset int) bool { return offset < s.paidTo || s.payAhead(offset) }

func (s *Scanner) payAhead(offset int) bool {
	if offset >= len(s.src) {
		return false
	}
	s.paidTo = min(offset+stride, len(s.src))
	s.payer.Work(int64(s.paidTo - offset))
	return true
}

// reread makes a second pass over a long token pay too.
func (s *Scanner) reread(start, end int) {
	if end-start > stride {
		s.paidTo = start
	}
}
