package buffer

import "github.com/djs-go/djs/interp"

var (
	keyMaxByteLength = interp.Name("maxByteLength")
	twoNumbers       = interp.Takes(interp.TNumber, interp.TNumber)
	oneNumber        = interp.Takes(interp.TNumber)
	lengthAndOptions = interp.Takes(interp.TNumber, interp.TObject)
)

// A flavor is ArrayBuffer or SharedArrayBuffer, whose methods differ in little else.
type flavor struct {
	class                  interp.Class
	prototype, constructor interp.Intrinsic
}

var (
	plain  = flavor{interp.ClassArrayBuffer, Prototype, interp.NewIntrinsic()}
	shared = flavor{SharedClass, sharedPrototype, interp.NewIntrinsic()}
)

var constructor = interp.Declare(interp.Builtin{
	Name: "ArrayBuffer", Length: 1, Fn: plain.construct, Constructor: true, As: plain.constructor, Alloc: interp.AllocShallow, Takes: lengthAndOptions,
})

var statics = interp.Table(interp.Builtin{Name: "isView", Length: 1, Fn: isView, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TAny)})

var methods = interp.Table([]interp.Builtin{
	{Name: "get byteLength", Fn: plain.getter(byteLength), Alloc: interp.AllocNone},
	{Name: "get detached", Fn: plain.getter(detached), Alloc: interp.AllocNone},
	{Name: "get maxByteLength", Fn: plain.getter(maxByteLength), Alloc: interp.AllocNone},
	{Name: "get resizable", Fn: plain.getter(resizable), Alloc: interp.AllocNone},
	{Name: "resize", Length: 1, Fn: plain.resize, Alloc: interp.AllocShallow, Takes: oneNumber},
	{Name: "slice", Length: 2, Fn: plain.slice, Alloc: interp.AllocShallow, Takes: twoNumbers},
	{Name: "transfer", Fn: transfer(true), Alloc: interp.AllocShallow, Takes: oneNumber},
	{Name: "transferToFixedLength", Fn: transfer(false), Alloc: interp.AllocShallow, Takes: oneNumber},
}...)

var sharedConstructor = interp.Declare(interp.Builtin{
	Name: "SharedArrayBuffer", Length: 1, Fn: shared.construct, Constructor: true, As: shared.constructor, Alloc: interp.AllocShallow, Takes: lengthAndOptions,
})

var sharedMethods = interp.Table([]interp.Builtin{
	{Name: "get byteLength", Fn: shared.getter(byteLength), Alloc: interp.AllocNone},
	{Name: "get growable", Fn: shared.getter(resizable), Alloc: interp.AllocNone},
	{Name: "get maxByteLength", Fn: shared.getter(maxByteLength), Alloc: interp.AllocNone},
	{Name: "grow", Length: 1, Fn: shared.resize, Alloc: interp.AllocShallow, Takes: oneNumber},
	{Name: "slice", Length: 2, Fn: shared.slice, Alloc: interp.AllocShallow, Takes: twoNumbers},
}...)

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	in.Methods(plain.install(in, constructor, methods), statics)
	shared.install(in, sharedConstructor, sharedMethods)
}

func (f flavor) install(in *interp.Installer, b *interp.Builtin, table []interp.Builtin) interp.Value {
	class, prototype := in.Class(b, f.prototype), in.Intrinsic(f.prototype)
	in.Methods(class, interp.SpeciesGetter)
	in.Methods(prototype, table)
	in.Tag(prototype, b.Name)
	return class
}

func (f flavor) construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	n, err := vm.ToIndex(c.Arg(0), "array buffer length")
	if err != nil {
		return interp.Value{}, err
	}
	limit, err := maxOption(vm, c.Arg(1))
	if err == nil {
		err = checkMax(vm, n, limit)
	}
	if err != nil {
		return interp.Value{}, err
	}
	b, err := vm.NewFromConstructor(f.class, c.NewTarget(), f.prototype)
	if err != nil {
		return interp.Value{}, err
	}
	if limit.IsNumber() && limit.Int64() > maxReservation {
		return interp.Value{}, vm.RangeError("maxByteLength is past the limit of " + decimal(maxReservation))
	}
	vm.SetField(b, interp.BufferMax, limit)
	return b, allocate(vm, b, n)
}

// maxOption returns the maxByteLength that the options give, or undefined.
func maxOption(vm *interp.VM, options interp.Value) (interp.Value, error) {
	if !options.IsObject() {
		return interp.Undefined, nil
	}
	limit, err := vm.Get(options, keyMaxByteLength)
	if err != nil || limit.IsUndefined() {
		return limit, err
	}
	n, err := vm.ToIndex(limit, "maxByteLength")
	return interp.Int(n), err
}

func checkMax(vm *interp.VM, n int64, limit interp.Value) error {
	if limit.IsNumber() && n > limit.Int64() {
		return vm.RangeError("the length " + decimal(n) + " is past the buffer's maxByteLength, " + decimal(limit.Int64()))
	}
	return nil
}

func isView(vm *interp.VM, c interp.Call) (interp.Value, error) {
	return interp.Bool(IsView(vm, c.Arg(0))), nil
}

func (f flavor) getter(read func(*interp.VM, interp.Value) interp.Value) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		b, err := c.ThisOf(f.class)
		if err != nil {
			return interp.Value{}, err
		}
		return read(vm, b), nil
	}
}

func byteLength(vm *interp.VM, b interp.Value) interp.Value { return interp.Int(ByteLength(vm, b)) }
func detached(vm *interp.VM, b interp.Value) interp.Value   { return interp.Bool(IsDetached(vm, b)) }
func resizable(vm *interp.VM, b interp.Value) interp.Value  { return interp.Bool(IsResizable(vm, b)) }

func maxByteLength(vm *interp.VM, b interp.Value) interp.Value {
	if IsResizable(vm, b) && !IsDetached(vm, b) {
		return vm.Field(b, interp.BufferMax)
	}
	return byteLength(vm, b)
}

func (f flavor) resize(vm *interp.VM, c interp.Call) (interp.Value, error) {
	b, err := c.ThisOf(f.class)
	if err != nil {
		return interp.Value{}, err
	}
	if !IsResizable(vm, b) {
		return interp.Value{}, vm.TypeError(c.Name() + " needs a buffer that was made with the option maxByteLength")
	}
	n, err := vm.ToIndex(c.Arg(0), "array buffer length")
	if err != nil {
		return interp.Value{}, err
	}
	if err := RequireAttached(vm, b); err != nil {
		return interp.Value{}, err
	}
	old, limit := ByteLength(vm, b), vm.Field(b, interp.BufferMax)
	if err := checkMax(vm, n, limit); err != nil {
		return interp.Value{}, err
	}
	if f == shared && n < old {
		return interp.Value{}, vm.RangeError("a SharedArrayBuffer cannot shrink")
	}
	// The spare quarter keeps growth in small steps linear.
	return interp.Undefined, setLength(vm, b, n, min(old+old/4, limit.Int64(), MaxBytes))
}

func (f flavor) slice(vm *interp.VM, c interp.Call) (interp.Value, error) {
	b, err := c.ThisOf(f.class)
	if err == nil {
		err = RequireAttached(vm, b)
	}
	if err != nil {
		return interp.Value{}, err
	}
	from, count, err := Span(vm, c.Arg(0), c.Arg(1), ByteLength(vm, b))
	if err != nil {
		return interp.Value{}, err
	}
	species, err := vm.SpeciesConstructor(b, f.constructor)
	if err != nil {
		return interp.Value{}, err
	}
	part, err := vm.Construct(species, species, interp.Int(count))
	if err != nil {
		return interp.Value{}, err
	}
	if !vm.Is(part, f.class) || IsDetached(vm, part) || SameMemory(vm, part, b) || ByteLength(vm, part) < count {
		return interp.Value{}, vm.TypeError("Symbol.species must make a new " + f.class.Info().Name + " of at least " + decimal(count) + " bytes")
	}
	if err := RequireAttached(vm, b); err != nil {
		return interp.Value{}, err
	}
	source := Bytes(vm, b)
	return part, interp.Copy(vm, Bytes(vm, part)[:count], source[min(from, int64(len(source))):], 1)
}

// Span converts the start and the end of a part of something of this length.
func Span(vm *interp.VM, start, end interp.Value, length int64) (from, count int64, err error) {
	if from, err = vm.ToRelative(start, length, 0); err != nil {
		return 0, 0, err
	}
	to, err := vm.ToRelative(end, length, length)
	return from, max(0, to-from), err
}

func transfer(keepResizable bool) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		b, err := c.ThisOf(interp.ClassArrayBuffer)
		if err != nil {
			return interp.Value{}, err
		}
		n, limit := ByteLength(vm, b), interp.Undefined
		if !c.Arg(0).IsUndefined() {
			if n, err = vm.ToIndex(c.Arg(0), "array buffer length"); err != nil {
				return interp.Value{}, err
			}
		}
		if err := RequireAttached(vm, b); err != nil {
			return interp.Value{}, err
		}
		if keepResizable {
			limit = vm.Field(b, interp.BufferMax)
		}
		if err := checkMax(vm, n, limit); err != nil {
			return interp.Value{}, err
		}
		moved, err := vm.NewRecord(record)
		if err != nil {
			return interp.Value{}, err
		}
		if err := setLength(vm, b, n, 0); err != nil {
			return interp.Value{}, err
		}
		err = Move(vm, moved, b)
		vm.SetField(moved, interp.BufferMax, limit)
		return moved, err
	}
}
