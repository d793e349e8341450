package langtag

import (
	"slices"
	"strings"
)

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }

func consists(s string, least, most int, allowed func(byte) bool) bool {
	if len(s) < least || len(s) > most {
		return false
	}
	for i := range len(s) {
		if !allowed(s[i]) {
			return false
		}
	}
	return true
}

// IsLanguage reports whether s has the form of a language subtag.
func IsLanguage(s string) bool { return len(s) != 4 && consists(s, 2, 8, isLetter) }

// IsScript reports whether s has the form of a script subtag.
func IsScript(s string) bool { return consists(s, 4, 4, isLetter) }

// IsRegion reports whether s has the form of a region subtag.
func IsRegion(s string) bool { return consists(s, 2, 2, isLetter) || consists(s, 3, 3, isDigit) }

// IsVariant reports whether s has the form of a variant subtag.
func IsVariant(s string) bool { return consists(s, 4, 8, isAlnum) && (len(s) > 4 || isDigit(s[0])) }

// IsType reports whether s has the form of a keyword's value.
func IsType(s string) bool {
	for subtag := range strings.SplitSeq(s, "-") {
		if !isValue(subtag) {
			return false
		}
	}
	return len(s) <= MaxLength
}

func isValue(s string) bool        { return consists(s, 3, 8, isAlnum) }
func isUnicodeKey(s string) bool   { return consists(s, 2, 2, isAlnum) && isLetter(s[1]) }
func isTransformKey(s string) bool { return len(s) == 2 && isLetter(s[0]) && isDigit(s[1]) }

// A reader is the subtags that are left.
type reader []string

// take consumes the next subtag if it passes the test.
func (r *reader) take(test func(string) bool) (subtag string) {
	if len(*r) > 0 && test((*r)[0]) {
		subtag, *r = (*r)[0], (*r)[1:]
	}
	return subtag
}

func (r *reader) takeAll(test func(string) bool) []string {
	from := *r
	for r.take(test) != "" {
	}
	return slices.Clip(from[:len(from)-len(*r)])
}

// Parse returns the canonical form of a tag, and whether it is well formed.
func Parse(text string) (t Tag, ok bool) {
	if !consists(text, 2, MaxLength, func(c byte) bool { return c == '-' || isAlnum(c) }) {
		return t, false
	}
	r := reader(strings.Split(strings.ToLower(text), "-"))
	t.Base, ok = r.base()
	var seen, private string
	for ok && len(r) > 0 {
		singleton := r.take(func(s string) bool { return len(s) == 1 })
		if strings.Contains(seen, singleton) {
			return t, false
		}
		seen += singleton
		before := len(r)
		switch singleton {
		case "u":
			t.attributes, t.keywords = r.unicode()
		case "t":
			var extension string
			extension, ok = r.transform()
			t.extensions = append(t.extensions, extension)
		case "x":
			private = "x-" + strings.Join(r.takeAll(func(s string) bool { return consists(s, 1, 8, isAlnum) }), "-")
		default:
			subtags := r.takeAll(func(s string) bool { return consists(s, 2, 8, isAlnum) })
			t.extensions = append(t.extensions, singleton+"-"+strings.Join(subtags, "-"))
		}
		ok = ok && len(r) < before
	}
	if slices.Sort(t.extensions); private != "" {
		t.extensions = append(t.extensions, private)
	}
	return t, ok
}

// ParseBase is Parse for a tag that may have no extensions.
func ParseBase(text string) (Base, bool) {
	t, ok := Parse(text)
	return t.Base, ok && len(t.attributes)+len(t.keywords)+len(t.extensions) == 0
}

func (r *reader) base() (Base, bool) {
	b := Base{r.take(IsLanguage), r.take(IsScript), r.take(IsRegion), r.takeAll(IsVariant)}
	slices.Sort(b.Variants)
	if b.Language == "" || len(slices.Compact(b.Variants)) < len(b.Variants) {
		return b, false
	}
	return b.Canonical(), true
}

func (r *reader) unicode() (attributes []string, keywords []Keyword) {
	attributes = r.takeAll(isValue)
	slices.Sort(attributes)
	for key := r.take(isUnicodeKey); key != ""; key = r.take(isUnicodeKey) {
		keywords = append(keywords, Keyword{key, unicodeValue(key, strings.Join(r.takeAll(isValue), "-"))})
	}
	return slices.Compact(attributes), firstOfEachKey(keywords)
}

func (r *reader) transform() (extension string, ok bool) {
	subtags := []string{"t"}
	if len(*r) > 0 && IsLanguage((*r)[0]) {
		source, ok := r.base()
		if !ok {
			return "", false
		}
		subtags = append(subtags, strings.ToLower(source.String()))
	}
	var fields []Keyword
	for key := r.take(isTransformKey); key != ""; key = r.take(isTransformKey) {
		value := strings.Join(r.takeAll(isValue), "-")
		if value == "" {
			return "", false
		}
		fields = append(fields, Keyword{key, CanonicalValue(key, value)})
	}
	return strings.Join(appendKeywords(subtags, firstOfEachKey(fields)), "-"), true
}

func firstOfEachKey(keywords []Keyword) []Keyword {
	slices.SortStableFunc(keywords, func(a, b Keyword) int { return strings.Compare(a.Key, b.Key) })
	return slices.CompactFunc(keywords, func(a, b Keyword) bool { return a.Key == b.Key })
}
