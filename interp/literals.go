package interp

import (
	"slices"
	"strconv"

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
	if vm.Ref(shape) == 0 {
		var err error
		shape, err = vm.rootShape(vm.Intrinsic(ObjectPrototype), makeLayout(ClassObject, 0, room))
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
		if err != nil {
			return Value{}, err
		}
	}
	o, err := vm.allocObject(shape)
	if err != nil {
		return Value{}, err
	}
	words := vm.h.Words
	copy(words[o+heap.ObjectFields:], vm.stack[values:][:len(keys)])
	if cache := vm.cacheOf(ins); !vm.config.NoFastPaths {
		words[cache], words[cache+1] = heap.Value(vm.Ref(shape)), heap.Pair(0, words[o].High())
	}
	return vm.handle(heap.TagObject, o), nil
}

// maxCopied is the length past which copying a template's parts costs more than a rope does.
const maxCopied = 256

// joinSimple writes raw values as text, if they are integers and flat Latin-1 strings
// for which there is room.
func (vm *VM) joinSimple(room []byte, parts ...heap.Value) ([]byte, bool) {
	const maxDigits = len("-2147483648")
	for _, part := range parts {
		if vm.fuel -= 2; part.IsInt() && len(room)+maxDigits <= cap(room) {
			vm.fuel -= fuelPerIteration
			room = strconv.AppendInt(room, int64(part.Int()), 10)
			continue
		} else if !part.IsString() {
			return nil, false
		}
		header := vm.h.Words[part.Ref()]
		if header&heap.FlagWide != 0 || header.Kind() == heap.KindRope || len(room)+int(header.Len()) > cap(room) {
			return nil, false
		}
		room = append(room, vm.h.Latin1(part.Ref())...)
	}
	return room, true
}

// concatSlots joins the parts of a template.
func (vm *VM) concatSlots(first, count uint32) (Value, error) {
	var room [maxCopied]byte
	if chars, ok := vm.joinSimple(room[:0], vm.stack[first:][:count]...); ok && len(chars) > 0 {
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

// copyProperties is CopyDataProperties. The keys to leave out are those of the object
// excluded, if there is one.
func (vm *VM) copyProperties(to, from, excluded Value) error {
	if from.IsNullish() {
		return nil
	}
	from, err := vm.ToObject(from)
	if err != nil {
		return err
	}
	if !excluded.IsObject() {
		if done, err := vm.AppendProperties(to, from); done || err != nil {
			return err
		}
	}
	e, err := vm.Enumerate(from, true)
	if err != nil {
		return err
	}
	for e.excluded = excluded; ; {
		key, ok, err := e.Next()
		if !ok {
			return err
		}
		value, err := e.Value(key)
		if err == nil {
			err = vm.CreateData(to, key, value)
		}
		if err != nil {
			return err
		}
	}
}

func (vm *VM) restObject(from, taken Value) (Value, error) {
	if from.IsObject() && vm.areFewAtoms(vm.Elements(taken)) {
		if shape, plain := vm.PlainShape(from); plain {
			return vm.restOfShape(from, shape, taken)
		}
	}
	excluded, err := vm.NewWithProto(ClassObject, Null)
	loop := vm.Loop()
	for i := int64(0); err == nil && i < vm.ArrayLen(taken); i++ {
		var key Key
		if err = loop.Next(); err == nil {
			key, err = vm.ToKey(vm.Element(taken, i))
		}
		if err == nil {
			err = vm.CreateData(excluded, key, True)
		}
	}
	if err != nil {
		return Value{}, err
	}
	rest, err := vm.NewObject()
	if err != nil {
		return Value{}, err
	}
	return rest, vm.copyProperties(rest, from, excluded)
}

func (vm *VM) areFewAtoms(values []heap.Value) bool {
	const few = 16
	return len(values) <= few && !slices.ContainsFunc(values, func(v heap.Value) bool {
		return !v.IsString() || vm.h.Words[v.Ref()]&heap.FlagAtom == 0
	})
}

// restOfShape is restObject for an object with a PlainShape, and a list of a few atoms.
func (vm *VM) restOfShape(from, shape, taken Value) (Value, error) {
	rest, err := vm.NewObject()
	loop := vm.Loop()
	for i := 0; err == nil && i < vm.ShapeKeys(vm.Raw(shape)).Len(); i++ {
		err = loop.Next()
		if key := vm.ShapeKeys(vm.Raw(shape)).At(i); err == nil && !slices.Contains(vm.Elements(taken), key) {
			value, _ := vm.ShapedValue(from, shape, i)
			err = vm.addOwn(rest, vm.KeyHandle(key), value, Default)
		}
	}
	return rest, err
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
