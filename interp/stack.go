package interp

import (
	"sync"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

const (
	// window is how many slots there are above any frame's base: all that an
	// operand can name, and some for a builtin's handles.
	window    = 256 + 64
	minStack  = 512
	maxStack  = 1 << 20
	minFrames = 16
	maxFrames = 1 << 17
	// frameBytes is what a frame counts for against the cap.
	frameBytes = 24
)

// A frame is an activation of a compiled function.
type frame struct {
	pc    heap.Ref // the next instruction; saved whenever the dispatch loop leaves it
	base  uint32
	argc  uint32
	size  uint8
	flags frameFlags
	// extra is new.target under frameConstruct, and the coroutine under
	// frameCoroutine. Otherwise it is stale.
	extra heap.Value
}

type frameFlags uint8

const (
	frameConstruct frameFlags = 1 << iota
	frameEntry                // execute returns when this frame does
	frameDiscard              // a setter, whose result is dropped
	frameCoroutine
	frameIterating // a generator whose consumer takes values, not results
)

func (vm *VM) stackBytes() int64 {
	return int64(len(vm.stack))*wordBytes + int64(len(vm.frames))*frameBytes
}

// A workspace is the memory that every run begins with, which an idle or closed VM hands on, cleared.
type workspace struct {
	stack  []heap.Value
	frames []frame
	recent recentReads
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func (vm *VM) takeWorkspace() {
	w := workspaces.Get().(*workspace)
	vm.workspace, vm.recent, vm.stack, vm.frames = w, &w.recent, w.stack, w.frames
	w.stack, w.frames = nil, nil // they may be outgrown
	if vm.stack == nil {
		vm.stack, vm.frames = make([]heap.Value, minStack), make([]frame, minFrames)
	}
	vm.stack[0] = vm.roots[rootRealm]
}

func (vm *VM) hasSmallestStacks() bool {
	return len(vm.stack) == minStack && len(vm.frames) == minFrames
}

func (vm *VM) giveWorkspace() {
	if w := vm.workspace; vm.hasSmallestStacks() {
		clear(vm.frames)
		w.stack, w.frames = vm.stack, vm.frames
		workspaces.Put(w)
	}
	vm.stack, vm.frames, vm.workspace, vm.recent = nil, nil, nil, nil
}

// Idle may follow Finish, if nothing but Begin or Close uses the VM next. What is leased stays so.
func (vm *VM) Idle() {
	if vm.hasSmallestStacks() {
		vm.giveWorkspace()
	}
}

func (vm *VM) resizeStack(slots int) {
	vm.h.ForceLease(int64(slots-len(vm.stack)) * wordBytes)
	vm.stack = resized(vm.stack, slots)
	if checkHandles {
		vm.generations = resized(vm.generations, slots)
	}
}

func (vm *VM) resizeFrames(n int) {
	vm.h.ForceLease(int64(n-len(vm.frames)) * frameBytes)
	vm.frames = resized(vm.frames, n)
}

func resized[T heap.Value | frame | uint16](old []T, n int) []T {
	grown := make([]T, n)
	copy(grown, old)
	return grown
}

// forceStack makes room for a handle. Builtins use a bounded number, so only a
// fault in one gets far past the limit.
func (vm *VM) forceStack() {
	if len(vm.stack) > 2*maxStack {
		panic("interp: a builtin does not release its handles")
	}
	vm.resizeStack(len(vm.stack) + len(vm.stack)/8)
}

// ensureStack makes room for this many slots above sp, and a window above them.
func (vm *VM) ensureStack(slots int64) error {
	if int64(vm.sp)+slots+window <= int64(len(vm.stack)) {
		return nil
	}
	return vm.growStack(slots)
}

func (vm *VM) growStack(slots int64) error {
	need := int64(vm.sp) + slots + window
	if need > maxStack {
		return vm.stackOverflow()
	}
	size := min(max(need, 2*int64(len(vm.stack))), maxStack)
	if err := vm.admitStack(size * wordBytes); err != nil {
		return err
	}
	vm.resizeStack(int(size))
	return nil
}

// ensureFrame makes room for one more frame, based at sp or below.
func (vm *VM) ensureFrame() error { return vm.ensureFrameAt(vm.sp) }

func (vm *VM) ensureFrameAt(base uint32) error {
	for vm.top+1 >= len(vm.frames) || int(base)+window > len(vm.stack) {
		if err := vm.ensureStack(int64(base) - int64(vm.sp)); err != nil {
			return err
		}
		if size := 2 * len(vm.frames); vm.top+1 >= len(vm.frames) {
			if size > maxFrames {
				return vm.stackOverflow()
			}
			if err := vm.admitStack(int64(size) * frameBytes); err != nil {
				return err
			}
			vm.resizeFrames(size)
		}
	}
	return nil
}

// admitStack checks that the cap has room for a new stack beside the old one.
func (vm *VM) admitStack(bytes int64) error {
	if err := vm.Charge(bytes / BytesPerFuel); err != nil {
		return err
	}
	if err := vm.leaseStack(bytes); err != nil {
		return err
	}
	vm.h.Release(bytes)
	return nil
}

func (vm *VM) leaseStack(bytes int64) error {
	err := vm.h.Lease(bytes)
	if err == heap.ErrFull && !vm.config.FatalOOM {
		return vm.stackOverflow()
	}
	return vm.memoryError(err)
}

func (vm *VM) stackOverflow() error { return vm.RangeError("Maximum call stack size exceeded") }

// shrinkStacks gives back what a deep recursion left behind.
func (vm *VM) shrinkStacks() {
	if keep := max(minStack, 2*(int(vm.sp)+window)); len(vm.stack) > 2*keep {
		vm.resizeStack(keep)
	}
	if len(vm.frames) > 4*minFrames && len(vm.frames) > 8*vm.top {
		size := minFrames
		for size < 2*vm.top+2 {
			size *= 2
		}
		vm.resizeFrames(size)
	}
	keep := (vm.depth + depthBatch - 1) / depthBatch * depthBatch
	if vm.leasedDepth > keep {
		vm.h.Release(int64(vm.leasedDepth-keep) * depthBytes)
		vm.leasedDepth = keep
	}
}

// Leaked returns the leased bytes that belong neither to the stacks nor to the heap.
// Between runs there are none.
func (vm *VM) Leaked() int64 { return vm.h.Lent() - vm.stackBytes() }

// collected is the VM as the collector sees it.
type collected struct{ *VM }

// ForgetDead clears the slots that no code will read, so that they neither
// dangle nor keep garbage alive.
func (vm collected) ForgetDead() {
	for i := 1; i <= vm.top; i++ {
		f := &vm.frames[i]
		end := min(f.base+uint32(f.size), vm.sp)
		if i < vm.top {
			end = min(end, vm.frames[i+1].base)
		}
		code, pc := vm.position(f)
		live := f.base + max(2, uint32(code.Live[pc]))
		if code.Code[pc].Op() == bytecode.CollectArgs {
			live = max(live, f.base+2+f.argc)
		}
		if live < end {
			clear(vm.stack[live:end])
		}
	}
	vm.Accrue(int64(vm.top)*fuelPerIteration + int64(len(vm.stack))*wordBytes/BytesPerFuel)
	vm.shrinkStacks()
	clear(vm.stack[vm.sp:])
	vm.result, vm.arrayGuard = heap.Undefined, arrayGuard{}
	vm.forgetHandledRejections()
	vm.dropSharedCache()
}

func (vm collected) VisitRoots(v *heap.Visitor) {
	v.Values(vm.stack[:vm.sp])
	v.Values(vm.roots)
	v.Value(&vm.exception)
	for i := 1; i <= vm.top; i++ {
		f := &vm.frames[i]
		// The pc may be just past its cell, but the running instruction is inside.
		f.pc--
		v.Interior(&f.pc)
		f.pc++
		if f.flags&(frameConstruct|frameCoroutine) != 0 {
			v.Value(&f.extra)
		}
	}
}

// Collecting notes where the run is, for whoever asks while the cells cannot be read.
func (vm collected) Collecting(begins bool) {
	var stack []Location
	if begins {
		stack = vm.Stack()
		vm.Accrue(int64(len(stack)) * 4 * fuelPerIteration)
	}
	vm.collecting, vm.collectingAt = begins, stack
}

// Pay lets a slice end also after the run has, since the heap finishes its work.
func (vm collected) Pay(fuel int64) error {
	const fuelPerBreath = 10_000
	err := vm.Charge(fuel)
	if err != nil && vm.yield != nil {
		if vm.unpaid += fuel; vm.unpaid >= fuelPerBreath {
			vm.unpaid = 0
			_, _ = vm.yield(0) // nothing that it says can matter any more
		}
	}
	return err
}
