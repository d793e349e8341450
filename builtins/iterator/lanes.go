package iterator

import "github.com/djs-go/djs/interp"

// lanes is a list of the iterators that are zipped together.
type lanes struct {
	vm   *machine
	list value
}

// The entries of a lane.
const (
	laneIterator = iota // undefined once it is done
	laneNext
	lanePadding
	laneEntries
)

func (h helper) lanes() lanes { return lanes{h.vm, h.get(helperOperand)} }

func (l lanes) len() int64 { return l.vm.ArrayLen(l.list) / laneEntries }

func (l lanes) get(i, entry int64) value    { return l.vm.Element(l.list, i*laneEntries+entry) }
func (l lanes) set(i, entry int64, v value) { l.vm.SetElement(l.list, i*laneEntries+entry, v) }
func (l lanes) isOpen(i int64) bool         { return l.get(i, laneIterator).IsObject() }

func (l lanes) iterator(i int64) interp.Iterator {
	return l.vm.IteratorOf(l.get(i, laneIterator), l.get(i, laneNext))
}

func (l lanes) keep(i int64, it interp.Iterator) {
	iterator, next := storedParts(it)
	l.set(i, laneIterator, iterator)
	l.set(i, laneNext, next)
}

// add opens an iterable in a new lane.
func (l lanes) add(iterable value) error {
	const fuelPerLane = 10
	l.vm.Accrue(fuelPerLane)
	it, err := openObject(l.vm, iterable, "each input of a zip must be")
	if err != nil {
		return err
	}
	i := l.len()
	if err := l.vm.ResizeArray(l.list, (i+1)*laneEntries); err != nil {
		return it.Close(err)
	}
	l.keep(i, it)
	l.set(i, lanePadding, interp.Undefined)
	return nil
}

// pull returns a lane's next value, or Empty at its end.
func (l lanes) pull(i int64) (value, error) {
	if !l.isOpen(i) {
		return interp.Empty, nil
	}
	it := l.iterator(i)
	v, err := it.Next()
	l.keep(i, it)
	return v, err
}

// close closes the open lanes, the last first. The cause is as for Iterator.Close.
func (l lanes) close(cause error) error {
	for i, loop := l.len()-1, l.vm.Loop(); i >= 0; i-- {
		if err := loop.Next(); err != nil {
			return err
		}
		if l.isOpen(i) {
			cause = l.iterator(i).Close(cause)
			l.set(i, laneIterator, interp.Undefined)
		}
	}
	return cause
}

// each visits the lanes in a Loop, until visit fails.
func (l lanes) each(visit func(i int64) error) error {
	for i, loop := int64(0), l.vm.Loop(); i < l.len(); i++ {
		if err := loop.Next(); err != nil {
			return err
		}
		if err := visit(i); err != nil {
			return err
		}
	}
	return nil
}
