package temporal

import (
	"github.com/djs-go/djs/builtins/internal/temporalvalue"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

// Prices in fuel, beyond what the Reader adds up.
const (
	fuelPerMethod = 24
	fuelPerFormat = 32
	fuelPerNow    = 32
)

// A call is one call of a builtin.
type call struct {
	temporalvalue.Reader
	interp.Call
	// kind is the class to which the builtin belongs.
	kind chrono.Kind
	// Of the receiver, one of these is set.
	this     chrono.Moment
	duration chrono.Duration
}

func (*call) IsScratch() {}

// run is the Fn of every builtin. The slots of its function say which member of which class it is.
func run(vm *interp.VM, operands interp.Call) (v interp.Value, err error) {
	g, kind := &groups[operands.Slot(slotGroup).Int()], chrono.Kind(operands.Slot(slotKind).Int())
	switch g.role {
	case constructor:
		err = operands.RequireNew()
	case method:
		_, err = operands.ThisOf(typeOf(kind).Class)
	}
	if err != nil {
		return interp.Value{}, err
	}
	// A sandbox has one call, so that none is garbage. One that a script interrupts waits here.
	c := interp.Local[call](vm)
	outer := *c
	*c = call{Reader: temporalvalue.Reader{VM: vm}, Call: operands, kind: kind}
	c.Fuel = fuelPerMethod
	if g.role == method && kind == durationKind {
		c.duration, _ = temporalvalue.DurationOf(vm, c.This())
	} else if g.role == method {
		c.this, _ = temporalvalue.MomentOf(vm, c.This())
	}
	v, err = g.members[operands.Slot(slotMember).Int()].body(c)
	*c = outer
	return v, err
}

// A body is what a builtin does. It ends in one of the methods below, which pay and throw.
type body func(*call) (interp.Value, error)

func (c *call) moment(m chrono.Moment) (interp.Value, error) {
	if err := c.Finish(); err != nil {
		return interp.Value{}, err
	}
	return temporalvalue.NewMoment(c.VM, m, c.NewTarget())
}

func (c *call) newDuration(d chrono.Duration) (interp.Value, error) {
	if err := c.Finish(); err != nil {
		return interp.Value{}, err
	}
	return temporalvalue.NewDuration(c.VM, d, c.NewTarget())
}

func (c *call) text(ascii []byte) (interp.Value, error) {
	c.Fuel += fuelPerFormat
	if err := c.Finish(); err != nil {
		return interp.Value{}, err
	}
	return c.VM.NewLatin1(ascii)
}

func (c *call) primitive(v interp.Value) (interp.Value, error) { return v, c.Finish() }
