package weburl

import (
	"bytes"
	"strings"
)

// setPath parses a whole path, whose first slash may be missing.
func (p *parser) setPath(text string) {
	if text == "" && p.HasHost && !p.isSpecial() {
		p.Part[Path] = ""
		return
	}
	p.joinPath("", text[min(1, p.leadingSlashes(text)):])
}

// joinPath sets the path to a clean folder, with no slash at its end, and then the
// segments of a text.
func (p *parser) joinPath(folder, text string) {
	text = p.escape(text, inPath)
	size, slashes := len(folder)+len(text)+1, p.slashes()
	if !p.lease(2 * size) {
		return
	}
	path := append(make([]byte, 0, size), folder...)
	for p.pay(fuelPerSegment) {
		segment, rest := cutBefore(text, slashes)
		dots := countDots(segment)
		if dots == 2 {
			path = path[:p.parentLength(path)]
		}
		switch {
		case len(path) == 0 && p.isFile() && startsWithDrive(segment):
			path = append(path, '/', segment[0], ':')
		case dots == 0:
			path = append(append(path, '/'), segment...)
		case rest == "":
			path = append(path, '/')
		}
		if rest == "" {
			p.Part[Path] = string(path)
			return
		}
		text = rest[1:]
	}
}

// countDots returns 1 for ".", 2 for "..", escaped or not, and otherwise 0.
func countDots(segment string) int {
	for dots := 1; dots <= 2; dots++ {
		switch {
		case strings.HasPrefix(segment, "."):
			segment = segment[1:]
		case strings.HasPrefix(segment, "%2e"), strings.HasPrefix(segment, "%2E"):
			segment = segment[3:]
		default:
			return 0
		}
		if segment == "" {
			return dots
		}
	}
	return 0
}

// parentLength returns the length of a path without its last segment. A drive has no parent.
func (u *URL) parentLength(path []byte) int {
	if u.isFile() && len(path) == len("/C:") && isLetter(path[1]) && path[2] == ':' {
		return len(path)
	}
	return max(0, bytes.LastIndexByte(path, '/'))
}

// startsWithDrive reports whether the first segment is a drive of Windows: "C:" or "C|".
func startsWithDrive(text string) bool {
	return len(text) >= 2 && isLetter(text[0]) && (text[1] == ':' || text[1] == '|') && (len(text) == 2 || text[2] == '/' || text[2] == '\\')
}

func (p *parser) opaquePath(text string, followed bool) {
	text = p.escape(text, inOpaque)
	// Were what follows removed, a space at the end would not survive the next parse.
	if rest, spaced := strings.CutSuffix(text, " "); spaced && followed && p.lease(len(text)) {
		text = rest + "%20"
	}
	p.Part[Path] = text
}
