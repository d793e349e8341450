package typedarray

import (
	"bytes"
	"math"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

// A pattern matches the elements whose masked bits lie in a range.
type pattern struct{ mask, low, high uint64 }

func (p pattern) matches(bits uint64) bool { return bits&p.mask-p.low <= p.high-p.low }

// signBit returns the highest bit of an element.
func signBit(kind interp.ElementKind) uint64 { return 1 << (8*kind.Size() - 1) }

// nanPattern matches every NaN of a floating-point kind.
func nanPattern(vm *interp.VM, kind interp.ElementKind) pattern {
	magnitude := signBit(kind) - 1
	return pattern{magnitude, kind.Encode(vm.Raw(interp.Number(math.Inf(1)))) + 1, magnitude}
}

// patternOf returns the pattern of the elements that are === to v, if there can be any.
func patternOf(vm *interp.VM, kind interp.ElementKind, v interp.Value) (p pattern, possible bool, err error) {
	if kind.IsBigInt() && !v.IsBigInt() || !kind.IsBigInt() && !v.IsNumber() {
		return p, false, nil
	}
	bits, err := buffer.ToBits(vm, kind, v)
	if err != nil {
		return p, false, err
	}
	stored, err := buffer.FromBits(vm, kind, bits)
	if err != nil {
		return p, false, err
	}
	mask := signBit(kind)<<1 - 1
	if kind.IsFloat() && v.Float() == 0 {
		mask >>= 1
	}
	possible, err = vm.StrictEquals(stored, v)
	return pattern{mask, bits & mask, bits & mask}, possible, err
}

// scan returns the index of the first match among count elements from start on, or -1.
func scan(vm *interp.VM, o interp.Value, p pattern, start, count int64, dir direction) (int64, error) {
	const chunk = 1024
	part := elementsIn(vm, o).part(start, count)
	n := part.len()
	for from := 0; from < n; {
		// Chunks start small, so that a match nearby is cheap.
		size := min(n-from, 16+from, chunk)
		byByte := part.kind.Size() == 1 && dir == forward
		fuel := int64(size)
		if byByte {
			fuel = 2 + fuel/interp.BytesPerFuel
		}
		if err := vm.Charge(fuel); err != nil {
			return 0, err
		}
		if byByte {
			if i := bytes.IndexByte(part.data[from:from+size], byte(p.low)); i >= 0 {
				return start + int64(from+i), nil
			}
		} else if i := part.match(p, from, from+size, dir); i >= 0 {
			return start + int64(i), nil
		}
		from += size
	}
	return -1, nil
}

// match searches between two distances from the end at which dir starts.
func (e elements) match(p pattern, from, to int, dir direction) int {
	last := e.len() - 1
	for step := from; step < to; step++ {
		i := step
		if dir == backward {
			i = last - step
		}
		if p.matches(e.load(i)) {
			return i
		}
	}
	return -1
}

func search(vm *interp.VM, o, v interp.Value, start, count int64, dir direction) (int64, error) {
	p, possible, err := patternOf(vm, buffer.KindOf(vm, o), v)
	if !possible || err != nil {
		return -1, err
	}
	return scan(vm, o, p, start, count, dir)
}

func includes(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
	if n == 0 {
		return interp.False, nil
	}
	start, err := vm.ToRelative(c.Arg(1), n, 0)
	if err != nil {
		return interp.Value{}, err
	}
	var i int64
	switch v, kind := c.Arg(0), buffer.KindOf(vm, o); {
	case v.IsUndefined():
		return interp.Bool(start < n && !buffer.HasElement(vm, o, n-1)), nil
	case kind.IsFloat() && v.IsNumber() && math.IsNaN(v.Float()):
		i, err = scan(vm, o, nanPattern(vm, kind), start, n-start, forward)
	default:
		i, err = search(vm, o, v, start, n-start, forward)
	}
	return interp.Bool(i >= 0), err
}

func indexOf(vm *interp.VM, c interp.Call, o interp.Value, n int64) (interp.Value, error) {
	if n == 0 {
		return interp.Int(-1), nil
	}
	start, err := vm.ToRelative(c.Arg(1), n, 0)
	if err != nil {
		return interp.Value{}, err
	}
	i, err := search(vm, o, c.Arg(0), start, n-start, forward)
	return interp.Int(i), err
}

func lastIndexOf(vm *interp.VM, c interp.Call, o interp.Value, n int64) (_ interp.Value, err error) {
	last := n - 1
	if n > 0 && c.Len() > 1 {
		if last, err = absoluteIndex(vm, c.Arg(1), n); err != nil {
			return interp.Value{}, err
		}
	}
	i, err := search(vm, o, c.Arg(0), 0, min(last+1, n), backward)
	return interp.Int(i), err
}
