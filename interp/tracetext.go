package interp

import (
	"strconv"

	"github.com/djs-go/djs/heap"
)

// An error's stack property is Lazy until it is read, so it has the name that a subclass's
// constructor gave, as in node.

var (
	defaultErrorName     = Literal("Error")
	keyPrepareStackTrace = Name("prepareStackTrace")
)

// stackHook returns Error.prepareStackTrace, if that is a function and is not running.
func (vm *VM) stackHook() (Value, bool) {
	hook := vm.errorSetting(keyPrepareStackTrace)
	return hook, !vm.preparingStack && vm.IsCallable(hook)
}

// prepareStack returns the value for an object's stack property.
func (vm *VM) prepareStack(o, trace Value) (Value, error) {
	hook, ok := vm.stackHook()
	if !ok {
		return vm.traceText(o, trace)
	}
	sites, err := vm.callSites(trace)
	if err != nil {
		return Value{}, err
	}
	vm.preparingStack = true
	defer func() { vm.preparingStack = false }()
	return vm.Call(hook, vm.Intrinsic(ErrorConstructor), o, sites)
}

// getLazyStack is [[Get]] of a stack that is Lazy. The hook may change the property.
func (vm *VM) getLazyStack(e Value) (Value, error) {
	if vm.preparingStack {
		return vm.describeLazyStack(e)
	}
	stack, err := vm.prepareStack(e, vm.Field(e, errorTrace))
	if err != nil {
		return Value{}, err
	}
	switch at, attrs := vm.findOwn(vm.Ref(e), KeyStack.v.bits); {
	case attrs&attrComputed == 0:
	case vm.h.Words[at] == heap.Lazy:
		heap.Store(&vm.h.Words[at], vm.Raw(stack))
	default:
		stack = vm.Handle(vm.h.Words[at])
	}
	return stack, nil
}

// describeLazyStack is for a descriptor, which runs no script. It leaves the property for
// the hook, if there is one and the property may still change.
func (vm *VM) describeLazyStack(e Value) (Value, error) {
	text, err := vm.traceText(e, vm.Field(e, errorTrace))
	if err != nil {
		return Value{}, err
	}
	_, hooked := vm.stackHook()
	if at, attrs := vm.findOwn(vm.Ref(e), KeyStack.v.bits); !hooked && !vm.preparingStack || attrs&Writable == 0 {
		heap.Store(&vm.h.Words[at], vm.Raw(text))
	}
	return text, nil
}

func (vm *VM) traceText(o, trace Value) (Value, error) {
	b := vm.NewBuilder()
	name, _ := vm.Peek(o, KeyName)
	message, _ := vm.Peek(o, KeyMessage)
	if !name.IsString() {
		name = defaultErrorName
	}
	err := b.Write(name)
	if err == nil && message.IsString() && vm.StringLen(message) > 0 {
		if err = b.WriteString(": "); err == nil {
			err = b.Write(message)
		}
	}
	var room [128]byte
	for i := 0; err == nil && i < vm.siteCount(trace); i++ {
		var line []byte
		if line, err = vm.appendSite(append(room[:0], "\n    at "...), vm.siteAt(trace, i)); err == nil {
			err = b.WriteString(string(line))
		}
	}
	if err != nil {
		return Value{}, err
	}
	return b.String(), nil
}

func (vm *VM) appendSite(text []byte, s site) ([]byte, error) {
	at := vm.location(s)
	switch {
	case !s.inBuiltin():
		return vm.AppendLocation(text, at)
	case at.Awaits:
		return append(text, "async "+at.Call()+" (index "+strconv.Itoa(s.index())+")"...), nil
	}
	return append(append(text, at.Call()...), " (native)"...), nil
}

// AppendLocation appends what follows "at" in a stack's line. It allocates nothing in the heap.
func (vm *VM) AppendLocation(text []byte, at Location) ([]byte, error) {
	line, column, err := vm.lineColumn(at)
	if at.Awaits {
		text = append(text, "async "...)
	}
	call := at.Call()
	if call != "" {
		text = append(append(text, call...), " ("...)
	}
	text = append(append(text, at.Program.Name...), ':')
	text = append(strconv.AppendInt(text, int64(line), 10), ':')
	if text = strconv.AppendInt(text, int64(column), 10); call != "" {
		text = append(text, ')')
	}
	return text, err
}

// lineColumn pays for reading the line, which in a minified source is most of it.
func (vm *VM) lineColumn(at Location) (line, column int, err error) {
	start := at.Program.Lines[at.Program.Line(at.Offset)-1]
	if err := vm.Charge(16*fuelPerIteration + int64(at.Offset-start)/2); err != nil {
		return 0, 0, err
	}
	line, column = at.Program.LineColumn(at.Offset)
	return line, column, nil
}
