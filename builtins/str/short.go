package str

import (
	"bytes"
	"unicode/utf8"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/interp"
)

// Most calls have strings that are flat and narrow, and indexes that are int32s. The methods
// answer those from raw values, and leave any others to their general paths.

// rawPosition is position for an int32 or undefined.
func rawPosition(v heap.Value, length, fallback int) (int, bool) {
	if v.IsInt() {
		return min(max(int(v.Int()), 0), length), true
	}
	return fallback, v == heap.Undefined
}

// rawRelative is relative for an int32 or undefined.
func rawRelative(v heap.Value, length, fallback int) (int, bool) {
	if i := int(v.Int()); !v.IsInt() {
		return fallback, v == heap.Undefined
	} else if i < 0 {
		return max(i+length, 0), true
	} else {
		return min(i, length), true
	}
}

func rawLength(vm *interp.VM, s heap.Value) int { return int(vm.Heap().Words[s.Ref()].Len()) }

// rawOperands is shortOperands for the receiver and the first argument.
func rawOperands(vm *interp.VM, c call) (text, sought []byte, ok bool) {
	if sought, ok = vm.RawNarrow(c.RawArg(0)); !ok || len(sought) > shortNeedle {
		return nil, nil, false
	}
	text, ok = vm.RawNarrow(c.RawThis())
	return text, sought, ok
}

func trimShort(vm *interp.VM, s heap.Value, which sides) (heap.Value, bool) {
	text, ok := vm.RawNarrow(s)
	if !ok || len(text) > scanChunk {
		return 0, false
	}
	from, to := 0, len(text)
	for which&atStart != 0 && from < to && numtext.IsSpace(rune(text[from])) {
		from++
	}
	for which&atEnd != 0 && from < to && numtext.IsSpace(rune(text[to-1])) {
		to--
	}
	vm.Accrue(int64(len(text) - (to - from)))
	return vm.RawSubstring(s, from, to)
}

// convertShort is convert for a short string of ASCII.
func (to letterCase) convertShort(vm *interp.VM, s heap.Value) (heap.Value, bool) {
	text, ok := vm.RawNarrow(s)
	if !ok || len(text) > shortResult {
		return 0, false
	}
	vm.Accrue(1 + int64(len(text))/2)
	var room [shortResult]byte
	var seen, changed byte
	for i, c := range text {
		mapped := to.mapASCII(c)
		room[i], seen, changed = mapped, seen|c, changed|(c^mapped)
	}
	if seen >= utf8.RuneSelf || changed == 0 {
		return s, seen < utf8.RuneSelf
	}
	return vm.RawLatin1(room[:len(text)])
}

// splitShort is split for a short text and a separator that is not empty.
func splitShort(vm *interp.VM, s heap.Value, text, separator []byte) (heap.Value, bool) {
	count := 1 + bytes.Count(text, separator)
	vm.Accrue(scanFuel + int64(len(text)*min(len(separator), 8)/16))
	list, pieces, ok := vm.RawArray(int64(count))
	vm.Accrue(2 * scanFuel * int64(len(pieces)))
	for i, from := 0, 0; ok && i < len(pieces); i++ {
		to := len(text)
		if i < len(pieces)-1 {
			to = from + bytes.Index(text[from:], separator)
		}
		pieces[i], ok = vm.RawSubstring(s, from, to)
		from = to + len(separator)
	}
	return list, ok
}
