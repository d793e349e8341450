// Package secrets takes known values out of text, errors and data. It finds a value as it is, and as
// JSON and URLs spell it; it cannot find one that a server has transformed in another way.
package secrets

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"
)

const hidden = "[secret]"

// A Set is immutable. The zero Set is empty.
type Set struct{ replacer *strings.Replacer }

// NewSet returns the set of these values.
func NewSet(values []string) Set {
	var spellings, pairs []string
	for _, value := range values {
		var quoted strings.Builder
		encoder := json.NewEncoder(&quoted)
		for _, html := range []bool{false, true} {
			quoted.Reset()
			encoder.SetEscapeHTML(html)
			_ = encoder.Encode(value) // a string always can be
			spellings = append(spellings, quoted.String()[len(`"`):quoted.Len()-len("\"\n")])
		}
		spellings = append(spellings, value, url.QueryEscape(value), url.PathEscape(value))
	}
	// The longest comes first, since a secret may start with another.
	slices.SortFunc(spellings, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for _, spelling := range slices.Compact(spellings) {
		if spelling != "" {
			pairs = append(pairs, spelling, hidden)
		}
	}
	if pairs == nil {
		return Set{}
	}
	return Set{strings.NewReplacer(pairs...)}
}

// IsEmpty reports whether there is nothing to hide.
func (s Set) IsEmpty() bool { return s.replacer == nil }

// Hide returns text with a mark in the place of each secret.
func (s Set) Hide(text string) string {
	if s.IsEmpty() {
		return text
	}
	return s.replacer.Replace(text)
}

// HideInError keeps only the text, since the errors beneath have the secrets too.
func (s Set) HideInError(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(s.Hide(err.Error()))
}

// HideInJSON returns a copy of decoded JSON, whose depth the SDK has bounded.
func (s Set) HideInJSON(v any) any {
	if s.IsEmpty() {
		return v
	}
	switch v := v.(type) {
	case string:
		return s.Hide(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = s.HideInJSON(item)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(v))
		for key, field := range v {
			fields[s.Hide(key)] = s.HideInJSON(field)
		}
		return fields
	}
	return v
}
