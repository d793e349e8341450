package schema

import (
	"fmt"
	"strconv"
	"strings"
)

// mostQuoted is the most of a schema's or a script's text that a message repeats in one place.
const mostQuoted = 60

func clip(text string, limit int) string {
	if len(text) <= limit {
		return strings.ToValidUTF8(text, "\uFFFD")
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

func quote(text string) string { return strconv.Quote(clip(text, mostQuoted)) }

// excerpt returns the beginning of a value's JSON.
func (v *value) excerpt() string {
	if v.kind == String {
		return quote(v.text)
	}
	return clip(string(v.appendJSON(nil, 2*mostQuoted)), 2*mostQuoted)
}

func (v *value) describe() string {
	switch v.kind {
	case String:
		return "the string " + v.excerpt()
	case Number:
		return "the number " + v.excerpt()
	case Array, Object:
		return v.kind.describe()
	}
	return v.excerpt()
}

func (t Types) names() (names []string) {
	if t&Number != 0 {
		t &^= Integer
	}
	for i, name := range [...]string{"a string", "a number", "an integer", "a boolean", "an array", "an object", "null"} {
		if t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

func (t Types) describe() string {
	names := t.names()
	return listOf(len(names), "or", func(i int) string { return names[i] })
}

func plural(count int, one, many string) string {
	if count == 1 {
		return one
	}
	return many
}

// listOf asks for no item past mostListed. There must be one at least.
func listOf(count int, conjunction string, item func(i int) string) string {
	var items []string
	for i := range min(count, mostListed) {
		items = append(items, item(i))
	}
	if count > mostListed {
		items = append(items, fmt.Sprintf("%d more", count-mostListed))
	}
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
