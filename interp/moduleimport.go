package interp

import "github.com/djs-go/djs/bytecode"

// The slots of the job that carries out an import().
const (
	importPromise = iota
	importReferrer
	importSpecifier
	importsJSON
)

var (
	keyWith              = Name("with")
	importJob, giveValue *Builtin
)

func init() {
	importJob = Declare(Builtin{Alloc: AllocTree, Fn: func(vm *VM, c Call) (Value, error) {
		return Undefined, vm.RejectWith(c.Slot(importPromise), vm.finishImport(c))
	}})
	giveValue = Declare(Builtin{Alloc: AllocNone, Rest: TAny, Fn: func(_ *VM, c Call) (Value, error) { return c.Slot(0), nil }})
}

// importCall runs import(). The module is loaded in a job, so no evaluation begins
// inside another.
func (vm *VM) importCall(script, specifier, options Value) (Value, error) {
	promise, err := vm.NewPromise()
	if err != nil {
		return Value{}, err
	}
	return promise, vm.RejectWith(promise, vm.startImport(promise, vm.referrerOf(script), specifier, options))
}

func (vm *VM) startImport(promise, referrer, specifier, options Value) error {
	specifier, err := vm.stringOperand(specifier)
	if err != nil {
		return err
	}
	request := moduleRequest{referrer: vm.External(referrer).(*bytecode.Program), specifier: vm.Excerpt(specifier, maxExcerpt)}
	if err := vm.readImportOptions(&request, options); err != nil {
		return err
	}
	job, err := vm.NewFunction(importJob, promise, referrer, specifier, Bool(request.json))
	if err != nil {
		return err
	}
	return vm.Enqueue(job, Empty)
}

func (vm *VM) readImportOptions(r *moduleRequest, options Value) error {
	if options.IsUndefined() {
		return nil
	}
	if !options.IsObject() {
		return vm.TypeError(r.refusal("the options must be an object, not " + vm.Describe(options)))
	}
	given, err := vm.Get(options, keyWith)
	if err != nil || given.IsUndefined() {
		return err
	}
	if !given.IsObject() {
		return vm.TypeError(r.refusal("the option with must be an object, not " + vm.Describe(given)))
	}
	// Every getter runs before any attribute is judged.
	entries, err := vm.NewArray()
	if err != nil {
		return err
	}
	keys, err := vm.Enumerate(given, false)
	for more := true; more && err == nil; {
		var key Key
		if key, more, err = keys.Next(); more {
			err = vm.appendEntryOf(entries, &keys, key)
		}
	}
	if err != nil {
		return err
	}
	return vm.understandEntries(r, entries)
}

func (vm *VM) appendEntryOf(entries Value, keys *Enumeration, key Key) error {
	value, err := keys.Value(key)
	if err != nil {
		return err
	}
	name, err := vm.KeyValue(key)
	if err != nil {
		return err
	}
	entry, err := vm.NewCell(name, value)
	if err != nil {
		return err
	}
	return vm.Append(entries, entry)
}

// understandEntries stops by the second entry, since only one key is supported.
func (vm *VM) understandEntries(r *moduleRequest, entries Value) error {
	for i := range vm.ArrayLen(entries) {
		entry := vm.Element(entries, i)
		name, value := vm.Excerpt(vm.CellGet(entry, 0), maxExcerpt), vm.CellGet(entry, 1)
		if !value.IsString() {
			return vm.TypeError(r.refusal("the attribute " + quoted(name) + " must be a string, not " + vm.Describe(value)))
		}
		if err := vm.understand(r, bytecode.Attribute{Key: name, Value: vm.Excerpt(value, maxExcerpt)}, TypeErrorPrototype); err != nil {
			return err
		}
	}
	return nil
}

func (vm *VM) finishImport(c Call) error {
	specifier, err := vm.GoString(c.Slot(importSpecifier))
	if err != nil {
		return err
	}
	m, err := vm.findModule(moduleRequest{vm.External(c.Slot(importReferrer)).(*bytecode.Program), specifier, c.Slot(importsJSON).IsTrue()})
	if err == nil {
		err = m.link()
	}
	if err != nil {
		return err
	}
	giveNamespace, err := vm.NewFunction(giveValue, m.namespace())
	if err != nil {
		return err
	}
	evaluated, err := m.evaluate()
	if err != nil {
		return err
	}
	return vm.Then(evaluated, giveNamespace, Undefined, c.Slot(importPromise))
}
