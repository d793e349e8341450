package encoding

import (
	"encoding/base64"
	"fmt"

	"github.com/djs-go/djs/interp"
)

// Base64 is a dialect of base64. The zero value is that of atob and btoa.
type Base64 struct {
	URL         bool
	OmitPadding bool
	LastChunk   LastChunk
}

// LastChunk says what decoding does with a last group of under four digits.
type LastChunk uint8

// The values of the option lastChunkHandling.
const (
	Loose             LastChunk = iota
	Strict                      // it must be padded, and its spare bits zero
	StopBeforePartial           // it is left unread unless it is padded
)

func (f Base64) codec() *base64.Encoding {
	switch {
	case f.URL && f.OmitPadding:
		return base64.RawURLEncoding
	case f.URL:
		return base64.URLEncoding
	case f.OmitPadding:
		return base64.RawStdEncoding
	}
	return base64.StdEncoding
}

// Encode returns the text for some bytes. They are raw, so it asks for them again
// after it has allocated.
func (f Base64) Encode(vm *interp.VM, bytes func() []byte) (interp.Value, error) {
	n := len(bytes())
	groups, codec := int64(n/3), f.codec()
	s, err := vm.AllocString(4*groups+int64(codec.EncodedLen(n%3)), false)
	if err != nil {
		return interp.Value{}, err
	}
	digits, data := vm.View(s).Latin1(), bytes()
	return s, vm.Bulk((n+2)/3, interp.BytesPerFuel, func(from, to int) { codec.Encode(digits[4*from:], data[3*from:min(3*to, n)]) })
}

// What a character may be, other than a digit.
const (
	space = 64 + iota
	padding
	invalid
)

// sextets has the meaning of each Latin-1 character, in the two alphabets.
var sextets = func() (tables [2][256]byte) {
	const common = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	for i, last := range [...]string{"+/", "-_"} {
		for c := range tables[i] {
			tables[i][c] = invalid
		}
		for value, c := range common + last {
			tables[i][c] = byte(value)
		}
		for _, c := range "\t\n\f\r " {
			tables[i][c] = space
		}
		tables[i]['='] = padding
	}
	return tables
}()

// Decode is a Decoder. Go's own cannot serve: it does not skip spaces, stop at a
// limit, or tell how much it has read.
func (f Base64) Decode(vm *interp.VM, to []byte, text interp.Text, limit int) (done Progress, err error) {
	if limit == 0 {
		return done, nil
	}
	table := &sextets[0]
	if f.URL {
		table = &sextets[1]
	}
	var (
		pace         pacer
		group        uint32
		digits, pads int
		n            = text.Len()
	)
	for i := range n {
		if err := pace.reach(vm, i); err != nil {
			return done, err
		}
		switch value := table[min(text.At(i), 0xFF)]; {
		case value < space && pads == 0:
			// One more digit makes as many bytes as there are digits now.
			if digits > limit-done.Written {
				return done, nil
			}
			group = group<<6 | uint32(value)
			if digits++; digits == 4 {
				done.emit(to, group, 3, i+1)
				if group, digits = 0, 0; done.Written == limit {
					return done, nil
				}
			}
		case value == space:
		case value == padding && digits >= 2 && digits+pads < 4:
			pads++
		default:
			done.Fault = unexpected(vm, "base64", text, i)
			return done, nil
		}
	}
	switch complete := digits+pads == 4; {
	case digits == 0:
		done.Read = n
	case !complete && f.LastChunk == StopBeforePartial:
	case !complete && (digits == 1 || pads > 0 || f.LastChunk == Strict):
		done.Fault = "the base64 text ends in the middle of a group of four characters"
	case f.LastChunk == Strict && group&(1<<(2*pads)-1) != 0:
		done.Fault = "the last digit of the base64 text has spare bits that are not zero"
	default:
		done.emit(to, group<<(6*(4-digits)), digits-1, n)
	}
	return done, nil
}

// emit writes the first bytes of a group of three, whose text ends at read.
func (p *Progress) emit(to []byte, group uint32, count, read int) {
	for i := 0; i < count && to != nil; i++ {
		to[p.Written+i] = byte(group >> (16 - 8*i))
	}
	p.Read, p.Written = read, p.Written+count
}

func unexpected(vm *interp.VM, format string, text interp.Text, i int) string {
	const fuelPerMessage = 40
	vm.Accrue(fuelPerMessage)
	return fmt.Sprintf("Invalid character %+q at index %d of the %s text", rune(text.At(i)), i, format)
}

// DecodeAnyBase64 is the Decoder of node's Buffer, which finds no fault: it takes both
// alphabets, skips what is in neither, and stops at padding.
func DecodeAnyBase64(vm *interp.VM, to []byte, text interp.Text, limit int) (done Progress, err error) {
	var (
		pace  pacer
		group uint32
		bits  int
	)
	for ; done.Read < text.Len() && done.Written < limit; done.Read++ {
		if err := pace.reach(vm, done.Read); err != nil {
			return done, err
		}
		c := byte(text.At(done.Read))
		value := min(sextets[0][c], sextets[1][c])
		if value == padding {
			break
		} else if value >= space {
			continue
		}
		if group, bits = group<<6|uint32(value), bits+6; bits >= 8 {
			if bits -= 8; to != nil {
				to[done.Written] = byte(group >> bits)
			}
			done.Written++
		}
	}
	return done, nil
}
