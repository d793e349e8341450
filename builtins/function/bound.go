package function

import "github.com/djs-go/djs/interp"

var (
	boundRecord = interp.DeclareRecord(interp.ClassBound, interp.FunctionPrototype).
			With(interp.KeyLength, interp.Configurable).With(interp.KeyName, interp.Configurable)
	boundPrefix = interp.Literal("bound ")
)

func init() { interp.ClassBound.Info().Call = callBound }

func bind(vm *interp.VM, c interp.Call) (interp.Value, error) {
	const fuelToBind = 8
	vm.Accrue(fuelToBind)
	target, err := thisFunction(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	proto, err := vm.GetPrototypeOf(target)
	if err != nil {
		return interp.Value{}, err
	}
	leading, err := c.Rest(1)
	if err != nil {
		return interp.Value{}, err
	}
	length, err := boundLength(vm, target, vm.ArrayLen(leading))
	if err != nil {
		return interp.Value{}, err
	}
	name, err := boundName(vm, target)
	if err != nil {
		return interp.Value{}, err
	}
	bound, err := vm.NewRecordWithProto(boundRecord, proto, interp.Number(length), name)
	if err != nil {
		return interp.Value{}, err
	}
	vm.SetField(bound, interp.WrapperTarget, target)
	vm.SetField(bound, interp.BoundThis, c.Arg(0))
	vm.SetField(bound, interp.BoundArgs, leading)
	vm.MakeCallable(bound, vm.IsConstructor(target))
	return bound, nil
}

func boundLength(vm *interp.VM, target interp.Value, supplied int64) (float64, error) {
	if found, err := vm.HasOwn(target, interp.KeyLength); !found || err != nil {
		return 0, err
	}
	length, err := vm.Get(target, interp.KeyLength)
	if err != nil || !length.IsNumber() {
		return 0, err
	}
	whole, err := vm.ToInteger(length)
	return max(0, whole-float64(supplied)), err
}

func boundName(vm *interp.VM, target interp.Value) (interp.Value, error) {
	name, err := vm.Get(target, interp.KeyName)
	if err != nil || !name.IsString() {
		return boundPrefix, err
	}
	return vm.Concat(boundPrefix, name)
}

func callBound(vm *interp.VM, c interp.Call) (interp.Value, error) {
	bound, this := c.Callee(), c.NewTarget()
	if leading, _ := vm.RawDense(vm.RawField(bound, interp.BoundArgs)); len(leading) > 0 && this.IsUndefined() &&
		vm.RawEnter(vm.RawField(bound, interp.WrapperTarget), vm.RawField(bound, interp.BoundThis), leading, c.RawArgs()) {
		return interp.Entered()
	}
	target, leading := vm.Field(bound, interp.WrapperTarget), vm.Field(bound, interp.BoundArgs)
	constructing := this.IsObject()
	if !constructing {
		this = vm.Field(bound, interp.BoundThis)
	} else if vm.Same(this, bound) {
		this = target
	}
	if !vm.Is(target, interp.ClassClosure) {
		const fuelPerLink = 6 // of a chain of any length
		vm.Accrue(fuelPerLink)
	}
	args := vm.BeginCall(target, this)
	if vm.ArrayLen(leading) > 0 {
		if err := args.PushList(leading); err != nil {
			return interp.Value{}, err
		}
	}
	if err := args.PushRest(c, 0); err != nil {
		return interp.Value{}, err
	}
	if constructing {
		return args.TailConstruct()
	}
	return args.TailCall()
}
