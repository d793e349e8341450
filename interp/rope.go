package interp

import "github.com/djs-go/djs/heap"

// Flatten makes a string's units contiguous, for good.
func (vm *VM) Flatten(s Value) error {
	if vm.h.Words[vm.Ref(s)].Kind() != heap.KindRope {
		return nil
	}
	return vm.flattenRope(s)
}

// flagBuffer marks the flat string behind a flattened rope, which no script sees. In
// place of a hash it has how many of its units are in use. A rope that starts with all
// of those is flattened into the rest, so that appending and reading in turn is linear.
const flagBuffer = heap.FlagUser

func (vm *VM) flattenRope(s Value) error {
	rope := vm.Ref(s)
	header := vm.h.Words[rope]
	length, wide := int64(header.Len()), header&heap.FlagWide
	first := rope
	for vm.h.Words[first].Kind() == heap.KindRope {
		if err := vm.Charge(fuelPerHop); err != nil {
			return err
		}
		first = vm.h.Words[first+2].Ref()
	}
	buffer, err := vm.bufferEndingWith(first), error(nil)
	if buffer != 0 && int64(vm.h.Words[buffer].Len()) >= length && vm.h.Words[buffer]&heap.FlagWide == wide {
		for r := rope; r != first && err == nil; r = vm.h.Words[r+2].Ref() {
			start := int(vm.h.Words[vm.h.Words[r+2].Ref()].Len())
			if err = vm.Charge(fuelPerIteration); err == nil {
				err = vm.writeRope(vm.view(buffer).Slice(start, int(length)), vm.h.Words[r+3].Ref())
			}
		}
	} else {
		// Spare room is for a string that has been extended before, and is small beside the cap.
		room := length
		if buffer != 0 && length < vm.h.Cap()/16 {
			room = min(length+length/2, MaxStringLength)
		}
		if buffer, err = vm.allocString(room, wide != 0); err == nil {
			rope = vm.Ref(s)
			err = vm.writeRope(vm.view(buffer).Slice(0, int(length)), rope)
		}
	}
	if err != nil {
		return err
	}
	words := vm.h.Words
	words[buffer], words[buffer+1] = words[buffer]|flagBuffer, heap.Value(length)
	words[rope] = heap.Header(heap.KindSlice, header.Len()) | wide
	heap.Store(&words[rope+2], heap.Box(heap.TagString, buffer))
	words[rope+3] = 0
	return nil
}

// bufferEndingWith returns the buffer whose units in use are just this string, or zero.
func (vm *VM) bufferEndingWith(s heap.Ref) heap.Ref {
	words := vm.h.Words
	if words[s].Kind() != heap.KindSlice || words[s+3] != 0 {
		return 0
	}
	if base := words[s+2].Ref(); words[base]&flagBuffer != 0 && words[base+1] == heap.Value(words[s].Len()) {
		return base
	}
	return 0
}

// writeRope copies any string to the start of to. It recurses only into the shorter
// half of a rope, so at most 29 deep.
func (vm *VM) writeRope(to Text, r heap.Ref) error {
	const fuelPerNode = 10
	words := vm.h.Words
	if !to.wide {
		var err error
		if r, err = vm.writeShortTails(to.bytes, r); r == 0 || err != nil {
			return err
		}
	}
	for words[r].Kind() == heap.KindRope {
		if err := vm.Charge(fuelPerNode); err != nil {
			return err
		}
		left, right := words[r+2].Ref(), words[r+3].Ref()
		rest := to.Slice(int(words[left].Len()), to.Len())
		if words[left].Len() < words[right].Len() {
			left, right, to, rest = right, left, rest, to
		}
		if err := vm.writeRope(rest, right); err != nil {
			return err
		}
		r = left
	}
	return vm.CopyText(to, vm.view(r))
}

// writeShortTails is writeRope for the short narrow pieces that were appended to a string one
// after another. It returns the start of the string that is still to be written, or zero.
func (vm *VM) writeShortTails(to []byte, r heap.Ref) (heap.Ref, error) {
	const fuelPerPiece = 5
	words, memory := vm.h.Words, vm.h.Memory()
	for r != 0 {
		header, piece, rest := words[r], r, heap.Ref(0)
		if header.Kind() == heap.KindRope {
			rest, piece = words[r+2].Ref(), words[r+3].Ref()
		}
		size, from := words[piece].Len(), (uint(piece)+heap.StringData)*wordBytes
		if words[piece]&stringForm != narrowFlat || size >= smallCell {
			break
		}
		if err := vm.Charge(fuelPerPiece + int64(size/BytesPerFuel)); err != nil {
			return 0, err
		}
		if r = rest; size == 1 {
			to[header.Len()-1] = memory[from]
		} else {
			copy(to[header.Len()-size:header.Len()], memory[from:])
		}
	}
	return r, nil
}
