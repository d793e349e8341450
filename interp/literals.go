package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// objectLiteral runs NewObject or NewRecord, whose values start at a slot.
func (vm *VM) objectLiteral(ins bytecode.Instr, values uint32) (Value, error) {
	var keys bytecode.Keys
	room := min(max(uint32(ins.B()), defaultSlots), maxInlineSlots)
	if ins.Op() == bytecode.NewRecord {
		_, constant := vm.constantAt()
		keys = constant.(bytecode.Keys)
		room = uint32(len(keys))
	}
	shape := vm.handle(heap.TagCell, vm.h.Words[vm.cacheOf(ins)].Ref())
	var err error
	if vm.Ref(shape) == 0 {
		shape, err = vm.literalShape(keys, room)
	} else if vm.config.Reference {
		shape, err = vm.redoLiteralShape(keys, room)
	}
	if err != nil {
		return Value{}, err
	}
	o, err := vm.allocObject(shape)
	if err != nil {
		return Value{}, err
	}
	words := vm.h.Words
	copy(words[o+heap.ObjectFields:], vm.stack[values:][:len(keys)])
	if cache := vm.cacheOf(ins); !vm.config.NoFastPaths {
		heap.Store(&words[cache], heap.Value(vm.Ref(shape)))
		words[cache+1] = heap.Pair(0, words[o].High())
	}
	return vm.handle(heap.TagObject, o), nil
}

func (vm *VM) literalShape(keys bytecode.Keys, room uint32) (Value, error) {
	shape, err := vm.rootShape(vm.Intrinsic(ObjectPrototype), makeLayout(ClassObject, 0, room))
	for i := 0; i < len(keys) && err == nil; i++ {
		var key Key
		mark := vm.Mark()
		if key, err = vm.NewKey(keys[i]); err == nil {
			shape, err = vm.transition(shape, key, Default)
		}
		if err == nil {
			shape = vm.Keep(mark, shape)
		}
	}
	return shape, err
}

// RegExpRecord is a RegExp as it is made.
var RegExpRecord = DeclareRecord(ClassRegExp, RegExpPrototype).With(KeyLastIndex, Writable)

const (
	regExpLastIndex = heap.ObjectFields + RegExpSource + 1
	regExpWords     = regExpLastIndex + 1
	// regExpHeader is the header of a RegExpRecord, less its shape.
	regExpHeader = heap.Value(heap.KindObject)<<32 | regExpWords<<48 | heap.Value(ClassRegExp)<<56
)

func (vm *VM) regExpLiteral() (Value, error) {
	parts, err := vm.memoised(func(constant bytecode.Constant) (Value, error) {
		literal := constant.(*bytecode.RegExp)
		program, err := vm.NewExternal(literal.Program)
		if err != nil {
			return Value{}, err
		}
		source, err := vm.NewString(literal.Pattern)
		if err != nil {
			return Value{}, err
		}
		return vm.NewCell(program, source)
	})
	if err != nil {
		return Value{}, err
	}
	o, err := vm.NewRecord(RegExpRecord, Int(0))
	if err == nil {
		copy(vm.h.Words[vm.Ref(o)+heap.ObjectFields:], vm.Cell(parts))
	}
	return o, err
}
