package timers

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A timer is a cell with these fields.
const (
	timerID = iota
	timerCallback
	timerArguments // a list, or undefined, or null if a builtin set the timer
	timerPeriod    // a number if it repeats, null if it is in the background, or undefined
	timerDue
	timerTurn     // breaks ties in due
	timerPosition // in pending, or undefined once it is removed
	timerChain    // the next timer in its bucket
)

var (
	// pending is a vector that starts with a binary heap of size timers.
	pending, size = interp.NewRunRoot(), interp.NewRunRoot()
	// buckets is a vector of the same length, with chains of timers by id.
	buckets = interp.NewRunRoot()
	// lastTurn counts how often a timer was scheduled.
	lastTurn = interp.NewRunRoot()
	// background counts the timers that keep no run alive.
	background = interp.NewRunRoot()
)

const (
	leastRoom    = 8
	fuelPerLevel = 6
	fuelPerProbe = 2
)

// A queue is a view of the run's timers.
type queue struct{ vm *interp.VM }

func (q queue) vector(r interp.Root) []heap.Value {
	if v := q.vm.Root(r); v.IsCell() {
		return q.vm.Cell(v)
	}
	return nil
}

func (q queue) fields(timer heap.Value) []heap.Value { return q.vm.Heap().Vector(timer.Ref()) }

func (q queue) timers() []heap.Value { return q.vector(pending)[:count(q.vm, size)] }

func (q queue) first() (interp.Value, bool) {
	if timers := q.timers(); len(timers) > 0 {
		return q.vm.Handle(timers[0]), true
	}
	return interp.Value{}, false
}

func (q queue) has(timer interp.Value) bool { return q.vm.Cell(timer)[timerPosition].IsInt() }

func (q queue) add(id, callback, arguments, period interp.Value, due int64) error {
	vm, n := q.vm, len(q.timers())
	// Room follows the number of timers both ways.
	if room := len(q.vector(pending)); n == room || room > 4*max(n, leastRoom) {
		if err := q.resize(max(2*n, leastRoom)); err != nil {
			return err
		}
	}
	timer, err := vm.NewCell(id, callback, arguments, period, interp.Undefined, interp.Undefined, interp.Int(n), interp.Undefined)
	if err != nil {
		return err
	}
	if vm.SetRoot(size, interp.Int(n+1)); period.IsNull() {
		vm.SetRoot(background, interp.Int(count(vm, background)+1))
	}
	q.chain(q.vector(buckets), vm.Raw(timer))
	q.postpone(timer, due)
	return nil
}

func (q queue) resize(room int) error {
	vm := q.vm
	newPending, err := vm.NewVector(heap.KindVector, int64(room), interp.Undefined)
	if err != nil {
		return err
	}
	newBuckets, err := vm.NewVector(heap.KindVector, int64(room), interp.Undefined)
	if err != nil {
		return err
	}
	timers := q.timers()
	err = vm.Bulk(len(timers), fuelPerLevel*interp.BytesPerFuel, func(from, to int) {
		copy(vm.Cell(newPending)[from:], timers[from:to])
		for _, timer := range timers[from:to] {
			q.chain(vm.Cell(newBuckets), timer)
		}
	})
	vm.SetRoot(pending, newPending)
	vm.SetRoot(buckets, newBuckets)
	return err
}

// bucket scrambles the id, so that keeping every nth timer makes no long chain.
func bucket(table []heap.Value, id float64) *heap.Value {
	return &table[uint64(id)*0x9E3779B97F4A7C15>>32*uint64(len(table))>>32]
}

func (q queue) chain(table []heap.Value, timer heap.Value) {
	fields := q.fields(timer)
	head := bucket(table, fields[timerID].Float())
	heap.Store(&fields[timerChain], *head)
	heap.Store(head, timer)
}

// link returns the word that refers to the timer with this id, or else the end of its chain.
func (q queue) link(id float64) *heap.Value {
	link := bucket(q.vector(buckets), id)
	for link.IsRef() && q.fields(*link)[timerID].Float() != id {
		q.vm.Accrue(fuelPerProbe)
		link = &q.fields(*link)[timerChain]
	}
	return link
}

func (q queue) find(id float64) (interp.Value, bool) {
	if len(q.timers()) == 0 {
		return interp.Value{}, false
	}
	timer := *q.link(id)
	return q.vm.Handle(timer), timer.IsRef()
}

func (q queue) remove(timer interp.Value) {
	fields, timers := q.vm.Cell(timer), q.timers()
	heap.Store(q.link(fields[timerID].Float()), fields[timerChain])
	position, n := int(fields[timerPosition].Int()), len(timers)-1
	last := timers[n]
	timers[n], fields[timerPosition], fields[timerChain] = heap.Undefined, heap.Undefined, heap.Undefined
	if q.vm.SetRoot(size, interp.Int(n)); fields[timerPeriod] == heap.Null {
		q.vm.SetRoot(background, interp.Int(count(q.vm, background)-1))
	}
	if position < n {
		q.sift(last, position)
	}
}

// postpone puts a timer after all others that are due by then.
func (q queue) postpone(timer interp.Value, due int64) {
	vm := q.vm
	turn := interp.Int(count(vm, lastTurn) + 1)
	vm.SetRoot(lastTurn, turn)
	vm.CellSet(timer, timerDue, interp.Int(due))
	vm.CellSet(timer, timerTurn, turn)
	q.sift(vm.Raw(timer), vm.CellGet(timer, timerPosition).Int())
}

func (q queue) before(a, b heap.Value) bool {
	x, y := q.fields(a), q.fields(b)
	if x[timerDue] != y[timerDue] {
		return x[timerDue].Float() < y[timerDue].Float()
	}
	return x[timerTurn].Float() < y[timerTurn].Float()
}

// sift moves a gap in the heap up or down to where the timer belongs, and puts it there.
func (q queue) sift(timer heap.Value, gap int) {
	timers := q.timers()
	place := func(t heap.Value) {
		q.vm.Accrue(fuelPerLevel)
		heap.Store(&timers[gap], t)
		q.fields(t)[timerPosition] = heap.Int(int32(gap))
	}
	for ; gap > 0 && q.before(timer, timers[(gap-1)/2]); gap = (gap - 1) / 2 {
		place(timers[(gap-1)/2])
	}
	for child := 2*gap + 1; child < len(timers); gap, child = child, 2*child+1 {
		if child+1 < len(timers) && q.before(timers[child+1], timers[child]) {
			child++
		}
		if !q.before(timers[child], timer) {
			break
		}
		place(timers[child])
	}
	place(timer)
}
