package json

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// Stringify returns the JSON of a value, or undefined if it has none. It may run a script.
func Stringify(vm *interp.VM, v interp.Value) (interp.Value, error) {
	mark := vm.Mark()
	text, err := stringifyWith(vm, v, noOptions)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Keep(mark, text), nil
}

func stringify(vm *interp.VM, c interp.Call) (interp.Value, error) {
	options, err := readOptions(vm, c.Arg(1), c.Arg(2))
	if err != nil {
		return interp.Value{}, err
	}
	return stringifyWith(vm, c.Arg(0), options)
}

// A writer walks a value and writes its JSON.
type writer struct {
	options
	open ancestors
	output
}

// fuelPerMember is on top of the loop's own charge.
const fuelPerMember = 5

var keyToJSON = interp.Name("toJSON")

func stringifyWith(vm *interp.VM, v interp.Value, options options) (_ interp.Value, err error) {
	holder := interp.Undefined
	if options.replacer.IsObject() {
		if holder, err = vm.NewRecord(holderRecord, v); err != nil {
			return interp.Value{}, err
		}
	}
	var w writer
	w.vm, w.builder, w.options, w.open.inner = vm, vm.NewBuilder(), options, vm.Var(interp.Undefined)
	if v, err = w.prepare(holder, keyEmpty, v); err != nil || v.IsUndefined() {
		return interp.Undefined, err
	}
	if err := w.value(keyEmpty, v); err != nil {
		return interp.Value{}, err
	}
	return w.finish()
}

// prepare returns what is written for a property, or undefined if it is left out.
func (w *writer) prepare(holder interp.Value, key interp.Key, v interp.Value) (_ interp.Value, err error) {
	vm := w.vm
	if v.IsObject() || v.IsBigInt() {
		toJSON, err := vm.Get(v, keyToJSON)
		if err == nil && vm.IsCallable(toJSON) {
			v, err = callWithKey(vm, toJSON, v, key, interp.Empty)
		}
		if err != nil {
			return interp.Value{}, err
		}
	}
	if w.replacer.IsObject() {
		if v, err = callWithKey(vm, w.replacer, holder, key, v); err != nil {
			return interp.Value{}, err
		}
	}
	switch {
	case v.IsSymbol() || vm.IsCallable(v):
		return interp.Undefined, nil
	case v.IsObject():
		return unwrap(vm, v)
	}
	return v, nil
}

// callWithKey calls f with a key and then a value, unless that is Empty.
func callWithKey(vm *interp.VM, f, this interp.Value, key interp.Key, v interp.Value) (interp.Value, error) {
	name, err := vm.KeyValue(key)
	switch {
	case err != nil:
		return interp.Value{}, err
	case v.IsEmpty():
		return vm.Call(f, this, name)
	}
	return vm.Call(f, this, name, v)
}

// unwrap returns the primitive that an object stands for in JSON, or else the object.
func unwrap(vm *interp.VM, o interp.Value) (interp.Value, error) {
	switch vm.ClassOf(o) {
	case interp.ClassNumber:
		f, err := vm.ToNumber(o)
		return interp.Number(f), err
	case interp.ClassString:
		return vm.ToString(o)
	case interp.ClassBoolean, interp.ClassBigInt:
		return vm.Field(o, 0), nil
	}
	return o, nil
}

// value writes what prepare returned. The key is for messages.
func (w *writer) value(key interp.Key, v interp.Value) error {
	switch {
	case v.IsString():
		return w.quoted(v)
	case v.IsNumber():
		return w.number(v)
	case v.IsObject():
		return w.container(key, v)
	case v.IsTrue():
		return w.word("true")
	case v.IsBool():
		return w.word("false")
	case v.IsBigInt():
		return w.refuse("Do not know how to serialize a BigInt", key, "; convert it with String(x) or Number(x)")
	}
	return w.word("null")
}

func (w *writer) refuse(problem string, key interp.Key, advice string) error {
	if w.open.depth > 0 {
		problem += ", at the property " + w.vm.DescribeKey(key)
	}
	return w.vm.TypeError(problem + advice)
}

func (w *writer) container(key interp.Key, o interp.Value) error {
	vm := w.vm
	if vm.ClassOf(o) == rawClass {
		return w.verbatim(vm.Field(o, 0))
	}
	isArray, err := vm.IsArray(o)
	if err != nil {
		return err
	}
	switch added, err := w.open.push(vm, o); {
	case err != nil:
		return err
	case !added:
		return w.refuse("Converting circular structure to JSON", key, "")
	case w.open.depth > MaxDepth:
		return vm.RangeError(tooDeep())
	}
	if err := vm.Enter(); err != nil {
		return err
	}
	vm.Accrue(fuelPerContainer)
	var filled bool
	closer := byte('}')
	if isArray {
		closer = ']'
		filled, err = w.elements(o)
	} else {
		filled, err = w.properties(o)
	}
	vm.Leave()
	if err != nil {
		return err
	}
	if w.open.pop(vm, o); filled && w.gap.IsString() {
		if err := w.line(w.gap, w.open.depth); err != nil {
			return err
		}
	}
	return w.char(closer)
}

// startMember writes what comes before an element or a property.
func (w *writer) startMember(afterAnother bool) (err error) {
	w.vm.Accrue(fuelPerMember)
	if afterAnother {
		err = w.char(',')
	}
	if err == nil && w.gap.IsString() {
		err = w.line(w.gap, w.open.depth)
	}
	return err
}

// elements writes all of an array but its closing bracket, and reports whether it has any.
func (w *writer) elements(array interp.Value) (filled bool, err error) {
	vm := w.vm
	var length int64
	if elements, dense := vm.Dense(array); dense {
		length = int64(len(elements))
	} else if length, err = vm.LengthOf(array); err != nil {
		return false, err
	}
	// Each element takes a character and a comma at least.
	if length > int64(len(w.buffer)) {
		if err := w.builder.Grow(2*length, false); err != nil {
			return false, err
		}
	}
	err = w.char('[')
	for i, loop := uint32(0), vm.Loop(); int64(i) < length && err == nil; i++ {
		if err := loop.Next(); err != nil {
			return false, err
		}
		var v interp.Value
		if elements, _ := vm.Dense(array); int(i) < len(elements) && elements[i] != heap.Hole {
			v = vm.Handle(elements[i])
		} else if v, err = vm.Get(array, interp.Index(i)); err != nil {
			return false, err
		}
		if v, err = w.prepare(array, interp.Index(i), v); err == nil {
			err = w.startMember(i > 0)
		}
		if err == nil {
			err = w.value(interp.Index(i), v)
		}
	}
	return length > 0, err
}

// properties writes all of an object but its closing brace, and reports whether it wrote any.
func (w *writer) properties(o interp.Value) (filled bool, err error) {
	vm, keys, count := w.vm, w.only, 0
	shape, shaped := vm.PlainShape(o)
	if shaped = shaped && keys.IsUndefined(); shaped {
		count = vm.ShapeKeys(vm.Raw(shape)).Len()
	} else {
		if keys.IsUndefined() {
			if keys, err = enumerableKeys(vm, o); err != nil {
				return false, err
			}
		}
		count = int(vm.ArrayLen(keys))
	}
	err = w.char('{')
	for i, loop := 0, vm.Loop(); i < count && err == nil; i++ {
		if err := loop.Next(); err != nil {
			return false, err
		}
		var key interp.Key
		var v interp.Value
		var known bool
		if shaped {
			key = vm.KeyHandle(vm.ShapeKeys(vm.Raw(shape)).At(i))
			v, known = vm.ShapedValue(o, shape, i)
		} else {
			key = vm.KeyAt(keys, int64(i))
		}
		if !known {
			if v, err = vm.Get(o, key); err != nil {
				return false, err
			}
		}
		if v, err = w.prepare(o, key, v); err != nil || v.IsUndefined() {
			continue
		}
		if err = w.startProperty(key, filled); err == nil {
			err = w.value(key, v)
		}
		filled = true
	}
	return filled, err
}

func (w *writer) startProperty(key interp.Key, afterAnother bool) error {
	if err := w.startMember(afterAnother); err != nil {
		return err
	}
	switch err := w.name(key); {
	case err != nil:
		return err
	case w.gap.IsString():
		return w.word(": ")
	}
	return w.char(':')
}
