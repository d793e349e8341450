package declarations

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"unicode"
)

const (
	unknown = "unknown"
	never   = "never"
	orNull  = " | null"
)

// library has a line for each global of TypeScript's own libraries, the DOM's included.
// The name of a function is followed by "()". TestLibraryNames writes it.
//
//go:embed library.txt
var library string

// libraryNames says of each name whether it is a function's.
var libraryNames = sync.OnceValue(func() map[string]bool {
	names := make(map[string]bool, strings.Count(library, "\n"))
	for line := range strings.FieldsSeq(library) {
		name, isFunction := strings.CutSuffix(line, "()")
		names[name] = names[name] || isFunction
	}
	return names
})

func isLibraryFunction(name string) bool { return libraryNames()[name] }

func inLibrary(name string) bool {
	_, found := libraryNames()[name]
	return found
}

// isNamePart keeps to the letters that every target of tsc knows.
func isNamePart(r rune) bool {
	const lastOldLatin = 0x21F
	return r == '_' || r == '$' || r <= lastOldLatin && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

func isIdentifier(name string) bool {
	return name != "" && !unicode.IsDigit(rune(name[0])) && !strings.ContainsFunc(name, func(r rune) bool { return !isNamePart(r) })
}

const reservedWords = ` arguments await break case catch class const continue debugger default delete do else enum eval export extends ` +
	`false finally for function globalThis if implements import in instanceof interface let new null package private protected public ` +
	`return static super switch this throw true try typeof undefined var void while with yield `

// isBindable reports whether strict code can declare the name.
func isBindable(name string) bool {
	return isIdentifier(name) && !strings.Contains(reservedWords, " "+name+" ")
}

// typeName makes a name that begins with a capital, and so is no keyword.
func typeName(hint string) string {
	const longest = 40
	var name []rune
	startsWord := true
	for _, r := range hint[:min(len(hint), 4*longest)] {
		if !isNamePart(r) || name == nil && !unicode.IsLetter(r) {
			startsWord = true
			continue
		}
		if upper := unicode.ToUpper(r); startsWord && isNamePart(upper) {
			r = upper
		}
		name, startsWord = append(name, r), false
	}
	if name == nil {
		return "Data"
	}
	return string(name[:min(len(name), longest)])
}

func literal(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string into a buffer cannot fail
	return strings.TrimSuffix(out.String(), "\n")
}

// propertyName quotes "new", which would begin a constructor's signature.
func propertyName(name string) string {
	if isIdentifier(name) && name != "new" {
		return name
	}
	return literal(name)
}

func clip(text string, limit int) string {
	if text = strings.TrimSpace(text); len(text) <= limit {
		return text
	}
	if limit <= 0 {
		return ""
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// commentEscapes defuses what would end a comment, or tell tsc something.
var commentEscapes = strings.NewReplacer("*/", `*\/`, "@ts-", `@\ts-`, "@jsx", `@\jsx`, "\n", "\n * ")

func comment(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029':
			return '\n'
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return ' '
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return "/** " + commentEscapes.Replace(text) + " */\n"
}

func block(members string) string {
	if members == "" {
		return "{}"
	}
	return "{\n  " + strings.ReplaceAll(strings.TrimSuffix(members, "\n"), "\n", "\n  ") + "\n}"
}

func (w *writer) property(name, comment string, optional bool, typ string) string {
	if name = propertyName(name); optional {
		name += "?"
	}
	return w.spend(comment+name+": ") + typ + ";\n"
}

func arrayOf(element string) string {
	if isIdentifier(element) {
		return element + "[]"
	}
	return "Array<" + element + ">"
}

func dictionaryOf(element string) string { return "{ [key: string]: " + element + " }" }

// operand adds parentheses if an operator that binds tighter than | is to follow.
func operand(typ string) string {
	if strings.Contains(typ, " | ") || strings.Contains(typ, " & ") {
		return "(" + typ + ")"
	}
	return typ
}

// distinct keeps the first of each type, and drops one that changes nothing.
func distinct(types []string, neutral string) []string {
	seen := map[string]bool{neutral: true}
	return slices.DeleteFunc(types, func(typ string) bool {
		repeated := seen[typ]
		seen[typ] = true
		return repeated
	})
}

func union(types []string) string {
	if types = distinct(types, never); len(types) == 0 {
		return never
	} else if slices.Contains(types, unknown) {
		return unknown
	}
	return strings.Join(types, " | ")
}

func intersection(types []string) string {
	switch types = distinct(types, unknown); len(types) {
	case 0:
		return unknown
	case 1:
		return types[0]
	}
	for i := range types {
		types[i] = operand(types[i])
	}
	return strings.Join(types, " & ")
}
