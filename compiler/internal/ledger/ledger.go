// Package ledger is how the passes after the parser pay and fail. It is part of
// the engine's insides and is not an offered API.
//
// A pass spends before it works. The ledger buys from the meter in batches, so
// that the common case is two subtractions. A refusal or a syntax error abandons
// the pass by a panic that only [Ledger.Run] recovers.
package ledger

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/engine/wasmstack"
)

const (
	fuelBatch = 256
	byteBatch = 2048
	// bytesPerFuel prices fresh memory.
	bytesPerFuel = 16
)

// MaxPurchase is the most fuel that a pass buys at once. A large block is saved up for,
// so that it leaves a slice no large debt.
const MaxPurchase = 4096

// A Ledger holds prepaid fuel and bytes. It is also a [meter.Meter] that
// remembers its leases.
type Ledger struct {
	meter       meter.Meter
	fuel, bytes int64
	leased      int64
}

type abandoned struct{ err error }

// New returns a ledger that buys from m.
func New(m meter.Meter) Ledger { return Ledger{meter: m} }

// Run calls passes and returns the error that abandoned them, if any. Then it
// releases all that is still leased.
func (l *Ledger) Run(passes func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abandoned:
			err = cause.err
		default:
			panic(cause)
		}
		l.Release(l.leased)
	}()
	passes()
	return nil
}

// Spend pays for work that is about to be done and memory about to be allocated.
func (l *Ledger) Spend(fuel, bytes int64) {
	l.fuel -= fuel
	l.bytes -= bytes
	if l.fuel|l.bytes < 0 {
		l.refill()
	}
}

// Work is Spend without memory.
func (l *Ledger) Work(fuel int64) {
	if l.fuel -= fuel; l.fuel < 0 {
		l.refill()
	}
}

// Pay pays for memory and for clearing it.
func (l *Ledger) Pay(bytes int64) { l.Spend(bytes/bytesPerFuel, bytes) }

func (l *Ledger) refill() {
	for l.fuel < 0 {
		wasmstack.Empty()
		bought := min(fuelBatch-l.fuel, MaxPurchase)
		l.Check(l.Charge(bought))
		l.fuel += bought
	}
	if l.bytes < 0 {
		l.Check(l.Lease(byteBatch - l.bytes))
		l.bytes = byteBatch
	}
}

// Check abandons the passes if err is not nil.
func (l *Ledger) Check(err error) {
	if err != nil {
		panic(abandoned{err})
	}
}

// Fail abandons the passes with a syntax error.
func (l *Ledger) Fail(offset int32, message string) {
	l.Check(&bytecode.SyntaxError{Message: message, Offset: offset})
}

// Charge pays the meter directly.
func (l *Ledger) Charge(units int64) error { return l.meter.Charge(units) }

// Lease leases from the meter directly.
func (l *Ledger) Lease(bytes int64) error {
	err := l.meter.Lease(bytes)
	if err == nil {
		l.leased += bytes
	}
	return err
}

// Release returns bytes before Run ends.
func (l *Ledger) Release(bytes int64) {
	l.leased -= bytes
	l.meter.Release(bytes)
}

// A Tally pays a ledger for memory that outlives the passes, and adds it up.
type Tally struct {
	ledger *Ledger
	Bytes  int64
}

// Tally returns a tally at zero.
func (l *Ledger) Tally() Tally { return Tally{ledger: l} }

// Work is [Ledger.Work].
func (t *Tally) Work(fuel int64) { t.ledger.Work(fuel) }

// Pay is [Ledger.Pay].
func (t *Tally) Pay(bytes int64) {
	t.ledger.Pay(bytes)
	t.Bytes += bytes
}
