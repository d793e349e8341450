// Package temporal is the Temporal namespace, as a lazy family. It is part of the engine's insides.
//
// The arithmetic is in package chrono, and converting operands in package temporalvalue. What is
// here is each method's own steps, in the order that scripts can observe. A method that several
// classes have is written once, and is one entry of the builtin table; each class gets a function of
// it that checks for its own receiver.
package temporal

import (
	"strings"

	"github.com/djs-go/djs/builtins/internal/temporalvalue"
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

var family = temporalvalue.Family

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

// A role says where a member is, and what it asks of the way that it is called.
type role uint8

const (
	constructor role = iota
	static
	method
	ofNow
)

// A group is some members and their entries in the builtin table.
type group struct {
	role     role
	members  []member
	builtins []interp.Builtin
}

var groups = []group{
	{role: constructor, members: constructors},
	{role: static, members: statics},
	{role: static, members: durationStatics},
	{role: method, members: getters},
	{role: method, members: durationGetters},
	{role: method, members: methods},
	{role: method, members: conversions},
	{role: method, members: durationMethods},
	{role: method, members: printers},
	{role: ofNow, members: now},
}

// The slots of a function.
const (
	slotGroup = iota
	slotMember
	slotKind
)

func init() {
	for i, g := range groups {
		entries := make([]interp.Builtin, len(g.members))
		for j, m := range g.members {
			entries[j] = interp.Builtin{Name: m.name, Length: m.length, Fn: run, Alloc: interp.AllocConstant, Takes: m.takes, Constructor: g.role == constructor}
		}
		groups[i].builtins = family.Table(entries...)
	}
	for kind := range durationKind + 1 {
		traits.Set(typeOf(kind).Class, traits.Traits{Text: inspect})
	}
	family.Installs(install)
}

// define gives an object the members that a class has in a role.
func define(in *interp.Installer, o interp.Value, kind chrono.Kind, role role) {
	for i, g := range groups {
		for j, m := range g.members {
			if g.role != role || m.of&(1<<kind) == 0 {
				continue
			}
			in.Do(func(vm *interp.VM) error {
				defer vm.Drop(vm.Mark())
				f, err := vm.NewFunction(&g.builtins[j], interp.Int(i), interp.Int(j), interp.Int(int(kind)))
				if err != nil {
					return err
				}
				name, isGetter := strings.CutPrefix(m.name, "get ")
				key, err := vm.NewKey(name)
				switch {
				case err != nil:
					return err
				case isGetter:
					return vm.DefineOrThrow(o, key, interp.Accessor(f, interp.Undefined, interp.Configurable))
				}
				return vm.DefineOrThrow(o, key, interp.Data(f, interp.Hidden))
			})
		}
	}
}

func install(in *interp.Installer) {
	namespace := in.Namespace("Temporal")
	for kind := range durationKind + 1 {
		t := typeOf(kind)
		prototype, function := in.Intrinsic(t.Prototype), interp.Undefined
		define(in, namespace, kind, constructor)
		key := in.Key(constructors[kind].name)
		in.Do(func(vm *interp.VM) (err error) {
			function, err = vm.Get(namespace, key)
			return err
		})
		in.Property(function, interp.KeyPrototype, prototype, 0)
		in.Property(prototype, interp.KeyConstructor, function, interp.Hidden)
		define(in, function, kind, static)
		define(in, prototype, kind, method)
		in.Tag(prototype, t.Class.Info().Name)
	}
	clock := in.Object(interp.ClassObject, interp.ObjectPrototype)
	define(in, clock, chrono.Instant, ofNow)
	in.Tag(clock, "Temporal.Now")
	in.Property(namespace, in.Key("Now"), clock, interp.Hidden)
}
