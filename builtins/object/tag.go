package object

import (
	"github.com/djs-go/djs/builtins/date"
	"github.com/djs-go/djs/interp"
)

// ToString is Object.prototype.toString.
var ToString = interp.NewIntrinsic()

var (
	tagOpening   = interp.Literal("[object ")
	tagArguments = interp.Literal("[object Arguments]")
	tagArray     = interp.Literal("[object Array]")
	tagBoolean   = interp.Literal("[object Boolean]")
	tagDate      = interp.Literal("[object Date]")
	tagError     = interp.Literal("[object Error]")
	tagFunction  = interp.Literal("[object Function]")
	tagNull      = interp.Literal("[object Null]")
	tagNumber    = interp.Literal("[object Number]")
	tagObject    = interp.Literal("[object Object]")
	tagRegExp    = interp.Literal("[object RegExp]")
	tagString    = interp.Literal("[object String]")
	tagUndefined = interp.Literal("[object Undefined]")
)

func toString(vm *interp.VM, c interp.Call) (interp.Value, error) {
	this := c.This()
	switch {
	case this.IsUndefined():
		return tagUndefined, nil
	case this.IsNull():
		return tagNull, nil
	case this.IsString() && isUntagged(vm, interp.StringPrototype):
		return tagString, nil
	case this.IsNumber() && isUntagged(vm, interp.NumberPrototype):
		return tagNumber, nil
	case this.IsBool() && isUntagged(vm, interp.BooleanPrototype):
		return tagBoolean, nil
	}
	o, err := vm.ToObject(this)
	if err != nil {
		return interp.Value{}, err
	}
	isArray, err := vm.IsArray(o)
	if err != nil {
		return interp.Value{}, err
	}
	tag, err := vm.Get(o, interp.SymbolToStringTag)
	switch {
	case err != nil:
		return interp.Value{}, err
	case tag.IsString():
		const fuelPerTag = 12
		vm.Accrue(fuelPerTag)
		if tag, err = vm.Concat(tagOpening, tag); err != nil {
			return interp.Value{}, err
		}
		return vm.Concat(tag, interp.Char(']'))
	case isArray:
		return tagArray, nil
	case vm.IsCallable(o):
		return tagFunction, nil
	}
	return classTag(vm.ClassOf(o)), nil
}

// isUntagged reports whether a primitive's tag is known without wrapping it.
func isUntagged(vm *interp.VM, prototype interp.Intrinsic) bool {
	tag, ok := vm.Peek(vm.Intrinsic(prototype), interp.SymbolToStringTag)
	return ok && tag.IsUndefined() && !vm.Config().NoFastPaths
}

func classTag(class interp.Class) interp.Value {
	switch class {
	case interp.ClassArguments:
		return tagArguments
	case interp.ClassError:
		return tagError
	case interp.ClassBoolean:
		return tagBoolean
	case interp.ClassNumber:
		return tagNumber
	case interp.ClassString:
		return tagString
	case interp.ClassRegExp:
		return tagRegExp
	case date.Class:
		return tagDate
	}
	return tagObject
}
