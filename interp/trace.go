package interp

import (
	"iter"

	"github.com/djs-go/djs/heap"
)

// errorTrace is the field of an error that holds its trace: a cell of sites, one after
// another and innermost first. It never changes, and no script can reach it.
const errorTrace = 0

const (
	// DefaultTraceFrames is the first value of Error.stackTraceLimit.
	DefaultTraceFrames = 10
	maxStackFrames     = 64
)

// KeyStackTraceLimit names the property of Error that says how many frames a trace has.
var KeyStackTraceLimit = Name("stackTraceLimit")

func (vm *VM) siteCount(trace Value) int { return len(vm.Cell(trace)) / siteWords }

func (vm *VM) siteAt(trace Value, i int) site { return site(vm.Cell(trace)[i*siteWords:]) }

// locate lists the first sites that are in a script. It costs no fuel.
func (vm *VM) locate(sites iter.Seq[site]) (stack []Location) {
	defer func(fuel int64) { vm.fuel = fuel }(vm.fuel)
	for s := range sites {
		if len(stack) == maxStackFrames {
			break
		}
		if !s.inBuiltin() {
			stack = append(stack, vm.location(s))
		}
	}
	return stack
}

// Stack returns where the innermost frames are, and then those that await them. It costs
// no fuel.
func (vm *VM) Stack() []Location {
	if vm.collecting {
		return vm.collectingAt
	}
	return vm.locate(func(yield func(site) bool) {
		for i := vm.top; i > 0; i-- {
			if !yield(vm.frameSite(&vm.frames[i])) {
				return
			}
		}
		vm.awaiters(vm.promiseOfJob())(yield)
	})
}

// ErrorStack returns where an object of ClassError was made. It costs no fuel.
func (vm *VM) ErrorStack(e Value) []Location {
	trace := vm.Field(e, errorTrace)
	return vm.locate(func(yield func(site) bool) {
		for i := 0; trace.IsCell() && i < vm.siteCount(trace) && yield(vm.siteAt(trace, i)); i++ {
		}
	})
}

// Caller returns where the innermost frame is, with no name, if there is one. It costs no fuel.
func (vm *VM) Caller() (at Location, ok bool) {
	if vm.top == 0 {
		return at, false
	}
	f := &vm.frames[vm.top]
	program, code := vm.compiled(vm.templateOf(vm.stack[f.base]))
	return Location{Program: program, Offset: code.PositionAt(int(max(f.pc-vm.codeStart(f), 1) - 1)).Offset}, true
}

// A thrown value that is not an Error has no trace, so the latest one is kept with its
// site, until a catch clause takes it.
var (
	rootThrown     = NewRunRoot()
	rootsThrowSite = [siteWords]Root{NewRunRoot(), NewRunRoot(), NewRunRoot(), NewRunRoot()}
)

func (vm *VM) noteThrow(v Value) {
	if !vm.Is(v, ClassError) {
		vm.roots[rootThrown] = vm.Raw(v)
		*vm.throwSite() = vm.frameSite(&vm.frames[vm.top])
	}
}

func (vm *VM) throwSite() *site { return (*site)(vm.roots[rootsThrowSite[0]:]) }

func (vm *VM) forgetThrow() {
	vm.roots[rootThrown], *vm.throwSite() = heap.Undefined, site{heap.Undefined, heap.Undefined, heap.Undefined, heap.Undefined}
}

// ThrowSite returns where a value that is not an Error was thrown, if that is known.
func (vm *VM) ThrowSite(v Value) []Location {
	if vm.throwSite().inBuiltin() || vm.roots[rootThrown] != vm.Raw(v) {
		return nil
	}
	return []Location{vm.location(*vm.throwSite())}
}

// errorSetting reads a property of Error without running a script.
func (vm *VM) errorSetting(key Key) Value {
	constructor := vm.intrinsic(ErrorConstructor)
	if !constructor.IsObject() {
		return Undefined
	}
	raw, _ := vm.peek(constructor.Ref(), key.v.bits)
	return vm.Handle(raw)
}

func (vm *VM) traceLimit() int {
	if limit := vm.errorSetting(KeyStackTraceLimit); limit.IsNumber() && limit.Float() > 0 {
		return int(min(limit.Float(), maxStackFrames))
	}
	return 0
}

// captureTrace makes a trace that starts below the function skip, if that is running. The
// running builtin comes first, and does not count towards the limit.
func (vm *VM) captureTrace(skip Value) (Value, error) {
	top, limit := vm.top, vm.traceLimit()
	for i := vm.top; i > max(0, vm.top-DefaultTraceFrames) && skip.IsObject(); i-- {
		if vm.stack[vm.frames[i].base] == vm.Raw(skip) {
			top = i - 1
			break
		}
	}
	frames := min(top, limit)
	count := frames
	if count < limit && vm.roots[rootRunningJob].IsRef() {
		for range vm.awaiters(vm.promiseOfJob()) {
			if count++; count == limit {
				break
			}
		}
	}
	builtin := vm.builtinOf(vm.stack[vm.callee])
	showsBuiltin := builtin != nil && builtin.Name != "" && skip.IsUndefined() && limit > 0
	if showsBuiltin {
		count++
	}
	vm.Accrue(3 * fuelPerIteration)
	trace, err := vm.alloc(1 + int64(count)*siteWords)
	if err != nil {
		return Value{}, err
	}
	vm.h.Words[trace] = heap.Header(heap.KindVector, uint32(count*siteWords))
	room, known := vm.h.Vector(trace), knownReceiver{this: heap.Undefined}
	if showsBuiltin {
		*(*site)(room), room = vm.builtinSite(builtin), room[siteWords:]
	}
	for i := range frames {
		vm.writeSite((*site)(room), &vm.frames[top-i], &known)
		room = room[siteWords:]
	}
	if len(room) > 0 {
		heap.Fill(room, heap.Undefined)
		vm.awaiters(vm.promiseOfJob())(func(s site) bool {
			*(*site)(room), room = s, room[siteWords:]
			return len(room) > 0
		})
	}
	return vm.handle(heap.TagCell, trace), nil
}

// CaptureStack gives an object a stack property, as Error.captureStackTrace does.
func (vm *VM) CaptureStack(o, skip Value) error {
	trace, err := vm.captureTrace(skip)
	if err != nil {
		return err
	}
	if vm.ClassOf(o) == ClassError {
		if at, attrs := vm.findOwn(vm.Ref(o), KeyStack.v.bits); attrs == Hidden|attrComputed {
			vm.h.Words[at] = heap.Lazy
			vm.SetField(o, errorTrace, trace)
			return nil
		}
	}
	stack, err := vm.prepareStack(o, trace)
	if err != nil {
		return err
	}
	return vm.DefineOrThrow(o, KeyStack, Data(stack, Hidden))
}

// CopyTrace makes one error seem to have been made where another was.
func (vm *VM) CopyTrace(to, from Value) {
	if target, source := vm.Field(to, errorTrace), vm.Field(from, errorTrace); target.IsCell() && source.IsCell() {
		vm.SetField(to, errorTrace, source)
	}
}
