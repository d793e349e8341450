package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// maxCopied is the length past which copying a template's parts costs more than a rope does.
const maxCopied = 256

// concatSlots joins the parts of a template.
func (vm *VM) concatSlots(first, count uint32) (Value, error) {
	var room [maxCopied]byte
	if chars, n := vm.JoinSimple(room[:0], vm.stack[first:][:count], nil); n == int(count) && len(chars) > 0 {
		return vm.NewLatin1(chars)
	}
	var length int64
	var wide heap.Value
	parts := vm.sp
	for slot := first; slot < first+count; slot++ {
		mark := vm.Mark()
		part, err := vm.stringOperand(vm.at(slot))
		if err != nil {
			return Value{}, err
		}
		header := vm.h.Words[vm.Ref(vm.Keep(mark, part))]
		length, wide = length+int64(header.Len()), wide|header&heap.FlagWide
	}
	vm.Accrue(2 * int64(count))
	if length > maxCopied || length == 0 {
		joined := vm.Var(EmptyString)
		for mark, slot := vm.Mark(), parts; slot < parts+count; slot++ {
			longer, err := vm.Concat(joined.Get(), vm.at(slot))
			if err != nil {
				return Value{}, err
			}
			joined.Set(longer)
			vm.Drop(mark)
		}
		return joined.Get(), nil
	}
	r, err := vm.allocString(length, wide != 0)
	if err != nil {
		return Value{}, err
	}
	rest := vm.view(r)
	for _, part := range vm.stack[parts:][:count] {
		if err := vm.writeRope(rest, part.Ref()); err != nil {
			return Value{}, err
		}
		rest = rest.Slice(int(vm.h.Words[part.Ref()].Len()), rest.Len())
	}
	return vm.handle(heap.TagString, r), nil
}

var keyRaw = Name("raw")

func (vm *VM) newTemplateObject(constant bytecode.Constant) (Value, error) {
	parts := constant.(*bytecode.Template).Parts
	var arrays [2]Value
	for which := range arrays {
		array, err := vm.NewArrayOfLength(int64(len(parts)))
		loop := vm.Loop()
		for i := 0; i < len(parts) && err == nil; i++ {
			text := Undefined
			if err = loop.Next(); err == nil && which == 0 {
				text, err = vm.NewString(parts[i].Raw)
			} else if err == nil && !parts[i].Invalid {
				text, err = vm.NewString(parts[i].Cooked)
			}
			if err == nil {
				vm.SetElement(array, int64(i), text)
			}
		}
		if err == nil && which == 1 {
			err = vm.addOwn(array, keyRaw, arrays[0], 0)
		}
		if err == nil {
			_, err = vm.Seal(array, true)
		}
		if err != nil {
			return Value{}, err
		}
		arrays[which] = array
	}
	return arrays[1], nil
}
