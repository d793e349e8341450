package iterator

import "github.com/djs-go/djs/interp"

// A mode says what a zip does when some of its inputs end.
type mode int

const (
	shortest mode = iota
	longest
	strict
)

var (
	keyMode    = interp.Name("mode")
	keyPadding = interp.Name("padding")
	modeNames  = [...]value{shortest: interp.Literal("shortest"), longest: interp.Literal("longest"), strict: interp.Literal("strict")}
)

// newZip checks the operands of zip and zipKeyed, and makes a helper with no lanes.
func newZip(vm *machine, c call) (h helper, padding value, err error) {
	if !c.Arg(0).IsObject() {
		return h, padding, vm.TypeError("Iterator." + c.Name() + " needs an object that holds the iterables, not " + vm.Describe(c.Arg(0)))
	}
	m, padding, err := readOptions(vm, c.Arg(1))
	if err != nil {
		return h, padding, err
	}
	list, err := vm.NewArray()
	if err != nil {
		return h, padding, err
	}
	if h, err = newHelper(vm, zipping, list); err == nil {
		h.set(helperOption, interp.Int(int(m)))
	}
	return h, padding, err
}

func readOptions(vm *machine, options value) (m mode, padding value, err error) {
	if padding = interp.Undefined; options.IsUndefined() {
		return shortest, padding, nil
	}
	if !options.IsObject() {
		return m, padding, vm.TypeError("the options of a zip must be an object, not " + vm.Describe(options))
	}
	name, err := vm.Get(options, keyMode)
	if err != nil {
		return m, padding, err
	}
	choice, err := choose(vm, name, `the mode of a zip must be "shortest", "longest" or "strict"`, modeNames[:]...)
	if m = mode(choice); err != nil || m != longest {
		return m, padding, err
	}
	if padding, err = vm.Get(options, keyPadding); err == nil && !padding.IsUndefined() && !padding.IsObject() {
		err = vm.TypeError("the padding of a zip must be an object, not " + vm.Describe(padding))
	}
	return m, padding, err
}

func zip(vm *machine, c call) (value, error) {
	h, padding, err := newZip(vm, c)
	if err != nil {
		return value{}, err
	}
	l := h.lanes()
	inputs, err := vm.Iterate(c.Arg(0))
	if err != nil {
		return value{}, err
	}
	err = inputs.Each(func(input value) error {
		if err := l.add(input); err != nil {
			return l.close(err)
		}
		return nil
	})
	if err == nil && padding.IsObject() {
		err = l.padInOrder(padding)
	}
	if err != nil {
		return value{}, l.close(err)
	}
	return h.o, nil
}

func (l lanes) padInOrder(padding value) error {
	it, err := l.vm.Iterate(padding)
	if err != nil {
		return err
	}
	return it.Close(l.each(func(i int64) error {
		v, err := it.Next()
		if err == nil && !v.IsEmpty() {
			l.set(i, lanePadding, v)
		}
		return err
	}))
}

func zipKeyed(vm *machine, c call) (value, error) {
	h, padding, err := newZip(vm, c)
	if err != nil {
		return value{}, err
	}
	keys, err := vm.NewArray()
	if err != nil {
		return value{}, err
	}
	h.set(helperHeld, keys)
	l := h.lanes()
	if err = l.addProperties(c.Arg(0), keys); err == nil && padding.IsObject() {
		err = l.each(func(i int64) error {
			v, err := vm.Get(padding, vm.KeyAt(keys, i))
			if err == nil {
				l.set(i, lanePadding, v)
			}
			return err
		})
	}
	if err != nil {
		return value{}, l.close(err)
	}
	return h.o, nil
}

// addProperties adds a lane for each property that has a value, and lists its key.
func (l lanes) addProperties(inputs, keys value) error {
	properties, err := l.vm.Enumerate(inputs, true)
	if err != nil {
		return err
	}
	for {
		key, more, err := properties.Next()
		if err != nil || !more {
			return err
		}
		input, err := properties.Value(key)
		if err == nil && !input.IsUndefined() {
			if err = l.vm.AppendKey(keys, key); err == nil {
				err = l.add(input)
			}
		}
		if err != nil {
			return err
		}
	}
}

func (h helper) nextZipped() (value, error) {
	l := h.lanes()
	row, err := l.nextRow(mode(h.get(helperOption).Int()))
	if keys := h.get(helperHeld); err == nil && !row.IsEmpty() && keys.IsObject() {
		row, err = l.underKeys(row, keys)
	}
	if err != nil || row.IsEmpty() {
		return interp.Empty, l.close(err)
	}
	return row, nil
}

// nextRow returns an array of a value from each lane, or Empty at the end.
func (l lanes) nextRow(m mode) (value, error) {
	row, err := l.vm.NewArrayOfLength(l.len())
	if err != nil {
		return value{}, err
	}
	anyOpen := false
	for i, loop := int64(0), l.vm.Loop(); i < l.len(); i++ {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		v, err := l.pull(i)
		switch {
		case err != nil:
			return value{}, err
		case !v.IsEmpty():
			anyOpen = true
		case m == longest:
			v = l.get(i, lanePadding)
		case m == shortest:
			return interp.Empty, nil
		case i > 0:
			return value{}, l.uneven()
		default:
			return interp.Empty, l.each(l.checkEnded)
		}
		l.vm.SetElement(row, i, v)
	}
	if !anyOpen {
		return interp.Empty, nil
	}
	return row, nil
}

func (l lanes) checkEnded(i int64) error {
	if !l.isOpen(i) {
		return nil
	}
	more, err := pass(l.vm, l.iterator(i))
	if err == nil && more {
		return l.uneven()
	}
	l.set(i, laneIterator, interp.Undefined)
	return err
}

func (l lanes) uneven() error {
	return l.vm.TypeError(`the inputs of a zip in "strict" mode have different lengths`)
}

func (l lanes) underKeys(row, keys value) (value, error) {
	vm := l.vm
	o, err := vm.NewWithProto(interp.ClassObject, interp.Null)
	if err != nil {
		return value{}, err
	}
	return o, l.each(func(i int64) error { return vm.CreateData(o, vm.KeyAt(keys, i), vm.Element(row, i)) })
}
