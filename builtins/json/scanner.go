package json

import (
	"fmt"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/interp"
)

// A scanner reads the primitives of a flat string in place.
type scanner[U unit] struct {
	vm     *interp.VM
	source interp.Value
	wide   bool
	// text is raw: look again after each allocation.
	text []U
	// narrow is the same, unless it is wide.
	narrow []byte
	pos    int
	view   func(*heap.Heap, heap.Ref) []U
	plain  func([]U) int
}

func (s *scanner[U]) look() {
	s.text = s.view(s.vm.Heap(), s.vm.Ref(s.source))
	s.narrow, _ = s.vm.Narrow(s.source)
}

// peek returns the next unit, or zero at the end.
func (s *scanner[U]) peek() U {
	if s.pos < len(s.text) {
		return s.text[s.pos]
	}
	return 0
}

// skip passes over the units that leading counts, and pays as it goes.
func (s *scanner[U]) skip(leading func([]U) int) error {
	for {
		n := leading(s.text[s.pos:min(len(s.text), s.pos+chunk)])
		s.pos += n
		if err := s.vm.Charge(1 + int64(n/unitsPerFuel)); err != nil || n < chunk {
			return err
		}
	}
}

// token passes over spaces, and returns the unit after them. Should the run end
// meanwhile, the next charge says so again.
func (s *scanner[U]) token() U {
	if s.pos < len(s.text) && s.text[s.pos] > ' ' {
		return s.text[s.pos]
	}
	return s.tokenAfterSpaces()
}

func (s *scanner[U]) tokenAfterSpaces() U {
	if s.skip(leadingSpaces[U]) != nil {
		return 0
	}
	return s.peek()
}

// unexpected throws the SyntaxError for the next unit.
func (s *scanner[U]) unexpected(expected string) error {
	const context, byteOrderMark, fuelPerMessage = 20, 0xFEFF, 200
	if err := s.vm.Charge(fuelPerMessage); err != nil {
		return err
	}
	if s.pos >= len(s.text) {
		return s.vm.SyntaxError("Unexpected end of JSON input")
	}
	c := rune(s.text[s.pos])
	found := fmt.Sprintf("character %U", c)
	if c == byteOrderMark {
		found = "byte order mark"
	} else if c >= ' ' && c <= '~' {
		found = "token '" + string(c) + "'"
	}
	near, err := s.vm.Substring(s.source, max(0, s.pos-context), min(len(s.text), s.pos+context))
	if err != nil {
		return err
	}
	return s.vm.SyntaxError(fmt.Sprintf("Unexpected %s in JSON at position %d, near %s: expected %s",
		found, s.pos, s.vm.Describe(near), expected))
}

func (s *scanner[U]) word(word string, value heap.Value) (heap.Value, error) {
	for i := range len(word) {
		if s.peek() != U(word[i]) {
			return 0, s.unexpected(word)
		}
		s.pos++
	}
	return value, nil
}

// shortInteger reads digits, if they are a whole number that fits an int32.
func (s *scanner[U]) shortInteger() (heap.Value, bool) {
	const mostDigits = 9
	text, n := s.text[s.pos:], int32(0)
	for length, c := range text[:min(len(text), mostDigits+1)] {
		if isDigit(c) {
			n = 10*n + int32(c-'0')
			continue
		}
		if c == '.' || c|0x20 == 'e' || text[0] == '0' && length > 1 {
			break
		}
		s.vm.Accrue(int64(uint(length) / 2))
		s.pos += length
		return heap.Int(n), true
	}
	return 0, false
}

// number reads a number. Most are short and have no exponent.
func (s *scanner[U]) number() (heap.Value, error) {
	text := s.text[s.pos:]
	negative := text[0] == '-'
	if negative {
		text = text[1:]
	}
	f, length, point := numtext.ScanShort(text)
	if length == 0 || point == 0 || point == length-1 || text[0] == '0' && length > 1 && point != 1 ||
		length < len(text) && (isDigit(text[length]) || text[length] == '.' || text[length]|0x20 == 'e') {
		return s.anyNumber()
	}
	s.vm.Accrue(int64(length) / 2)
	if s.pos += length; negative {
		s.pos, f = s.pos+1, -f
	} else if point < 0 && length < 10 {
		return heap.Int(int32(f)), nil
	}
	return heap.Number(f), nil
}

func (s *scanner[U]) anyNumber() (_ heap.Value, err error) {
	start := s.pos
	s.accept('-')
	if !s.accept('0') {
		err = s.digits()
	}
	if err == nil && s.accept('.') {
		err = s.digits()
	}
	if err == nil && (s.accept('e') || s.accept('E')) {
		if !s.accept('+') {
			s.accept('-')
		}
		err = s.digits()
	}
	if err == nil {
		err = s.vm.PayToParse(s.vm.View(s.source).Slice(start, s.pos))
	}
	if err != nil {
		return 0, err
	}
	return heap.Number(numtext.Parse(s.text[start:s.pos], s.vm.Pace)), s.vm.Charge(0)
}

func (s *scanner[U]) accept(c U) bool {
	found := s.peek() == c
	if found {
		s.pos++
	}
	return found
}

func (s *scanner[U]) digits() error {
	if !isDigit(s.peek()) {
		return s.unexpected("a digit")
	}
	return s.skip(leadingDigits[U])
}

// openString passes over a quote and the plain units after it, which start at from.
// If they are the whole string, it passes over the closing quote as well.
func (s *scanner[U]) openString() (from int, whole bool, err error) {
	s.pos++
	from = s.pos
	err = s.skip(s.plain)
	return from, s.accept('"'), err
}

// finishString goes on where openString stopped at an escape. It measures the
// string, and then decodes it.
func (s *scanner[U]) finishString(from int) (interp.Value, error) {
	const fuelPerEscape = 6
	vm, saved, wide := s.vm, 0, s.wide
	for !s.accept('"') {
		if s.peek() != '\\' {
			return interp.Value{}, s.unexpected(`a closing quote, or an escape such as \n for a control character`)
		}
		c, size := unescape(s.text[s.pos:])
		if size == 0 {
			s.pos++
			return interp.Value{}, s.unexpected(`one of "\/bfnrt, or u and four hex digits, after a backslash`)
		}
		s.pos, saved, wide = s.pos+size, saved+size-1, wide || c > 0xFF
		vm.Accrue(fuelPerEscape)
		if err := s.skip(s.plain); err != nil {
			return interp.Value{}, err
		}
	}
	result, err := vm.AllocString(int64(s.pos-1-from-saved), wide)
	if err != nil {
		return interp.Value{}, err
	}
	s.look()
	if wide {
		return result, decode(vm, vm.View(result).UTF16(), s.text[from:s.pos-1])
	}
	return result, decode(vm, vm.View(result).Latin1(), s.text[from:s.pos-1])
}

// decode fills a string from the valid text that was measured for it.
func decode[To, From unit](vm *interp.VM, to []To, from []From) error {
	at := 0
	return vm.Bulk(len(to), interp.BytesPerFuel/2, func(low, high int) {
		for i := low; i < high; i++ {
			c, size := uint16(from[at]), 1
			if c == '\\' {
				c, size = unescape(from[at:])
			}
			to[i], at = To(c), at+size
		}
	})
}
