package datefmt

import "strings"

// A Pattern is text in which runs of ASCII letters stand for fields, unless they are in quotes.
type Pattern struct {
	text string
	// numerals names other numerals for the date's numbers, as "hebr", or for one letter's, as "d=hanidays".
	numerals string
}

// Size returns the bytes that the pattern holds.
func (p Pattern) Size() int { return len(p.text) }

// Skeleton returns the pattern's fields.
func (p Pattern) Skeleton() Skeleton { return skeletonOf(p.text) }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// nextToken returns the length of the field or the literal text that a pattern starts with. Literal text has no Symbol.
func nextToken(pattern string) (length int, s Symbol) {
	if first := pattern[0]; isLetter(first) {
		for length < len(pattern) && pattern[length] == first {
			length++
		}
		return length, Symbol{first, uint8(length)}
	}
	for quoted := false; length < len(pattern) && (quoted || !isLetter(pattern[length])); length++ {
		quoted = quoted != (pattern[length] == '\'')
	}
	return length, Symbol{}
}

// unquote drops the quotes from literal text. Two in a row stand for one.
func unquote(literal string) string {
	if !strings.Contains(literal, "'") {
		return literal
	}
	text := make([]byte, 0, len(literal))
	for i := 0; i < len(literal); i++ {
		if strings.HasPrefix(literal[i:], "''") {
			i++
		} else if literal[i] == '\'' {
			continue
		}
		text = append(text, literal[i])
	}
	return string(text)
}

// mapFields returns a pattern with what replace appends for each field.
func mapFields(pattern string, replace func(dst []byte, s Symbol) []byte) string {
	result := make([]byte, 0, len(pattern)+8)
	for pattern != "" {
		length, s := nextToken(pattern)
		if s.Letter == 0 {
			result = append(result, pattern[:length]...)
		} else {
			result = replace(result, s)
		}
		pattern = pattern[length:]
	}
	return string(result)
}

// cutPlaceholder splits a template around its first {0}, {1} or {2}. The number is -1 if it has none.
func cutPlaceholder(template string) (before string, number int, after string) {
	before, after, found := strings.Cut(template, "{")
	if !found {
		return template, -1, ""
	}
	return before, int(after[0] - '0'), after[len("0}"):]
}

func substitute(template string, values ...string) string {
	text := make([]byte, 0, 96)
	for template != "" {
		before, number, after := cutPlaceholder(template)
		if text, template = append(text, before...), after; number >= 0 {
			text = append(text, values[number]...)
		}
	}
	return string(text)
}
