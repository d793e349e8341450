package array

import (
	"strconv"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

var (
	keyJoin = interp.Name("join")
	// objectToString is the original Object.prototype.toString.
	objectToString = interp.NewIntrinsic()
)

func toString(vm *machine, c call) (value, error) {
	o, err := receiverObject(vm, c)
	if err != nil {
		return value{}, err
	}
	method, err := vm.Get(o, keyJoin)
	if err != nil {
		return value{}, err
	}
	if !vm.IsCallable(method) {
		method = vm.Intrinsic(objectToString)
	}
	return vm.Call(method, o)
}

// joinShort is join for a few narrow strings and int32s, unless a join is under way.
func joinShort(vm *machine, c call) (heap.Value, bool) {
	var room [160]byte
	elements, _ := vm.RawDense(c.RawThis())
	separator, ok := vm.RawNarrow(c.RawArg(0))
	if !ok || len(elements) == 0 || len(elements) > len(room)/4 || vm.RawRoots(outerJoins)[0].IsRef() {
		return 0, false
	}
	if len(elements) == 1 && elements[0].IsString() {
		return elements[0], true
	}
	chars, n := vm.JoinSimple(room[:0], elements, separator)
	if n < len(elements) {
		return 0, false
	}
	return vm.RawLatin1(chars[len(separator):])
}

func join(vm *machine, c call) (value, error) {
	if joined, ok := joinShort(vm, c); ok {
		return interp.Return(joined), nil
	}
	o, length, err := receiver(vm, c)
	separator := interp.Char(',')
	if err == nil && !c.Arg(0).IsUndefined() {
		separator, err = vm.ToFlatString(c.Arg(0))
	}
	if err != nil {
		return value{}, err
	}
	return joinWith(vm, o, length, separator, nil)
}

func toLocaleString(vm *machine, c call) (value, error) {
	o, length, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	return joinWith(vm, o, length, interp.Char(','), func(element value) (value, error) {
		return service.Element(vm, c, element)
	})
}

// joinWith writes the elements that are not nullish, each through format if there is
// one. An object that is being joined already gives the empty string.
func joinWith(vm *machine, o value, length int64, separator value, format func(value) (value, error)) (value, error) {
	if cyclic, err := isJoining(vm, o); err != nil || cyclic || length == 0 {
		return interp.EmptyString, err
	}
	size, err := measureText(vm, o, length, separator)
	if err != nil {
		return value{}, err
	}
	text := vm.NewBuilder()
	if err := text.Grow(size.least, size.wide); err != nil {
		return value{}, err
	}
	if format != nil || !size.primitive {
		if err := startJoining(vm, o); err != nil {
			return value{}, err
		}
		defer stopJoining(vm, o)
		vm.Accrue(6 * descentFuel)
	}
	between := vm.StringLen(separator)
	var unit uint16
	if between == 1 {
		unit = vm.View(separator).At(0)
	}
	for i, loop := int64(0), vm.Loop(); i < length; i++ {
		if i > 0 && format == nil {
			if i += writeSimple(vm, &text, o, i, length, separator); i == length {
				break
			}
		}
		switch err = loop.Next(); {
		case err != nil || i == 0 || between == 0:
		case between == 1:
			err = text.WriteUnit(unit)
		default:
			err = text.Write(separator)
		}
		if err == nil {
			err = writeElement(vm, &text, o, i, format)
		}
		if err != nil {
			return value{}, err
		}
	}
	return text.String(), nil
}

// writeSimple writes some elements from i on that need no converting, and returns how many.
func writeSimple(vm *machine, text *interp.Builder, o value, i, length int64, separator value) int64 {
	const batch = 256
	elements, _ := vm.Dense(o)
	between, ok := vm.Narrow(separator)
	if end := min(i+batch, length, int64(len(elements))); ok && i < end {
		return int64(text.WriteJoined(elements[i:end], between))
	}
	return 0
}

func writeElement(vm *machine, text *interp.Builder, o value, i int64, format func(value) (value, error)) error {
	element, err := vm.GetIndex(o, i)
	if err != nil || element.IsNullish() {
		return err
	}
	if format != nil {
		if element, err = format(element); err != nil {
			return err
		}
	}
	if element.IsInt() {
		var digits [len("-2147483648")]byte
		vm.Accrue(digitsFuel)
		return text.WriteLatin1(strconv.AppendInt(digits[:0], int64(element.Int()), 10))
	}
	if element, err = vm.ToString(element); err != nil {
		return err
	}
	return text.Write(element)
}

// digitsFuel is the price of printing an int32.
const digitsFuel = 4

// A textSize is what can be known of a join's result before any script runs.
type textSize struct {
	least int64
	wide  bool
	// primitive says that no script will run at all.
	primitive bool
}

func measureText(vm *machine, o value, length int64, separator value) (size textSize, err error) {
	size.least = min(length-1, interp.MaxStringLength+1) * int64(vm.StringLen(separator))
	size.wide = length > 1 && vm.View(separator).Wide()
	if !isReadable(vm, o, length) {
		return size, nil
	}
	size.primitive = true
	var strings int64
	elements, words := vm.Elements(o), vm.Heap().Words
	err = vm.Bulk(len(elements), interp.BytesPerFuel, func(lo, hi int) {
		for _, element := range elements[lo:hi] {
			switch {
			case element.IsObject():
				size.primitive = false
			case element.IsInt() && size.primitive:
				strings++
			case element.IsString() && size.primitive:
				header := words[element.Ref()]
				strings += int64(header.Len())
				size.wide = size.wide || header&heap.FlagWide != 0
			}
		}
	})
	size.least += strings
	return size, err
}
