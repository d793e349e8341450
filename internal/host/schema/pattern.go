package schema

import (
	"strings"
	"unicode/utf16"

	"github.com/djs-go/djs/internal/engine/wtf8"
	"github.com/djs-go/djs/regex"
)

// A pattern is a regular expression of a schema's.
type pattern struct {
	source  string
	program *regex.Program
}

// pattern reads ECMAScript with the u flag, as the standard has it. What is an error
// there is tried in Go's syntax, if a host wrote it, and then without the flag.
func (c *compiler) pattern(source string, at *value) *pattern {
	if !c.insert(source) {
		return nil
	}
	if known := c.patterns[source]; known != nil {
		return known
	}
	program, fault := c.regex(source, regex.Unicode)
	if fault != nil && c.goPatterns {
		if translated, ok := fromGoSyntax(source); ok {
			program, fault = c.regex(translated, regex.Unicode)
		}
	}
	if fault != nil && c.pay(len(source)) && !hasForeignSyntax(source) {
		program, fault = c.regex(source, 0)
	}
	if fault != nil {
		c.refuse(at, "has the pattern %s, which is not valid: %s", quote(source), fault.Reason)
	}
	if c.err != nil || !c.use(int(program.Size()), 1) {
		return nil
	}
	c.patterns[source] = &pattern{source, program}
	return c.patterns[source]
}

// regex returns neither a program nor a fault if the account fails.
func (c *compiler) regex(source string, flags regex.Flags) (*regex.Program, *regex.SyntaxError) {
	text := subject{account: &c.account}
	defer text.drop()
	if !text.set(source) {
		return nil, nil
	}
	program, err := regex.Compile(text.units, flags, c.regexOptions, &text)
	if fault, ok := err.(*regex.SyntaxError); ok {
		return nil, fault
	}
	c.fail(err)
	return program, nil
}

// hasForeignSyntax finds what has a meaning in other engines, such as \Z, and would
// silently be plain text without the u flag.
func hasForeignSyntax(source string) bool {
	for i := 0; i+1 < len(source); i++ {
		if source[i] == '\\' {
			i++
			if strings.IndexByte("aeghijlmopqyzACEFGHIJKLMNOPQRTUVXYZ", source[i]) >= 0 ||
				strings.HasPrefix(source[i:], "u{") || strings.HasPrefix(source[i:], "x{") {
				return true
			}
		}
	}
	return strings.Contains(source, "[:") && strings.Contains(source, ":]")
}

// A subject is text as the regex engine takes it, and the engine's meter.
type subject struct {
	account *account
	units   []uint16
}

func (s *subject) set(text string) bool {
	if len(text) > cap(s.units) {
		if s.drop(); !s.account.use(len(text), 2) {
			return false
		}
		s.units = make([]uint16, 0, len(text))
	}
	s.units = s.units[:0]
	for text != "" && s.account.pay(1+min(len(text), fuelBatch)/charactersPerFuel) {
		for end := max(len(text)-fuelBatch, 0); len(text) > end; {
			r, size := rune(text[0]), 1
			if r >= 0x80 {
				r, size = wtf8.DecodeRune(text)
			}
			if text = text[size:]; r <= 0xFFFF {
				s.units = append(s.units, uint16(r))
			} else {
				s.units = utf16.AppendRune(s.units, r)
			}
		}
	}
	return s.account.err == nil
}

func (s *subject) drop() {
	s.account.free(cap(s.units), 2)
	s.units = nil
}

func (s *subject) Subject() ([]byte, []uint16) { return nil, s.units }

func (s *subject) Charge(units int64) error {
	s.account.pay(int(units))
	return s.account.err
}

func (s *subject) Lease(bytes int64) error { return s.account.meter.Lease(bytes) }
func (s *subject) Release(bytes int64)     { s.account.meter.Release(bytes) }

// A searcher is the scratch space of one check's matches.
type searcher struct {
	subject
	matcher regex.Matcher
}

const searcherBytes = 4 << 10

func (c *checker) matches(p *pattern, text string) bool {
	if c.searcher == nil {
		if !c.use(1, searcherBytes) {
			return false
		}
		c.searcher = &searcher{subject: subject{account: &c.account}}
	}
	if !c.pay(fuelPerLookup) || !c.searcher.set(text) {
		return false
	}
	captures, err := c.searcher.matcher.Match(p.program, &c.searcher.subject, 0, false)
	c.fail(err)
	return captures != nil
}
