package transfer

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// rootShapes has the shapes that a run's imports have made, by place and size. An object
// usually has the keys of the last one at its place, in this copy or the one before.
var rootShapes = interp.NewRunRoot()

const (
	shapeBits       = 5
	maxShapedKeys   = 48
	fuelPerProperty = 8
)

func below(place uint32, key string) uint32 {
	if place = 31*place + uint32(len(key)); key != "" {
		place += uint32(key[0])<<8 + uint32(key[len(key)-1])<<16
	}
	return place
}

func (in *importer) object(place uint32) (interp.Value, error) {
	vm, count := in.vm, in.Count()
	if count == 0 || count > maxShapedKeys {
		object, err := vm.NewObjectWithRoom(count)
		if err != nil {
			return interp.Value{}, err
		}
		return object, in.addProperties(object, count, place)
	}
	shapes := vm.Root(rootShapes)
	if shapes.IsUndefined() {
		var err error
		if shapes, err = vm.NewVector(heap.KindVector, 1<<shapeBits, interp.Undefined); err != nil {
			return interp.Value{}, err
		}
		vm.SetRoot(rootShapes, shapes)
	}
	first := in.Reader
	slot := int((below(place, first.Text()) + uint32(count)<<24) * 0x9E3779B1 >> (32 - shapeBits))
	guess, matched := interp.Undefined, 0
	shape := vm.CellGet(shapes, slot)
	if shape.IsCell() && vm.ShapeKeys(vm.Raw(shape)).Len() == count {
		var err error
		if guess, matched, err = in.followShape(shape, count, place); matched == count || err != nil {
			return guess, err
		}
	}
	object, err := vm.NewObjectWithRoom(count)
	for i, loop := 0, vm.Loop(); err == nil && i < matched; i++ {
		if err = loop.Next(); err == nil {
			value, _ := vm.ShapedValue(guess, shape, i)
			err = vm.CreateData(object, vm.KeyHandle(vm.ShapeKeys(vm.Raw(shape)).At(i)), value)
		}
	}
	if err == nil {
		err = in.addProperties(object, count-matched, place)
	}
	if err != nil {
		return interp.Value{}, err
	}
	if shape, ok := vm.PlainShape(object); ok {
		vm.CellSet(shapes, slot, shape)
	}
	return object, nil
}

// followShape makes an object of a shape, and fills it for as long as the keys are the shape's.
func (in *importer) followShape(shape interp.Value, count int, place uint32) (object interp.Value, matched int, err error) {
	vm := in.vm
	if object, err = vm.NewFromShape(shape); err != nil {
		return object, 0, err
	}
	for mark := vm.Mark(); matched < count; matched++ {
		ahead := in.Reader
		key := ahead.Text()
		if err := vm.Charge(fuelPerProperty + int64(len(key))/interp.BytesPerFuel); err != nil {
			return object, matched, err
		}
		if !spells(vm.Heap(), vm.ShapeKeys(vm.Raw(shape)).At(matched).Ref(), key) {
			break
		}
		in.Reader = ahead
		value, err := in.node(below(place, key))
		if err != nil {
			return object, matched, err
		}
		vm.SetShapedValue(object, matched, vm.Raw(value))
		vm.Drop(mark)
	}
	return object, matched, nil
}

// spells reports whether an interned string is this text, if that is short and ASCII.
func spells(h *heap.Heap, atom heap.Ref, text string) bool {
	const maxLength = 256
	if header := h.Words[atom]; header&heap.FlagWide != 0 || int(header.Len()) != len(text) || len(text) > maxLength {
		return false
	}
	for i, unit := range h.Latin1(atom) {
		if unit != text[i] || unit >= 0x80 {
			return false
		}
	}
	return true
}

func (in *importer) addProperties(object interp.Value, count int, place uint32) error {
	vm := in.vm
	loop := vm.Loop()
	for range count {
		if err := loop.Next(); err != nil {
			return err
		}
		name := in.Text()
		value, err := in.node(below(place, name))
		if err != nil {
			return err
		}
		key, err := vm.NewKey(name)
		if err == nil {
			err = vm.CreateData(object, key, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
