package array

import (
	"bytes"
	"math"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// toPosition converts an index that counts from the end if it is negative. The result
// may be just outside the elements.
func toPosition(vm *machine, index value, length int64) (int64, error) {
	i, err := vm.ToClamped(index, -length-1, length)
	if i < 0 {
		i += length
	}
	return i, err
}

func at(vm *machine, c call) (value, error) {
	o, length, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	i, err := toPosition(vm, c.Arg(0), length)
	if err != nil || i < 0 || i >= length {
		return interp.Undefined, err
	}
	return vm.GetIndex(o, i)
}

func includes(vm *machine, c call) (value, error) {
	i, err := search{order: forwards, loose: true}.run(vm, c)
	return interp.Bool(i >= 0), err
}

func indexOf(vm *machine, c call) (value, error) {
	i, err := search{order: forwards}.run(vm, c)
	return interp.Int(i), err
}

func lastIndexOf(vm *machine, c call) (value, error) {
	i, err := search{order: backwards}.run(vm, c)
	return interp.Int(i), err
}

// A search looks for a method's first argument among the elements.
type search struct {
	order direction
	// loose finds NaN, and takes a hole for undefined.
	loose bool
}

// skipChunk is the most elements that are ruled out between two charges.
const skipChunk = 1024

// run returns the index that was found, or -1.
func (s search) run(vm *machine, c call) (int64, error) {
	o, length, err := receiver(vm, c)
	if err != nil || length == 0 {
		return -1, err
	}
	i := s.order.first(length)
	if c.Len() > 1 {
		if i, err = toPosition(vm, c.Arg(1), length); err != nil {
			return -1, err
		}
		if s.order == forwards {
			i = max(i, 0)
		} else {
			i = min(i, length-1)
		}
	}
	wanted := c.Arg(0)
	for loop := vm.Loop(); 0 <= i && i < length; i += int64(s.order) {
		if err := loop.Next(); err != nil {
			return -1, err
		}
		if elements, _ := vm.DenseToRead(o); i < int64(len(elements)) {
			if i = int64(s.skip(vm, elements[:min(length, int64(len(elements)))], int(i), wanted)); i < 0 || i >= length {
				break
			}
		}
		if found, err := s.matches(vm, o, i, wanted); found || err != nil {
			return i, err
		}
	}
	return -1, nil
}

// skip passes raw elements that cannot match, and returns the next index to try.
func (s search) skip(vm *machine, elements []heap.Value, start int, wanted value) int {
	i, by := start, int(s.order)
	stop := max(-1, min(start+by*skipChunk, len(elements)))
	raw := vm.Raw(wanted)
	// A number has up to three forms.
	second, third := raw, raw
	switch {
	case wanted.IsString():
		return skipStrings(vm, elements, start, stop, by, wanted)
	case wanted.IsBigInt(), wanted.IsNumber() && math.IsNaN(wanted.Float()):
		return i
	case wanted.IsNumber() && wanted.Float() == 0:
		raw, second, third = heap.Int(0), heap.Double(0), heap.Double(math.Copysign(0, -1))
	case wanted.IsNumber():
		second, third = heap.Number(wanted.Float()), heap.Double(wanted.Float())
	case wanted.IsUndefined() && s.loose:
		second = heap.Hole
	}
	for ; i != stop; i += by {
		if element := elements[i]; element == raw || element == second || element == third {
			break
		}
	}
	vm.Accrue(int64((i-start)*by) * visitBytes / interp.BytesPerFuel)
	return i
}

// skipStrings is skip for a string. It compares short ones on the spot.
func skipStrings(vm *machine, elements []heap.Value, start, stop, by int, wanted value) int {
	const maxCompared = 64
	h, size := vm.Heap(), uint32(vm.StringLen(wanted))
	chars, narrow := vm.Narrow(wanted)
	i, compared := start, 0
	for ; i != stop; i += by {
		if !elements[i].IsString() {
			continue
		}
		header := h.Words[elements[i].Ref()]
		if header.Len() != size {
			continue
		}
		if !narrow || size > maxCompared || header&heap.FlagWide != 0 || header.Kind() == heap.KindRope {
			break
		}
		if compared++; bytes.Equal(chars, h.Latin1(elements[i].Ref())) {
			break
		}
	}
	vm.Accrue(int64((i-start)*by + compared))
	return i
}

func (s search) matches(vm *machine, o value, i int64, wanted value) (bool, error) {
	if s.loose {
		element, err := vm.GetIndex(o, i)
		if err != nil {
			return false, err
		}
		return vm.SameValueZero(element, wanted)
	}
	element, err := vm.GetIndexIfPresent(o, i)
	if err != nil || element.IsEmpty() {
		return false, err
	}
	return vm.StrictEquals(element, wanted)
}
