package typedarray

import (
	"math/bits"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

// Costs for Bulk of handling one element.
const (
	costOfLoad       = interp.BytesPerFuel
	costOfSwap       = 2 * interp.BytesPerFuel
	costOfConversion = 3 * interp.BytesPerFuel
)

// elements is a raw view of a typed array's contents.
type elements struct {
	data []byte
	kind interp.ElementKind
}

func elementsIn(vm *interp.VM, o interp.Value) elements {
	return elements{buffer.Contents(vm, o), buffer.KindOf(vm, o)}
}

func (e elements) len() int                 { return len(e.data) >> bits.TrailingZeros(uint(e.kind.Size())) }
func (e elements) load(i int) uint64        { return buffer.Load(e.data, e.kind.Size(), i) }
func (e elements) store(i int, word uint64) { buffer.Store(e.data, e.kind.Size(), i, word) }

func (e elements) swap(i, j int) {
	a, b := e.load(i), e.load(j)
	e.store(i, b)
	e.store(j, a)
}

// part returns count elements from an index on, or as many of them as there are.
func (e elements) part(from, count int64) elements {
	size, end := int64(e.kind.Size()), int64(len(e.data))
	return elements{e.data[min(from*size, end):min((from+count)*size, end)], e.kind}
}

// keepsBits reports whether converting an element to another kind leaves its bits alone.
func keepsBits(to, from interp.ElementKind) bool {
	return to == from || to.Size() == from.Size() && !to.IsFloat() && !from.IsFloat() && (to != interp.Uint8Clamped || from != interp.Int8)
}

// copyFrom converts as many elements as both have. The two must not overlap.
func (e elements) copyFrom(vm *interp.VM, source elements) error {
	if keepsBits(e.kind, source.kind) {
		return interp.Copy(vm, e.data, source.data, 1)
	}
	return vm.Bulk(min(e.len(), source.len()), costOfConversion, func(from, to int) {
		for i := from; i < to; i++ {
			e.store(i, e.kind.Encode(source.kind.Decode(source.load(i))))
		}
	})
}

// move copies n bytes within a buffer, as if through a temporary copy.
func move(vm *interp.VM, data []byte, target, source, n int) error {
	if target <= source {
		return interp.Copy(vm, data[target:][:n], data[source:], 1)
	}
	return vm.Bulk(n, 1, func(from, to int) { copy(data[target+n-to:target+n-from], data[source+n-to:]) })
}

// repeat fills data with copies of its first period bytes.
func repeat(vm *interp.VM, data []byte, period int) error {
	done := period
	for ; done < min(len(data), 64); done *= 2 {
		copy(data[done:], data[:done])
	}
	for ; done < len(data); done += min(done, len(data)-done) {
		if err := interp.Copy(vm, data[done:], data[:done], 1); err != nil {
			return err
		}
	}
	return nil
}
