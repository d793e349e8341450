package djs

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"time"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// A HostFunc is a function of the host's, for [Sandbox.Set]. It is immutable, and any
// number of sandboxes may have it.
type HostFunc struct {
	mode funcMode
	// prepare decodes the arguments, and returns the work of the call. External has none.
	prepare             func(Args) (work, error)
	argType, resultType reflect.Type

	cost    int64
	costOf  func(Args) (int64, error)
	quota   int64
	timeout time.Duration
	memo    bool
	doc     string
	schema  *Schema
	err     error // from an option, for Set to return
}

type funcMode uint8

const (
	syncFunc funcMode = iota
	asyncFunc
	externalFunc
)

type work func(context.Context) (any, error)

// Func makes a function that the script waits for. It runs on the goroutine that drives
// the run, and its context ends when the call or the run does.
//
// The script's first argument is decoded into A, as by [Value.Decode], and the rest are
// ignored; [Args] receives them all. A wrong type, a number out of range or an unknown
// field is a TypeError for the script, and f is not called. The result is copied as by
// [Sandbox.Set]. An error becomes an Error that the script may catch, with its text as
// the message. A panic ends the run with a [*PanicError].
func Func[A, R any](f func(context.Context, A) (R, error), opts ...FuncOption) *HostFunc {
	return typedFunc(syncFunc, f, opts)
}

// AsyncFunc is [Func] for a function that runs on a goroutine of its own, while the
// script gets a promise.
func AsyncFunc[A, R any](f func(context.Context, A) (R, error), opts ...FuncOption) *HostFunc {
	return typedFunc(asyncFunc, f, opts)
}

// External makes a function that only returns a promise. The host finds its calls in
// [Run.Pending] and settles them, in an order that it chooses. No goroutine waits meanwhile.
func External(opts ...FuncOption) *HostFunc {
	return (&HostFunc{mode: externalFunc, argType: argsType, resultType: reflect.TypeFor[Value]()}).with(opts)
}

var argsType = reflect.TypeFor[Args]()

func typedFunc[A, R any](mode funcMode, f func(context.Context, A) (R, error), opts []FuncOption) *HostFunc {
	prepare := func(args Args) (work, error) {
		arg, err := decodeArgument[A](args, true)
		return func(ctx context.Context) (any, error) { return f(ctx, arg) }, err
	}
	return (&HostFunc{mode: mode, prepare: prepare, argType: reflect.TypeFor[A](), resultType: reflect.TypeFor[R]()}).with(opts)
}

func decodeArgument[A any](args Args, strict bool) (arg A, err error) {
	if all, ok := any(&arg).(*Args); ok {
		*all = append(*all, args...)
		return arg, nil
	}
	err = args.arg(0).Decode(&arg, strict)
	return arg, plain.Within(err, "argument")
}

// MarshalJSON fails, so that a function inside some data is an error and not an empty object.
func (*HostFunc) MarshalJSON() ([]byte, error) {
	return nil, errors.New("a host function is not data; give it a path of its own with Set")
}

func (f *HostFunc) with(opts []FuncOption) *HostFunc {
	f.quota = Unlimited
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(f)
		}
	}
	return f
}

// A FuncOption is a setting of a [HostFunc].
type FuncOption struct{ apply func(*HostFunc) }

// FuncCost makes each call pay this much fuel first, beyond the price of its copies.
func FuncCost(fuel int64) FuncOption { return FuncOption{func(f *HostFunc) { f.cost = fuel }} }

// FuncCostOf makes each call pay first what cost returns for its argument, beyond any [FuncCost].
func FuncCostOf[A any](cost func(A) int64) FuncOption {
	costOf := func(args Args) (int64, error) {
		arg, err := decodeArgument[A](args, false)
		if err != nil {
			return 0, err
		}
		return cost(arg), nil
	}
	return FuncOption{func(f *HostFunc) { f.costOf = costOf }}
}

// FuncQuota sets how often a run may call the function. One call more ends the run with
// a [*LimitError].
func FuncQuota(callsPerRun int64) FuncOption {
	return FuncOption{func(f *HostFunc) { f.quota = callsPerRun }}
}

// FuncTimeout ends a call's context after d. The promise of an async or external call is
// then rejected with context.DeadlineExceeded; a sync function has to return by itself.
func FuncTimeout(d time.Duration) FuncOption { return FuncOption{func(f *HostFunc) { f.timeout = d }} }

// FuncMemo answers a call whose arguments equal those of an earlier one in the same run
// with a fresh copy of that one's result. Such a call pays only for its copies, and
// counts against no limit on calls. Errors are not remembered. The store counts against the cap.
func FuncMemo() FuncOption { return FuncOption{func(f *HostFunc) { f.memo = true }} }

// FuncDoc describes the function, for [Sandbox.Declarations].
func FuncDoc(text string) FuncOption { return FuncOption{func(f *HostFunc) { f.doc = text }} }

// A binding is a HostFunc under a name. The script's function has it in a slot, so
// snapshots keep it.
type binding struct {
	*HostFunc
	name string
}

// Size is zero because the function is the host's own.
func (*binding) Size() int64 { return 0 }

var hostFunction = interp.Declare(interp.Builtin{
	Length: 1, Alloc: interp.AllocTree, Rest: interp.TAny,
	Fn: func(vm *interp.VM, c interp.Call) (interp.Value, error) { return vm.Config().Host.Call(vm, c) },
})

func (f *HostFunc) bind(vm *interp.VM, path string) (interp.Value, error) {
	if f.err != nil {
		return interp.Value{}, f.err
	}
	cell, err := vm.NewExternal(&binding{f, path})
	if err != nil {
		return interp.Value{}, err
	}
	function, err := vm.NewFunction(hostFunction, cell)
	if err != nil {
		return interp.Value{}, err
	}
	name, err := vm.NewString(path[strings.LastIndexByte(path, '.')+1:])
	if err != nil {
		return interp.Value{}, err
	}
	return function, vm.DefineOrThrow(function, interp.KeyName, interp.Data(name, interp.Configurable))
}
