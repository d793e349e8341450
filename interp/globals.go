package interp

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// A realm's global lexical variables are the properties of an object that no script
// sees. One that is not initialised holds the hole, and a const is not writable.

// findLexical returns the place of a global lexical variable, if there is one.
func (vm *VM) findLexical(key Key) (place, bool) {
	lexicals := vm.intrinsic(globalLexicals).Ref()
	at, attrs := vm.findOwn(lexicals, vm.Raw(key.v))
	return place{holder: lexicals, at: at, attrs: attrs}, at != 0
}

// GlobalLexicals returns the object that has the global let, const and class
// variables. A property that is not initialised is Empty.
func (vm *VM) GlobalLexicals() Value { return vm.Intrinsic(globalLexicals) }

func (vm *VM) variableName(key Key) string { return vm.Excerpt(key.v, maxExcerpt) }

func (vm *VM) notDefined(key Key) error {
	return vm.ReferenceError(vm.variableName(key) + " is not defined")
}

func (vm *VM) lexicalValue(p place, key Key) (Value, error) {
	value := vm.Handle(vm.h.Words[p.at])
	if value.IsEmpty() {
		return Value{}, vm.ReferenceError(vm.variableName(key) + " cannot be used before its declaration has run")
	}
	return value, nil
}

func (vm *VM) getGlobal(ins bytecode.Instr) (Value, error) {
	key, global := vm.constantKey(), vm.Intrinsic(GlobalObject)
	if p, found := vm.findLexical(key); found {
		value, err := vm.lexicalValue(p, key)
		if err == nil {
			vm.cacheGlobal(vm.cacheOf(ins), p)
		}
		return value, err
	}
	p, err := vm.lookup(vm.Ref(global), vm.Raw(key.v))
	if err != nil {
		return Value{}, err
	}
	found := p.at != 0
	if found {
		vm.cacheGlobal(vm.cacheOf(ins), p)
		return vm.read(p, key, global)
	}
	if p.exotic {
		if found, err = vm.Has(global, key); found {
			return vm.Get(global, key)
		}
	}
	if err == nil && ins.C() == 0 {
		err = vm.notDefined(key)
	}
	return Undefined, err
}

func (vm *VM) setGlobal(ins bytecode.Instr, v Value) error {
	key, global := vm.constantKey(), vm.Intrinsic(GlobalObject)
	p, found := vm.findLexical(key)
	if found {
		if _, err := vm.lexicalValue(p, key); err != nil {
			return err
		}
		if p.attrs&Writable == 0 {
			return vm.TypeError(vm.variableName(key) + " is a constant, so it cannot be assigned")
		}
	} else {
		p.holder = vm.Ref(global)
		if p.at, p.attrs = vm.findOwn(p.holder, vm.Raw(key.v)); p.attrs != p.attrs&Default|Writable {
			return vm.setBinding(global, key, v)
		}
	}
	vm.cacheGlobal(vm.cacheOf(ins), p)
	heap.Store(&vm.h.Words[p.at], vm.Raw(v))
	return nil
}

// probeGlobal runs HasGlobal or DeleteGlobal.
func (vm *VM) probeGlobal(op bytecode.Op, key Key) (bool, error) {
	if _, found := vm.findLexical(key); found {
		return op == bytecode.HasGlobal, nil
	}
	if op == bytecode.HasGlobal {
		return vm.Has(vm.Intrinsic(GlobalObject), key)
	}
	return vm.Delete(vm.Intrinsic(GlobalObject), key)
}

func (vm *VM) runningGlobals() (*bytecode.Globals, Attrs) {
	code, _ := vm.position(&vm.frames[vm.top])
	if code.Globals == nil || code.Globals.Deletable {
		return code.Globals, Default
	}
	return code.Globals, Writable | Enumerable
}

// declareGlobals checks all of a script's declarations before it makes any.
func (vm *VM) declareGlobals() error {
	names, attrs := vm.runningGlobals()
	global, lexicals := vm.Intrinsic(GlobalObject), vm.Intrinsic(globalLexicals)
	extensible := vm.h.Words[vm.Ref(global)]&flagSealed == 0

	type declared struct {
		key              Key
		lexical, ownProp bool
		attrs            Attrs
	}
	redeclared := func(d declared) error {
		return vm.SyntaxError(vm.variableName(d.key) + " has already been declared")
	}
	undeclarable := func(d declared) error {
		return vm.TypeError("the global object does not allow " + vm.variableName(d.key) + " to be declared")
	}
	checkLexical := func(d declared) error {
		fixed := d.ownProp && d.attrs&Configurable == 0
		if (d.lexical || fixed) && !names.Redeclare || fixed && d.attrs&Writable == 0 {
			return redeclared(d)
		}
		return nil
	}
	checkNotLexical := func(d declared) error {
		if d.lexical && !names.Redeclare {
			return redeclared(d)
		}
		return nil
	}
	checkFunction := func(d declared) error {
		if d.ownProp && d.attrs&Configurable == 0 && d.attrs != Writable|Enumerable || !d.ownProp && !extensible {
			return undeclarable(d)
		}
		return nil
	}
	checkVar := func(d declared) error {
		if !d.ownProp && !extensible {
			return undeclarable(d)
		}
		return nil
	}
	makeVar := func(d declared) error {
		// `var Event; Event ||= {}` could not add to a frozen builtin.
		if vm.frozenBuiltins && vm.IsUnclaimedGlobal(d.key) {
			return vm.DefineOrThrow(global, d.key, Data(Undefined, attrs))
		}
		if d.lexical || d.ownProp || !extensible {
			return nil
		}
		return vm.addOwn(global, d.key, Undefined, attrs)
	}
	replaceWithVar := func(d declared) error {
		if d.lexical {
			return vm.lexicalToVar(d.key, d.ownProp, attrs)
		}
		return makeVar(d)
	}
	lets, consts := names.Lets, names.Consts
	if names.Redeclare {
		lets, consts = nil, nil
	}
	for _, pass := range []struct {
		names []string
		visit func(declared) error
	}{
		{names.Lets, checkLexical}, {names.Consts, checkLexical},
		{names.Functions, checkNotLexical}, {names.Vars, checkNotLexical},
		{names.Functions, checkFunction}, {names.Vars, checkVar},
		{names.BlockFunctions, makeVar}, {names.Functions, replaceWithVar}, {names.Vars, replaceWithVar},
		{lets, func(d declared) error { return vm.addOwn(lexicals, d.key, Empty, Writable) }},
		{consts, func(d declared) error { return vm.addOwn(lexicals, d.key, Empty, 0) }},
	} {
		loop := vm.Loop()
		for _, name := range pass.names {
			var d declared
			err := loop.Next()
			if err == nil {
				d.key, err = vm.NewKey(name)
			}
			if err == nil {
				_, d.lexical = vm.findLexical(d.key)
				d.attrs, d.ownProp, err = vm.OwnAttrs(global, d.key)
			}
			if err == nil {
				err = pass.visit(d)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// lexicalToVar moves a lexical variable, with its value, to the global object.
func (vm *VM) lexicalToVar(key Key, hasProperty bool, attrs Attrs) (err error) {
	p, _ := vm.findLexical(key)
	global, value := vm.Intrinsic(GlobalObject), vm.Handle(vm.h.Words[p.at])
	if value.IsEmpty() {
		value = Undefined
	}
	if !hasProperty {
		err = vm.addOwn(global, key, value, attrs)
	} else if at, current := vm.findOwn(vm.Ref(global), vm.Raw(key.v)); current == current&Default|Writable {
		heap.Store(&vm.h.Words[at], vm.Raw(value))
	}
	if err != nil {
		return err
	}
	return vm.removeOwn(vm.Intrinsic(globalLexicals), key)
}

// initLexical runs InitGlobal. Only code that may declare names again finds the variable
// missing, or of the other kind.
func (vm *VM) initLexical(key Key, v Value, constant bool) error {
	attrs := Writable
	if constant {
		attrs = 0
	}
	switch p, found := vm.findLexical(key); {
	case !found:
		return vm.addOwn(vm.Intrinsic(globalLexicals), key, v, attrs)
	case p.attrs != attrs:
		return vm.replaceOwn(vm.Intrinsic(globalLexicals), key, v, attrs)
	default:
		heap.Store(&vm.h.Words[p.at], vm.Raw(v))
		return nil
	}
}

// initGlobal runs InitGlobalFunction or SetGlobalVar.
func (vm *VM) initGlobal(op bytecode.Op, key Key, v Value) error {
	global := vm.Intrinsic(GlobalObject)
	switch _, isLexical := vm.findLexical(key); {
	case isLexical:
		return nil
	case op == bytecode.SetGlobalVar:
		_, err := vm.SetOn(global, key, v, global)
		return err
	}
	_, attrs := vm.runningGlobals()
	d := Data(v, attrs)
	if at, current := vm.findOwn(vm.Ref(global), vm.Raw(key.v)); at != 0 && current&Configurable == 0 {
		d.Has = HasValue
	}
	return vm.DefineOrThrow(global, key, d)
}

// hasBinding reports whether a with statement's object, or eval's, has a variable.
func (vm *VM) hasBinding(o Value, key Key, unscopable bool) (bool, error) {
	found, err := vm.Has(o, key)
	if !found || !unscopable {
		return found, err
	}
	hidden, err := vm.Get(o, SymbolUnscopables)
	if err != nil || !hidden.IsObject() {
		return err == nil, err
	}
	hidden, err = vm.Get(hidden, key)
	return err == nil && !vm.Truthy(hidden), err
}

func (vm *VM) getBinding(o Value, key Key) (Value, error) {
	found, err := vm.Has(o, key)
	switch {
	case found:
		return vm.Get(o, key)
	case err == nil && vm.isStrict():
		err = vm.notDefined(key)
	}
	return Undefined, err
}

func (vm *VM) setBinding(o Value, key Key, v Value) error {
	found, err := vm.Has(o, key)
	if err != nil {
		return err
	}
	if !found && vm.isStrict() {
		return vm.notDefined(key)
	}
	ok, err := vm.SetOn(o, key, v, o)
	return vm.checkAssigned(ok, err, o, key)
}
