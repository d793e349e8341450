package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// An import binding is a cell that names a slot of another module's scope. These are
// offsets in it.
const (
	bindingScope = 1
	bindingSlot  = 2
)

// A module is a handle to a cell with the fields below. The walks over the graph of
// modules keep their state in those fields or in lists, so none recurses in Go.
type module struct {
	vm   *VM
	cell Value
}

type moduleField int

const (
	moduleStatusField moduleField = iota
	moduleScript
	moduleScope // the program's slots, and then one for the namespace
	moduleID    // a symbol, which stands for the module in tables
	// moduleRequired has the module of each request, or undefined until it is loaded.
	moduleRequired
	// moduleExports is a table of bindings, or else indexes in Module.Exports.
	moduleExports
	moduleMeta
	moduleListedIn // the last list that a walk put it in

	moduleRun     // the run that began to evaluate it
	moduleError   // what it threw, or Empty if its run was over first
	modulePromise // of its evaluation, if that was asked for
	moduleBody    // the promise of its own code, if that awaits and has started
	moduleCycleRoot
	moduleImporter    // the module that the evaluation came from
	moduleNextRequest // the one that the evaluation goes to next
	moduleBelow       // links the modules whose cycles are not complete
	moduleIndex       // counts the modules in the order that they are reached
	moduleLowIndex    // the lowest index that it is known to reach
	moduleAsyncOrder  // undefined unless it has to wait, or has yet to finish awaiting
	moduleWaitsFor    // how many of its requests are not finished
	moduleWaiters     // a list of the modules that wait for it
	moduleFields
)

type moduleStatus int

const (
	moduleUnlinked moduleStatus = iota
	moduleLinked
	moduleEvaluating
	moduleWaiting
	moduleEvaluated
	moduleFailed
)

func (m module) get(f moduleField) Value      { return m.vm.CellGet(m.cell, int(f)) }
func (m module) set(f moduleField, v Value)   { m.vm.CellSet(m.cell, int(f), v) }
func (m module) has(f moduleField) bool       { return m.raw(f) != heap.Undefined }
func (m module) raw(f moduleField) heap.Value { return m.vm.Cell(m.cell)[f] }
func (m module) number(f moduleField) int     { return int(m.raw(f).Int()) }
func (m module) setStatus(s moduleStatus)     { m.set(moduleStatusField, Int(int(s))) }

// status is where a module that an earlier run left unfinished turns out to have
// failed: that run's jobs are gone. So the end of a run has nothing to walk.
func (m module) status() moduleStatus {
	status := moduleStatus(m.number(moduleStatusField))
	if (status == moduleEvaluating || status == moduleWaiting) && m.raw(moduleRun) != m.vm.roots[rootModuleRun] {
		m.fail(Empty)
		return moduleFailed
	}
	return status
}

func (m module) fail(reason Value) {
	m.setStatus(moduleFailed)
	m.set(moduleError, reason)
}

func (m module) program() *bytecode.Program {
	return m.vm.h.External(m.raw(moduleScript).Ref()).(*bytecode.Program)
}

func (m module) required(request int32) module {
	return module{m.vm, m.vm.Handle(m.vm.h.Vector(m.raw(moduleRequired).Ref())[request])}
}

// variable returns a slot of the module's scope. It is raw.
func (m module) variable(slot int32) *heap.Value {
	return &m.vm.h.Words[m.raw(moduleScope).Ref()+scopeSlots+heap.Ref(slot)]
}

func (m module) namespaceSlot() int32 { return m.program().Module.Slots }
func (m module) namespace() Value     { return m.vm.Handle(*m.variable(m.namespaceSlot())) }

// call runs one of the two functions that are closures over the module's scope.
func (m module) call(index bytecode.FunctionIndex) (Value, error) {
	f, err := m.vm.scriptFunction(m.get(moduleScript), index, m.get(moduleScope))
	if err != nil {
		return Value{}, err
	}
	return m.vm.Call(f, Undefined)
}

// addTo appends the module to a walk's list, unless it is there already.
func (m module) addTo(list Value) error {
	if m.raw(moduleListedIn) == m.vm.Raw(list) {
		return nil
	}
	m.set(moduleListedIn, list)
	return m.vm.Append(list, m.cell)
}

// eachModule visits a list of modules, which visit may add to.
func (vm *VM) eachModule(list Value, visit func(module) error) error {
	loop := vm.Loop()
	for i := int64(0); i < vm.ArrayLen(list); i++ {
		if err := loop.Next(); err != nil {
			return err
		}
		if err := visit(module{vm, vm.Element(list, i)}); err != nil {
			return err
		}
	}
	return nil
}

// eachEntry visits the entries of one of a compiled module's tables.
func eachEntry[T bytecode.Request | bytecode.Import | bytecode.Export | bytecode.Attribute | int32](
	vm *VM, entries []T, visit func(int32, T) error) error {
	loop := vm.Loop()
	for i, entry := range entries {
		if err := loop.Next(); err != nil {
			return err
		}
		if err := visit(int32(i), entry); err != nil {
			return err
		}
	}
	return nil
}

// newLookup makes an object that serves as a map from keys to the engine's own values.
func (vm *VM) newLookup() (Value, error) { return vm.NewWithProto(ClassObject, Null) }

func (vm *VM) newModule(p *bytecode.Program, owned bool) (module, error) {
	cell, err := vm.NewVector(heap.KindVector, int64(moduleFields), Undefined)
	m := module{vm, cell}
	fill := func(f moduleField, create func() (Value, error)) {
		var v Value
		if err == nil {
			v, err = create()
		}
		if err == nil {
			m.set(f, v)
		}
	}
	fill(moduleScript, func() (Value, error) { return vm.newScript(p, owned) })
	fill(moduleScope, func() (Value, error) { return vm.newScope(Undefined, p.Module.Slots+1) })
	fill(moduleID, func() (Value, error) { return vm.NewSymbol(Undefined) })
	fill(moduleRequired, func() (Value, error) {
		return vm.NewVector(heap.KindVector, int64(len(p.Module.Requests)), Undefined)
	})
	fill(moduleExports, m.listExports)
	if err != nil {
		return m, err
	}
	namespace, err := m.newNamespace()
	if err != nil {
		return m, err
	}
	heap.Store(m.variable(m.namespaceSlot()), vm.Raw(namespace))
	vm.CellSet(m.get(moduleScript), scriptModule, cell)
	m.setStatus(moduleUnlinked)
	m.set(moduleCycleRoot, cell)
	return m, nil
}

// LoadModule loads and links a module and all that it imports, and returns its
// namespace. The program counts against the cap if the sandbox owns it.
func (vm *VM) LoadModule(p *bytecode.Program, owned bool) (Value, error) {
	m, err := vm.loadEntry(p, owned)
	if err != nil {
		return Value{}, err
	}
	return m.namespace(), nil
}

// RunModule loads, links and evaluates a module. The error is from the first two;
// the promise tells how the evaluation went. A program runs each time that it is
// given, and what it imports runs once in a sandbox.
func (vm *VM) RunModule(p *bytecode.Program, owned bool) (Value, error) {
	m, err := vm.loadEntry(p, owned)
	if err != nil {
		return Value{}, err
	}
	return m.evaluate()
}

func (vm *VM) loadEntry(p *bytecode.Program, owned bool) (module, error) {
	registry, key, err := vm.registryEntry(scriptModules, p.Name)
	if err != nil {
		return module{}, err
	}
	known, err := vm.Get(registry, key)
	if err != nil {
		return module{}, err
	}
	m := module{vm, known}
	if !known.IsCell() || m.program() != p || m.status() > moduleLinked {
		if m, err = vm.newModule(p, owned); err == nil {
			err = vm.Set(registry, key, m.cell)
		}
	}
	if err != nil {
		return m, err
	}
	return m, m.link()
}

func (vm *VM) importMeta(script Value) (Value, error) {
	m := module{vm, vm.CellGet(script, scriptModule)}
	if m.has(moduleMeta) {
		return m.get(moduleMeta), nil
	}
	meta, err := vm.NewWithProto(ClassObject, Null)
	if err == nil {
		m.set(moduleMeta, meta)
	}
	return meta, err
}
