// Package calls is how a script calls its host, and how the host calls back.
//
// A [Func] is immutable. A [Table] is one run's account of its calls, and belongs to
// whoever drives that run; other goroutines reach it only by posting a message, which the
// run takes when its job queue is empty. So only the order of messages can matter.
//
// # Invariants
//
//   - A call's arguments are copied, checked, counted and paid for before the host sees them.
//   - All that is kept for an open call, a stream or a memo is in an account.Holding.
//   - With a journal, a call starts only once its record is on disk, and every message that
//     the run takes is recorded. A replay takes them from the journal, and starts nothing.
package calls

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/djs-go/djs/internal/host/contract"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// A Mode says how a function runs, and what the script gets.
type Mode uint8

// The modes.
const (
	Sync     Mode = iota // the result, from the run's own goroutine
	Async                // a promise, from a goroutine of the call's
	External             // a promise, which the host settles
	Stream               // an async iterator, fed by a goroutine of the call's
)

// NoQuota is the Quota of a function that has none.
const NoQuota = 1<<63 - 1

// Work is a call with its arguments decoded. It returns data for the script, or for a
// stream an iterator of it.
type Work func(context.Context) (any, error)

// A Func is a function of the host's.
type Func struct {
	Mode Mode
	Signature
	// Prepare decodes the arguments. An External function has none.
	Prepare func(args []plain.Value, how *plain.Decoding) (Work, error)

	Cost       int64
	CostOf     func(args []plain.Value) (int64, error)
	Quota      int64
	Timeout    time.Duration
	Memo       bool
	Repeatable bool
	Doc        string
	// Argument is about the first argument, and Outcome about the result or each item.
	Argument, Outcome *contract.Contract
	// Inferred is set if Argument says no more than the Go type does.
	Inferred bool
	// Err is a fault of the function or an option, for whoever binds it to report.
	Err error

	takesCallbacks bool
}

// A Signature is the Go types of a function's arguments and result.
type Signature struct {
	Params []reflect.Type
	// Rest is the type of any further arguments. Without one they are ignored.
	Rest reflect.Type
	// Result is that of a stream's items, and nil if there is no result.
	Result reflect.Type
}

// New returns a function. One whose result is an iterator is a stream, whatever the mode.
func New(mode Mode, signature Signature, prepare func([]plain.Value, *plain.Decoding) (Work, error)) Func {
	f := Func{Mode: mode, Signature: signature, Prepare: prepare, Quota: NoQuota}
	if item, ok := itemType(f.Result); ok {
		f.Mode, f.Result = Stream, item
	}
	takesCallbacks := func(t reflect.Type) bool { return t != nil && plain.PlanOf(t).TakesCallbacks }
	f.takesCallbacks = takesCallbacks(f.Rest) || slices.ContainsFunc(f.Params, takesCallbacks)
	return f
}

// takesOne reports whether messages may speak of "the argument".
func (s Signature) takesOne() bool { return len(s.Params) == 1 && s.Rest == nil }

// A Binding is a Func under a name. The script's function has it in a slot, so
// snapshots keep it.
type Binding struct {
	*Func
	// Module is empty for a global, whose Name is a dotted path.
	Module, Name string
}

// Size is zero because the function is the host's own.
func (*Binding) Size() int64 { return 0 }

// Title is what messages, traces and journals call the function.
func (b *Binding) Title() string {
	if b.Module != "" {
		return b.Module + "#" + b.Name
	}
	return b.Name
}

// toTable is the Fn of every builtin of this package: Table.Call tells them apart.
func toTable(vm *interp.VM, c interp.Call) (interp.Value, error) { return vm.CallHost(c) }

var hostFunction = interp.Declare(interp.Builtin{Length: 1, Alloc: interp.AllocTree, Rest: interp.TAny, Fn: toTable})

// Bind makes the script's function, with this name.
func (b *Binding) Bind(vm *interp.VM, name string) (interp.Value, error) {
	if b.Err != nil {
		return interp.Value{}, b.Err
	}
	cell, err := vm.NewExternal(b)
	if err != nil {
		return interp.Value{}, err
	}
	text, err := vm.NewString(name)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.NewNamedFunction(hostFunction, text, cell)
}
