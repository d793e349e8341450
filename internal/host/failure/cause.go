package failure

import "github.com/djs-go/djs/interp"

// rootCauseName is the private name under which an Error has the host's error.
var rootCauseName = interp.NewRoot()

type hostError struct {
	err   error
	bytes int64
}

func (e hostError) Size() int64 { return e.bytes }

// AttachCause puts a Go error behind an Error, where no script sees it. Its bytes count
// against the cap for as long as the Error lives.
func AttachCause(vm *interp.VM, e interp.Value, cause error, bytes int64) error {
	if vm.Root(rootCauseName).IsUndefined() {
		name, err := vm.NewPrivateName(keyCause.Value())
		if err != nil {
			return err
		}
		vm.SetRoot(rootCauseName, name.Value())
	}
	cell, err := vm.NewExternal(hostError{cause, bytes})
	if err != nil {
		return err
	}
	key, err := vm.ToKey(vm.Root(rootCauseName))
	if err == nil {
		_, err = vm.OrdinaryDefine(e, key, interp.Data(cell, 0))
	}
	return err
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
