package array

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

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
	if _, plain := vm.Dense(result); plain {
		count := leafCount{vm: vm}
		if err = count.add(o, depth); err == nil {
			err = vm.ReserveElements(result, count.leaves)
		}
		if err != nil {
			return value{}, err
		}
	}
	f := flattener{vm: vm, result: result}
	return result, f.addAll(o, length, depth)
}

// A leafCount sizes the result of flat before any of it is allocated. It stops where
// a script could run, or once the result cannot fit, so it never counts too many.
type leafCount struct {
	vm      *machine
	leaves  int64
	stopped bool
}

func (n *leafCount) add(source value, depth int64) error {
	const batch, perUnit, elementBytes = 256, 2, 8
	vm := n.vm
	elements, dense := vm.Dense(source)
	if !dense || n.leaves*elementBytes > vm.Heap().Cap() {
		n.stopped = true
	}
	for i := 0; i < len(elements) && !n.stopped; i++ {
		if i%batch == 0 {
			if err := vm.Charge(1 + int64(min(batch, len(elements)-i))/perUnit); err != nil {
				return err
			}
		}
		if depth == 0 || !elements[i].IsObject() {
			if elements[i] != heap.Hole {
				n.leaves++
			}
			continue
		}
		mark := vm.Mark()
		if err := n.addObject(vm.Handle(elements[i]), depth); err != nil {
			return err
		}
		vm.Drop(mark)
		elements, _ = vm.Dense(source)
	}
	return nil
}

func (n *leafCount) addObject(o value, depth int64) error {
	vm := n.vm
	vm.Accrue(descentFuel)
	if !vm.Is(o, interp.ClassArray) && !vm.Is(o, interp.ClassProxy) {
		n.leaves++
		return nil
	}
	if err := vm.Enter(); err != nil {
		return err
	}
	defer vm.Leave()
	return n.add(o, depth-1)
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
	for w.keepHandles(); ; {
		if err := f.addLeaves(&w, depth); err != nil {
			return err
		}
		if !w.advance() {
			return w.err
		}
		if err := f.add(w.element, depth); err != nil {
			return err
		}
	}
}

// addLeaves adds some of the elements that come next, while they are stored and the result has room.
func (f *flattener) addLeaves(w *walk, depth int64) error {
	const batch = 256
	vm := f.vm
	elements, _ := vm.Dense(w.o)
	if made, plain := vm.Dense(f.result); !plain || int64(len(made)) != f.length {
		return nil
	}
	result, end, added := vm.Raw(f.result), min(int64(len(elements)), w.length, w.index+1+batch), int64(0)
	for i := w.index + 1; i < end; i++ {
		if leaf := elements[i]; leaf == heap.Hole || depth > 0 && leaf.IsObject() || !vm.RawAppend(result, leaf) {
			break
		}
		added++
	}
	w.index, f.length = w.index+added, f.length+added
	return vm.Charge(added)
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
