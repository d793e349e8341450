package builtins

import (
	"github.com/djs-go/djs/builtins/weak"
	"github.com/djs-go/djs/interp"
)

// Drain runs all the work that is ready and needs neither the host nor the clock:
// promise jobs, and then the callbacks of FinalizationRegistries.
func Drain(vm *interp.VM) error {
	mark := vm.Mark()
	if err := vm.RunJobs(); err != nil || vm.Config().StrongRefs {
		return err
	}
	for vm.Drop(mark); ; {
		weak.ReleaseKept(vm)
		if called, err := weak.Clean(vm); err != nil || !called {
			return err
		}
	}
}
