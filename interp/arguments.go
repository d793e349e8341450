package interp

import (
	"math"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

var (
	keyCallee = Name("callee")
	// A sloppy arguments object has the fields that MapArguments may come to need.
	sloppyArguments = argumentsRecord(ClassArguments, Hidden)
	strictArguments = argumentsRecord(ClassArguments, attrAccessor)
	mappedArguments = argumentsRecord(classMappedArguments, Hidden)
	// throwingCallee is the getter and setter of a strict arguments object's callee.
	throwingCallee = NewIntrinsic()
)

func argumentsRecord(class Class, callee Attrs) *Record {
	return DeclareRecord(class, ObjectPrototype).With(KeyLength, Hidden).With(keyCallee, callee).With(SymbolIterator, Hidden)
}

func (vm *VM) collectArguments(ins bytecode.Instr, base uint32) error {
	f := &vm.frames[vm.top]
	info := templateBits(vm.h.Words[vm.templateOf(vm.stack[base])+templateInfo])
	argc, params := f.argc, info.params()
	vm.sp = max(vm.sp, base+2+argc)
	var arguments, rest Value
	var err error
	if ins.C()&bytecode.CollectArguments != 0 {
		if arguments, err = vm.newArguments(info, base, argc); err != nil {
			return err
		}
	}
	if ins.C()&bytecode.CollectRest != 0 {
		if rest, err = vm.arrayOfSlots(base+2+params, max(argc, params)-params); err != nil {
			return err
		}
		vm.stack[base+uint32(ins.B())] = vm.Raw(rest)
	}
	if ins.C()&bytecode.CollectArguments != 0 {
		vm.stack[base+uint32(ins.A())] = vm.Raw(arguments)
	}
	return nil
}

func (vm *VM) newArguments(info templateBits, base, argc uint32) (Value, error) {
	record, callee := sloppyArguments, vm.stack[base]
	if info&templateStrictArguments != 0 {
		record, callee = strictArguments, vm.intrinsic(throwingCallee)
	}
	if o, fields, ok := vm.RawRecord(record); ok {
		*(*[5]heap.Value)(fields) = [...]heap.Value{heap.Undefined, heap.Undefined, heap.Value(argc), callee, vm.soleIntrinsic(ArrayValues)}
		if elements, ok := vm.RawElements(o, int(argc)); ok {
			copy(elements, vm.stack[base+2:])
			return vm.root(o), nil
		}
	}
	o, err := vm.NewRecord(record, Int(argc), vm.root(callee), vm.Intrinsic(ArrayValues))
	if err == nil {
		err = vm.ReserveElements(o, int64(argc))
	}
	if err != nil {
		return Value{}, err
	}
	return o, Copy(vm, vm.elements(vm.Ref(o)), vm.stack[base+2:][:argc], wordBytes)
}

// RawList returns the elements of a Dense array, or of an arguments object that is as it was
// made, up to its length. A hole may stand for an inherited value.
func (vm *VM) RawList(v heap.Value) ([]heap.Value, bool) {
	if !vm.RawIs(v, ClassArguments) {
		return vm.RawDense(v)
	}
	shape, elements := heap.Box(heap.TagCell, vm.shapeOf(v.Ref())), vm.elements(v.Ref())
	if shape != vm.intrinsic(sloppyArguments.shape) && shape != vm.intrinsic(strictArguments.shape) {
		return nil, false
	}
	return elements, vm.h.Words[vm.slotAt(v.Ref(), 0)] == heap.Value(len(elements))
}

// A mapped arguments object has a scope, and a vector with the slot that each index
// stands for, or -1. A mapped index is a hole in the elements. It is stored, in the
// table, only once something other than its value matters.
const (
	mappedScope = iota
	mappedSlots
)

func (vm *VM) mapArguments(o, scope Value) error {
	_, constant := vm.constantAt()
	slots := constant.(bytecode.Slots)
	slots = slots[:min(len(slots), len(vm.elements(vm.Ref(o))))]
	mapping, err := vm.NewVector(heap.KindVector, int64(len(slots)), Int(-1))
	if err != nil {
		return err
	}
	shape, err := vm.recordShape(mappedArguments)
	if err != nil {
		return err
	}
	vm.h.Words[vm.Ref(o)] = vm.layoutOf(vm.Ref(shape)).header() | heap.Value(vm.Ref(shape))
	vm.Accrue(int64(len(slots)))
	for i, slot := range slots {
		if slot >= 0 {
			vm.Cell(mapping)[i], vm.elements(vm.Ref(o))[i] = heap.Int(slot), heap.Hole
		}
	}
	vm.SetField(o, mappedScope, scope)
	vm.SetField(o, mappedSlots, mapping)
	return nil
}

// mappedVariable returns the parameter that an index stands for, or nil. It is raw.
func (vm *VM) mappedVariable(o Value, key Key) *heap.Value {
	if mapping := vm.RawField(o, mappedSlots); mapping.IsRef() {
		if slots := vm.h.Vector(mapping.Ref()); int64(key.Index()) < int64(len(slots)) && slots[key.Index()].Int() >= 0 {
			return &vm.h.Words[vm.RawField(o, mappedScope).Ref()+scopeSlots+slots[key.Index()].Ref()]
		}
	}
	return nil
}

// mappedElement reads an index that stands for a parameter, if v is a mapped arguments object.
func (vm *VM) mappedElement(v Value, index int64) (Value, bool) {
	if !vm.RawIs(vm.Raw(v), classMappedArguments) || uint64(index) > math.MaxInt32 || vm.config.NoFastPaths {
		return Value{}, false
	}
	variable := vm.mappedVariable(v, Index(uint32(index)))
	if variable == nil {
		return Value{}, false
	}
	vm.fuel -= fuelPerHop
	return vm.Handle(*variable), true
}

func (vm *VM) unmapArgument(o Value, key Key) {
	if vm.mappedVariable(o, key) != nil {
		vm.CellSet(vm.Field(o, mappedSlots), int(key.Index()), Int(-1))
	}
}

// storeMapped brings a mapped index's entry in the table up to date.
func (vm *VM) storeMapped(o Value, key Key) error {
	variable := vm.mappedVariable(o, key)
	if variable == nil {
		return nil
	}
	if at, _ := vm.findOwn(vm.Ref(o), key.v.bits); at != 0 {
		heap.Store(&vm.h.Words[at], *variable)
		return nil
	}
	return vm.moveToTable(o, key.Index(), vm.Handle(*variable), Default)
}

func init() {
	classMappedArguments.Info().Exotic = &Exotic{
		Keys: IndexKeys,
		GetOwn: func(vm *VM, o Value, key Key) (Descriptor, bool, error) {
			d, found, err := vm.OrdinaryGetOwn(o, key)
			variable := vm.mappedVariable(o, key)
			if variable == nil || err != nil {
				return d, found, err
			}
			if !found {
				d.Attrs = Default
			}
			return Data(vm.Handle(*variable), d.Attrs), true, nil
		},
		Define: (*VM).defineArgument,
		Delete: func(vm *VM, o Value, key Key) (bool, error) {
			gone, err := vm.OrdinaryDelete(o, key)
			if gone && err == nil {
				vm.unmapArgument(o, key)
			}
			return gone, err
		},
		OwnKeys: func(vm *VM, o Value) (Value, error) {
			loop := vm.Loop()
			for i := range len(vm.elements(vm.Ref(o))) {
				err := loop.Next()
				if err == nil {
					err = vm.storeMapped(o, Index(uint32(i)))
				}
				if err != nil {
					return Value{}, err
				}
			}
			return vm.OrdinaryOwnKeys(o, 0)
		},
	}
}

func (vm *VM) defineArgument(o Value, key Key, d Descriptor) (bool, error) {
	if err := vm.storeMapped(o, key); err != nil {
		return false, err
	}
	if ok, err := vm.OrdinaryDefine(o, key, d); !ok || err != nil {
		return false, err
	}
	if variable := vm.mappedVariable(o, key); variable != nil && d.Has&HasValue != 0 {
		heap.Store(variable, vm.Raw(d.Value))
	}
	if d.IsAccessor() || d.Has&HasWritable != 0 && d.Attrs&Writable == 0 {
		vm.unmapArgument(o, key)
	}
	return true, nil
}
