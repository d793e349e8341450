package djs

import (
	"strings"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// rootCauseName is the private name under which an Error has the host's error.
var rootCauseName = interp.NewRoot()

var keyCause = interp.Name("cause")

type hostError struct {
	err   error
	bytes int64
}

// Size is an estimate, from the error's text.
func (e hostError) Size() int64 { return e.bytes }

// throwFor throws the Error that stands for a call's Go error.
func (r *run) throwFor(call *HostCall) error {
	vm, proto := r.vm, interp.ErrorPrototype
	var message string
	if err := r.outside(func() { message = call.err.Error() }); err != nil {
		return err
	}
	if len(message) > maxMessage {
		message = strings.ToValidUTF8(message[:maxMessage], "") + "…"
	}
	if refusal, ok := call.err.(*plain.Error); ok {
		if proto, message = interp.TypeErrorPrototype, call.f.name+": "+message; refusal.OverLimit {
			proto = interp.RangeErrorPrototype
		}
	} else if call.err == errTimedOut {
		message = call.f.name + ": " + message + " after " + call.f.timeout.String()
	}
	if vm.Root(rootCauseName).IsUndefined() {
		name, err := vm.NewPrivateName(keyCause.Value())
		if err != nil {
			return err
		}
		vm.SetRoot(rootCauseName, name.Value())
	}
	e, err := vm.NewError(proto, message)
	if err != nil {
		return err
	}
	cause, err := vm.NewExternal(hostError{call.err, int64(len(message))})
	if err != nil {
		return err
	}
	key, err := vm.ToKey(vm.Root(rootCauseName))
	if err == nil {
		_, err = vm.OrdinaryDefine(e, key, interp.Data(cause, 0))
	}
	if err != nil {
		return err
	}
	return vm.Throw(e)
}

// hostCause returns the Go error behind an Error, or behind a short chain of its causes.
func hostCause(vm *interp.VM, e interp.Value) error {
	const maxChain = 8
	name := vm.Root(rootCauseName)
	if name.IsUndefined() {
		return nil
	}
	key, err := vm.ToKey(name)
	for i := 0; err == nil && i < maxChain && e.IsObject(); i++ {
		if d, found, _ := vm.OrdinaryGetOwn(e, key); found {
			return vm.External(d.Value).(hostError).err
		}
		e, _ = vm.Peek(e, keyCause)
	}
	return nil
}
