package buffer

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// DataViewClass is the class of a DataView, which is laid out as a Uint8Array is.
var DataViewClass = interp.NewClass("DataView", interp.ViewFields)

// The prototypes of views.
var (
	DataViews           = interp.NewReservedFamily("DataView")
	DataViewPrototype   = DataViews.NewPrototype(interp.ObjectPrototype)
	TypedArrayPrototype = interp.NewPrototype(interp.ObjectPrototype)
)

// A Type is one of the types of typed array.
type Type struct {
	Name                   string
	Prototype, Constructor interp.Intrinsic
	record                 *interp.Record
}

// Types has the Type of each kind of element.
var Types = [interp.ElementKinds]Type{
	interp.Int8:         newType("Int8Array"),
	interp.Uint8:        newType("Uint8Array"),
	interp.Uint8Clamped: newType("Uint8ClampedArray"),
	interp.Int16:        newType("Int16Array"),
	interp.Uint16:       newType("Uint16Array"),
	interp.Float16:      newType("Float16Array"),
	interp.Int32:        newType("Int32Array"),
	interp.Uint32:       newType("Uint32Array"),
	interp.Float32:      newType("Float32Array"),
	interp.Float64:      newType("Float64Array"),
	interp.BigInt64:     newType("BigInt64Array"),
	interp.BigUint64:    newType("BigUint64Array"),
}

func newType(name string) Type {
	prototype := interp.NewPrototype(TypedArrayPrototype)
	return Type{name, prototype, interp.NewIntrinsic(), interp.DeclareRecord(interp.ClassTypedArray, prototype)}
}

// IsView reports whether v is a typed array or a DataView.
func IsView(vm *interp.VM, v interp.Value) bool {
	return vm.Is(v, interp.ClassTypedArray) || vm.Is(v, DataViewClass)
}

// IsUint8Array reports whether v is a Uint8Array.
func IsUint8Array(vm *interp.VM, v interp.Value) bool {
	return vm.Is(v, interp.ClassTypedArray) && KindOf(vm, v) == interp.Uint8
}

// KindOf returns the kind of a view's elements.
func KindOf(vm *interp.VM, view interp.Value) interp.ElementKind {
	return interp.ElementKind(vm.RawField(view, interp.ViewKind))
}

// Offset returns where a view starts in its buffer, even if that is out of bounds.
func Offset(vm *interp.VM, view interp.Value) int64 {
	return int64(vm.RawField(view, interp.ViewOffset))
}

// FixedLength returns the length that a view was made with, or interp.TracksBuffer.
func FixedLength(vm *interp.VM, view interp.Value) int64 {
	return int64(vm.RawField(view, interp.ViewLength).Int())
}

// Length returns how many elements a view has now. It has none if its buffer is
// detached or too short, which is to be out of bounds.
func Length(vm *interp.VM, view interp.Value) (n int64, inBounds bool) {
	fields, b := rawFields(vm, view)
	if b[interp.BufferData] == heap.Null || b[interp.BufferLength] < fields[interp.ViewEnd] {
		return 0, false
	}
	if n = int64(fields[interp.ViewLength].Int()); n == interp.TracksBuffer {
		n = int64(b[interp.BufferLength]-fields[interp.ViewOffset]) / int64(interp.ElementKind(fields[interp.ViewKind]).Size())
	}
	return n, true
}

// rawFields returns the fields of a view and of its buffer.
func rawFields(vm *interp.VM, view interp.Value) (*[interp.ViewFields]heap.Value, *[interp.BufferFields]heap.Value) {
	words := vm.Heap().Words
	fields := (*[interp.ViewFields]heap.Value)(words[vm.Ref(view)+heap.ObjectFields:])
	return fields, (*[interp.BufferFields]heap.Value)(words[fields[interp.ViewBuffer].Ref()+heap.ObjectFields:])
}

// ValidLength is Length, but throws if the view is out of bounds.
func ValidLength(vm *interp.VM, view interp.Value) (int64, error) {
	n, inBounds := Length(vm, view)
	if inBounds {
		return n, nil
	}
	if err := RequireAttached(vm, vm.Field(view, interp.ViewBuffer)); err != nil {
		return 0, err
	}
	return 0, vm.TypeError("the view is out of bounds: its ArrayBuffer has shrunk")
}

// TypedLength is ValidLength if o is a typed array.
func TypedLength(vm *interp.VM, o interp.Value) (n int64, isTyped bool, err error) {
	if !vm.Is(o, interp.ClassTypedArray) {
		return 0, false, nil
	}
	n, err = ValidLength(vm, o)
	return n, true, err
}

// ViewBytes returns the raw contents of v, if it is a typed array or a DataView. One
// that is out of bounds has none.
func ViewBytes(vm *interp.VM, v interp.Value) ([]byte, bool) {
	if !IsView(vm, v) {
		return nil, false
	}
	return Contents(vm, v), true
}

// Contents is ViewBytes for what is known to be a view.
func Contents(vm *interp.VM, view interp.Value) []byte {
	fields, b := rawFields(vm, view)
	start, end := fields[interp.ViewOffset], fields[interp.ViewEnd]
	if b[interp.BufferData] == heap.Null || b[interp.BufferLength] < end {
		return nil
	}
	if fields[interp.ViewLength].Int() == interp.TracksBuffer {
		end += (b[interp.BufferLength] - start) &^ heap.Value(interp.ElementKind(fields[interp.ViewKind]).Size()-1)
	}
	return vm.Heap().Bytes(b[interp.BufferData].Ref())[start:end]
}

// InitView points a new view at a part of a buffer that ends within MaxBytes. The
// length is in elements, or interp.TracksBuffer.
func InitView(vm *interp.VM, view, b interp.Value, kind interp.ElementKind, offset, length int64) {
	vm.SetField(view, interp.ViewBuffer, b)
	fields, _ := rawFields(vm, view)
	fields[interp.ViewKind], fields[interp.ViewOffset] = heap.Value(kind), heap.Value(offset)
	fields[interp.ViewLength], fields[interp.ViewEnd] = heap.Int(int32(length)), heap.Value(offset+max(length, 0)*int64(kind.Size()))
}

// NewTypedWithProto makes a typed array of n zeros, in a buffer of its own.
func NewTypedWithProto(vm *interp.VM, kind interp.ElementKind, proto interp.Value, n int64) (interp.Value, error) {
	b, err := New(vm, n*int64(kind.Size()))
	if err != nil {
		return interp.Value{}, err
	}
	return NewTypedOver(vm, kind, proto, b, 0, n)
}

// fuelPerView covers checking and setting a new view's bounds.
const fuelPerView = 24

// NewTypedOver makes a typed array that views a buffer, as InitView says.
func NewTypedOver(vm *interp.VM, kind interp.ElementKind, proto, b interp.Value, offset, length int64) (interp.Value, error) {
	vm.Accrue(fuelPerView)
	o, err := vm.NewRecordWithProto(Types[kind].record, proto)
	if err == nil {
		InitView(vm, o, b, kind, offset, length)
	}
	return o, err
}

// NewTyped is NewTypedWithProto with the usual prototype.
func NewTyped(vm *interp.VM, kind interp.ElementKind, n int64) (interp.Value, error) {
	return NewTypedWithProto(vm, kind, vm.Intrinsic(Types[kind].Prototype), n)
}

// NewUint8Array makes a Uint8Array of n zeros.
func NewUint8Array(vm *interp.VM, n int64) (interp.Value, error) {
	return NewTyped(vm, interp.Uint8, n)
}

// BufferGetter returns the getter of the buffer of this class of view.
func BufferGetter(class interp.Class) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		view, err := c.ThisOf(class)
		if err != nil {
			return interp.Value{}, err
		}
		return vm.Field(view, interp.ViewBuffer), nil
	}
}
