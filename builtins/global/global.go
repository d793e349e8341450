// Package global is the values and functions of the global object. It is part of the
// engine's insides.
package global

import (
	"math"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/interp"
)

// The functions that Number shares with the global object.
var (
	ParseInt   = interp.NewIntrinsic()
	ParseFloat = interp.NewIntrinsic()
)

var takesString = interp.Takes(interp.TString)

var functions = interp.Table([]interp.Builtin{
	{Name: "eval", Length: 1, Fn: indirectEval, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TAny), As: interp.EvalFunction},
	{Name: "isFinite", Length: 1, Fn: isFinite, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber), Inline: interp.InlineIsFinite},
	{Name: "isNaN", Length: 1, Fn: isNaN, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber), Inline: interp.InlineIsNaN},
	{Name: "parseFloat", Length: 1, Fn: parseFloat, Alloc: interp.AllocNone, Takes: takesString, As: ParseFloat},
	{Name: "parseInt", Length: 2, Fn: parseInt, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TString, interp.TNumber), As: ParseInt},
	{Name: "decodeURI", Length: 1, Fn: recoder{decodeURI, uriDelimiters, true}.call, Alloc: interp.AllocShallow, Takes: takesString},
	{Name: "decodeURIComponent", Length: 1, Fn: recoder{convert: decodeURI, decodes: true}.call, Alloc: interp.AllocShallow, Takes: takesString},
	{Name: "encodeURI", Length: 1, Fn: recoder{encodeURI, safeInURI, false}.call, Alloc: interp.AllocShallow, Takes: takesString},
	{Name: "encodeURIComponent", Length: 1, Fn: recoder{encodeURI, safeInComponent, false}.call, Alloc: interp.AllocShallow, Takes: takesString},
	{Name: "escape", Length: 1, Fn: recoder{escape, safeInEscape, false}.call, Alloc: interp.AllocShallow, Takes: takesString},
	{Name: "unescape", Length: 1, Fn: recoder{convert: unescape, decodes: true}.call, Alloc: interp.AllocShallow, Takes: takesString},
}...)

// Install adds the family to a realm.
func Install(in *interp.Installer) {
	global := in.Intrinsic(interp.GlobalObject)
	in.Global("globalThis", global)
	in.Constant(global, "Infinity", interp.Number(math.Inf(1)))
	in.Constant(global, "NaN", interp.Number(math.NaN()))
	in.Constant(global, "undefined", interp.Undefined)
	in.Methods(global, functions)
}

func indirectEval(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !c.Arg(0).IsString() {
		return c.Arg(0), nil
	}
	text, err := vm.GoString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	code, err := vm.LoadSource(bytecode.Source{Name: interp.EvalName, Text: text, Goal: bytecode.GoalEval})
	if err != nil {
		return interp.Value{}, err
	}
	return vm.BeginCall(code, interp.Undefined).TailCall()
}

func isFinite(vm *interp.VM, c interp.Call) (interp.Value, error) {
	f, err := vm.ToNumber(c.Arg(0))
	return interp.Bool(!math.IsNaN(f) && !math.IsInf(f, 0)), err
}

func isNaN(vm *interp.VM, c interp.Call) (interp.Value, error) {
	f, err := vm.ToNumber(c.Arg(0))
	return interp.Bool(math.IsNaN(f)), err
}

// textToParse returns a string's units, and pays for reading a number from them.
func textToParse(vm *interp.VM, s interp.Value) (interp.Text, error) {
	text, err := vm.Text(s)
	if err != nil {
		return text, err
	}
	return text, vm.PayToParse(text)
}

func parseFloat(vm *interp.VM, c interp.Call) (interp.Value, error) {
	// A number's text reads back as that number, except that zero loses its sign.
	if v := c.Arg(0); v.IsNumber() && v.Float() != 0 && !vm.Config().NoFastPaths {
		return v, nil
	}
	if f, ok := vm.ShortNumber(c.RawArg(0), true); ok {
		return interp.Number(f), nil
	}
	s, err := vm.ToString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	switch text, err := textToParse(vm, s); {
	case err != nil:
		return interp.Value{}, err
	case text.Wide():
		return interp.Number(numtext.ParseFloat(text.UTF16(), vm.Pace)), vm.Charge(0)
	default:
		return interp.Number(numtext.ParseFloat(text.Latin1(), vm.Pace)), vm.Charge(0)
	}
}

func parseInt(vm *interp.VM, c interp.Call) (interp.Value, error) {
	base := c.Arg(1)
	if decimal := base.IsUndefined() || base.IsInt() && base.Int() == 10; decimal && !vm.Config().NoFastPaths {
		if c.Arg(0).IsInt() {
			return c.Arg(0), nil
		} else if f, ok := vm.ShortNumber(c.RawArg(0), false); ok {
			return interp.Number(f), nil
		}
	}
	s, err := vm.ToString(c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	radix, err := vm.ToInt32(base)
	if err != nil {
		return interp.Value{}, err
	}
	switch text, err := textToParse(vm, s); {
	case err != nil:
		return interp.Value{}, err
	case text.Wide():
		return interp.Number(numtext.ParseInt(text.UTF16(), int(radix), vm.Pace)), vm.Charge(0)
	default:
		return interp.Number(numtext.ParseInt(text.Latin1(), int(radix), vm.Pace)), vm.Charge(0)
	}
}
