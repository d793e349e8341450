package interp

import (
	"encoding/binary"

	"github.com/djs-go/djs/heap"
)

// A shortName is a few Latin-1 characters outside the arena, padded with zeros as a string's
// cell is. Nearly every name of a program or of JSON is one, and is interned by the word.
type shortName struct {
	chars  [maxShortName]byte
	length int
}

const maxShortName = 32

func (n *shortName) word(i int) heap.Value {
	return heap.Value(binary.LittleEndian.Uint64(n.chars[i*wordBytes%maxShortName:]))
}

func (n *shortName) isASCII() bool {
	return (n.word(0)|n.word(1)|n.word(2)|n.word(3))&0x8080808080808080 == 0
}

// internShort returns the one string with these characters that keys use.
func (vm *VM) internShort(n *shortName) (Value, error) {
	count, h := (n.length+wordBytes-1)/wordBytes, hasher(n.length)
	for i := range count {
		h = h.mix(uint64(n.word(i)))
	}
	words, hash := vm.h.Words, h.sum()
	atom, probes := vm.h.Atoms.Find(hash, func(r heap.Ref) bool {
		if vm.fuel -= 1 + int64(count); int(words[r].Len()) != n.length {
			return false
		}
		if words[r]&heap.FlagWide != 0 {
			return vm.view(r).Compare(Latin1Text(n.chars[:n.length])) == 0
		}
		for i := range count {
			if words[r+heap.StringData+heap.Ref(i)] != n.word(i) {
				return false
			}
		}
		return true
	})
	if vm.Accrue(3 + int64(count) + probes); atom != 0 {
		return vm.handle(heap.TagString, atom), nil
	}
	if err := vm.reserveEntry(&vm.h.Atoms); err != nil {
		return Value{}, err
	}
	atom, err := vm.alloc(heap.StringData + int64(count))
	if err != nil {
		return Value{}, err
	}
	cell := vm.h.Words[atom:][:heap.StringData+count]
	cell[0], cell[1] = heap.Header(heap.KindString, uint32(n.length))|heap.FlagAtom, heap.Pair(heap.Ref(hash), atom)
	for i := range count {
		cell[heap.StringData+i] = n.word(i)
	}
	vm.h.Atoms.Add(hash, atom)
	vm.Accrue(6*fuelPerIteration + probes)
	return vm.handle(heap.TagString, atom), nil
}
