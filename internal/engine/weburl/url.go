// Package weburl parses, changes and writes URLs as browsers do (the WHATWG URL
// Standard). Go's net/url follows RFC 3986, which gives other answers.
//
// A URL is always in canonical form, so all of its parts are ASCII. Input is valid
// UTF-8. The parser first cuts a text into its parts and then cleans each, in time
// that is linear in the text. It pays a meter for that and leases what it makes;
// the caller releases the leases.
package weburl

import (
	"errors"
	"strings"
)

// The errors that are not the meter's.
var (
	ErrInvalid  = errors.New("invalid URL")
	ErrLongHost = errors.New("an international host name may have at most 1024 bytes")
)

// A Part is a piece of a URL's text.
type Part uint8

// The parts, in their order in the text.
const (
	Scheme Part = iota // with its colon
	Username
	Password
	Host
	Port // empty if it is the scheme's own
	Path
	Query    // with its "?", or empty if there is none
	Fragment // with its "#", or empty if there is none
	Parts
)

// A URL is a parsed URL.
type URL struct {
	Part [Parts]string
	// HasHost tells "a://" from "a:", as a host may be empty.
	HasHost bool
}

// A Span is where a part lies in a URL's text.
type Span struct{ From, To int }

// Text returns the URL as its href has it, and where the parts are in that.
func (u *URL) Text() (text string, spans [Parts]Span) {
	var before [Parts]string
	if u.HasHost {
		before[Username] = "//"
	} else if strings.HasPrefix(u.Part[Path], "//") {
		before[Path] = "/." // or the path would read as a host
	}
	if u.Part[Password] != "" {
		before[Password] = ":"
	}
	if u.hasCredentials() {
		before[Host] = "@"
	}
	if u.Part[Port] != "" {
		before[Port] = ":"
	}
	var b strings.Builder
	b.Grow(u.Size())
	for i, part := range u.Part {
		b.WriteString(before[i])
		spans[i] = Span{b.Len(), b.Len() + len(part)}
		b.WriteString(part)
	}
	return b.String(), spans
}

// Size bounds the length of the URL's text.
func (u *URL) Size() int {
	size := len("//:@:")
	for _, part := range u.Part {
		size += len(part)
	}
	return size
}

func (u *URL) hasCredentials() bool { return u.Part[Username] != "" || u.Part[Password] != "" }

func (u *URL) isFile() bool { return u.Part[Scheme] == "file:" }

// isOpaque reports whether the path is plain text, as in a mailto: URL.
func (u *URL) isOpaque() bool { return !u.HasHost && !strings.HasPrefix(u.Part[Path], "/") }

func (u *URL) isSpecial() bool { return isSpecial(u.Part[Scheme]) }

// isSpecial reports whether a scheme is one of the web's own, whose URLs always have a host.
func isSpecial(scheme string) bool { return scheme == "file:" || defaultPort(scheme) != "" }

func defaultPort(scheme string) string {
	switch scheme {
	case "http:", "ws:":
		return "80"
	case "https:", "wss:":
		return "443"
	case "ftp:":
		return "21"
	}
	return ""
}

// slashes returns the characters that separate the segments of the path.
func (u *URL) slashes() string {
	if u.isSpecial() {
		return `/\`
	}
	return "/"
}

// leadingSlashes counts the slashes that a text starts with.
func (u *URL) leadingSlashes(text string) int {
	return len(text) - len(strings.TrimLeft(text, u.slashes()))
}

// cutBefore splits a text before the first of some characters.
func cutBefore(text, chars string) (before, rest string) {
	if i := strings.IndexAny(text, chars); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}
