package interp

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/numtext"
)

// ErrThrown says that a JavaScript exception is on its way. [VM.Catch] takes it.
var ErrThrown = errors.New("a JavaScript exception was thrown")

// Throw throws any value.
func (vm *VM) Throw(v Value) error {
	vm.exception = vm.Raw(v)
	return ErrThrown
}

// Catch takes the exception if err is ErrThrown. Any other error must be passed up.
func (vm *VM) Catch(err error) (Value, bool) {
	if err != ErrThrown || vm.ending != nil {
		return Value{}, false
	}
	exception := vm.Handle(vm.exception)
	vm.exception = heap.Undefined
	return exception, true
}

// TypeError throws a TypeError.
func (vm *VM) TypeError(message string) error { return vm.ThrowError(TypeErrorPrototype, message) }

// RangeError throws a RangeError.
func (vm *VM) RangeError(message string) error { return vm.ThrowError(RangeErrorPrototype, message) }

// SyntaxError throws a SyntaxError.
func (vm *VM) SyntaxError(message string) error { return vm.ThrowError(SyntaxErrorPrototype, message) }

// ReferenceError throws a ReferenceError.
func (vm *VM) ReferenceError(message string) error {
	return vm.ThrowError(ReferenceErrorPrototype, message)
}

// ThrowError throws a new error. What a script chose goes in the message only
// through Describe, DescribeKey or Excerpt, which keep it short.
func (vm *VM) ThrowError(proto Intrinsic, message string) error {
	e, err := vm.NewError(proto, message)
	if err != nil {
		return err
	}
	return vm.Throw(e)
}

var (
	bareErrorRecord = DeclareRecord(ClassError, ErrorPrototype).With(KeyStack, Hidden|attrComputed).withRoom(2)
	errorRecord     = DeclareRecord(ClassError, ErrorPrototype).With(KeyStack, Hidden|attrComputed).With(KeyMessage, Hidden).withRoom(1)
)

// NewError makes an error with a stack trace. It runs no script.
func (vm *VM) NewError(proto Intrinsic, message string) (Value, error) {
	vm.Accrue(24 * fuelPerIteration)
	text, err := vm.NewString(message)
	if err != nil {
		return Value{}, err
	}
	return vm.NewErrorWith(vm.Intrinsic(proto), text, Undefined)
}

// NewErrorWith makes an error whose message is a string, or undefined for none. Its
// trace starts below the function skip, if that is running.
func (vm *VM) NewErrorWith(proto, message, skip Value) (e Value, err error) {
	if lazy := (Value{bits: heap.Lazy}); message.IsUndefined() {
		e, err = vm.NewRecordWithProto(bareErrorRecord, proto, lazy)
	} else {
		e, err = vm.NewRecordWithProto(errorRecord, proto, lazy, message)
	}
	if err != nil {
		return Value{}, err
	}
	trace, err := vm.captureTrace(skip)
	if err != nil {
		return Value{}, err
	}
	vm.SetField(e, errorTrace, trace)
	return e, nil
}

func (vm *VM) throwOutOfMemory() error {
	if vm.makingError {
		return vm.Throw(vm.Intrinsic(outOfMemoryError))
	}
	vm.makingError = true
	defer func() { vm.makingError = false }()
	return vm.ThrowError(InternalErrorPrototype, heap.ErrFull.Error())
}

// maxExcerpt is the most of a script's own text that a message quotes.
const maxExcerpt = 80

// Describe names a value briefly, for a message. It runs no script.
func (vm *VM) Describe(v Value) string {
	switch {
	case v.IsString():
		return `"` + vm.Excerpt(v, maxExcerpt) + `"`
	case v.IsNumber():
		vm.Accrue(8 * fuelPerIteration)
		return string(numtext.Append(nil, v.Float()))
	case v.IsSymbol():
		if description := vm.SymbolDescription(v); description.IsString() {
			return "Symbol(" + vm.Excerpt(description, maxExcerpt) + ")"
		}
		return "Symbol()"
	case v.IsBigInt():
		return "a BigInt"
	case vm.IsCallable(v):
		return "a function"
	case v.IsObject():
		name := vm.ClassOf(v).Info().Name
		if vm.ClassOf(v) <= ClassArray {
			name = strings.ToLower(name)
		}
		if strings.ContainsAny(name[:1], "aoAEIO") {
			return "an " + name
		}
		return "a " + name
	case v.IsNull():
		return "null"
	case v.IsBool():
		return strconv.FormatBool(v.IsTrue())
	}
	return "undefined"
}

// DescribeKey names a property, for a message.
func (vm *VM) DescribeKey(key Key) string {
	switch {
	case key.IsIndex():
		return "'" + strconv.FormatUint(uint64(key.Index()), 10) + "'"
	case vm.isPrivate(vm.Raw(key.v)):
		return vm.Excerpt(vm.SymbolDescription(key.v), maxExcerpt)
	case key.IsSymbol():
		return vm.Describe(key.v)
	}
	return "'" + vm.Excerpt(key.v, maxExcerpt) + "'"
}

// subject returns the source text that the running instruction works on, or else
// the fallback.
func (vm *VM) subject(fallback string) string {
	f := &vm.frames[vm.top]
	program, _ := vm.compiled(vm.templateOf(vm.stack[f.base]))
	code, pc := vm.position(f)
	at := code.PositionAt(pc)
	if at.SubjectStart >= at.SubjectEnd {
		return fallback
	}
	text, cut := program.Source[at.SubjectStart:at.SubjectEnd], ""
	if len(text) > maxExcerpt {
		// The end of a chain says most about what it is.
		text, cut = text[len(text)-maxExcerpt:], "..."
		for text != "" && !utf8.RuneStart(text[0]) {
			text = text[1:]
		}
	}
	vm.Accrue(int64(len(text)))
	return cut + strings.ReplaceAll(strings.Join(strings.Fields(text), " "), " .", ".")
}

// nullishSubject throws for an instruction whose subject is null or undefined.
func (vm *VM) nullishSubject(v Value, consequence string) error {
	return vm.TypeError(vm.subject("the value") + " is " + vm.Describe(v) + ", so " + consequence)
}

func (vm *VM) notInitialised() error {
	name := vm.subject("a variable")
	if name == "this" || name == "super" {
		return vm.ReferenceError("a derived class must call super() before it uses this")
	}
	return vm.ReferenceError(name + " cannot be used before its declaration has run")
}
