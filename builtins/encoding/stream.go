package encoding

import (
	"strings"
	"unicode/utf8"

	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/internal/engine/charset"
	"github.com/djs-go/djs/interp"
)

// A stream turns bytes into strings, a piece at a time.
type stream struct {
	charset.Decoder
	fatal, dropBOM bool
	// pending is the bytes of a character that is not finished.
	pending string
}

const pieceBytes = 512

// pieces is where a stream works. It lies outside the arena, which moves.
type pieces struct {
	in  [pieceBytes]byte
	out [pieceBytes * charset.MaxGrowth]byte
}

func (*pieces) IsScratch() {}

// FromUTF8 returns the text of some bytes, with U+FFFD for those that mean nothing.
// They are raw, so it asks for them again after it has allocated.
func FromUTF8(vm *interp.VM, bytes func() []byte) (interp.Value, error) {
	s := stream{Decoder: charset.Decoder{Encoding: charset.UTF8}}
	return s.read(vm, bytes, false)
}

func (s *stream) read(vm *interp.VM, bytes func() []byte, more bool) (interp.Value, error) {
	total, b, room := len(bytes()), vm.NewBuilder(), interp.Local[pieces](vm)
	if err := b.Grow(int64(total)+int64(len(s.pending)), false); err != nil {
		return interp.Value{}, err
	}
	for read, last := 0, false; !last; {
		kept := copy(room.in[:], s.pending)
		n := copy(room.in[kept:], bytes()[read:])
		piece := room.in[:kept+n]
		read += n
		last = read == total
		price := 12 + int64(len(piece))/2
		if s.Encoding != charset.UTF8 {
			price += int64(len(piece))
		}
		if err := vm.Charge(price); err != nil {
			return interp.Value{}, err
		}
		out, used := s.Decode(room.out[:0], piece, last && !more)
		s.pending = string(piece[used:])
		if err := s.write(vm, &b, string(out)); err != nil {
			return interp.Value{}, err
		}
	}
	return b.String(), nil
}

func (s *stream) write(vm *interp.VM, b *interp.Builder, text string) error {
	if s.fatal && s.Malformed {
		return webidl.Throw(vm, interp.TypeErrorPrototype, "ERR_ENCODING_INVALID_ENCODED_DATA", "The encoded data was not valid for encoding "+s.Encoding.Name())
	}
	if s.dropBOM && text != "" {
		text, s.dropBOM = strings.TrimPrefix(text, "\uFEFF"), false
	}
	if s.pending != "" || interp.LeadingASCII(text) < len(text) {
		// Past ASCII, the decoder goes a character at a time.
		vm.Accrue(2 * int64(len(text)))
	}
	return b.WriteString(text)
}

// isShortUTF8 reports whether bytes are few and need no decoding, so that they are not worth a stream.
func isShortUTF8(bytes []byte) bool {
	return len(bytes) <= 64 && utf8.Valid(bytes) && (len(bytes) == 0 || bytes[0] != "\uFEFF"[0])
}
