package str

import (
	"bytes"
	"cmp"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/djs-go/djs/internal/engine/unicodedata"
	"github.com/djs-go/djs/interp"
)

// A level is a part of a sort key. Texts are ordered by each in turn.
type level uint8

const (
	letterLevel level = iota
	accentLevel
	caseLevel
)

const (
	// keyChunk is about how many bytes of text go into one sort key. A key is made in
	// one go, so a long text is taken in pieces.
	keyChunk = 128
	// keyFuel and keyByteFuel are the price of a key, and of each byte that goes in or comes out.
	keyFuel     = 60
	keyByteFuel = 4
)

// A sorter holds the collator and the buffers of a sandbox.
type sorter struct {
	collator *collate.Collator
	readers  [2]weightReader
}

func (*sorter) IsScratch() {}

// A weightReader yields the weights of a text at one level.
type weightReader struct {
	how      collation
	rest     interp.Text
	inNumber bool
	weights  []byte
	chunk    []byte
	key      collate.Buffer
}

func (how collation) compareKeys(vm *interp.VM, a, b interp.Text) (int, error) {
	s := interp.Local[sorter](vm)
	if s.collator == nil {
		s.collator = collate.New(language.AmericanEnglish)
	}
	x, y := &s.readers[0], &s.readers[1]
	// The texts must not keep an arena alive that has been replaced.
	defer func() { x.rest, y.rest = interp.Text{}, interp.Text{} }()
	for at, counts := range [...]bool{letterLevel: true, accentLevel: how.accents, caseLevel: how.letterCase} {
		x.start(how, a)
		y.start(how, b)
		for counts {
			if err := x.fill(vm, s.collator, level(at)); err != nil {
				return 0, err
			}
			if err := y.fill(vm, s.collator, level(at)); err != nil {
				return 0, err
			}
			n := min(len(x.weights), len(y.weights))
			order := bytes.Compare(x.weights[:n], y.weights[:n])
			if n == 0 {
				order, counts = cmp.Compare(len(x.weights), len(y.weights)), false
			}
			if order != 0 {
				return order, nil
			}
			x.weights, y.weights = x.weights[n:], y.weights[n:]
		}
	}
	return 0, nil
}

func (w *weightReader) start(how collation, text interp.Text) {
	w.how, w.rest, w.inNumber, w.weights = how, text, false, nil
}

// fill leaves weights empty only at the end of the text.
func (w *weightReader) fill(vm *interp.VM, collator *collate.Collator, at level) error {
	for len(w.weights) == 0 && w.rest.Len() > 0 {
		if err := w.readChunk(vm); err != nil {
			return err
		}
		if err := vm.Charge(keyFuel + keyByteFuel*int64(len(w.chunk))); err != nil {
			return err
		}
		if at == caseLevel && !w.how.accents {
			w.weights = caseWeights(w.chunk)
			vm.Accrue(4 * lookupFuel * int64(max(len(w.chunk), len(w.weights))))
			continue
		}
		w.key.Reset()
		key := collator.Key(&w.key, w.chunk)
		vm.Accrue(keyByteFuel * int64(len(key)))
		w.weights = weightsAt(key, at)
	}
	return nil
}

// caseWeights is the case level for a comparison that ignores accents, which have
// weights at that level of a key. A letter such as ß counts for each that it sorts as.
func caseWeights(chunk []byte) (weights []byte) {
	for _, r := range string(norm.NFKD.Bytes(chunk)) {
		if unicodedata.IsCased(r) && !unicodedata.IsCaseIgnorable(r) {
			capitals, n := unicodedata.ToUpper(r)
			weight := byte(0)
			if capitals[0] == r {
				weight = 1
			}
			for range n {
				weights = append(weights, weight)
			}
		}
	}
	return weights
}

// readChunk takes the next piece of the text, and ends it before a character that
// does not combine, if one comes soon.
func (w *weightReader) readChunk(vm *interp.VM) error {
	w.chunk = w.chunk[:0]
	for w.rest.Len() > 0 && len(w.chunk) < 2*keyChunk {
		isNumber := w.how.numeric && isDigit(w.rest.At(0))
		if isNumber && !w.inNumber {
			if err := w.startNumber(vm); err != nil {
				return err
			}
		}
		w.inNumber = isNumber
		r, size := w.rest.CodePointAt(0)
		before := len(w.chunk)
		w.chunk = utf8.AppendRune(w.chunk, r)
		if before >= keyChunk && norm.NFC.Properties(w.chunk[before:]).BoundaryBefore() {
			w.chunk = w.chunk[:before]
			break
		}
		w.rest = w.rest.Slice(size, w.rest.Len())
	}
	return nil
}

// startNumber drops leading zeros and writes the count of digits, so that numbers of
// any length sort by value, even across chunks.
func (w *weightReader) startNumber(vm *interp.VM) error {
	zeros, digits := 0, 0
	for ; digits < w.rest.Len() && isDigit(w.rest.At(digits)); digits++ {
		if zeros == digits && w.rest.At(digits) == '0' {
			zeros++
		}
		if err := vm.Charge(1); err != nil {
			return err
		}
	}
	zeros = min(zeros, digits-1)
	w.rest = w.rest.Slice(zeros, w.rest.Len())
	count := strconv.Itoa(digits - zeros)
	w.chunk = append(append(w.chunk, '0'+byte(len(count))), count...)
	return nil
}

// weightsAt cuts one level out of a sort key. Two zero bytes end a level. A weight has
// two bytes, or three for a letter whose first has the top bit set.
func weightsAt(key []byte, at level) []byte {
	for current := letterLevel; current < caseLevel; current++ {
		end := 0
		for key[end]|key[end+1] != 0 {
			if current == letterLevel && key[end] >= 0x80 {
				end++
			}
			end += 2
		}
		if current == at {
			return key[:end]
		}
		key = key[end+2:]
	}
	return key
}
