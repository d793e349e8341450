package str

import (
	"math"

	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/interp"
)

var takesPadding = interp.Takes(tNumber, tString)

var layoutMethods = interp.Table([]interp.Builtin{
	{Name: "concat", Length: 1, Fn: concat, Alloc: interp.AllocShallow, This: tString, Rest: tString},
	{Name: "repeat", Length: 1, Fn: repeat, Alloc: interp.AllocProduct, This: tString, Takes: interp.Takes(tNumber)},
	{Name: "padStart", Length: 1, Fn: pad(atStart), Alloc: interp.AllocShallow, This: tString, Takes: takesPadding},
	{Name: "padEnd", Length: 1, Fn: pad(atEnd), Alloc: interp.AllocShallow, This: tString, Takes: takesPadding},
	{Name: "trim", Fn: trim(atStart | atEnd), Alloc: interp.AllocShallow, This: tString},
	{Name: "trimStart", Fn: trim(atStart), Alloc: interp.AllocShallow, This: tString},
	{Name: "trimEnd", Fn: trim(atEnd), Alloc: interp.AllocShallow, This: tString},
}...)

// sides is a set of a string's two ends.
type sides uint8

const (
	atStart sides = 1 << iota
	atEnd
)

func concat(vm *interp.VM, c call) (value, error) {
	s, err := receiver(vm, c)
	if err != nil {
		return value{}, err
	}
	result := vm.Var(s)
	loop := vm.Loop()
	for i := range c.Len() {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		next, err := vm.ToString(c.Arg(i))
		if err == nil {
			next, err = vm.Concat(result.Get(), next)
		}
		if err != nil {
			return value{}, err
		}
		result.Set(next)
	}
	return result.Get(), nil
}

// tile fills a text with copies of a pattern that is not empty. The last may be cut short.
func tile(vm *interp.VM, to, pattern interp.Text) error {
	for done := 0; done < to.Len(); pattern = to.Slice(0, done) {
		n := min(pattern.Len(), to.Len()-done)
		vm.Accrue(compareFuel)
		if err := vm.CopyText(to.Slice(done, done+n), pattern.Slice(0, n)); err != nil {
			return err
		}
		done += n
	}
	return nil
}

func repeat(vm *interp.VM, c call) (value, error) {
	s, err := flatReceiver(vm, c)
	if err != nil {
		return value{}, err
	}
	count, err := vm.ToInteger(c.Arg(0))
	switch {
	case err != nil:
		return value{}, err
	case count < 0 || math.IsInf(count, 0):
		return value{}, vm.RangeError("Invalid count value: " + vm.Describe(interp.Number(count)))
	case count == 0 || vm.StringLen(s) == 0:
		return interp.EmptyString, nil
	case count == 1:
		return s, nil
	}
	length := int64(min(count, interp.MaxStringLength+1)) * int64(vm.StringLen(s))
	result, err := vm.AllocString(length, vm.View(s).Wide())
	if err != nil {
		return value{}, err
	}
	return result, tile(vm, vm.View(result), vm.View(s))
}

// shortResult is the longest string that is padded outside the arena.
const shortResult = 64

func padShort(vm *interp.VM, text, fill []byte, length int, side sides) (value, error) {
	var room [shortResult]byte
	body, padding := room[:len(text)], room[len(text):length]
	if side == atStart {
		padding, body = room[:length-len(text)], room[length-len(text):length]
	}
	copy(body, text)
	for len(padding) > 0 {
		padding = padding[copy(padding, fill):]
	}
	vm.Accrue(compareFuel + int64(length))
	return vm.NewLatin1(room[:length])
}

func pad(side sides) native {
	return func(vm *interp.VM, c call) (value, error) {
		s, err := flatReceiver(vm, c)
		if err != nil {
			return value{}, err
		}
		length, err := vm.ToLength(c.Arg(0))
		if err != nil || length <= int64(vm.StringLen(s)) {
			return s, err
		}
		filler := interp.Char(' ')
		if !c.Arg(1).IsUndefined() {
			if filler, err = vm.ToFlatString(c.Arg(1)); err != nil || vm.StringLen(filler) == 0 {
				return s, err
			}
		}
		if text, fill, ok := shortOperands(vm, s, filler); ok && length <= shortResult {
			return padShort(vm, text, fill, int(length), side)
		}
		result, err := vm.AllocString(length, vm.View(s).Wide() || vm.View(filler).Wide())
		if err != nil {
			return value{}, err
		}
		text, n := vm.View(result), vm.StringLen(s)
		body, padding := text.Slice(0, n), text.Slice(n, text.Len())
		if side == atStart {
			padding, body = text.Slice(0, text.Len()-n), text.Slice(text.Len()-n, text.Len())
		}
		if err := vm.CopyText(body, vm.View(s)); err != nil {
			return value{}, err
		}
		return result, tile(vm, padding, vm.View(filler))
	}
}

func trim(which sides) native {
	return func(vm *interp.VM, c call) (value, error) {
		if trimmed, ok := trimShort(vm, c.RawThis(), which); ok {
			return interp.Return(trimmed), nil
		}
		s, err := flatReceiver(vm, c)
		if err != nil {
			return value{}, err
		}
		text := vm.View(s)
		from, to := 0, text.Len()
		for ; which&atStart != 0 && from < to && numtext.IsSpace(rune(text.At(from))); from++ {
			if err := vm.Charge(1); err != nil {
				return value{}, err
			}
		}
		for ; which&atEnd != 0 && from < to && numtext.IsSpace(rune(text.At(to-1))); to-- {
			if err := vm.Charge(1); err != nil {
				return value{}, err
			}
		}
		return vm.Substring(s, from, to)
	}
}
