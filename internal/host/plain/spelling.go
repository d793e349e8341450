package plain

import (
	"strings"
	"unicode"
)

// A Spelling is the property names that a schema uses. A struct's field takes a key in
// any letter case, and a schema does not, so data that was checked is decoded only if
// it spells those names as the schema does.
type Spelling struct {
	exact   map[string]bool
	byFold  map[string]string
	longest int
}

// NewSpelling returns the Spelling of these names.
func NewSpelling(names []string) *Spelling {
	s := &Spelling{exact: map[string]bool{}, byFold: map[string]string{}}
	for _, name := range names {
		s.exact[name], s.byFold[fold(name)], s.longest = true, name, max(s.longest, len(name))
	}
	return s
}

// fold gives equal text for names that strings.EqualFold takes as equal.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		least := r
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			least = min(least, other)
		}
		return least
	}, name)
}

func (s *Spelling) allows(key string) error {
	const mostBytesPerRune = 4
	if s == nil || s.exact[key] || len(key) > mostBytesPerRune*s.longest {
		return nil
	}
	if name, ok := s.byFold[fold(key)]; ok {
		return Errorf("has %s, which the schema spells %s", quote(key), quote(name))
	}
	return nil
}

// Checked returns the data, marked as having passed a schema with this Spelling.
func (v Value) Checked(s *Spelling) Value {
	v.checked = s
	return v
}
