package search

import (
	"slices"
	"strings"
	"unicode"
)

var fillers = []string{"a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "how", "i", "in", "is", "it", "me", "my", "of", "on", "or", "that", "the", "this", "to", "tool", "tools", "with"}

// words splits prose, snake_case and camelCase alike into stems. In scripts that are
// written without spaces, each character is a word.
func words(text string) (stems []string) {
	runes := []rune(text)
	start := 0
	cut := func(end, next int) {
		if word := strings.ToLower(string(runes[start:end])); word != "" && !slices.Contains(fillers, word) {
			stems = append(stems, stem(word))
		}
		start = next
	}
	for i, r := range runes {
		switch {
		case !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			cut(i, i+1)
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
			cut(i, i)
			cut(i+1, i+1)
		case i > start && unicode.IsUpper(r) && unicode.IsLower(runes[i-1]):
			cut(i, i)
		case i > start && unicode.IsUpper(r) && i+2 < len(runes) && unicode.IsLower(runes[i+1]) && unicode.IsLower(runes[i+2]):
			cut(i, i) // HTTPServer, but not URLs
		}
	}
	cut(len(runes), len(runes))
	return stems
}

// stem drops the endings of English plurals and tenses, so that "creates", "created" and
// "creating" meet "create".
func stem(word string) string {
	const shortest = 3
	for _, ending := range []string{"ies", "ied", "ing", "ed", "es", "ss", "s", "e", "y"} {
		root, found := strings.CutSuffix(word, ending)
		switch {
		case !found || len(root) < shortest:
			continue
		case ending == "ss":
			return word
		case ending == "s" && strings.HasSuffix(root, "ing"):
			return stem(root)
		case (ending == "ing" || ending == "ed") && len(root) > shortest && root[len(root)-1] == root[len(root)-2] && !strings.HasSuffix(root, "l") && !strings.HasSuffix(root, "s"):
			return root[:len(root)-1]
		}
		return root
	}
	return word
}

// isPartOf reports whether one word starts the other, as "repo" does "repository".
func isPartOf(a, b string) bool {
	return min(len(a), len(b)) >= 3 && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}

func isTypoOf(a, b string) bool {
	const shortest, longest = 4, 32
	return min(len(a), len(b)) >= shortest && len(a) <= longest && max(len(a)-len(b), len(b)-len(a)) <= 1 && distance(a, b) <= 1
}
