package interp

import "github.com/djs-go/djs/internal/engine/wasmstack"

const (
	// maxDepth bounds native recursion, and depthBytes is the Go stack that a
	// level counts for. Levels are leased depthBatch at a time.
	maxDepth   = 6000
	depthBytes = 1024
	depthBatch = 8
	// callsPerStack is how many calls from Go lie on one goroutine's stack. Go copies and
	// scans a stack in one piece, which cannot pause.
	callsPerStack = 192
	fuelPerStack  = 600
	// Past shallowCalls, a call's level also pays for fresh pages, and for Go's collector, which
	// reads it frame by frame.
	shallowCalls    = 64
	fuelPerDeepCall = 288
	// wasmLevels is how many levels may lie on a WebAssembly host's stack.
	wasmLevels = 128
)

// Enter guards one level of native recursion. If it succeeds, Leave must follow.
func (vm *VM) Enter() error {
	err := vm.enterCall()
	if err == nil {
		// The level is not a call's, or each callback from deep inside some data would change stacks.
		vm.stackEnd, vm.walked = vm.stackEnd+1, vm.walked+1
	}
	return err
}

// Leave undoes Enter.
func (vm *VM) Leave() { vm.depth, vm.stackEnd, vm.walked = vm.depth-1, vm.stackEnd-1, vm.walked-1 }

func (vm *VM) enterCall() error {
	if vm.depth >= vm.leasedDepth || int(vm.sp)+window > len(vm.stack) {
		if err := vm.deepen(); err != nil {
			return err
		}
	}
	vm.descend()
	return nil
}

func (vm *VM) descend() {
	if vm.depth++; wasmstack.Needed && vm.depth%wasmLevels == 0 {
		wasmstack.Empty()
	}
}

func (vm *VM) deepen() error {
	if vm.depth >= maxDepth {
		return vm.stackOverflow()
	}
	if err := vm.ensureStack(0); err != nil || vm.depth < vm.leasedDepth {
		return err
	}
	// The Go stack grows by copying, which the batch pays for.
	vm.Accrue(depthBatch * depthBytes / BytesPerFuel)
	if vm.depth-vm.walked >= shallowCalls {
		vm.Accrue(depthBatch * fuelPerDeepCall)
	}
	if err := vm.leaseStack(depthBatch * depthBytes); err != nil {
		return err
	}
	vm.leasedDepth += depthBatch
	return nil
}

// onFreshStack makes a call that has reached vm.stackEnd. The price is the same whether or
// not the host has a stack to give.
func (vm *VM) onFreshStack(call func() (Value, error)) (result Value, err error) {
	end, catches := vm.stackEnd, vm.catchesFaults
	vm.Accrue(fuelPerStack)
	vm.stackEnd += callsPerStack
	if fresh := vm.config.Host.FreshStack; fresh == nil {
		result, err = call()
	} else {
		vm.catchesFaults = false
		fresh(func() { result, err = call() })
	}
	vm.stackEnd, vm.catchesFaults = end, catches
	return result, err
}

// These two keep their closures out of the frames of the common case.

//go:noinline
func (vm *VM) reenterOnFreshStack(base uint32, flags frameFlags) (Value, error) {
	return vm.onFreshStack(func() (Value, error) { return vm.reenter(base, flags) })
}

//go:noinline
func (vm *VM) runCoroutineOnFreshStack(co Value, mode resumeMode, value Value, flags frameFlags) (Value, error) {
	return vm.onFreshStack(func() (Value, error) { return vm.runCoroutine(co, mode, value, flags) })
}
