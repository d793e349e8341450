package displaynames

import (
	"strings"

	"github.com/djs-go/djs/internal/engine/langtag"
)

// languageName names a language, with the other subtags in brackets, and reports whether all had names.
func (s *settings) languageName(b langtag.Base) (string, bool) {
	name, known := s.lookup("language", b.Language)
	if s.languageDisplay == "dialect" {
		for _, dialect := range [...]langtag.Base{{Script: b.Script, Region: b.Region}, {Script: b.Script}, {Region: b.Region}} {
			if dialect.Language = b.Language; dialect.Script == "" && dialect.Region == "" {
				continue
			}
			if whole, ok := s.lookup("language", dialect.String()); ok {
				name, known = whole, true
				b.Script, b.Region = strings.TrimPrefix(b.Script, dialect.Script), strings.TrimPrefix(b.Region, dialect.Region)
				break
			}
		}
	}
	var details []string
	add := func(kind, code string) {
		if code != "" {
			detail, ok := s.lookup(kind, code)
			details, known = append(details, squareBrackets(detail)), known && ok
		}
	}
	add("script", b.Script)
	add("region", b.Region)
	for _, variant := range b.Variants {
		add("variant", strings.ToUpper(variant))
	}
	if details == nil {
		return name, known
	}
	table := names.Table(s.locale)
	separator := fill(table.Get("separator"), "", "")
	return fill(table.Get("pattern"), name, strings.Join(details, separator)), known
}

func fill(pattern, first, second string) string {
	return strings.Replace(strings.Replace(pattern, "{0}", first, 1), "{1}", second, 1)
}

// squareBrackets suits a name for standing in round ones.
func squareBrackets(name string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '(':
			return '['
		case ')':
			return ']'
		case '（':
			return '［'
		case '）':
			return '］'
		}
		return r
	}, name)
}
