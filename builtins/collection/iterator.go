package collection

import (
	"math/bits"
	"sort"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A cursor is a place in a table's order of insertion. The zero cursor is the start.
type cursor struct {
	next   int        // the entry to look at, unless entries have moved
	serial heap.Value // of the entry before it
}

// advance returns the next live entry, or a negative number at the end.
func (c *cursor) advance(vm *interp.VM, t table) (int, error) {
	used := t.count(fieldUsed)
	if c.next > 0 && (c.next > used || t.serial(c.next-1) != c.serial) {
		vm.Accrue(fuelPerProbe * int64(bits.Len(uint(used))))
		c.next = sort.Search(used, func(i int) bool { return t.serial(i) > c.serial })
	}
	for i := max(c.next, t.count(fieldFirst)); i < used; i++ {
		if key, _ := t.entry(i); key != heap.Done {
			c.next, c.serial = i+1, t.serial(i)
			return i, nil
		}
		// Taking the oldest key again and again, as a cache does, skips each gap once.
		if i == t.count(fieldFirst) {
			t.fields()[fieldFirst]++
		}
		if err := vm.Charge(1); err != nil {
			return -1, err
		}
	}
	return -1, nil
}

// following is advance when nothing has been deleted or moved, and the end has not come. It
// returns the entry's key and value, and does not change the cursor.
func (c cursor) following(t table) (key, value, serial heap.Value, ok bool) {
	words, fields, stride, next := t.words, t.fields(), t.stride(), heap.Ref(c.next)
	if next >= fields[fieldUsed].Ref() {
		return 0, 0, 0, false
	}
	first, capacity := fields[fieldVector].Ref()+1, fields[fieldCapacity].Ref()
	previous := fields[fieldDropped] + heap.Value(next)
	if serial = previous + 1; fields[fieldDropped] != plainData && next <= capacity/2 {
		stored := first + capacity*stride + capacity/2 + next
		if previous = words[stored-1]; next < capacity/2 {
			serial = words[stored]
		}
	}
	entry := first + next*stride
	key, value = words[entry+entryKey], words[entry+(stride-entryValue)*entryValue]
	return key, value, serial, key != heap.Done && (previous == c.serial || next == 0)
}

// Each visits the entries of a Map or a Set in order, in a Loop, and sees the changes
// that are made meanwhile. A Set's values are its keys.
func Each(vm *interp.VM, o interp.Value, visit func(key, value interp.Value) error) error {
	var c cursor
	for loop := vm.Loop(); ; {
		if err := loop.Next(); err != nil {
			return err
		}
		key, value, serial, ok := c.following(tableOf(vm, o))
		if ok {
			c = cursor{c.next + 1, serial}
		} else {
			t := tableOf(vm, o)
			i, err := c.advance(vm, t)
			if i < 0 {
				return err
			}
			key, value = t.entry(i)
		}
		if err := visit(vm.Handle(key), vm.Handle(value)); err != nil {
			return err
		}
	}
}

// The fields of an iterator.
const (
	iteratorTable = iota // undefined once it has finished
	iteratorYields
	iteratorNext
	iteratorSerial
	iteratorFields
)

// yields is what an iterator gives for each entry.
type yields int

const (
	keys yields = iota
	values
	entries
)

// An iteratorKind is the class and the prototype of Map's iterators, or of Set's.
type iteratorKind struct {
	name      string
	class     interp.Class
	prototype interp.Intrinsic
	record    *interp.Record
	methods   []interp.Builtin
}

func declareIterator(name string) *iteratorKind {
	k := &iteratorKind{name: name, class: interp.NewClass(name, iteratorFields), prototype: interp.NewPrototype(interp.IteratorPrototype)}
	k.record = interp.DeclareRecord(k.class, k.prototype)
	k.methods = interp.Table(interp.Builtin{
		Name: "next", Fn: interp.NextOf(k.step), Step: k.step, RawStep: rawStepOf(k.class), Alloc: interp.AllocConstant, Rest: interp.TAny,
	})
	return k
}

func (k *iteratorKind) install(in *interp.Installer) {
	in.Methods(in.Intrinsic(k.prototype), k.methods)
	in.Tag(in.Intrinsic(k.prototype), k.name)
}

// over returns the method that starts an iterator over its receiver.
func (k *iteratorKind) over(class interp.Class, what yields) func(*interp.VM, interp.Call) (interp.Value, error) {
	return on(class, func(vm *interp.VM, _ interp.Call, o interp.Value) (interp.Value, error) {
		iterator, err := vm.NewRecord(k.record)
		if err == nil {
			*fieldsOf(vm, iterator) = [iteratorFields]heap.Value{iteratorTable: vm.Raw(o), iteratorYields: heap.Int(int32(what))}
		}
		return iterator, err
	})
}

func fieldsOf(vm *interp.VM, iterator interp.Value) *[iteratorFields]heap.Value {
	return (*[iteratorFields]heap.Value)(vm.Heap().Words[vm.Ref(iterator)+heap.ObjectFields:])
}

func rawStepOf(class interp.Class) func(*interp.VM, heap.Value) (heap.Value, bool) {
	return func(vm *interp.VM, iterator heap.Value) (heap.Value, bool) {
		const stepFuel = 4
		if !vm.RawIs(iterator, class) {
			return 0, false
		}
		words := vm.Heap().Words
		fields := (*[iteratorFields]heap.Value)(words[iterator.Ref()+heap.ObjectFields:])
		if fields[iteratorTable] == heap.Undefined {
			return 0, false
		}
		item, value, serial, ok := cursor{int(fields[iteratorNext].Int()), fields[iteratorSerial]}.following(table{words, fields[iteratorTable].Ref()})
		if what := yields(fields[iteratorYields]); what == values {
			item = value
		} else if what == entries && ok {
			item, ok = vm.RawPair(item, value)
		}
		if ok {
			vm.Accrue(stepFuel)
			fields[iteratorNext], fields[iteratorSerial] = fields[iteratorNext]+1, serial
		}
		return item, ok
	}
}

func (k *iteratorKind) step(vm *interp.VM, iterator interp.Value) (interp.Value, error) {
	if !vm.Is(iterator, k.class) {
		return interp.Value{}, vm.TypeError("next needs a receiver of type " + k.name + ", not " + vm.Describe(iterator))
	}
	fields := fieldsOf(vm, iterator)
	if fields[iteratorTable] == heap.Undefined {
		return interp.Empty, nil
	}
	t, c := tableOf(vm, vm.Handle(fields[iteratorTable])), cursor{int(fields[iteratorNext].Int()), fields[iteratorSerial]}
	i, err := c.advance(vm, t)
	if err != nil {
		return interp.Value{}, err
	}
	if i < 0 {
		fields[iteratorTable] = heap.Undefined
		return interp.Empty, nil
	}
	fields[iteratorNext], fields[iteratorSerial] = heap.Int(int32(c.next)), c.serial
	key, value := t.entry(i)
	switch yields(fields[iteratorYields].Int()) {
	case keys:
		return vm.Handle(key), nil
	case values:
		return vm.Handle(value), nil
	}
	return vm.NewArray(vm.Handle(key), vm.Handle(value))
}
