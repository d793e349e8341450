package test262

import (
	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/interp"
)

// hostMethods is what the suite expects of $262.
var hostMethods []interp.Builtin

func init() {
	hostMethods = interp.Table([]interp.Builtin{
		{Name: "createRealm", Fn: createRealm, Alloc: interp.AllocConstant},
		{Name: "detachArrayBuffer", Length: 1, Fn: detach, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TObject)},
		{Name: "evalScript", Length: 1, Fn: evalScript, Alloc: interp.AllocTree, Takes: interp.Takes(interp.TString)},
		{Name: "gc", Fn: collect, Alloc: interp.AllocNone},
	}...)
}

var printFunction = interp.Declare(interp.Builtin{
	Name: "print", Length: 1, Fn: printText, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TString),
})

var keyHost, keyGlobal = interp.Name("$262"), interp.Name("global")

// installHost gives the current realm print and $262, and returns $262.
func installHost(vm *interp.VM) (interp.Value, error) {
	global := vm.Intrinsic(interp.GlobalObject)
	host, err := vm.NewObject()
	define := func(o interp.Value, key interp.Key, v interp.Value) {
		if err == nil {
			err = vm.DefineOrThrow(o, key, interp.Data(v, interp.Hidden))
		}
	}
	method := func(o interp.Value, b *interp.Builtin) {
		var f interp.Value
		var key interp.Key
		if err == nil {
			f, err = vm.NewFunction(b)
		}
		if err == nil {
			key, err = vm.NewKey(b.Name)
		}
		define(o, key, f)
	}
	for i := range hostMethods {
		method(host, &hostMethods[i])
	}
	method(global, printFunction)
	define(host, keyGlobal, global)
	define(global, keyHost, host)
	return host, err
}

func createRealm(vm *interp.VM, _ interp.Call) (interp.Value, error) {
	realm, err := vm.NewRealm()
	if err != nil {
		return interp.Value{}, err
	}
	return vm.InRealm(realm, func() (interp.Value, error) { return installHost(vm) })
}

func detach(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return interp.Undefined, buffer.Detach(vm, c.Arg(0))
}

func collect(vm *interp.VM, _ interp.Call) (interp.Value, error) {
	return interp.Undefined, vm.Heap().Collect()
}

func firstText(vm *interp.VM, c interp.Call) (string, error) {
	text, err := vm.ToString(c.Arg(0))
	if err != nil {
		return "", err
	}
	return vm.GoString(text)
}

func evalScript(vm *interp.VM, c interp.Call) (interp.Value, error) {
	text, err := firstText(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	script, err := vm.LoadSource(bytecode.Source{Name: "<script>", Text: text, Goal: bytecode.GoalScript})
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Call(script, interp.Undefined)
}

func printText(vm *interp.VM, c interp.Call) (interp.Value, error) {
	text, err := firstText(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return interp.Undefined, vm.Config().Host.Print(vm, "log", []byte(text))
}
