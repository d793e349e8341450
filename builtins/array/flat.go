package array

import "github.com/djs-go/djs/interp"

// A flattener adds the leaves of nested arrays to a result.
type flattener struct {
	vm     *machine
	result value
	length int64
}

func flat(vm *machine, c call) (value, error) {
	o, length, err := receiver(vm, c)
	depth := int64(1)
	if err == nil && !c.Arg(0).IsUndefined() {
		depth, err = vm.ToClamped(c.Arg(0), 0, interp.MaxSafeInteger)
	}
	if err != nil {
		return value{}, err
	}
	result, err := speciesCreate(vm, o, 0)
	if err != nil {
		return value{}, err
	}
	f := flattener{vm: vm, result: result}
	return result, f.addAll(o, length, depth)
}

func flatMap(vm *machine, c call) (value, error) {
	var w walk
	result, err := w.openGrowing(vm, c)
	if err != nil {
		return value{}, err
	}
	f := flattener{vm: vm, result: result}
	for w.next() {
		if err := f.add(w.answer, 1); err != nil {
			return value{}, err
		}
	}
	return result, w.err
}

func (f *flattener) addAll(source value, length, depth int64) error {
	w := walk{vm: f.vm, o: source, length: length, index: -1, order: forwards}
	for w.keepHandles(); w.advance(); {
		if err := f.add(w.element, depth); err != nil {
			return err
		}
	}
	return w.err
}

// add adds an element, or what it holds if it is an array and depth is left.
func (f *flattener) add(element value, depth int64) (err error) {
	vm, nested := f.vm, false
	if depth > 0 && element.IsObject() {
		if nested, err = vm.IsArray(element); err != nil {
			return err
		}
	}
	if !nested {
		f.length++
		return vm.CreateIndex(f.result, f.length-1, element)
	}
	length, err := vm.LengthOf(element)
	if err == nil {
		err = vm.Enter()
	}
	if err != nil {
		return err
	}
	defer vm.Leave()
	vm.Accrue(descentFuel)
	return f.addAll(element, length, depth-1)
}

// descentFuel is the price of starting on a nested array.
const descentFuel = 4
