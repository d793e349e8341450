package interp

import "github.com/djs-go/djs/heap"

// The state of a for-in loop is a cell with these fields. Its keys are a list or,
// when no prototype adds any, the shape that the object had, or a dictionary's table up
// to forInEnd. A loop that stops early then lists nothing.
const (
	forInObject = iota
	forInKeys
	forInNext
	forInEnd // undefined for a shape and for a list
)

func (vm *VM) startForIn(v Value) (Value, error) {
	if v.IsNullish() {
		return vm.NewCell(v, Undefined, Int(0), Undefined)
	}
	o, err := vm.ToObject(v)
	if err != nil {
		return Value{}, err
	}
	inherits, err := vm.mayInheritEnumerable(vm.Ref(o))
	if err != nil {
		return Value{}, err
	}
	if !inherits && vm.hasOnlyShapedNames(vm.Ref(o), false) {
		return vm.NewCell(o, vm.shapeHandle(o), Int(0), Undefined)
	}
	if header := vm.h.Words[vm.Ref(o)]; !inherits && vm.isDictionary(header.Ref()) && header&flagSparse == 0 &&
		classes[header.Class()].Exotic == nil && len(vm.elements(vm.Ref(o))) == 0 && !vm.config.NoFastPaths {
		table, count := vm.shapeTable(header.Ref())
		return vm.NewCell(o, vm.handle(heap.TagCell, table), vm.Handle(vm.h.Words[header.Ref()+shapeFirstLive]), Int(count))
	}
	keys, err := vm.enumerableKeys(o, inherits)
	if err != nil {
		return Value{}, err
	}
	return vm.NewCell(o, keys, Int(0), Undefined)
}

func (vm *VM) mayInheritEnumerable(o heap.Ref) (bool, error) {
	if Class(vm.h.Words[o].Class()) == ClassProxy {
		return true, nil
	}
	for p := vm.protoOf(o); p.IsObject(); p = vm.protoOf(p.Ref()) {
		header := vm.h.Words[p.Ref()]
		if classes[header.Class()].Exotic != nil || len(vm.elements(p.Ref())) > 0 || vm.h.Words[header.Ref()+shapeFlags]&shapeHasEnumerable != 0 {
			return true, nil
		}
		if err := vm.Charge(fuelPerHop); err != nil {
			return false, err
		}
	}
	return false, nil
}

// enumerableKeys lists the keys of a for-in loop. A key is listed once, and not at
// all if a property that is not enumerable hides it.
func (vm *VM) enumerableKeys(o Value, inherits bool) (Value, error) {
	list, err := vm.NewArray()
	if err == nil && vm.hasShortOrdinaryChain(vm.Ref(o)) {
		return list, vm.appendOrdinaryKeys(list, o)
	}
	seen := Undefined
	if err == nil && inherits {
		seen, err = vm.NewWithProto(ClassObject, Null)
	}
	if err != nil {
		return Value{}, err
	}
	current := vm.Var(o)
	for loop := vm.Loop(); current.Raw().IsObject(); {
		if err := loop.Next(); err != nil {
			return Value{}, err
		}
		if err := vm.appendEnumerable(list, current.Get(), seen); err != nil || !inherits {
			return list, err
		}
		proto, err := vm.GetPrototypeOf(current.Get())
		if err != nil {
			return Value{}, err
		}
		current.Set(proto)
	}
	return list, nil
}

func (vm *VM) hasShortOrdinaryChain(o heap.Ref) bool {
	const maxHops = 8
	for range maxHops {
		if vm.fuel--; classes[vm.h.Words[o].Class()].Exotic != nil {
			break
		} else if !vm.protoOf(o).IsObject() {
			return !vm.config.NoFastPaths
		}
		o = vm.protoOf(o).Ref()
	}
	return false
}

// appendOrdinaryKeys runs no script, so in place of noting the keys that it has seen it
// looks each one up, and it passes over the objects that have nothing enumerable.
func (vm *VM) appendOrdinaryKeys(list, o Value) error {
	for holder := o; holder.IsObject(); holder = vm.Proto(holder) {
		if r := vm.Ref(holder); len(vm.elements(r)) == 0 && vm.h.Words[vm.shapeOf(r)+shapeFlags]&shapeHasEnumerable == 0 {
			continue
		}
		keys, err := vm.OrdinaryOwnKeys(holder, 0)
		for i, loop := int64(0), vm.Loop(); err == nil && i < vm.ArrayLen(keys); i++ {
			if err = loop.Next(); err != nil {
				break
			}
			var p place
			key := vm.KeyAt(keys, i)
			p, err = vm.lookup(vm.Ref(o), vm.Raw(key.v))
			if p.holder == vm.Ref(holder) && p.attrs&Enumerable != 0 && !key.IsSymbol() {
				err = vm.AppendKey(list, key)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (vm *VM) appendEnumerable(list, o, seen Value) error {
	keys, err := vm.OwnKeys(o)
	loop := vm.Loop()
	for i := int64(0); err == nil && i < vm.ArrayLen(keys); i++ {
		if err = loop.Next(); err != nil {
			break
		}
		key := vm.KeyAt(keys, i)
		if key.IsSymbol() {
			continue
		}
		if seen.IsObject() {
			if at, _ := vm.findOwn(vm.Ref(seen), vm.Raw(key.v)); at != 0 {
				continue
			}
		}
		var attrs Attrs
		var found bool
		if attrs, found, err = vm.OwnAttrs(o, key); found && err == nil && attrs&Enumerable != 0 {
			err = vm.AppendKey(list, key)
		}
		if found && err == nil && seen.IsObject() {
			err = vm.addOwn(seen, key, True, Default)
		}
	}
	return err
}

// nextForIn returns the next key that the object still has, or Empty.
func (vm *VM) nextForIn(state Value) (Value, error) {
	fields := vm.Cell(state)
	o, keys := vm.Handle(fields[forInObject]), vm.Handle(fields[forInKeys])
	for loop := vm.Loop(); !keys.IsUndefined(); fields = vm.Cell(state) {
		i := uint32(fields[forInNext])
		fields[forInNext]++
		var key Key
		if keys.IsCell() {
			table, count := vm.Ref(keys), uint32(fields[forInEnd])
			if fields[forInEnd] == heap.Undefined {
				table, count = vm.shapeTable(vm.Ref(keys))
			}
			if i >= count {
				break
			}
			entry := vm.h.Words[tableEntry(table, i):]
			if err := vm.Charge(1); err != nil {
				return Value{}, err
			} else if !entry[0].IsString() || Attrs(entry[1])&Enumerable == 0 {
				continue
			}
			shape := vm.shapeOf(vm.Ref(o))
			current, _ := vm.shapeTable(shape)
			if key = (Key{vm.Handle(entry[0])}); shape == vm.Ref(keys) || current == vm.Ref(keys) {
				return key.v, nil
			}
		} else if int64(i) < vm.ArrayLen(keys) {
			key = vm.KeyAt(keys, int64(i))
		} else {
			break
		}
		if vm.ClassOf(o) == ClassProxy || key.IsIndex() && vm.RawElement(vm.Raw(o), int64(key.Index())) != heap.Hole {
			return vm.KeyValue(key)
		}
		found, err := vm.Has(o, key)
		if found {
			return vm.KeyValue(key)
		}
		if err == nil {
			err = loop.Next()
		}
		if err != nil {
			return Value{}, err
		}
	}
	return Empty, nil
}
