package array

import "github.com/djs-go/djs/interp"

// A walk calls a method's callback for the elements of its receiver.
type walk struct {
	vm                *machine
	o, callback, this value
	length            int64
	// index and element are where next stopped, and answer is what the callback said.
	index           int64
	element, answer value
	order           direction
	// readsHoles makes an absent element undefined, instead of skipped.
	readsHoles bool
	loop       interp.Loop
	err        error
}

func (w *walk) open(vm *machine, c call, order direction) (err error) {
	if w.o, w.length, err = receiver(vm, c); err != nil {
		return err
	}
	w.vm, w.this, w.order, w.index = vm, c.Arg(1), order, order.first(w.length)-int64(order)
	w.callback, err = c.Function(0)
	w.keepHandles()
	return err
}

// keepHandles makes the handles that exist now outlive the walk's steps.
func (w *walk) keepHandles() { w.loop = w.vm.Loop() }

// advance moves to the next element. It returns false at the end, or with err set.
func (w *walk) advance() bool {
	for {
		if w.index += int64(w.order); uint64(w.index) >= uint64(w.length) {
			return false
		}
		if w.err = w.loop.Next(); w.err != nil {
			return false
		}
		if w.readsHoles {
			w.element, w.err = w.vm.GetIndex(w.o, w.index)
		} else {
			w.element, w.err = w.vm.GetIndexIfPresent(w.o, w.index)
		}
		if w.err != nil || !w.element.IsEmpty() {
			return w.err == nil
		}
	}
}

// next is advance, and then calls the callback.
func (w *walk) next() bool {
	if i := w.index + int64(w.order); uint64(i) < uint64(w.length) {
		if w.element, w.answer, w.err = w.loop.CallOnStored(w.callback, w.this, w.o, i); !w.element.IsEmpty() {
			w.index = i
			return w.err == nil
		}
	}
	if !w.advance() {
		return false
	}
	w.answer, w.err = w.vm.Call(w.callback, w.this, w.element, interp.Int(w.index), w.o)
	return w.err == nil
}

// until stops at the first element whose answer has this truth, if there is one.
func (w *walk) until(vm *machine, c call, order direction, truth bool) (bool, error) {
	if err := w.open(vm, c, order); err != nil {
		return false, err
	}
	for w.next() {
		if vm.Truthy(w.answer) == truth {
			return true, nil
		}
	}
	return false, w.err
}

func forEach(vm *machine, c call) (value, error) {
	var w walk
	if err := w.open(vm, c, forwards); err != nil {
		return value{}, err
	}
	for w.next() {
	}
	return interp.Undefined, w.err
}

func every(vm *machine, c call) (value, error) {
	found, err := new(walk).until(vm, c, forwards, false)
	return interp.Bool(!found), err
}

func some(vm *machine, c call) (value, error) {
	found, err := new(walk).until(vm, c, forwards, true)
	return interp.Bool(found), err
}

func findElement(order direction) func(*machine, call) (value, error) {
	return func(vm *machine, c call) (value, error) {
		w := walk{readsHoles: true}
		if found, err := w.until(vm, c, order, true); !found {
			return interp.Undefined, err
		}
		return w.element, nil
	}
}

func findIndex(order direction) func(*machine, call) (value, error) {
	return func(vm *machine, c call) (value, error) {
		w := walk{readsHoles: true}
		if found, err := w.until(vm, c, order, true); !found {
			return interp.Int(-1), err
		}
		return interp.Int(w.index), nil
	}
}

func mapElements(vm *machine, c call) (value, error) {
	var w walk
	if err := w.open(vm, c, forwards); err != nil {
		return value{}, err
	}
	if isReadable(vm, w.o, w.length) && hasPlainSpecies(vm, w.o) {
		return w.mapPlain()
	}
	result, err := speciesCreate(vm, w.o, w.length)
	if err != nil {
		return value{}, err
	}
	for w.keepHandles(); w.next(); {
		if err := vm.CreateIndex(result, w.index, w.answer); err != nil {
			return value{}, err
		}
	}
	return result, w.err
}

// mapPlain maps into an ordinary array, which no script can reach until it is full.
func (w *walk) mapPlain() (value, error) {
	result, err := w.vm.NewArrayOfLength(w.length)
	if err != nil {
		return value{}, err
	}
	for w.keepHandles(); w.next(); {
		w.vm.SetElement(result, w.index, w.answer)
	}
	return result, w.err
}

// openGrowing opens a walk, and makes an empty result for it.
func (w *walk) openGrowing(vm *machine, c call) (value, error) {
	if err := w.open(vm, c, forwards); err != nil {
		return value{}, err
	}
	result, err := speciesCreate(vm, w.o, 0)
	w.keepHandles()
	return result, err
}

func filter(vm *machine, c call) (value, error) {
	var w walk
	result, err := w.openGrowing(vm, c)
	if err != nil {
		return value{}, err
	}
	for kept := int64(0); w.next(); {
		if !vm.Truthy(w.answer) {
			continue
		}
		if err := vm.CreateIndex(result, kept, w.element); err != nil {
			return value{}, err
		}
		kept++
	}
	return result, w.err
}

func reduce(order direction) func(*machine, call) (value, error) {
	return func(vm *machine, c call) (value, error) {
		total := vm.Var(c.Arg(1))
		var w walk
		if err := w.open(vm, c, order); err != nil {
			return value{}, err
		}
		if c.Len() < 2 {
			switch found := w.advance(); {
			case w.err != nil:
				return value{}, w.err
			case !found:
				return value{}, vm.TypeError(c.Name() + " of an empty array needs an initial value as its second argument")
			}
			total.Set(w.element)
		}
		for w.fold(total) {
			total.Set(w.answer)
		}
		return total.Get(), w.err
	}
}

// fold is next for a callback that takes a total first.
func (w *walk) fold(total interp.Var) bool {
	if i := w.index + int64(w.order); uint64(i) < uint64(w.length) {
		if w.answer, w.err = w.loop.FoldStored(w.callback, total, w.o, i); !w.answer.IsEmpty() {
			w.index = i
			return w.err == nil
		}
	}
	if !w.advance() {
		return false
	}
	w.answer, w.err = w.vm.Call(w.callback, interp.Undefined, total.Get(), w.element, interp.Int(w.index), w.o)
	return w.err == nil
}
