package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// A Record is a kind of object that builtins make often. Each realm keeps its shape.
type Record struct {
	class Class
	proto Intrinsic
	shape Intrinsic
	keys  []Key
	attrs []Attrs
	slots uint32
	extra uint32
}

// records is complete once packages have initialised.
var records []*Record

// DeclareRecord declares objects of a class with these ordinary properties, while
// packages initialise.
func DeclareRecord(class Class, proto Intrinsic, keys ...Key) *Record {
	r := &Record{class: class, proto: proto, shape: NewIntrinsic()}
	records = append(records, r)
	for _, key := range keys {
		r.With(key, Default)
	}
	return r
}

// With adds a property to the declaration.
func (r *Record) With(key Key, attrs Attrs) *Record {
	r.keys, r.attrs = append(r.keys, key), append(r.attrs, attrs)
	r.slots++
	return r
}

// Shape names the shape of the Record's objects, which is undefined until one has been made.
func (r *Record) Shape() Intrinsic { return r.shape }

func (r *Record) withRoom(slots uint32) *Record {
	r.slots += slots
	return r
}

var emptyRecord = DeclareRecord(ClassObject, ObjectPrototype).withRoom(defaultSlots)

// recordShape returns the shape of a Record in this realm.
func (vm *VM) recordShape(r *Record) (Value, error) {
	if shape := vm.intrinsic(r.shape); shape.IsRef() {
		return vm.Handle(shape), nil
	}
	proto, err := vm.RequireIntrinsic(r.proto)
	if err != nil {
		return Value{}, err
	}
	shape, err := vm.recordShapeWith(r, proto)
	if err == nil {
		vm.setIntrinsic(r.shape, shape)
	}
	return shape, err
}

func (vm *VM) recordShapeWith(r *Record, proto Value) (Value, error) {
	shape, err := vm.rootShape(proto, makeLayout(r.class, r.extra, r.slots))
	for i := 0; i < len(r.keys) && err == nil; i++ {
		shape, err = vm.transition(shape, r.keys[i], r.attrs[i])
	}
	return shape, err
}

// NewRecord makes an object of a Record. The values are those of its properties.
func (vm *VM) NewRecord(r *Record, values ...Value) (Value, error) {
	if shape, h := vm.intrinsic(r.shape), vm.h; shape.IsRef() {
		if l := vm.layoutOf(shape.Ref()); h.Top+heap.Ref(l.words()) <= h.Limit {
			o := h.Top
			h.Top += heap.Ref(l.words())
			vm.fuel -= 1 + int64(l.words())/4
			vm.initObject(o, shape.Ref(), values)
			return vm.handle(heap.TagObject, o), nil
		}
	}
	mark := vm.Mark()
	shape, err := vm.recordShape(r)
	if err != nil {
		return Value{}, err
	}
	return vm.fillRecord(mark, shape, values)
}

// NewRecordWithProto is NewRecord with another prototype.
func (vm *VM) NewRecordWithProto(r *Record, proto Value, values ...Value) (Value, error) {
	if vm.Raw(proto) == vm.intrinsic(r.proto) {
		return vm.NewRecord(r, values...)
	}
	mark := vm.Mark()
	shape, err := vm.recordShapeWith(r, proto)
	if err != nil {
		return Value{}, err
	}
	return vm.fillRecord(mark, shape, values)
}

func (vm *VM) fillRecord(mark Mark, shape Value, values []Value) (Value, error) {
	o, err := vm.allocObject(shape, values...)
	if err != nil {
		return Value{}, err
	}
	vm.Drop(mark)
	return vm.handle(heap.TagObject, o), nil
}

// HasShapeOf reports whether v is an object with just the prototype and the
// properties that this realm's Record starts with.
func (vm *VM) HasShapeOf(v Value, r *Record) bool {
	return v.IsObject() && heap.Box(heap.TagCell, vm.shapeOf(vm.Ref(v))) == vm.intrinsic(r.shape) && !vm.config.NoFastPaths
}

// installRecords makes the shapes that nearly every sandbox would otherwise make for itself.
func installRecords(in *Installer) {
	for _, r := range [...]*Record{
		emptyRecord, arrayRecord, resultRecord, promiseRecord, asyncCallRecord, nativeRecords[1],
		closureRecords[bytecode.Ordinary], closureRecords[bytecode.Method], closureRecords[bytecode.Async],
	} {
		in.Do(func(vm *VM) error {
			_, err := vm.recordShape(r)
			return err
		})
	}
}
