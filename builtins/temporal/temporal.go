// Package temporal is the Temporal namespace, as a lazy family. It is part of the engine's insides.
//
// The arithmetic is in package chrono, and converting operands in package temporalvalue. What is
// here is each method's own steps, in the order that scripts can observe. A method that several
// classes have is written once, and each class gets a builtin of it that checks the receiver.
package temporal

import (
	"github.com/djs-go/djs/builtins/internal/temporalvalue"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

var family = temporalvalue.Family

// Prices in fuel, beyond what the Reader adds up.
const (
	fuelPerMethod = 16
	fuelPerFormat = 24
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

// A kinds is a set of classes: a bit for each chrono.Kind, and one for Duration.
type kinds uint16

const (
	instant   kinds = 1 << chrono.Instant
	plainTime kinds = 1 << chrono.PlainTime
	zoned     kinds = 1 << chrono.ZonedDateTime
	dateTime  kinds = 1 << chrono.PlainDateTime
	plainDate kinds = 1 << chrono.PlainDate
	yearMonth kinds = 1 << chrono.PlainYearMonth
	monthDay  kinds = 1 << chrono.PlainMonthDay
	durations kinds = 1 << durationKind

	withDate  = zoned | dateTime | plainDate
	withClock = zoned | dateTime | plainTime
	moments   = durations - 1

	// durationKind stands for Duration where a chrono.Kind names a class.
	durationKind = chrono.Kinds
)

// A member describes a function that some classes have.
type member struct {
	name   string
	length uint8
	of     kinds
	body   body
	takes  []interp.Types
}

// The operands under exact types.
const (
	aLike    = interp.TObject | interp.TString
	anObject = interp.TObject
	aNumber  = interp.TNumber
	aString  = interp.TString
)

var (
	takesLike        = []interp.Types{aLike}
	takesObject      = []interp.Types{anObject}
	takesLikeOptions = []interp.Types{aLike, anObject}
)

func typeOf(kind chrono.Kind) *temporalvalue.Type {
	if kind == durationKind {
		return &temporalvalue.Duration
	}
	return &temporalvalue.Moments[kind]
}

// A role says what a builtin asks of the way that it is called.
type role uint8

const (
	static role = iota
	method
	constructor
)

func (m *member) builtin(kind chrono.Kind, role role) interp.Builtin {
	fn := func(vm *interp.VM, operands interp.Call) (_ interp.Value, err error) {
		c := &call{Reader: temporalvalue.Reader{VM: vm}, Call: operands, kind: kind}
		c.Fuel = fuelPerMethod
		switch role {
		case constructor:
			err = c.RequireNew()
		case method:
			_, err = c.ThisOf(typeOf(kind).Class)
			c.this, _ = temporalvalue.MomentOf(vm, c.This())
			c.duration, _ = temporalvalue.DurationOf(vm, c.This())
		}
		if err != nil {
			return interp.Value{}, err
		}
		return m.body(c)
	}
	return interp.Builtin{Name: m.name, Length: m.length, Fn: fn, Alloc: interp.AllocConstant, Takes: m.takes, Constructor: role == constructor}
}

// table declares the members that a class has.
func table(kind chrono.Kind, role role, lists ...[]member) []interp.Builtin {
	count := 0
	each := func(visit func(*member)) {
		for _, list := range lists {
			for i := range list {
				if list[i].of&(1<<kind) != 0 {
					visit(&list[i])
				}
			}
		}
	}
	each(func(*member) { count++ })
	entries := make([]interp.Builtin, 0, count)
	each(func(m *member) { entries = append(entries, m.builtin(kind, role)) })
	return family.Table(entries...)
}

var classes [durationKind + 1]struct{ constructor, statics, methods []interp.Builtin }

var nowMethods []interp.Builtin

func init() {
	for kind := range durationKind + 1 {
		classes[kind].constructor = table(kind, constructor, constructors)
		classes[kind].statics = table(kind, static, statics, durationStatics)
		classes[kind].methods = table(kind, method, getters, durationGetters, methods, conversions, durationMethods, printers)
	}
	nowMethods = table(chrono.Instant, static, now)
	family.Installs(install)
}

func install(in *interp.Installer) {
	namespace := in.Namespace("Temporal")
	for kind := range durationKind + 1 {
		class, t := &classes[kind], typeOf(kind)
		function, prototype := in.Constructor(&class.constructor[0], t.Prototype), in.Intrinsic(t.Prototype)
		in.Methods(function, class.statics)
		in.Methods(prototype, class.methods)
		in.Tag(prototype, t.Class.Info().Name)
		in.Property(namespace, in.Key(class.constructor[0].Name), function, interp.Hidden)
	}
	clock := in.Object(interp.ClassObject, interp.ObjectPrototype)
	in.Methods(clock, nowMethods)
	in.Tag(clock, "Temporal.Now")
	in.Property(namespace, in.Key("Now"), clock, interp.Hidden)
}
