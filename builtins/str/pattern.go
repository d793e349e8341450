package str

import (
	"math"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

const tPattern = tString | interp.TObject

var takesReplacement = interp.Takes(tPattern, tString|interp.TFunction)

var patternMethods = interp.Table([]interp.Builtin{
	{Name: "match", Length: 1, Fn: match, Alloc: interp.AllocProduct, This: tString, Takes: interp.Takes(tPattern)},
	{Name: "matchAll", Length: 1, Fn: byRegExp(interp.SymbolMatchAll, true), Alloc: interp.AllocShallow, This: tString, Takes: interp.Takes(tPattern)},
	{Name: "search", Length: 1, Fn: byRegExp(interp.SymbolSearch, false), Alloc: interp.AllocShallow, This: tString, Takes: interp.Takes(tPattern)},
	{Name: "replace", Length: 2, Fn: replace(false), Alloc: interp.AllocProduct, This: tString, Takes: takesReplacement},
	{Name: "replaceAll", Length: 2, Fn: replace(true), Alloc: interp.AllocProduct, This: tString, Takes: takesReplacement},
	{Name: "split", Length: 2, Fn: split, Alloc: interp.AllocProduct, This: tString, Takes: interp.Takes(tPattern, tNumber)},
}...)

// RegExpConstructor is set by package regexp, which imports this one.
var RegExpConstructor = interp.NewIntrinsic()

// PatternMethods is a way to the builtin methods of regular expressions that skips looking
// them up and calling them.
type PatternMethods struct {
	// AreIntact reports whether no script could tell, for this pattern.
	AreIntact func(vm *interp.VM, pattern heap.Value) bool
	// Match takes a flat string.
	Match func(vm *interp.VM, rx, s value) (value, error)
	// Replace takes a flat string, and a string or a function.
	Replace func(vm *interp.VM, rx, s, with value) (value, error)
}

// RegExpMethods is set by package regexp, while packages initialise.
var RegExpMethods PatternMethods

// hasIntactOperands reports whether the receiver is a string, and the first argument
// is for RegExpMethods.
func hasIntactOperands(vm *interp.VM, c call) bool {
	return c.RawThis().IsString() && c.RawArg(0).IsObject() && RegExpMethods.AreIntact(vm, c.RawArg(0))
}

// KeyFlags is the name of a regular expression's flags.
var KeyFlags = interp.Name("flags")

// patternMethod returns the method by which the first argument takes an operation
// over, or undefined. If the operation is on all matches, a regular expression must be global.
func patternMethod(vm *interp.VM, c call, key interp.Key, all bool) (value, error) {
	pattern := c.Arg(0)
	if err := requireReceiver(vm, c); err != nil || !pattern.IsObject() {
		return interp.Undefined, err
	}
	if all {
		if err := requireGlobal(vm, c, pattern); err != nil {
			return value{}, err
		}
	}
	return vm.GetMethod(pattern, key)
}

func requireGlobal(vm *interp.VM, c call, pattern value) error {
	if isRegExp, err := IsRegExp(vm, pattern); !isRegExp {
		return err
	}
	flags, err := vm.Get(pattern, KeyFlags)
	if err == nil {
		flags, err = vm.ToFlatString(flags)
	}
	if err != nil {
		return err
	}
	if i, err := IndexUnit(vm, flags, 'g', 0); err != nil || i >= 0 {
		return err
	}
	return vm.TypeError(c.Name() + " needs a regular expression with the g flag")
}

// byRegExp makes a method that turns any other pattern into a regular expression.
func byRegExp(key interp.Key, all bool) native {
	return func(vm *interp.VM, c call) (value, error) {
		method, err := patternMethod(vm, c, key, all)
		if err != nil {
			return value{}, err
		}
		pattern, flags := c.Arg(0), interp.Undefined
		if !method.IsUndefined() {
			return vm.Call(method, pattern, c.This())
		}
		s, err := receiver(vm, c)
		if err == nil && !pattern.IsUndefined() {
			pattern, err = vm.ToString(pattern)
		}
		if err != nil {
			return value{}, err
		}
		if all {
			flags = interp.Char('g')
		}
		regExp := vm.Intrinsic(RegExpConstructor)
		if pattern, err = vm.Construct(regExp, regExp, pattern, flags); err != nil {
			return value{}, err
		}
		return vm.Invoke(pattern, key, s)
	}
}

var matchByMethod = byRegExp(interp.SymbolMatch, false)

func match(vm *interp.VM, c call) (value, error) {
	if !hasIntactOperands(vm, c) {
		return matchByMethod(vm, c)
	}
	if err := vm.Flatten(c.This()); err != nil {
		return value{}, err
	}
	return RegExpMethods.Match(vm, c.Arg(0), c.This())
}

func replace(all bool) native {
	return func(vm *interp.VM, c call) (value, error) {
		if with := c.Arg(1); !all && (with.IsString() || vm.IsCallable(with)) && hasIntactOperands(vm, c) {
			s, err := vm.ToFlatString(c.This())
			if err != nil {
				return value{}, err
			}
			return RegExpMethods.Replace(vm, c.Arg(0), s, with)
		}
		method, err := patternMethod(vm, c, interp.SymbolReplace, all)
		if err != nil {
			return value{}, err
		}
		if !method.IsUndefined() {
			return vm.Call(method, c.Arg(0), c.This(), c.Arg(1))
		}
		s, needle, err := searchOperands(vm, c, false)
		if err != nil {
			return value{}, err
		}
		var replacer Replacer
		if err := replacer.Start(vm, s, c.Arg(1)); err != nil {
			return value{}, err
		}
		loop := vm.Loop()
		for from, more := 0, true; more; more = all {
			if err := loop.Next(); err != nil {
				return value{}, err
			}
			i, err := index(vm, s, needle, from)
			if err != nil {
				return value{}, err
			}
			if i < 0 {
				break
			}
			spans := [...]int32{int32(i), int32(i + vm.StringLen(needle))}
			if replacer.IsVerbatim() {
				err = replacer.ReplaceVerbatim(i, int(spans[1]))
			} else {
				err = replacer.Replace(&Match{Position: i, Spans: spans[:], Groups: interp.Undefined})
			}
			if err != nil {
				return value{}, err
			}
			from = i + max(1, vm.StringLen(needle))
		}
		return replacer.Finish()
	}
}

// SplitLimit converts the most pieces that a split may give.
func SplitLimit(vm *interp.VM, limit value) (int64, error) {
	if limit.IsUndefined() {
		return math.MaxUint32, nil
	}
	n, err := vm.ToUint32(limit)
	return int64(n), err
}

// AppendSubstring adds part of a string to a list.
func AppendSubstring(vm *interp.VM, list, s value, from, to int) error {
	piece, err := vm.Substring(s, from, to)
	if err != nil {
		return err
	}
	return vm.Append(list, piece)
}

func split(vm *interp.VM, c call) (value, error) {
	if text, separator, ok := rawOperands(vm, c); ok && c.Len() == 1 && len(separator) > 0 && len(text) <= scanChunk {
		if pieces, ok := splitShort(vm, c.RawThis(), text, separator); ok {
			return interp.Return(pieces), nil
		}
	}
	method, err := patternMethod(vm, c, interp.SymbolSplit, false)
	if err != nil {
		return value{}, err
	}
	if !method.IsUndefined() {
		return vm.Call(method, c.Arg(0), c.This(), c.Arg(1))
	}
	s, err := flatReceiver(vm, c)
	if err != nil {
		return value{}, err
	}
	limit, err := SplitLimit(vm, c.Arg(1))
	if err != nil {
		return value{}, err
	}
	separator, err := vm.ToFlatString(c.Arg(0))
	switch {
	case err != nil:
		return value{}, err
	case limit > 0 && c.Arg(0).IsUndefined():
		return vm.NewArray(s)
	case vm.StringLen(separator) == 0:
		return splitUnits(vm, s, min(limit, int64(vm.StringLen(s))))
	}
	pieces, err := vm.NewArray()
	if err != nil {
		return value{}, err
	}
	loop := vm.Loop()
	for from := 0; limit > 0; limit-- {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		i, err := index(vm, s, separator, from)
		if err != nil {
			return value{}, err
		}
		if i < 0 {
			return pieces, AppendSubstring(vm, pieces, s, from, vm.StringLen(s))
		}
		if err := AppendSubstring(vm, pieces, s, from, i); err != nil {
			return value{}, err
		}
		from = i + vm.StringLen(separator)
	}
	return pieces, nil
}

func splitUnits(vm *interp.VM, s value, count int64) (value, error) {
	pieces, err := vm.NewArrayOfLength(count)
	if err != nil {
		return value{}, err
	}
	loop := vm.Loop()
	for i := range count {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		piece, err := vm.UnitString(vm.UnitAt(s, int(i)))
		if err != nil {
			return value{}, err
		}
		vm.SetElement(pieces, i, piece)
	}
	return pieces, nil
}
