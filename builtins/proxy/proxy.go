// Package proxy is Proxy and the internal methods of its objects. It is part of the
// engine's insides.
//
// The internal methods are the Exotic table of interp.ClassProxy. Each operation holds
// on to the target and the handler, since a trap may revoke the Proxy, and checks the
// trap's answer against the target.
package proxy

import "github.com/djs-go/djs/interp"

var takesTargetAndHandler = interp.Takes(interp.TObject, interp.TObject)

var constructor = interp.Declare(interp.Builtin{
	Name: "Proxy", Length: 2, Fn: construct, Constructor: true, Alloc: interp.AllocConstant, Takes: takesTargetAndHandler,
})

var statics = interp.Table(interp.Builtin{
	Name: "revocable", Length: 2, Fn: revocable, Alloc: interp.AllocConstant, Takes: takesTargetAndHandler,
})

var revoker = interp.Declare(interp.Builtin{Fn: revoke, Alloc: interp.AllocNone, Rest: interp.TAny})

var revocableRecord = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, interp.Name("proxy"), interp.Name("revoke"))

func init() {
	info := interp.ClassProxy.Info()
	info.Call = call
	info.Exotic = &interp.Exotic{
		Keys:              interp.AllKeys,
		GetPrototypeOf:    getPrototypeOf,
		SetPrototypeOf:    setPrototypeOf,
		IsExtensible:      isExtensible,
		PreventExtensions: preventExtensions,
		GetOwn:            getOwn,
		Define:            define,
		Has:               has,
		Get:               get,
		Set:               set,
		Delete:            deleteProperty,
		OwnKeys:           ownKeys,
	}
}

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	proxy := in.Function(constructor)
	in.Methods(proxy, statics)
	in.Global(constructor.Name, proxy)
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	return newProxy(vm, c.Arg(0), c.Arg(1))
}

func newProxy(vm *interp.VM, target, handler interp.Value) (interp.Value, error) {
	if !target.IsObject() || !handler.IsObject() {
		return interp.Value{}, vm.TypeError("a Proxy's target and handler must be objects, not " + vm.Describe(target) + " and " + vm.Describe(handler))
	}
	proxy, err := vm.NewWithProto(interp.ClassProxy, interp.Null)
	if err != nil {
		return interp.Value{}, err
	}
	vm.SetField(proxy, interp.WrapperTarget, target)
	vm.SetField(proxy, interp.ProxyHandler, handler)
	if vm.IsCallable(target) {
		vm.MakeCallable(proxy, vm.IsConstructor(target))
	}
	return proxy, nil
}

func revocable(vm *interp.VM, c interp.Call) (interp.Value, error) {
	proxy, err := newProxy(vm, c.Arg(0), c.Arg(1))
	if err != nil {
		return interp.Value{}, err
	}
	f, err := vm.NewFunction(revoker, proxy)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.NewRecord(revocableRecord, proxy, f)
}

func revoke(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if proxy := c.Slot(0); proxy.IsObject() {
		c.SetSlot(0, interp.Null)
		vm.SetField(proxy, interp.WrapperTarget, interp.Null)
		vm.SetField(proxy, interp.ProxyHandler, interp.Null)
	}
	return interp.Undefined, nil
}
