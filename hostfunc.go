package djs

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/plain"
)

// A HostFunc is a function of the host's, for [Sandbox.Set]. It is immutable, and any
// number of sandboxes may have it.
type HostFunc struct{ inner function }

type function = calls.Func

// Func makes a function that the script waits for. It runs on the goroutine that drives
// the run, and its context ends when the call or the run does.
//
// The script's first argument is decoded into A, as by [Value.Decode], and the rest are
// ignored; [Args] receives them all. A wrong type, a number out of range or an unknown
// field is a TypeError for the script, and f is not called. The result is copied as by
// [Sandbox.Set]. An error becomes an Error that the script may catch, with its text as
// the message. A panic ends the run with a [*PanicError].
//
// If R is an iter.Seq[T] or an iter.Seq2[T, error], the script gets an async iterable. Both
// f and the iterator then run on a goroutine of their own, an item at a time as the script
// asks, and stop when it leaves its loop or the run ends.
func Func[A, R any](f func(context.Context, A) (R, error), opts ...FuncOption) *HostFunc {
	return typedFunc(calls.Sync, f, opts)
}

// AsyncFunc is [Func] for a function that runs on a goroutine of its own, while the
// script gets a promise.
func AsyncFunc[A, R any](f func(context.Context, A) (R, error), opts ...FuncOption) *HostFunc {
	return typedFunc(calls.Async, f, opts)
}

// FuncOf is [Func] for any Go function. It may take a context first, and then any number
// of arguments: a pointer is nil if the script leaves it out, and a variadic parameter gets
// the rest. It may return a result, an error, both or nothing.
func FuncOf(f any, opts ...FuncOption) *HostFunc { return newFunc(calls.Reflect(calls.Sync, f), opts) }

// AsyncFuncOf is [AsyncFunc] for any Go function, as [FuncOf] takes it.
func AsyncFuncOf(f any, opts ...FuncOption) *HostFunc {
	return newFunc(calls.Reflect(calls.Async, f), opts)
}

// External makes a function that only returns a promise. The host finds its calls in
// [Run.Pending] and settles them, in an order that it chooses. No goroutine waits meanwhile.
func External(opts ...FuncOption) *HostFunc {
	value := reflect.TypeFor[Value]()
	return newFunc(calls.New(calls.External, calls.Signature{Rest: value, Result: value}, nil), opts)
}

func typedFunc[A, R any](mode calls.Mode, f func(context.Context, A) (R, error), opts []FuncOption) *HostFunc {
	signature := calls.Signature{Params: []reflect.Type{reflect.TypeFor[A]()}, Result: reflect.TypeFor[R]()}
	if signature.Params[0] == reflect.TypeFor[Args]() {
		signature.Params, signature.Rest = nil, reflect.TypeFor[Value]()
	}
	return newFunc(calls.New(mode, signature, func(args []plain.Value, how *plain.Decoding) (calls.Work, error) {
		arg, err := decodeArgument[A](args, how)
		return func(ctx context.Context) (any, error) { return f(ctx, arg) }, err
	}), opts)
}

func decodeArgument[A any](args []plain.Value, how *plain.Decoding) (arg A, err error) {
	if all, ok := any(&arg).(*Args); ok {
		*all = offerArgs(args)
		return arg, nil
	}
	var first plain.Value
	if len(args) > 0 {
		first = args[0]
	}
	err = how.Decode(first, &arg)
	return arg, plain.Within(err, "argument")
}

// MarshalJSON fails, so that a function inside some data is an error and not an empty object.
func (*HostFunc) MarshalJSON() ([]byte, error) {
	return nil, errors.New("a host function is not data; give it a path of its own with Set")
}

func newFunc(f function, opts []FuncOption) *HostFunc {
	made := &HostFunc{f}
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&made.inner)
		}
	}
	return made
}

// A FuncOption is a setting of a [HostFunc].
type FuncOption struct{ apply func(*function) }

// FuncCost makes each call pay this much fuel first, beyond the price of its copies.
func FuncCost(fuel int64) FuncOption { return FuncOption{func(f *function) { f.Cost = fuel }} }

// FuncCostOf makes each call pay first what cost returns for its argument, beyond any [FuncCost].
func FuncCostOf[A any](cost func(A) int64) FuncOption {
	costOf := func(args []plain.Value) (int64, error) {
		arg, err := decodeArgument[A](args, &plain.Decoding{})
		if err != nil {
			return 0, err
		}
		return cost(arg), nil
	}
	return FuncOption{func(f *function) { f.CostOf = costOf }}
}

// FuncQuota sets how often a run may call the function. One call more ends the run with
// a [*LimitError].
func FuncQuota(callsPerRun int64) FuncOption {
	return FuncOption{func(f *function) { f.Quota = callsPerRun }}
}

// FuncTimeout ends a call's context after d. The promise of an async or external call is
// then rejected with context.DeadlineExceeded; a sync function has to return by itself.
func FuncTimeout(d time.Duration) FuncOption { return FuncOption{func(f *function) { f.Timeout = d }} }

// FuncMemo answers a call whose arguments equal those of an earlier one in the same run
// with a fresh copy of that one's result. Such a call pays only for its copies, and
// counts against no limit on calls. Errors are not remembered. The store counts against the cap.
func FuncMemo() FuncOption { return FuncOption{func(f *function) { f.Memo = true }} }

// FuncDoc describes the function, for [Sandbox.Declarations].
func FuncDoc(text string) FuncOption { return FuncOption{func(f *function) { f.Doc = text }} }
