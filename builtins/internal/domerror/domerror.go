// Package domerror is DOMException, which the web's functions throw.
//
// One is an ordinary error that has its name and its message as own properties, where
// stack traces, console.log and the host look for them without running a getter.
package domerror

import (
	"strings"

	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/interp"
)

// A Kind is the name of an exception.
type Kind string

// The kinds that builtins throw.
const (
	Abort            Kind = "AbortError"
	Data             Kind = "DataError"
	DataClone        Kind = "DataCloneError"
	InvalidAccess    Kind = "InvalidAccessError"
	InvalidCharacter Kind = "InvalidCharacterError"
	InvalidState     Kind = "InvalidStateError"
	NotSupported     Kind = "NotSupportedError"
	Operation        Kind = "OperationError"
	QuotaExceeded    Kind = "QuotaExceededError"
	Syntax           Kind = "SyntaxError"
	Timeout          Kind = "TimeoutError"
	TypeMismatch     Kind = "TypeMismatchError"
)

// codes has, from 1, each code's constant without "_ERR" and its name without "Error".
var codes = [...][2]string{
	{"INDEX_SIZE", "IndexSize"}, {"DOMSTRING_SIZE"}, {"HIERARCHY_REQUEST", "HierarchyRequest"},
	{"WRONG_DOCUMENT", "WrongDocument"}, {"INVALID_CHARACTER", "InvalidCharacter"}, {"NO_DATA_ALLOWED"},
	{"NO_MODIFICATION_ALLOWED", "NoModificationAllowed"}, {"NOT_FOUND", "NotFound"}, {"NOT_SUPPORTED", "NotSupported"},
	{"INUSE_ATTRIBUTE", "InUseAttribute"}, {"INVALID_STATE", "InvalidState"}, {"SYNTAX", "Syntax"},
	{"INVALID_MODIFICATION", "InvalidModification"}, {"NAMESPACE", "Namespace"}, {"INVALID_ACCESS", "InvalidAccess"},
	{"VALIDATION"}, {"TYPE_MISMATCH", "TypeMismatch"}, {"SECURITY", "Security"}, {"NETWORK", "Network"},
	{"ABORT", "Abort"}, {"URL_MISMATCH", "URLMismatch"}, {"QUOTA_EXCEEDED", "QuotaExceeded"}, {"TIMEOUT", "Timeout"},
	{"INVALID_NODE_TYPE", "InvalidNodeType"}, {"DATA_CLONE", "DataClone"},
}

var (
	family    = interp.NewFamily("DOMException")
	prototype = family.NewPrototype(interp.ErrorPrototype)

	constructor = family.Declare(interp.Builtin{
		Name: "DOMException", Fn: construct, Constructor: true, Alloc: interp.AllocConstant,
		Takes: interp.Takes(interp.TString, interp.TString|interp.TObject),
	})
	methods = family.Table(interp.Builtin{Name: "get code", Fn: code, Alloc: interp.AllocNone})
)

func init() { family.Installs(install) }

func install(in *interp.Installer) {
	f := webidl.Interface(in, constructor, prototype, methods)
	for i, names := range codes {
		key := in.Key(names[0] + "_ERR")
		in.Property(f, key, interp.Int(i+1), interp.Enumerable)
		in.Property(in.Intrinsic(prototype), key, interp.Int(i+1), interp.Enumerable)
	}
}

// Is reports whether an error is a DOMException. It runs no script.
func Is(vm *interp.VM, e interp.Value) bool {
	if !vm.Installed(family) {
		return false
	}
	for mark := vm.Mark(); e.IsObject() && !vm.IsIntrinsic(e, prototype) && vm.Charge(2) == nil; {
		e = vm.Keep(mark, vm.Proto(e))
	}
	return e.IsObject()
}

// New makes a DOMException from two strings.
func New(vm *interp.VM, message, name interp.Value) (interp.Value, error) {
	proto, err := vm.RequireIntrinsic(prototype)
	if err != nil {
		return interp.Value{}, err
	}
	return create(vm, proto, message, name, interp.Undefined)
}

func create(vm *interp.VM, proto, message, name, skip interp.Value) (interp.Value, error) {
	const fuelPerException = 16
	vm.Accrue(fuelPerException)
	e, err := vm.NewErrorWith(proto, message, skip)
	if err != nil {
		return interp.Value{}, err
	}
	return e, vm.DefineOrThrow(e, interp.KeyName, interp.Data(name, interp.Hidden))
}

// New makes an exception of this kind.
func (k Kind) New(vm *interp.VM, message string) (interp.Value, error) {
	vm.Accrue(64)
	text, err := vm.NewString(message)
	if err != nil {
		return interp.Value{}, err
	}
	name, err := vm.NewString(string(k))
	if err != nil {
		return interp.Value{}, err
	}
	return New(vm, text, name)
}

// Throw throws an exception of this kind.
func (k Kind) Throw(vm *interp.VM, message string) error {
	e, err := k.New(vm, message)
	if err != nil {
		return err
	}
	return vm.Throw(e)
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	message, name, options := interp.EmptyString, c.Arg(1), interp.Undefined
	err := c.RequireNew()
	if err == nil && !c.Arg(0).IsUndefined() {
		message, err = vm.ToString(c.Arg(0))
	}
	if err == nil && name.IsObject() { // node's form: {name, cause}
		options = name
		name, err = vm.Get(options, interp.KeyName)
	}
	if err == nil && name.IsUndefined() {
		name, err = vm.NewString("Error")
	} else if err == nil {
		name, err = vm.ToString(name)
	}
	if err != nil {
		return interp.Value{}, err
	}
	proto, err := vm.PrototypeFor(c.NewTarget(), prototype)
	if err != nil {
		return interp.Value{}, err
	}
	e, err := create(vm, proto, message, name, c.NewTarget())
	if err != nil {
		return interp.Value{}, err
	}
	return e, addCause(vm, e, options)
}

func addCause(vm *interp.VM, e, options interp.Value) error {
	cause, err := webidl.Option(vm, options, "cause")
	if err != nil || cause.IsUndefined() {
		return err
	}
	key, err := vm.NewKey("cause")
	if err != nil {
		return err
	}
	return vm.DefineOrThrow(e, key, interp.Data(cause, interp.Hidden))
}

func code(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !c.This().IsObject() {
		return interp.Value{}, c.WrongThis("DOMException")
	}
	if name, _ := vm.Peek(c.This(), interp.KeyName); name.IsString() {
		stem, isError := strings.CutSuffix(vm.Excerpt(name, 32), "Error")
		for i, names := range codes {
			if isError && stem != "" && names[1] == stem {
				return interp.Int(i + 1), nil
			}
		}
	}
	return interp.Int(0), nil
}
