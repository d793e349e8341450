// Package clip cuts what goes to a model to a size, always with a remark that says so, and
// never inside a character.
package clip

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Text returns text whole, or its first limit bytes and a remark that ends with advice.
func Text(text string, limit int, advice string) string {
	if len(text) <= limit {
		return text
	}
	kept := prefix(text, limit)
	return fmt.Sprintf("%s… [cut: %d of %d bytes are shown%s]", kept, len(kept), len(text), advice)
}

func prefix(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

// A Log is a writer that keeps the start of what it is given, and counts the rest.
type Log struct {
	Limit   int
	kept    []byte
	written int64
}

func (l *Log) Write(p []byte) (int, error) {
	// The byte after the limit tells whether the limit is inside a character.
	l.kept = append(l.kept, p[:min(len(p), max(0, l.Limit-len(l.kept)+1))]...)
	l.written += int64(len(p))
	return len(p), nil
}

// Drain returns the lines, never nil, and empties the log.
func (l *Log) Drain() []string {
	kept, lines := prefix(string(l.kept), l.Limit), []string{}
	for line := range strings.Lines(kept) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	if int64(len(kept)) < l.written {
		lines = append(lines, fmt.Sprintf("[cut: %d of %d bytes of logs are shown; log less]", len(kept), l.written))
	}
	l.kept, l.written = nil, 0
	return lines
}
