package proxy

import "github.com/djs-go/djs/interp"

var (
	trapApply             = interp.Name("apply")
	trapConstruct         = interp.Name("construct")
	trapDefine            = interp.Name("defineProperty")
	trapDelete            = interp.Name("deleteProperty")
	trapGet               = interp.Name("get")
	trapGetOwn            = interp.Name("getOwnPropertyDescriptor")
	trapGetPrototypeOf    = interp.Name("getPrototypeOf")
	trapHas               = interp.Name("has")
	trapIsExtensible      = interp.Name("isExtensible")
	trapOwnKeys           = interp.Name("ownKeys")
	trapPreventExtensions = interp.Name("preventExtensions")
	trapSet               = interp.Name("set")
	trapSetPrototypeOf    = interp.Name("setPrototypeOf")
)

// A trap is one operation on a Proxy. It keeps the target and the handler, since the
// handler's method may revoke the Proxy.
type trap struct {
	vm                      *interp.VM
	name                    interp.Key
	target, handler, method interp.Value
}

func findTrap(vm *interp.VM, proxy interp.Value, name interp.Key) (t trap, err error) {
	t.vm, t.name = vm, name
	t.target, t.handler, t.method, err = vm.FindTrap(proxy, name)
	return t, err
}

// absent reports whether the operation goes straight to the target.
func (t *trap) absent() bool { return t.method.IsUndefined() }

func (t *trap) call(args ...interp.Value) (interp.Value, error) {
	t.vm.Accrue(interp.FuelPerTrap)
	return t.vm.Call(t.method, t.handler, args...)
}

// callWithKey passes the target, the key and up to two more arguments.
func (t *trap) callWithKey(key interp.Key, more ...interp.Value) (interp.Value, error) {
	name, err := t.vm.KeyValue(key)
	if err != nil {
		return interp.Value{}, err
	}
	args := [4]interp.Value{t.target, name}
	return t.call(args[:2+copy(args[2:], more)]...)
}

// truth reads the result of a call as a boolean.
func (t *trap) truth(result interp.Value, err error) (bool, error) {
	return err == nil && t.vm.Truthy(result), err
}

// broke throws for a result that breaks an invariant.
func (t *trap) broke(how string) error {
	return t.vm.TypeError("the Proxy trap " + t.vm.DescribeKey(t.name) + " " + how)
}

func (t *trap) contradicted(key interp.Key, fact string) error {
	return t.broke("contradicts its target about " + t.vm.DescribeKey(key) + ": " + fact)
}

func call(vm *interp.VM, c interp.Call) (interp.Value, error) {
	name, constructing := trapApply, c.NewTarget().IsObject()
	if constructing {
		name = trapConstruct
	}
	t, err := findTrap(vm, c.Callee(), name)
	if err != nil {
		return interp.Value{}, err
	}
	if t.absent() {
		return forwardCall(vm, c, t.target)
	}
	args, err := c.Rest(0)
	if err != nil {
		return interp.Value{}, err
	}
	if !constructing {
		return vm.BeginCall(t.method, t.handler, t.target, c.This(), args).TailCall()
	}
	result, err := t.call(t.target, args, c.NewTarget())
	if err == nil && !result.IsObject() {
		err = t.broke("must return an object, not " + vm.Describe(result))
	}
	return result, err
}

func forwardCall(vm *interp.VM, c interp.Call, target interp.Value) (interp.Value, error) {
	// Under new, This is new.target.
	args := vm.BeginCall(target, c.This())
	if err := args.PushRest(c, 0); err != nil {
		return interp.Value{}, err
	}
	if c.NewTarget().IsObject() {
		return args.TailConstruct()
	}
	return args.TailCall()
}
