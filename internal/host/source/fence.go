package source

import (
	"slices"
	"strings"
)

// A fence is the block of code in a Markdown text.
type fence struct {
	found bool
	// leads is set if nothing but space comes before it.
	leads      bool
	start, end int
	// second is where another block that is marked as code begins, or zero.
	second int
}

var codeLanguages = []string{"js", "javascript", "mjs", "node", "ts", "typescript", "mts", "jsx", "tsx"}

const blank = " \t\r\n\ufeff"

// findFence returns the first block that is marked as code, or else the first that is not marked.
func findFence(text string) (best fence) {
	var open string // the marks of the block that the line is in
	var block fence
	var isCode, unmarked, haveCode bool
	finish := func(end int) {
		block.end, open = max(end, block.start), ""
		if isCode && !haveCode || !best.found && (unmarked || block.leads) {
			best, haveCode = block, isCode
		}
	}
	for offset, onlySpace := 0, true; offset < len(text); {
		line := text[offset:]
		if end := strings.IndexAny(line, "\r\n"); end >= 0 {
			line = line[:end+1]
		}
		trimmed := strings.Trim(line, blank)
		marks := trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, "`~"))]
		switch {
		case open == "" && len(marks) >= 3:
			info := strings.TrimLeft(trimmed[len(marks):], " ")
			language, _, _ := strings.Cut(info, " ")
			open, block = marks, fence{found: true, leads: onlySpace, start: offset + len(line)}
			if isCode, unmarked = slices.Contains(codeLanguages, strings.ToLower(language)), info == ""; isCode && haveCode && best.second == 0 {
				best.second = offset
			}
			if strings.HasSuffix(info, marks) { // all on one line
				if block.start = offset + strings.Index(line, info); isCode {
					block.start += len(language)
				}
				finish(offset + strings.LastIndex(line, marks))
			}
		case open != "" && marks == trimmed && strings.HasPrefix(marks, open):
			finish(offset)
		}
		offset, onlySpace = offset+len(line), onlySpace && trimmed == ""
	}
	if open != "" { // closed at the end of its last line, or never
		finish(len(strings.TrimSuffix(strings.TrimRight(text, blank), open)))
	}
	return best
}

// code returns the block, after as many lines and columns as it had before it.
func (f fence) code(text string) string {
	blankOut := func(r rune) rune {
		if r == '\r' || r == '\n' {
			return r
		}
		return ' '
	}
	return strings.Map(blankOut, text[:f.start]) + text[f.start:f.end]
}
