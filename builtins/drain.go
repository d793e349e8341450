package builtins

import "github.com/djs-go/djs/interp"

// Drain runs all the work that is ready and needs neither the host nor the clock.
func Drain(vm *interp.VM) error { return vm.RunJobs() }
