package interp

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/wtf8"
)

// MaxStringLength is the most code units that a string may have.
const MaxStringLength = 1<<29 - 24

const (
	// minRope is the shortest concatenation that is not copied.
	minRope = 25
	// minSlice is the shortest substring that is not copied. A slice must also be a
	// quarter of what it keeps alive.
	minSlice = 33
)

// StringLen returns the number of code units in a string.
func (vm *VM) StringLen(s Value) int { return int(vm.h.Words[vm.Ref(s)].Len()) }

// allocString makes a string whose padding is zero, so that short strings can be
// compared by the word.
func (vm *VM) allocString(length int64, wide bool) (heap.Ref, error) {
	if length > MaxStringLength {
		return 0, vm.RangeError("Invalid string length")
	}
	words := heap.StringWords(uint32(length), wide)
	r, err := vm.alloc(int64(words))
	if err != nil {
		return 0, err
	}
	header := heap.Header(heap.KindString, uint32(length))
	if wide {
		header |= heap.FlagWide
	}
	cell := vm.h.Words[r : r+words]
	cell[len(cell)-1], cell[1], cell[0] = 0, 0, header
	return r, nil
}

// AllocString makes a string of arbitrary units, once the budget and the cap allow
// for it. The caller writes every unit through View, and pays for that.
func (vm *VM) AllocString(length int64, wide bool) (Value, error) {
	r, err := vm.allocString(length, wide)
	if err != nil {
		return Value{}, err
	}
	return vm.handle(heap.TagString, r), nil
}

// NewString makes a string from UTF-8 or WTF-8.
func (vm *VM) NewString(text string) (Value, error) {
	if len(text) == 1 && text[0] < utf8.RuneSelf {
		return Char(text[0]), nil
	}
	if len(text) > 0 && len(text) < smallCell && LeadingASCII(text) == len(text) {
		if s, chars, ok := vm.RawString(len(text)); ok {
			copy(chars, text)
			return vm.root(s), vm.Charge(fuelPerIteration + int64(len(text))/8)
		}
	}
	mark := vm.Mark()
	b := vm.NewBuilder()
	if err := b.WriteString(text); err != nil {
		return Value{}, err
	}
	return vm.Keep(mark, b.String()), nil
}

// newText makes a string from units that are not in the arena.
func (vm *VM) newText(t Text) (Value, error) {
	if t.Len() == 1 && t.At(0) <= 0xFF {
		return Char(byte(t.At(0))), nil
	}
	r, err := vm.allocString(int64(t.Len()), t.Wide())
	if err != nil {
		return Value{}, err
	}
	return vm.handle(heap.TagString, r), vm.CopyText(vm.view(r), t)
}

// NewLatin1 makes a string from characters that are not in the arena.
func (vm *VM) NewLatin1(chars []byte) (Value, error) {
	if len(chars) == 1 {
		return Char(chars[0]), nil
	} else if s, ok := vm.RawLatin1(chars); ok {
		return vm.root(s), nil
	}
	r, err := vm.allocString(int64(len(chars)), false)
	if err != nil {
		return Value{}, err
	}
	return vm.handle(heap.TagString, r), Copy(vm, vm.h.Latin1(r), chars, 1)
}

// UnitString returns the string of one code unit.
func (vm *VM) UnitString(unit uint16) (Value, error) {
	if unit <= 0xFF {
		return Char(byte(unit)), nil
	}
	return vm.newText(UTF16Text([]uint16{unit}))
}

// CopyText copies all of from to the start of to, and pays as it goes.
func (vm *VM) CopyText(to, from Text) error {
	n, cost := from.Len(), unitCost(to, from)
	if n < smallCell {
		vm.fuel -= int64(n * cost / BytesPerFuel)
		to.copyFrom(from)
		return nil
	}
	return vm.Bulk(n, cost, func(lo, hi int) { to.Slice(lo, hi).copyFrom(from.Slice(lo, hi)) })
}

func (vm *VM) view(r heap.Ref) Text {
	words, at := vm.h.Words, uint(r)
	header, offset := words[at], uint(0)
	if header.Kind() == heap.KindSlice {
		offset, at = uint(words[at+3]), uint(words[at+2].Ref())
	}
	from, size := (at+heap.StringData)*wordBytes+offset, uint(header.Len())
	if header&heap.FlagWide != 0 {
		from, size = from+offset, 2*size
	}
	return Text{vm.h.Memory()[from : from+size], header&heap.FlagWide != 0}
}

// View returns the units of a string that is known to be flat.
func (vm *VM) View(s Value) Text {
	r := vm.Ref(s)
	if vm.h.Words[r].Kind() == heap.KindRope {
		panic("interp: View of a string that was not flattened")
	}
	return vm.view(r)
}

// Narrow returns the raw units of a string, if it is flat and not wide.
func (vm *VM) Narrow(s Value) ([]byte, bool) { return vm.RawNarrow(vm.Raw(s)) }

// UnitAt returns a code unit of a string that is known to be flat.
func (vm *VM) UnitAt(s Value, i int) uint16 {
	return vm.view(vm.Ref(s)).At(i)
}

// Text flattens a string and returns its units. After the next allocation, View
// returns them again.
func (vm *VM) Text(s Value) (Text, error) {
	if err := vm.Flatten(s); err != nil {
		return Text{}, err
	}
	return vm.view(vm.Ref(s)), nil
}

// Concat joins two strings in constant time.
func (vm *VM) Concat(a, b Value) (Value, error) {
	first, second := vm.h.Words[vm.Ref(a)], vm.h.Words[vm.Ref(b)]
	switch {
	case first.Len() == 0:
		return b, nil
	case second.Len() == 0:
		return a, nil
	}
	length, wide := int64(first.Len())+int64(second.Len()), (first|second)&heap.FlagWide
	if length > MaxStringLength {
		return Value{}, vm.RangeError("Invalid string length")
	}
	if length < minRope {
		r, err := vm.allocString(length, wide != 0)
		if err != nil {
			return Value{}, err
		}
		units := vm.view(r)
		units.copyFrom(vm.view(vm.Ref(a)))
		units.Slice(int(first.Len()), int(length)).copyFrom(vm.view(vm.Ref(b)))
		return vm.handle(heap.TagString, r), nil
	}
	r, err := vm.alloc(heap.RopeWords)
	if err != nil {
		return Value{}, err
	}
	*(*[heap.RopeWords]heap.Value)(vm.h.Words[r:]) = [...]heap.Value{
		heap.Header(heap.KindRope, uint32(length)) | wide, 0, vm.Raw(a), vm.Raw(b)}
	return vm.handle(heap.TagString, r), nil
}

// Substring returns the units of s from one valid index up to another.
func (vm *VM) Substring(s Value, from, to int) (Value, error) {
	if part, ok := vm.RawSubstring(vm.Raw(s), from, to); ok {
		return vm.root(part), nil
	}
	length := to - from
	if length == 0 {
		return EmptyString, nil
	}
	text, err := vm.Text(s)
	if err != nil {
		return Value{}, err
	}
	if length == 1 && text.At(from) <= 0xFF {
		return Char(byte(text.At(from))), nil
	}
	if base, _ := vm.sliceBase(s); length >= minSlice && length >= int(vm.h.Words[base].Len()/4) {
		r, err := vm.alloc(heap.RopeWords)
		if err != nil {
			return Value{}, err
		}
		base, offset := vm.sliceBase(s)
		*(*[heap.RopeWords]heap.Value)(vm.h.Words[r:]) = [...]heap.Value{
			heap.Header(heap.KindSlice, uint32(length)) | vm.h.Words[base]&heap.FlagWide,
			0, heap.Box(heap.TagString, base), heap.Value(offset + from)}
		return vm.handle(heap.TagString, r), nil
	}
	r, err := vm.allocString(int64(length), text.Wide() && (length >= smallCell || needsWide(text.UTF16()[from:to])))
	if err != nil {
		return Value{}, err
	}
	return vm.handle(heap.TagString, r), vm.CopyText(vm.view(r), vm.view(vm.Ref(s)).Slice(from, to))
}

func (vm *VM) sliceBase(s Value) (base heap.Ref, offset int) {
	r := vm.Ref(s)
	if vm.h.Words[r].Kind() == heap.KindSlice {
		return vm.h.Words[r+2].Ref(), int(vm.h.Words[r+3].Int())
	}
	return r, 0
}

func needsWide(units []uint16) bool {
	var all uint16
	for _, u := range units {
		all |= u
	}
	return all > 0xFF
}

// CompareStrings orders two strings by code unit.
func (vm *VM) CompareStrings(a, b Value) (int, error) {
	if first, ok := vm.RawNarrow(vm.Raw(a)); ok && len(first) < smallCell {
		if second, ok := vm.RawNarrow(vm.Raw(b)); ok {
			vm.fuel -= 2 + int64(len(first))/BytesPerFuel
			return bytes.Compare(first, second), nil
		}
	}
	if err := vm.Flatten(a); err != nil {
		return 0, err
	}
	second, err := vm.Text(b)
	if err != nil {
		return 0, err
	}
	return vm.CompareText(vm.view(vm.Ref(a)), second)
}

// CompareText orders two texts by code unit, and pays as it goes.
func (vm *VM) CompareText(a, b Text) (int, error) {
	cost := unitCost(a, b)
	// Most comparisons end early, so the chunks start small.
	for chunk := 64; ; chunk = min(2*chunk, chunkFuel*BytesPerFuel/cost) {
		n := min(a.Len(), b.Len(), chunk)
		if err := vm.Charge(1 + int64(n*cost/BytesPerFuel)); err != nil {
			return 0, err
		}
		if n < chunk {
			return a.Compare(b), nil
		}
		if order := a.Slice(0, n).Compare(b.Slice(0, n)); order != 0 {
			return order, nil
		}
		a, b = a.Slice(n, a.Len()), b.Slice(n, b.Len())
	}
}

// EqualStrings reports whether two strings have the same units.
func (vm *VM) EqualStrings(a, b Value) (bool, error) {
	first, second := vm.Ref(a), vm.Ref(b)
	words := vm.h.Words
	if first == second || words[first].Len() != words[second].Len() {
		return first == second, nil
	}
	if x, y := words[first+1].High(), words[second+1].High(); x != 0 && y != 0 {
		return x == y, nil
	}
	if header := words[first]; header&stringForm == narrowFlat && words[second]&stringForm == narrowFlat && header.Len() < smallCell {
		size := (header.Len() + 7) / 8
		vm.fuel -= 2 + int64(header.Len()/BytesPerFuel)
		return slices.Equal(words[first+heap.StringData:][:size], words[second+heap.StringData:][:size]), nil
	}
	order, err := vm.CompareStrings(a, b)
	return order == 0, err
}

// HashString returns a hash of a string's units, and remembers it.
func (vm *VM) HashString(s Value) (uint32, error) {
	if hash := vm.h.Words[vm.Ref(s)+1].Ref(); hash != 0 {
		return uint32(hash), nil
	}
	if words, r := vm.h.Words, vm.Ref(s); words[r]&stringForm == narrowFlat && words[r].Len() < smallCell {
		length := words[r].Len()
		vm.fuel -= 2 + int64(length/8)
		h := hasher(length)
		for i := range (length + 7) / 8 {
			h = h.mix(uint64(words[r+heap.StringData+heap.Ref(i)]))
		}
		words[r+1] |= heap.Value(h.sum())
		return h.sum(), nil
	}
	text, err := vm.Text(s)
	if err != nil {
		return 0, err
	}
	hash, err := vm.hashText(text)
	if err == nil {
		vm.h.Words[vm.Ref(s)+1] |= heap.Value(hash)
	}
	return hash, err
}

func (vm *VM) hashText(t Text) (uint32, error) {
	cost := 4
	if t.Wide() {
		cost = 16
	}
	h := hasher(t.Len())
	if t.Len() < smallCell {
		vm.fuel -= int64(1 + t.Len()*cost/BytesPerFuel)
		return h.add(t).sum(), nil
	}
	err := vm.Bulk(t.Len(), cost, func(from, to int) { h = h.add(t.Slice(from, to)) })
	return h.sum(), err
}

// GoString returns a string as WTF-8, which is leased like any scratch memory.
func (vm *VM) GoString(s Value) (string, error) {
	text, err := vm.Text(s)
	if err != nil {
		return "", err
	}
	const cost = 16
	size := text.Len()
	if err := vm.Bulk(size, cost, func(from, to int) { size += extraUTF8(text.Slice(from, to)) }); err != nil {
		return "", err
	}
	if err := vm.Lease(2 * int64(size)); err != nil {
		return "", err
	}
	defer vm.Release(int64(size))
	text = vm.View(s)
	if size == text.Len() && !text.Wide() {
		return string(text.Latin1()), nil
	}
	out := make([]byte, 0, size)
	err = vm.Bulk(text.Len(), 2*cost, func(from, to int) { out = appendText(out, text.Slice(from, to)) })
	return string(out), err
}

// extraUTF8 bounds how many more bytes than units the text takes in WTF-8.
func extraUTF8(t Text) (extra int) {
	for _, c := range t.Latin1() {
		extra += int(c >> 7)
	}
	for _, c := range t.UTF16() {
		if c >= utf8.RuneSelf {
			extra += 2
		}
	}
	return extra
}

func appendText(out []byte, t Text) []byte {
	for i := range t.Len() {
		out = wtf8.AppendUnit(out, t.At(i))
	}
	return out
}

// Excerpt returns the start of a string, at most limit units of it, for a message.
// It does not flatten.
func (vm *VM) Excerpt(s Value, limit int) string { return vm.excerpt(vm.Ref(s), limit) }

func (vm *VM) excerpt(s heap.Ref, limit int) string {
	words := vm.h.Words
	var out []byte
	pending := []heap.Ref{s}
	left := limit
	// A rope may be millions deep, so the walk gives up instead of taking long.
	for steps := 0; len(pending) > 0 && left > 0 && steps < 16*limit; steps++ {
		r := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		vm.fuel -= 2
		if words[r].Kind() == heap.KindRope {
			pending = append(pending, words[r+3].Ref(), words[r+2].Ref())
			continue
		}
		text := vm.view(r)
		n := min(left, text.Len())
		out, left = appendText(slices.Grow(out, n+len("...")), text.Slice(0, n)), left-n
	}
	vm.fuel -= 2*int64(limit-left) + int64(len(out))
	if limit-left < int(words[s].Len()) {
		out = append(out, "..."...)
	}
	return string(out)
}
