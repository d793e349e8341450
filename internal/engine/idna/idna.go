// Package idna turns an international domain name into ASCII, by UTS #46 with the
// settings that URLs use.
//
// x/net/idna does the same, but its version of Unicode follows that of the Go toolchain,
// so one djs would give two answers. The work is quadratic in the length of a label:
// the caller bounds that, and pays.
package idna

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/unicodedata"
)

const prefix = "xn--"

// ToASCII returns the name as DNS has it, unless it breaks a rule.
func ToASCII(name string) (ascii string, ok bool) {
	var text []rune
	for _, r := range name {
		if about := lookup(r); about.properties == mapped {
			text = append(text, []rune(about.to)...)
		} else {
			text = append(text, r)
		}
	}
	labels := strings.Split(string(composed(text)), ".")
	bidirectional, ordered := false, true
	for i, text := range labels {
		label := []rune(text)
		if code, encoded := strings.CutPrefix(text, prefix); encoded {
			label = decode(code)
			if !isASCII(text) || isASCII(string(label)) || strings.HasPrefix(string(label), prefix) || !slices.Equal(label, composed(label)) {
				return "", false
			}
		}
		if len(label) == 0 {
			continue
		}
		if !isValid(label) {
			return "", false
		}
		bidirectional = bidirectional || anyHas(label, rightToLeft|arabicNumber)
		if ordered = ordered && hasOneDirection(label); !isASCII(text) {
			labels[i] = prefix + encode(label)
		}
	}
	return strings.Join(labels, "."), ordered || !bidirectional
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }

func anyHas(label []rune, some properties) bool {
	return slices.ContainsFunc(label, func(r rune) bool { return has(r, some) })
}

func allHave(label []rune, some properties) bool {
	return !slices.ContainsFunc(label, func(r rune) bool { return !has(r, some) })
}

// nearest walks from an index past the characters that have one of the skipped
// properties, and reports whether the next has one of those wanted.
func nearest(label []rune, at, step int, skipped, wanted properties) bool {
	for at += step; at >= 0 && at < len(label); at += step {
		if !has(label[at], skipped) {
			return has(label[at], wanted)
		}
	}
	return false
}

func isValid(label []rune) bool {
	const nonJoiner, joiner = 0x200C, 0x200D
	for i, r := range label {
		if r != joiner && r != nonJoiner || nearest(label, i, -1, 0, virama) {
			continue
		}
		if r == joiner || !nearest(label, i, -1, transparent, joinsLeft) || !nearest(label, i, 1, transparent, joinsRight) {
			return false
		}
	}
	return allHave(label, valid) && !has(label[0], mark)
}

// hasOneDirection is the rule of RFC 5893, for names with any text from right to left.
func hasOneDirection(label []rune) bool {
	last := leftToRight | europeanNumber
	if has(label[0], rightToLeft) {
		last = rightToLeft | europeanNumber | arabicNumber
	}
	return has(label[0], leftToRight|rightToLeft) && allHave(label, last|nonspacing|neutral) &&
		nearest(label, len(label), -1, nonspacing, last) && !(anyHas(label, europeanNumber) && anyHas(label, arabicNumber))
}

func class(r rune) uint8 { return unicodedata.NormalizationOf(r).Class() }

// composed returns a short text in NFC.
func composed(text []rune) []rune {
	var parts []rune
	for _, r := range text {
		decomposed := unicodedata.NormalizationOf(r).Canonical()
		if decomposed == "" {
			decomposed = string(r)
		}
		for _, part := range decomposed {
			at, own := len(parts), class(part)
			for own > 0 && at > 0 && class(parts[at-1]) > own {
				at--
			}
			parts = slices.Insert(parts, at, part)
		}
	}
	out, starter := parts[:0], -1
	for _, r := range parts {
		if starter >= 0 && (starter == len(out)-1 || class(out[len(out)-1]) < class(r)) {
			if both, ok := unicodedata.Compose(out[starter], r); ok {
				out[starter] = both
				continue
			}
		}
		if class(r) == 0 {
			starter = len(out)
		}
		out = append(out, r)
	}
	return out
}
