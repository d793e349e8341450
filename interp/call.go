package interp

import (
	"errors"

	"github.com/djs-go/djs/heap"
)

// A builtin returns one of these to have the loop go on in its place.
var (
	errTailCall = errors.New("a call is waiting in vm.tail")
	errEntered  = errors.New("a frame has been pushed")
)

type pendingCall struct {
	base  uint32
	flags frameFlags
}

// Call calls a function.
func (vm *VM) Call(f, this Value, args ...Value) (Value, error) {
	stack, base := vm.stack, uint(vm.sp)
	if base+callRoom > uint(len(stack)) || len(args) > fewArguments || checkHandles {
		return vm.BeginCall(f, this, args...).Call()
	}
	r := (*registers)(stack[base : base+256 : base+256])
	r[0], r[1] = f.raw(stack), this.raw(stack)
	if len(args) == 2 {
		r[2], r[3] = args[0].raw(stack), args[1].raw(stack)
	} else {
		for i, arg := range args {
			r[uint8(2+i)] = arg.raw(stack)
		}
	}
	return vm.callBack(r, uint32(len(args)))
}

// CallOnStored is an iteration of the loop that calls f with o's StoredElement, its index
// and o. If it returns Empty for the element, it has done nothing.
func (l Loop) CallOnStored(f, this, o Value, index int64) (element, answer Value, err error) {
	vm := l.vm
	stack, base := vm.stack, uint(l.mark)+1
	object := o.raw(stack)
	stored := vm.RawElement(object, index)
	if base+callRoom > uint(len(stack)) || checkHandles || stored == heap.Hole {
		return Empty, Value{}, nil
	}
	r := (*registers)(stack[base : base+256 : base+256])
	stack[base-1], r[0], r[1], r[2], r[3], r[4] = stored, f.raw(stack), this.raw(stack), stored, heap.Value(index), object
	if element = (Value{bits: stored}); stored.IsRef() {
		element = vm.slotHandle(l.mark, stored)
	}
	vm.sp, vm.fuel = uint32(base), vm.fuel-fuelPerIteration-1
	answer, err = vm.callBack(r, 3)
	return element, answer, err
}

// FoldStored is CallOnStored for a function that takes a total first, and returns the next.
func (l Loop) FoldStored(f Value, total Var, o Value, index int64) (Value, error) {
	vm := l.vm
	stack, base := vm.stack, uint(l.mark)
	object := o.raw(stack)
	stored := vm.RawElement(object, index)
	if base+callRoom > uint(len(stack)) || checkHandles || stored == heap.Hole {
		return Empty, nil
	}
	r := (*registers)(stack[base : base+256 : base+256])
	r[0], r[1], r[2], r[3], r[4], r[5] = f.raw(stack), heap.Undefined, stack[total.slot], stored, heap.Value(index), object
	vm.sp, vm.fuel = uint32(base), vm.fuel-fuelPerIteration-1
	return vm.callBack(r, 4)
}

// callBack makes the call that is in r, just above the handles. For a function that needs
// no more than a frame, it is reenter and enter in one.
func (vm *VM) callBack(r *registers, argc uint32) (Value, error) {
	words, base, top := vm.h.Words, vm.sp, uint(vm.top+1)
	vm.sp += 2 + argc
	if !r[0].IsObject() || Class(words[r[0].Ref()].Class()) != ClassClosure || top >= uint(len(vm.frames)) ||
		vm.fuel < fuelPerCall || vm.depth >= min(vm.leasedDepth, vm.stackEnd) {
		return vm.reenter(base, frameEntry)
	}
	f, template := &vm.frames[top], words[r[0].Ref()+closureTemplate].Ref()
	info := templateBits(words[template+templateInfo])
	if info&templateCallable == 0 {
		return vm.reenter(base, frameEntry)
	}
	f.pc, f.base, f.argc, f.size, f.flags = words[template+templateCode].Ref()+heap.CodeStart, base, argc, info.registers(), frameEntry
	for i := argc; i < info.params(); i++ {
		r[uint8(2+i)] = heap.Undefined
	}
	vm.top, vm.fuel = int(top), vm.fuel-fuelPerCall
	vm.descend()
	err := vm.execute(int(top))
	if vm.sp, vm.depth = base, vm.depth-1; err != nil {
		return Value{}, err
	} else if !vm.result.IsRef() {
		return Value{bits: vm.result}, nil
	}
	return vm.root(vm.result), nil
}

const (
	// fewArguments is as many as a callback usually gets.
	fewArguments = 8
	callRoom     = 2 + fewArguments + window
)

// Construct applies new to a constructor.
func (vm *VM) Construct(f, newTarget Value, args ...Value) (Value, error) {
	return vm.BeginCall(f, newTarget, args...).Construct()
}

// Args is a call whose arguments are being pushed. No handle may be made until one
// of its methods has made the call.
type Args struct {
	vm   *VM
	base uint32
}

// BeginCall starts a call with a few arguments. Under Construct, this is new.target.
func (vm *VM) BeginCall(f, this Value, args ...Value) Args {
	a := Args{vm, vm.sp}
	vm.push(vm.Raw(f))
	vm.push(vm.Raw(this))
	for _, arg := range args {
		vm.push(vm.Raw(arg))
	}
	return a
}

// PushList adds the elements of a list or a Dense array. A hole is undefined.
func (a Args) PushList(list Value) error {
	if err := a.vm.ensureStack(a.vm.ArrayLen(list)); err != nil {
		return err
	}
	return a.pushAll(a.vm.Elements(list))
}

// PushRest adds a builtin's own arguments, from the given one on.
func (a Args) PushRest(c Call, from int) error {
	if c.argc <= fewArguments {
		for i := uint32(from); i < c.argc; i++ {
			a.vm.push(a.vm.stack[c.base+2+i])
		}
		return nil
	}
	if err := a.vm.ensureStack(int64(c.argc)); err != nil {
		return err
	}
	return a.pushAll(c.RawArgs()[min(from, c.Len()):])
}

func (a Args) pushAll(values []heap.Value) error {
	to := a.vm.stack[a.vm.sp:][:len(values)]
	a.vm.sp += uint32(len(values))
	return a.vm.copyFilled(to, values)
}

// Rest returns a new array of a builtin's arguments, from the given one on.
func (c Call) Rest(from int) (Value, error) {
	from = min(from, c.Len())
	return c.vm.arrayOfSlots(c.base+2+uint32(from), c.argc-uint32(from))
}

func (vm *VM) arrayOfSlots(first, count uint32) (Value, error) {
	if array, elements, ok := vm.RawArray(int64(count)); ok {
		copy(elements, vm.stack[first:])
		return vm.root(array), nil
	}
	array, err := vm.NewArrayOfLength(int64(count))
	if err != nil {
		return Value{}, err
	}
	return array, Copy(vm, vm.Elements(array), vm.stack[first:], wordBytes)
}

// Call makes the call.
func (a Args) Call() (Value, error) { return a.vm.reenter(a.base, frameEntry) }

// Construct makes the call, as new.
func (a Args) Construct() (Value, error) { return a.vm.reenter(a.base, frameEntry|frameConstruct) }

// TailCall makes the call in place of the running builtin, which must return what
// TailCall does. It takes no Go stack.
func (a Args) TailCall() (Value, error) {
	a.vm.tail = pendingCall{a.base, 0}
	return Value{}, errTailCall
}

// TailConstruct is TailCall, as new.
func (a Args) TailConstruct() (Value, error) {
	a.vm.tail = pendingCall{a.base, frameConstruct}
	return Value{}, errTailCall
}

// reenter makes a call from Go, and waits for its result.
func (vm *VM) reenter(base uint32, flags frameFlags) (Value, error) {
	if vm.depth >= vm.stackEnd {
		return vm.reenterOnFreshStack(base, flags)
	}
	if err := vm.Charge(fuelPerCall); err != nil {
		return Value{}, err
	}
	if vm.depth >= vm.leasedDepth || int(vm.sp)+window > len(vm.stack) {
		if err := vm.deepen(); err != nil {
			return Value{}, err
		}
	}
	vm.descend()
	result, entered, err := vm.invoke(base, vm.sp-base-2, flags)
	if entered {
		err = vm.execute(vm.top)
		result = vm.result
	} else {
		vm.Accrue(fuelPerNative)
	}
	vm.depth--
	vm.sp = base
	if err != nil {
		return Value{}, err
	}
	return vm.Handle(result), nil
}
