package failure

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A Report is what an error with a place in a script has to say.
type Report struct {
	Headline string
	Place
	// Details are lines about the error itself.
	Details []string
	Causes  []Report
	// OmittedCauses counts those that there was no room for.
	OmittedCauses int
}

// Line returns the headline and the position.
func (r Report) Line() string {
	if len(r.Stack) == 0 {
		return OneLine(r.Headline)
	}
	at := r.Stack[0]
	at.Func, at.Async = "", false
	return OneLine(r.Headline) + " (" + at.String() + ")"
}

// Full returns all of the report, with no final newline.
func (r Report) Full() string {
	var b strings.Builder
	b.WriteString(EscapeControls(r.Headline, "\n  "))
	if r.Excerpt != (Excerpt{}) && len(r.Stack) > 0 {
		number, before := strconv.Itoa(r.Stack[0].Line), OneLine(r.Excerpt.before)
		fmt.Fprintf(&b, "\n  %s | %s%s\n  %*s | %*s^", number, before, OneLine(r.Excerpt.after), len(number), "", columnsOf(before), "")
	}
	for rest := r.Stack; len(rest) > 0; {
		repeats := 1
		for repeats < len(rest) && rest[repeats] == rest[0] {
			repeats++
		}
		b.WriteString("\n    at " + rest[0].String())
		if rest = rest[repeats:]; repeats > 1 {
			fmt.Fprintf(&b, " (%d times)", repeats)
		}
	}
	for _, detail := range r.Details {
		b.WriteString("\n  " + EscapeControls(detail, "\n  | "))
	}
	for _, cause := range r.Causes {
		b.WriteString("\n  caused by " + strings.ReplaceAll(cause.Full(), "\n", "\n  "))
	}
	if r.OmittedCauses > 0 {
		fmt.Fprintf(&b, "\n  caused by %d more", r.OmittedCauses)
	}
	return b.String()
}

// columnsOf returns the room that text takes on a terminal.
func columnsOf(text string) (columns int) {
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns += 2
		} else if !unicode.In(r, unicode.Mn, unicode.Cf) {
			columns++
		}
	}
	return columns
}

// OneLine is EscapeControls for text that must stay on one line.
func OneLine(text string) string { return EscapeControls(text, `\n`) }

// EscapeControls spells out what could drive a terminal or reorder text, and writes
// newline for each line feed.
func EscapeControls(text, newline string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\n':
			b.WriteString(newline)
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
