package weak

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

var registryPrototype = family.NewPrototype(interp.ObjectPrototype)

var registryConstructor = family.Declare(interp.Builtin{
	Name: "FinalizationRegistry", Length: 1, Fn: constructRegistry, Constructor: true,
	Alloc: interp.AllocConstant, Takes: interp.Takes(interp.TFunction),
})

var registryMethods = family.Table([]interp.Builtin{
	{Name: "register", Length: 2, Fn: register, Alloc: interp.AllocConstant, Takes: interp.Takes(holdable, interp.TAny, holdable)},
	{Name: "unregister", Length: 1, Fn: unregister, Alloc: interp.AllocNone, Takes: interp.Takes(holdable)},
}...)

// The fields of a FinalizationRegistry.
const (
	registryCallback = iota
	registryWatched  // a ring of the registrations whose targets were last seen alive
	registryDue      // a ring of the others
	registryTokens   // a table from each token to a ring of its registrations
	registryFields
)

// The fields of a registration, a weak cell. It is in two rings at once, each with a
// next and a previous field, so that it leaves both in constant time. The head of a
// ring is a registration of nothing.
const (
	registrationTarget = iota
	registrationHeld
	byRegistry         ring = 2
	byToken            ring = 4
	registrationFields      = 6
)

// A ring is the field where a registration has its next, before its previous.
type ring int

func (r ring) next(h *heap.Heap, node heap.Value) *heap.Value     { return &h.Vector(node.Ref())[r] }
func (r ring) previous(h *heap.Heap, node heap.Value) *heap.Value { return &h.Vector(node.Ref())[r+1] }

func (r ring) isEmpty(h *heap.Heap, head heap.Value) bool { return *r.next(h, head) == head }

func (r ring) append(h *heap.Heap, head, node heap.Value) {
	last := *r.previous(h, head)
	heap.Store(r.next(h, node), head)
	heap.Store(r.previous(h, node), last)
	heap.Store(r.next(h, last), node)
	heap.Store(r.previous(h, head), node)
}

func (r ring) unlink(h *heap.Heap, node heap.Value) {
	next, previous := *r.next(h, node), *r.previous(h, node)
	heap.Store(r.next(h, previous), next)
	heap.Store(r.previous(h, next), previous)
}

func newRegistration(vm *interp.VM, target, held interp.Value) (interp.Value, error) {
	node, err := newWeakCell(vm, target, registrationFields)
	if err == nil {
		vm.CellSet(node, registrationHeld, held)
		heap.Fill(vm.Cell(node)[byRegistry:], vm.Raw(node))
	}
	return node, err
}

func newRing(vm *interp.VM) (interp.Value, error) {
	return newRegistration(vm, interp.Undefined, interp.Undefined)
}

func cancel(h *heap.Heap, node heap.Value) {
	byRegistry.unlink(h, node)
	byToken.unlink(h, node)
}

func constructRegistry(vm *interp.VM, c interp.Call) (interp.Value, error) {
	if err := c.RequireNew(); err != nil {
		return interp.Value{}, err
	}
	callback, err := c.Function(0)
	if err != nil {
		return interp.Value{}, err
	}
	registry, err := vm.NewFromConstructor(registryClass, c.NewTarget(), registryPrototype)
	if err != nil {
		return interp.Value{}, err
	}
	vm.SetField(registry, registryCallback, callback)
	for field := registryWatched; field < registryFields; field++ {
		create := newRing
		if field == registryTokens {
			create = newTable
		}
		part, err := create(vm)
		if err != nil {
			return interp.Value{}, err
		}
		vm.SetField(registry, field, part)
	}
	return registry, enrol(vm, registry)
}

func register(vm *interp.VM, c interp.Call) (interp.Value, error) {
	vm.Accrue(2 * fuelPerRegistration)
	registry, target, err := thisAndHoldable(vm, c, registryClass)
	if err != nil {
		return interp.Value{}, err
	}
	if vm.Same(target, c.Arg(1)) {
		return interp.Value{}, vm.TypeError("the held value must not be the target, which it would keep alive")
	}
	node, err := newRegistration(vm, target, c.Arg(1))
	if err != nil {
		return interp.Value{}, err
	}
	if !c.Arg(2).IsUndefined() {
		head, err := tokenRing(vm, c, vm.Field(registry, registryTokens))
		if err != nil {
			return interp.Value{}, err
		}
		byToken.append(vm.Heap(), vm.Raw(head), vm.Raw(node))
	}
	byRegistry.append(vm.Heap(), vm.RawField(registry, registryWatched), vm.Raw(node))
	return interp.Undefined, nil
}

// tokenRing returns the ring of register's token, and makes it if need be.
func tokenRing(vm *interp.VM, c interp.Call, tokens interp.Value) (interp.Value, error) {
	token, err := holdableArg(vm, c, 2)
	if err != nil {
		return interp.Value{}, err
	}
	head, err := lookup(vm, tokens, token)
	if err != nil || !head.IsEmpty() {
		return head, err
	}
	if head, err = newRing(vm); err != nil {
		return interp.Value{}, err
	}
	return head, put(vm, tokens, token, head)
}

func unregister(vm *interp.VM, c interp.Call) (interp.Value, error) {
	registry, token, err := thisAndHoldable(vm, c, registryClass)
	if err != nil {
		return interp.Value{}, err
	}
	tokens, h := vm.Field(registry, registryTokens), vm.Heap()
	head, err := lookup(vm, tokens, token)
	if err != nil || head.IsEmpty() {
		return interp.False, err
	}
	removed := !byToken.isEmpty(h, vm.Raw(head))
	for !byToken.isEmpty(h, vm.Raw(head)) {
		if err := vm.Charge(fuelPerRegistration); err != nil {
			return interp.Value{}, err
		}
		cancel(h, *byToken.next(h, vm.Raw(head)))
	}
	_, err = remove(vm, tokens, token)
	return interp.Bool(removed), err
}
