package function

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/interp"
)

var (
	constructor               = declareConstructor("Function", bytecode.Ordinary, interp.FunctionPrototype)
	generatorConstructor      = declareConstructor("GeneratorFunction", bytecode.Generator, interp.GeneratorFunctionPrototype)
	asyncConstructor          = declareConstructor("AsyncFunction", bytecode.Async, interp.AsyncFunctionPrototype)
	asyncGeneratorConstructor = declareConstructor("AsyncGeneratorFunction", bytecode.AsyncGenerator, interp.AsyncGeneratorFunctionPrototype)
)

func declareConstructor(name string, kind bytecode.Kind, prototype interp.Intrinsic) *interp.Builtin {
	return interp.Declare(interp.Builtin{
		Name: name, Length: 1, Constructor: true, Alloc: interp.AllocShallow, Rest: interp.TString,
		Fn: func(vm *interp.VM, c interp.Call) (interp.Value, error) { return construct(vm, c, kind, prototype) },
	})
}

func construct(vm *interp.VM, c interp.Call, kind bytecode.Kind, prototype interp.Intrinsic) (interp.Value, error) {
	source, err := sourceOf(vm, c, kind)
	if err != nil {
		return interp.Value{}, err
	}
	maker, err := vm.LoadSource(source)
	if err != nil {
		return interp.Value{}, err
	}
	f, err := vm.Call(maker, interp.Undefined)
	if err != nil {
		return interp.Value{}, err
	}
	proto, err := vm.PrototypeFor(c.NewTarget(), prototype)
	if err == nil {
		_, err = vm.SetPrototypeOf(f, proto)
	}
	return f, err
}

// sourceOf reads a constructor's arguments: parameters, and last the body.
func sourceOf(vm *interp.VM, c interp.Call, kind bytecode.Kind) (bytecode.Source, error) {
	source := bytecode.Source{Name: interp.EvalName, Goal: bytecode.GoalFunction, Kind: kind}
	if c.Len() == 0 {
		return source, nil
	}
	params, err := joinParams(vm, c)
	if err != nil {
		return source, err
	}
	body, err := vm.ToString(c.Arg(c.Len() - 1))
	if err != nil {
		return source, err
	}
	if source.Params, err = vm.GoString(params); err == nil {
		source.Text, err = vm.GoString(body)
	}
	return source, err
}

// joinParams makes a rope, so that the whole size is known before any text is copied.
func joinParams(vm *interp.VM, c interp.Call) (interp.Value, error) {
	joined := vm.Var(interp.EmptyString)
	loop := vm.Loop()
	for i := range c.Len() - 1 {
		if err := loop.Next(); err != nil {
			return interp.Value{}, err
		}
		text, err := vm.ToString(c.Arg(i))
		if err == nil && i > 0 {
			text, err = vm.Concat(interp.Char(','), text)
		}
		if err == nil {
			text, err = vm.Concat(joined.Get(), text)
		}
		if err != nil {
			return interp.Value{}, err
		}
		joined.Set(text)
	}
	return joined.Get(), nil
}
