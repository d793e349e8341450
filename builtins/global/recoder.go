package global

import (
	"cmp"
	"strconv"

	"github.com/djs-go/djs/interp"
)

// A recoder adds or removes the percent escapes of a string. It measures the result
// before it allocates it.
type recoder struct {
	// convert appends what stands for the sequence at i, and returns how many units that
	// was, or zero if it is malformed. It is not asked about characters that are kept.
	convert func(out []uint16, text interp.Text, i int, kept asciiSet) ([]uint16, int)
	// kept is the characters that stay as they are written.
	kept asciiSet
	// decodes says that only a % starts anything to convert.
	decodes bool
}

const (
	chunkUnits = 128
	// maxExpansion is the most that one sequence becomes: four bytes, each as %XX.
	maxExpansion = 12
	fuelPerUnit  = 2
)

// A chunkBuffer holds the result for one chunk of a string.
type chunkBuffer [chunkUnits * maxExpansion]uint16

func (*chunkBuffer) IsScratch() {}

func (r recoder) call(vm *interp.VM, c interp.Call) (interp.Value, error) {
	s, err := vm.ToFlatString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	var length int64
	var allBits uint16
	var last []uint16
	err = r.eachChunk(vm, c, s, func(units []uint16) {
		var bits uint16
		for _, unit := range units {
			bits |= unit
		}
		length, allBits, last = length+int64(len(units)), allBits|bits, units
	})
	// Encoding only lengthens and decoding only shortens, so the same length is the same text.
	if err != nil || length == int64(vm.StringLen(s)) {
		return s, err
	}
	result, err := vm.AllocString(length, allBits > 0xFF)
	if err != nil {
		return interp.Value{}, err
	}
	rest := vm.View(result)
	if int64(len(last)) == length {
		return result, vm.CopyText(rest, interp.UTF16Text(last))
	}
	var copyErr error
	err = r.eachChunk(vm, c, s, func(units []uint16) {
		copyErr = vm.CopyText(rest, interp.UTF16Text(units))
		rest = rest.Slice(len(units), rest.Len())
	})
	return result, cmp.Or(err, copyErr)
}

// eachChunk converts a flat string piece by piece. It allocates only to throw.
func (r recoder) eachChunk(vm *interp.VM, c interp.Call, s interp.Value, take func([]uint16)) error {
	text, buffer := vm.View(s), interp.Local[chunkBuffer](vm)
	for i := 0; i < text.Len(); {
		out, end := buffer[:0], min(i+chunkUnits, text.Len())
		if err := vm.Charge(fuelPerUnit * int64(end-i)); err != nil {
			return err
		}
		for size := 0; i < end; i += size {
			if unit := text.At(i); unit != '%' && (r.decodes || r.kept.has(unit)) {
				out, size = append(out, unit), 1
			} else if out, size = r.convert(out, text, i, r.kept); size == 0 {
				return malformed(vm, c, unit, i)
			}
		}
		vm.Accrue(int64(len(out)) / 2)
		take(out)
	}
	return nil
}

func malformed(vm *interp.VM, c interp.Call, unit uint16, index int) error {
	fault := "a lone surrogate"
	if unit == '%' {
		fault = "a % that does not start a valid UTF-8 escape"
	}
	return vm.ThrowError(interp.URIErrorPrototype, c.Name()+" found "+fault+" at index "+strconv.Itoa(index))
}
