// Package timers is setTimeout, setInterval, queueMicrotask and the clock of performance,
// on the host's clock. It is part of the engine's insides.
//
// The package never waits: whoever drives the run asks Next, lets that time come, and
// calls RunNext. Timers belong to a run and end with it.
package timers

import (
	"math"
	"time"

	"github.com/djs-go/djs/interp"
)

var globals = interp.Table([]interp.Builtin{
	{Name: "setTimeout", Length: 2, Fn: start(false), Alloc: interp.AllocShallow, Takes: startTakes, Rest: interp.TAny},
	{Name: "setInterval", Length: 2, Fn: start(true), Alloc: interp.AllocShallow, Takes: startTakes, Rest: interp.TAny},
	{Name: "clearTimeout", Length: 1, Fn: cancel, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber | interp.TNull)},
	{Name: "clearInterval", Length: 1, Fn: cancel, Alloc: interp.AllocNone, Takes: interp.Takes(interp.TNumber | interp.TNull)},
	{Name: "queueMicrotask", Length: 1, Fn: queueMicrotask, Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TFunction)},
}...)

var startTakes = interp.Takes(interp.TFunction, interp.TNumber)

// lastID outlives the run, so that an old id never clears a new timer.
var lastID = interp.NewRoot()

// Install adds the family to a realm.
func Install(in *interp.Installer) { in.Methods(in.Intrinsic(interp.GlobalObject), globals) }

// KeepsAlive reports whether there is a timer that a finished run must wait for.
func KeepsAlive(vm *interp.VM) bool { return count(vm, size) > count(vm, background) }

// Clear drops every timer.
func Clear(vm *interp.VM) {
	for _, r := range [...]interp.Root{pending, size, buckets, background} {
		vm.SetRoot(r, interp.Undefined)
	}
}

// Next returns when the first timer is due, if there is one.
func Next(vm *interp.VM) (due time.Time, ok bool) {
	defer vm.Drop(vm.Mark())
	timer, ok := queue{vm}.first()
	if !ok {
		return time.Time{}, false
	}
	return time.UnixMicro(vm.CellGet(timer, timerDue).Int64()), true
}

// Waiting returns where the script goes on after one of the first timers: the functions
// that it wakes, or else its callback. It costs no fuel.
func Waiting(vm *interp.VM) []interp.Location {
	const maxTried = 16
	defer vm.Drop(vm.Mark())
	q := queue{vm}
	timers := q.timers()
	for _, timer := range timers[:min(len(timers), maxTried)] {
		callback := vm.Handle(q.fields(timer)[timerCallback])
		if vm.Is(callback, interp.ClassClosure) {
			return []interp.Location{vm.Definition(callback)}
		}
		if stack := vm.Awaiters(callback); len(stack) > 0 {
			return stack
		}
	}
	return nil
}

// RunNext runs the first timer, due or not, but not the jobs that it queues.
func RunNext(vm *interp.VM) error {
	defer vm.Drop(vm.Mark())
	q := queue{vm}
	timer, ok := q.first()
	if !ok {
		return nil
	}
	vm.SetRoot(lastDue, vm.CellGet(timer, timerDue))
	started, period := now(vm), vm.CellGet(timer, timerPeriod)
	if !period.IsNumber() {
		q.remove(timer)
	}
	arguments := vm.CellGet(timer, timerArguments)
	call := vm.BeginCall(vm.CellGet(timer, timerCallback), interp.Undefined)
	if arguments.IsObject() {
		if err := call.PushList(arguments); err != nil {
			return err
		}
	}
	_, err := call.Call()
	if q.has(timer) {
		q.postpone(timer, dueAfter(started, period.Int64()))
	}
	return err
}

// count returns the number in a Root, which starts at zero.
func count(vm *interp.VM, r interp.Root) int64 {
	if v := vm.Root(r); v.IsNumber() {
		return v.Int64()
	}
	return 0
}

func start(repeats bool) func(*interp.VM, interp.Call) (interp.Value, error) {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		callback, err := c.Function(0)
		if err != nil {
			return interp.Value{}, err
		}
		ms, err := vm.ToNumber(c.Arg(1))
		if err != nil {
			return interp.Value{}, err
		}
		if !(ms >= 1 && ms <= math.MaxInt32) {
			ms = 1 // as in node
		}
		delay, period, arguments := int64(ms)*microsecondsPerMs, interp.Undefined, interp.Undefined
		if repeats {
			period = interp.Int(delay)
		}
		if c.Len() > 2 {
			if arguments, err = c.Rest(2); err != nil {
				return interp.Value{}, err
			}
		}
		return schedule(vm, callback, arguments, period, delay)
	}
}

func schedule(vm *interp.VM, callback, arguments, period interp.Value, delay int64) (interp.Value, error) {
	id := interp.Int(count(vm, lastID) + 1)
	vm.SetRoot(lastID, id)
	return id, queue{vm}.add(id, callback, arguments, period, dueAfter(now(vm), delay))
}

// After calls a function once, after a delay, and returns the timer's id.
func After(vm *interp.VM, callback interp.Value, delay time.Duration) (interp.Value, error) {
	return schedule(vm, callback, interp.Null, interp.Undefined, delay.Microseconds())
}

// InBackground is After for a timer that does not count in KeepsAlive.
func InBackground(vm *interp.VM, callback interp.Value, delay time.Duration) error {
	_, err := schedule(vm, callback, interp.Null, interp.Null, delay.Microseconds())
	return err
}

// Cancel removes the timer with this id, if there is one.
func Cancel(vm *interp.VM, id float64) {
	q := queue{vm}
	if timer, ok := q.find(id); ok {
		q.remove(timer)
	}
}

func cancel(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if !c.Arg(0).IsNumber() && !c.Arg(0).IsString() {
		return interp.Undefined, nil
	}
	id, err := vm.ToNumber(c.Arg(0))
	if err != nil || !(id >= 1 && id <= interp.MaxSafeInteger) {
		return interp.Undefined, err
	}
	// Scripts clear ranges of ids, which must not lose a message or a timeout of a builtin.
	if timer, ok := (queue{vm}).find(id); ok && !vm.CellGet(timer, timerArguments).IsNull() {
		queue{vm}.remove(timer)
	}
	return interp.Undefined, nil
}

func queueMicrotask(vm *interp.VM, c interp.Call) (interp.Value, error) {
	callback, err := c.Function(0)
	if err != nil {
		return interp.Value{}, err
	}
	return interp.Undefined, vm.Enqueue(callback, interp.Empty)
}
