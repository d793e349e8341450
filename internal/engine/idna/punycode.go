package idna

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Punycode (RFC 3492) writes a label's ASCII, and then for each other character, in
// order of code point, a number that says which it is and where it goes.
const (
	digits    = "abcdefghijklmnopqrstuvwxyz0123456789"
	base      = int64(len(digits))
	firstBias = 72
)

// threshold returns the least value of a digit, at this place, that does not end its number.
func threshold(place, bias int64) int64 { return min(max(base*(place+1)-bias, 1), 26) }

func nextBias(delta int64, length int, first bool) (bias int64) {
	if first {
		delta /= 700
	} else {
		delta /= 2
	}
	for delta += delta / int64(length); delta > 455; delta /= base - 1 {
		bias += base
	}
	return bias + base*delta/(delta+38)
}

func encode(label []rune) string {
	var out []byte
	for _, r := range label {
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
		}
	}
	plain := len(out)
	if plain > 0 {
		out = append(out, '-')
	}
	done, last, delta, bias := plain, rune(utf8.RuneSelf), int64(0), int64(firstBias)
	for done < len(label) {
		point := rune(utf8.MaxRune)
		for _, r := range label {
			if r >= last {
				point = min(point, r)
			}
		}
		delta += int64(point-last) * int64(done+1)
		for _, r := range label {
			if r < point {
				delta++
			} else if r == point {
				out = appendNumber(out, delta, bias)
				bias, delta, done = nextBias(delta, done+1, done == plain), 0, done+1
			}
		}
		last, delta = point+1, delta+1
	}
	return string(out)
}

func appendNumber(out []byte, n, bias int64) []byte {
	for place := int64(0); ; place++ {
		t := threshold(place, bias)
		if n < t {
			return append(out, digits[n])
		}
		out, n = append(out, digits[t+(n-t)%(base-t)]), (n-t)/(base-t)
	}
}

// decode returns nothing for a code that is not valid.
func decode(code string) (label []rune) {
	if end := strings.LastIndexByte(code, '-'); end > 0 {
		label, code = []rune(code[:end]), code[end+1:]
	}
	point, at, bias := int64(utf8.RuneSelf), int64(0), int64(firstBias)
	for first := true; code != ""; first = false {
		var delta int64
		for place, weight := int64(0), int64(1); ; place++ {
			if code == "" || delta >= 1<<31 {
				return nil
			}
			digit, t := int64(strings.IndexByte(digits, code[0])), threshold(place, bias)
			if digit < 0 {
				return nil
			}
			if code, delta = code[1:], delta+digit*weight; digit < t {
				break
			}
			weight *= base - t
		}
		length := len(label) + 1
		bias, at = nextBias(delta, length, first), at+delta
		if point, at = point+at/int64(length), at%int64(length); point > utf8.MaxRune {
			return nil
		}
		label = slices.Insert(label, int(at), rune(point))
		at++
	}
	return label
}
