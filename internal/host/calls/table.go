package calls

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/djs-go/djs/internal/host/account"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// A Driver is the run that a Table belongs to.
type Driver interface {
	Context() context.Context
	// Outside runs the host's code on the goroutine that drives the run, and Here on the
	// one that the script is on, where a callback can pause. Both return interp.ErrEnded
	// if the run has ended.
	Outside(work func()) error
	Here(work func()) error
	// Reference returns what the host holds for a callback.
	Reference(Token) plain.Target

	// Any goroutine may call these.

	// Guard turns a panic in the host's code into the end of the run.
	Guard(work func())
	Fail(error)
	// Wake says that a message has been posted.
	Wake()
}

// Config is what a Table is told of its run.
type Config struct {
	MaxCopy, MaxCalls, MaxConcurrent int64
	Trace                            func(Trace)
	Face                             failure.Face
	Log                              *journal.Log
	// Run counts the sandbox's runs, those before its snapshot included.
	Run       int64
	Callbacks *Callbacks
}

// A Table is a run's account of its host calls.
type Table struct {
	Config
	vm     *interp.VM
	driver Driver
	fuel   *account.Fuel
	memory *account.Memory

	step                 int64 // the run's number in its journal
	lastID, lastCallback int64
	made                 int64
	madeOf               map[*Func]int64
	// open counts what waits for the host: calls, and streams that were asked for an item.
	open            int
	underWay, flows int64           // calls and streams that have begun
	fetching        int64           // streams that were asked for an item
	blocked         int64           // of those and the calls under way, the ones that wait for a callback
	byID            map[int64]*Call // open calls, and streams that have not finished
	queued          []*Call         // open, and waiting for their turn
	unstarted       []int64         // waiting for the journal
	unsynced        bool            // one of those is not on disk
	free            []int64         // slots
	memo            map[memoKey]plain.Value
	leaders         map[memoKey]*Call // open calls that equal ones may join
	remembered      account.Holding
	requests        map[int64]*request // callbacks whose results are awaited
	lastRequest     int64
	positions       map[site]failure.Frame
	// unanswered is the calls that the end of the run cut short.
	unanswered []*Call
	hand       *hand // made at the first call

	// spareRequest has had its reply. A pool for all runs would carry its channel from one
	// testing/synctest bubble of the host's into another, which Go punishes with a crash.
	spareRequest atomic.Pointer[request]

	mu       sync.Mutex
	closed   bool
	pending  []*Call // of External functions
	messages []message
}

// Open starts the account.
func (t *Table) Open(vm *interp.VM, driver Driver, fuel *account.Fuel, memory *account.Memory, config Config) {
	t.vm, t.driver, t.fuel, t.memory, t.Config = vm, driver, fuel, memory, config
	if t.Log != nil {
		t.step = t.Log.Steps
	}
}

// Made returns how many calls have counted against the run's limit.
func (t *Table) Made() int64 { return t.made }

// Unused reports whether the script has made no call, so that the host has nothing of the table.
func (t *Table) Unused() bool { return t.lastID == 0 }

// Waits reports whether the script has a promise that only the host can settle.
func (t *Table) Waits() bool { return t.open > 0 }

// Call is the run's interp.Host.Call.
func (t *Table) Call(c interp.Call) (interp.Value, error) {
	switch t.vm.BuiltinOf(c.Callee()) {
	case hostFunction:
		return t.callHost(c)
	case onAbort:
		return interp.Undefined, t.abort(c)
	case onCallbackResult:
		return interp.Undefined, t.callbackSettled(c)
	}
	return t.useStream(c)
}

// record appends to the journal, and ends the run if that fails.
func (t *Table) record(r journal.Record) error { return t.orEnd(t.Log.Append(r)) }

func (t *Table) orEnd(err error) error {
	if err != nil {
		return t.vm.End(err)
	}
	return nil
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
