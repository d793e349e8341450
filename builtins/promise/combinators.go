package promise

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A combinator says what becomes of each input's outcome. A collector notes it in a
// list, and with none it settles the combined promise at once.
type combinator struct {
	name                    interp.Value
	onFulfilled, onRejected *interp.Builtin
}

var (
	all            = &combinator{name: interp.Literal("all"), onFulfilled: collectOutcome}
	allSettled     = &combinator{name: interp.Literal("allSettled"), onFulfilled: collectFulfilled, onRejected: collectRejected}
	firstFulfilled = &combinator{name: interp.Literal("any"), onRejected: collectOutcome}
	race           = &combinator{}
)

// A collector's slots are a tally and its place in the tally's list.
var (
	collectOutcome   = declareCollector(nil, interp.Undefined)
	collectFulfilled = declareCollector(statusRecord(interp.KeyValue), interp.Literal("fulfilled"))
	collectRejected  = declareCollector(statusRecord(interp.Name("reason")), interp.Literal("rejected"))
)

// The fields of a tally, the cell that one call's collectors share.
const (
	tallyOutcomes = iota // a list, with a hole for each input that is pending
	tallyPending         // the holes, and one more until the inputs have been read
	tallySettle          // the function that takes the complete list
	tallyFails           // whether the list goes in an AggregateError
	tallyName            // the combinator's
)

const fuelPerInput = 32

var (
	keyErrors    = interp.Name("errors")
	noneFulfills = interp.Literal("All promises were rejected")
)

func statusRecord(outcome interp.Key) *interp.Record {
	return interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, interp.Name("status"), outcome)
}

// declareCollector declares a handler that notes its argument, in a record if there is one.
func declareCollector(record *interp.Record, status interp.Value) *interp.Builtin {
	collect := func(vm *interp.VM, c interp.Call) (_ interp.Value, err error) {
		tally, index, outcome := c.Slot(0), c.Slot(1).Int64(), c.Arg(0)
		outcomes := vm.CellGet(tally, tallyOutcomes)
		// A complete list belongs to the script, and says nothing any more.
		if vm.Cell(tally)[tallyPending] == heap.Int(0) || !vm.Element(outcomes, index).IsEmpty() {
			return interp.Undefined, nil
		}
		if record != nil {
			if outcome, err = vm.NewRecord(record, status, outcome); err != nil {
				return interp.Value{}, err
			}
		}
		vm.SetElement(outcomes, index, outcome)
		result, err := countDown(vm, tally)
		if err != nil || result.IsEmpty() {
			return interp.Undefined, err
		}
		return vm.Call(vm.CellGet(tally, tallySettle), interp.Undefined, result)
	}
	return interp.Declare(interp.Builtin{Length: 1, Fn: collect, Join: joinOf, Alloc: interp.AllocConstant, Rest: interp.TAny})
}

func joinOf(vm *interp.VM, slots []heap.Value) interp.Join {
	tally := vm.Heap().Vector(slots[0].Ref())
	return interp.Join{Method: tally[tallyName], Index: int(slots[1].Int()), Settler: tally[tallySettle]}
}

// countDown returns what the combined promise settles with, or Empty if it must wait.
func countDown(vm *interp.VM, tally interp.Value) (interp.Value, error) {
	fields := vm.Cell(tally)
	if fields[tallyPending]--; fields[tallyPending] != heap.Int(0) {
		return interp.Empty, nil
	}
	outcomes := vm.CellGet(tally, tallyOutcomes)
	if fields[tallyFails] == heap.False {
		return outcomes, nil
	}
	failure, err := vm.NewErrorWith(vm.Intrinsic(interp.AggregateErrorPrototype), noneFulfills, interp.Undefined)
	if err != nil {
		return interp.Value{}, err
	}
	return failure, vm.DefineOrThrow(failure, keyErrors, interp.Data(outcomes, interp.Hidden))
}

func (k *combinator) run(vm *interp.VM, c interp.Call) (interp.Value, error) {
	combined, err := thisCapability(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	if vm.Is(c.Arg(0), interp.ClassArray) {
		vm.SetSource(combined.Promise, c.Arg(0))
	}
	return combined.Promise, rejectWith(vm, combined, k.combine(vm, c.This(), c.Arg(0), combined))
}

func (k *combinator) combine(vm *interp.VM, constructor, iterable interp.Value, combined interp.Capability) error {
	vm.Accrue(fuelPerInput)
	toPromise, err := vm.Get(constructor, keyResolve)
	if err != nil {
		return err
	}
	if !vm.IsCallable(toPromise) {
		return vm.TypeError("the promise constructor's resolve is " + vm.Describe(toPromise) + ", not a function")
	}
	outcomes, err := vm.NewArray()
	if err != nil {
		return err
	}
	settle, fails := combined.Resolve, k == firstFulfilled
	if fails {
		settle = combined.Reject
	}
	tally, err := vm.NewCell(outcomes, interp.Int(1), settle, interp.Bool(fails), k.name)
	if err != nil {
		return err
	}
	inputs, err := vm.Iterate(iterable)
	if err != nil {
		return err
	}
	plain := isPlain(vm, constructor)
	err = inputs.Each(func(input interp.Value) (err error) {
		vm.Accrue(fuelPerInput)
		if plain && vm.IsIntrinsic(toPromise, builtinResolve) {
			input, err = vm.PromiseResolve(constructor, input)
		} else {
			input, err = vm.Call(toPromise, constructor, input)
		}
		if err != nil {
			return err
		}
		onFulfilled, onRejected, err := k.handlers(vm, tally, combined)
		if err != nil {
			return err
		}
		return subscribe(vm, input, onFulfilled, onRejected, plain)
	})
	if err != nil || k == race {
		return err
	}
	result, err := countDown(vm, tally)
	switch {
	case err != nil || result.IsEmpty():
	case fails:
		err = vm.Throw(result)
	default:
		_, err = vm.Call(settle, interp.Undefined, result)
	}
	return err
}

// handlers enters one more input in the tally, and returns the functions that await it.
func (k *combinator) handlers(vm *interp.VM, tally interp.Value, combined interp.Capability) (onFulfilled, onRejected interp.Value, err error) {
	onFulfilled, onRejected = combined.Resolve, combined.Reject
	if k == race {
		return onFulfilled, onRejected, nil
	}
	outcomes := vm.CellGet(tally, tallyOutcomes)
	index := interp.Int(vm.ArrayLen(outcomes))
	err = vm.Append(outcomes, interp.Empty)
	if err == nil && k.onFulfilled != nil {
		onFulfilled, err = vm.NewFunction(k.onFulfilled, tally, index)
	}
	if err == nil && k.onRejected != nil {
		onRejected, err = vm.NewFunction(k.onRejected, tally, index)
	}
	vm.Cell(tally)[tallyPending]++
	return onFulfilled, onRejected, err
}

// subscribe calls an input's then. Plain handlers return nothing, so the promise that
// the builtin then would derive from them need not be made.
func subscribe(vm *interp.VM, input, onFulfilled, onRejected interp.Value, plain bool) error {
	if !plain || !vm.Is(input, interp.ClassPromise) || !vm.Resolves(input, interp.KeyThen, interp.PromiseThen) {
		_, err := vm.Invoke(input, interp.KeyThen, onFulfilled, onRejected)
		return err
	}
	species, err := vm.SpeciesConstructor(input, interp.PromiseConstructor)
	switch {
	case err != nil:
	case isPlain(vm, species):
		err = vm.Then(input, onFulfilled, onRejected, interp.Undefined)
	default:
		_, err = derive(vm, input, species, onFulfilled, onRejected)
	}
	return err
}
