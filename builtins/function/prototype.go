// Package function is Function, its prototype, bound functions, and the constructors
// and prototypes of generators and async functions. It is part of the engine's insides.
package function

import (
	"strings"
	"unicode"

	"github.com/djs-go/djs/interp"
)

var methods = interp.Table([]interp.Builtin{
	{Name: "apply", Length: 2, Fn: apply, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TAny, interp.TObject|interp.TNull)},
	{Name: "bind", Length: 1, Fn: bind, Alloc: interp.AllocShallow, Rest: interp.TAny},
	{Name: "call", Length: 1, Fn: call, Alloc: interp.AllocNone, Rest: interp.TAny, Inline: interp.InlineCall},
	{Name: "toString", Fn: toString, Alloc: interp.AllocShallow},
}...)

var hasInstance = interp.Declare(interp.Builtin{
	Name: "[Symbol.hasInstance]", Length: 1, Fn: ordinaryHasInstance, Alloc: interp.AllocNone,
	Takes: interp.Takes(interp.TAny), As: interp.FunctionHasInstance,
})

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	function, prototype := in.Class(constructor, interp.FunctionPrototype), in.Intrinsic(interp.FunctionPrototype)
	in.Methods(prototype, methods)
	in.Property(prototype, interp.SymbolHasInstance, in.Function(hasInstance), 0)
	thrower := in.Intrinsic(interp.ThrowTypeError)
	for _, name := range []string{"arguments", "caller"} {
		key := in.Key(name)
		in.Do(func(vm *interp.VM) error {
			return vm.DefineOrThrow(prototype, key, interp.Accessor(thrower, thrower, interp.Configurable))
		})
	}
	installCoroutines(in, function)
}

func thisFunction(vm *interp.VM, c interp.Call) (interp.Value, error) {
	f := c.This()
	if !vm.IsCallable(f) {
		return interp.Value{}, c.WrongThis("Function")
	}
	return f, nil
}

func call(vm *interp.VM, c interp.Call) (interp.Value, error) {
	f, err := thisFunction(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	args := vm.BeginCall(f, c.Arg(0))
	if err := args.PushRest(c, 1); err != nil {
		return interp.Value{}, err
	}
	return args.TailCall()
}

func apply(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if args, ok := vm.RawList(c.RawArg(1)); ok && vm.RawEnter(c.RawThis(), c.RawArg(0), nil, args) {
		return interp.Entered()
	}
	f, err := thisFunction(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	if c.Arg(1).IsNullish() {
		return vm.BeginCall(f, c.Arg(0)).TailCall()
	}
	args, err := BeginApply(vm, f, c.Arg(0), c.Arg(1))
	if err != nil {
		return interp.Value{}, err
	}
	return args.TailCall()
}

// fewArguments is how many elements of an arguments object are passed on with no list.
const fewArguments = 8

// BeginApply starts a call whose arguments are the elements of an array-like object.
func BeginApply(vm *interp.VM, f, this, arrayLike interp.Value) (args interp.Args, err error) {
	if count, ok := countArguments(vm, arrayLike); ok {
		var few [fewArguments]interp.Value
		for i := range count {
			if few[i], err = vm.GetIndex(arrayLike, int64(i)); err != nil {
				return args, err
			}
		}
		return vm.BeginCall(f, this, few[:count]...), nil
	}
	if _, dense := vm.Dense(arrayLike); !dense {
		if arrayLike, err = vm.ListFromArrayLike(arrayLike); err != nil {
			return args, err
		}
	}
	args = vm.BeginCall(f, this)
	return args, args.PushList(arrayLike)
}

// countArguments returns the length of v, if it is an arguments object with few elements.
func countArguments(vm *interp.VM, v interp.Value) (int, bool) {
	if !vm.Is(v, interp.ClassArguments) || vm.Config().NoFastPaths {
		return 0, false
	}
	length, ok := vm.Peek(v, interp.KeyLength)
	return length.Int(), ok && length.IsInt() && uint(length.Int()) <= fewArguments
}

func ordinaryHasInstance(vm *interp.VM, c interp.Call) (interp.Value, error) {
	is, err := vm.OrdinaryHasInstance(c.This(), c.Arg(0))
	return interp.Bool(is), err
}

func toString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	f, err := thisFunction(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	if vm.Is(f, interp.ClassClosure) {
		program, code := vm.Compiled(f)
		return vm.NewString(program.Source[code.Start:code.End])
	}
	name := ""
	if builtin := vm.BuiltinOf(f); builtin != nil && !strings.ContainsFunc(builtin.Name, breaksSyntax) {
		name = builtin.Name
	}
	return vm.NewString("function " + name + "() { [native code] }")
}

// breaksSyntax reports whether a character would keep a builtin's name from parsing.
func breaksSyntax(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("$_ [.]", r)
}
