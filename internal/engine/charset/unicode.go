package charset

import (
	"unicode/utf16"
	"unicode/utf8"
)

func utf8Step(_ *Decoder, src []byte) (rune, int) {
	r, size := utf8.DecodeRune(src)
	switch {
	case r != utf8.RuneError || size > 1:
		return r, size
	case !utf8.FullRune(src):
		return 0, 0
	}
	// All that could still have been the start of a character is one error.
	for !utf8.FullRune(src[:size+1]) {
		size++
	}
	return malformed, size
}

// utf16Step returns the step for units whose low byte is at this place.
func utf16Step(low int) step {
	unit := func(b []byte) rune { return rune(b[low]) | rune(b[1-low])<<8 }
	return func(_ *Decoder, src []byte) (rune, int) {
		if len(src) < 2 {
			return 0, 0
		}
		first := unit(src)
		switch {
		case !utf16.IsSurrogate(first):
			return first, 2
		case first >= 0xDC00:
			return malformed, 2
		case len(src) < 4:
			return 0, 0
		}
		if r := utf16.DecodeRune(first, unit(src[2:])); r != utf8.RuneError {
			return r, 4
		}
		return malformed, 2
	}
}
