package interp

import "github.com/djs-go/djs/heap"

// The traps of a Proxy are in package proxy. Reactive libraries and ORMs run one at every
// property access, so finding and calling it is here, where it can work on raw values.

const (
	fuelPerTrapLookup = 4
	// FuelPerTrap is the price of calling a trap and checking its result.
	FuelPerTrap = 18
)

// FindTrap returns a Proxy's parts, which outlive its revocation, and the handler's method
// of this name, or undefined.
func (vm *VM) FindTrap(proxy Value, name Key) (target, handler, method Value, err error) {
	fields := vm.h.Words[vm.Ref(proxy)+heap.ObjectFields:][:2]
	if vm.Accrue(fuelPerTrapLookup); fields[ProxyHandler] == heap.Null {
		return Null, Null, Undefined, vm.TypeError("the Proxy has been revoked, so it cannot do " + vm.DescribeKey(name))
	}
	target, handler = vm.root(fields[WrapperTarget]), vm.root(fields[ProxyHandler])
	if stored, ok := vm.recall(fields[ProxyHandler].Ref(), name.v.bits); ok && stored == heap.Undefined {
		return target, handler, Undefined, nil
	}
	method, err = vm.GetMethod(handler, name)
	return target, handler, method, err
}

// CallTrap calls a trap with the target, a key, and those of two more arguments that are
// not Empty. The result is Empty if the handler has no such method.
func (vm *VM) CallTrap(proxy Value, name, key Key, third, fourth Value) (target, result Value, err error) {
	argc := uint32(4)
	if third.IsEmpty() {
		argc = 2
	} else if fourth.IsEmpty() {
		argc = 3
	}
	stack, base := vm.stack, uint(vm.sp)+1
	fields := vm.h.Words[proxy.raw(stack).Ref()+heap.ObjectFields:][:2]
	if handler := fields[ProxyHandler]; handler != heap.Null && base+callRoom <= uint(len(stack)) && !checkHandles {
		switch method, ok := vm.recall(handler.Ref(), name.v.bits); {
		case !ok:
		case method == heap.Undefined:
			vm.fuel -= fuelPerTrapLookup
			return vm.root(fields[WrapperTarget]), Empty, nil
		case vm.canInvoke(method, false) && !key.IsIndex():
			r := (*registers)(stack[base : base+256 : base+256])
			stack[base-1], vm.sp = fields[WrapperTarget], uint32(base)
			r[0], r[1], r[2], r[3], r[4], r[5] = method, handler, fields[WrapperTarget], key.v.raw(stack), third.raw(stack), fourth.raw(stack)
			vm.fuel -= fuelPerTrapLookup + fuelPerHop + FuelPerTrap
			target = vm.slotHandle(uint32(base-1), fields[WrapperTarget])
			result, err = vm.callBack(r, argc)
			return target, result, err
		}
	}
	target, handler, method, err := vm.FindTrap(proxy, name)
	if err != nil || method.IsUndefined() {
		return target, Empty, err
	}
	text, err := vm.KeyValue(key)
	if err == nil {
		vm.Accrue(FuelPerTrap)
		args := [...]Value{target, text, third, fourth}
		result, err = vm.Call(method, handler, args[:argc]...)
	}
	return target, result, err
}

// AllowsAnyValue reports whether a target is ordinary and lacks a property or could lose
// it, so that nothing a trap says of its value is a contradiction.
func (vm *VM) AllowsAnyValue(target Value, key Key) bool {
	o := vm.Ref(target)
	if classes[vm.h.Words[o].Class()].Exotic != nil {
		return false
	}
	at, attrs := vm.findOwn(o, vm.Raw(key.v))
	return at == 0 || attrs&Configurable != 0
}

func (vm *VM) isProxy(v heap.Value) bool {
	return v.IsObject() && Class(vm.h.Words[v.Ref()].Class()) == ClassProxy
}
