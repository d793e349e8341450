package interp

import (
	"path"
	"strings"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// A realm has a registry of modules, by name, for each type. They are made at first use.
var scriptModules, jsonModules = NewIntrinsic(), NewIntrinsic()

// JSONParse is JSON.parse, whose table entry names it in As.
var JSONParse = NewIntrinsic()

// jsonProgram stands for the program of every JSON module.
var jsonProgram = &bytecode.Program{Name: "the JSON module", Module: &bytecode.Module{
	Slots: 1, Exports: []bytecode.Export{{Name: "default", Request: -1}},
}}

// fuelPerHostLookup is the price of asking the host for a module's name or its source.
const fuelPerHostLookup = 2000

// A moduleRequest is an import, with its attributes understood.
type moduleRequest struct {
	referrer  *bytecode.Program
	specifier string
	json      bool
}

// IsTypeScriptName reports whether a file of this name is TypeScript.
func IsTypeScriptName(name string) bool {
	ending := path.Ext(name)
	return strings.EqualFold(ending, ".ts") || strings.EqualFold(ending, ".mts")
}

// quoted makes a script's text fit for a message.
func quoted(text string) string { return `"` + clipped(text, maxExcerpt) + `"` }

func clipped(text string, limit int) string {
	if len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "") + "..."
	}
	return text
}

func (r moduleRequest) refusal(why string) string {
	return "cannot import " + quoted(r.specifier) + " in " + clipped(r.referrer.Name, 4*maxExcerpt) + ": " + clipped(why, 8*maxExcerpt)
}

// understand applies an attribute. An unknown key is an error of the given kind.
func (vm *VM) understand(r *moduleRequest, a bytecode.Attribute, kind Intrinsic) error {
	if a.Key != "type" {
		return vm.ThrowError(kind, r.refusal("the attribute "+quoted(a.Key)+` is not supported, only "type" is`))
	}
	if r.json = a.Value == "json"; !r.json {
		return vm.TypeError(r.refusal("the type " + quoted(a.Value) + ` is not supported, only "json" is`))
	}
	return nil
}

func (vm *VM) registryEntry(registry Intrinsic, name string) (Value, Key, error) {
	if !vm.intrinsic(registry).IsRef() {
		made, err := vm.newLookup()
		if err != nil {
			return Value{}, Key{}, err
		}
		vm.setIntrinsic(registry, made)
	}
	key, err := vm.NewKey(name)
	return vm.Intrinsic(registry), key, err
}

// loadRequests finds the module of each request that has none yet, and lists those
// that are not linked.
func (m module) loadRequests(unlinked Value) error {
	vm, program := m.vm, m.program()
	return eachEntry(vm, program.Module.Requests, func(i int32, from bytecode.Request) error {
		required := m.required(i)
		if !required.cell.IsCell() {
			request := moduleRequest{referrer: program, specifier: from.Specifier}
			err := eachEntry(vm, from.Attributes, func(_ int32, a bytecode.Attribute) error {
				return vm.understand(&request, a, SyntaxErrorPrototype)
			})
			if err == nil {
				required, err = vm.findModule(request)
			}
			if err != nil {
				return err
			}
			vm.CellSet(m.get(moduleRequired), int(i), required.cell)
		}
		if required.status() != moduleUnlinked {
			return nil
		}
		return required.addTo(unlinked)
	})
}

// findModule returns the module that a request means, and reads it if it is new.
func (vm *VM) findModule(r moduleRequest) (module, error) {
	if m, found, err := vm.registered(hostModules, r.specifier); found || err != nil {
		return m, err
	}
	host := &vm.config.Host
	if host.ResolveModule == nil || host.ReadModule == nil {
		if vm.intrinsic(hostModules).IsRef() {
			return module{}, vm.TypeError(r.refusal("the host offers no module of that name, and no files"))
		}
		return module{}, vm.TypeError(r.refusal("the host gave this sandbox no modules"))
	}
	if err := vm.Charge(fuelPerHostLookup + int64(len(r.referrer.Name)+len(r.specifier))); err != nil {
		return module{}, err
	}
	name, err := host.ResolveModule(r.referrer, r.specifier)
	if err != nil {
		return module{}, vm.TypeError(r.refusal(err.Error()))
	}
	kind := scriptModules
	if r.json {
		kind = jsonModules
	}
	registry, key, err := vm.registryEntry(kind, name)
	if err != nil {
		return module{}, err
	}
	if known, err := vm.Get(registry, key); err != nil || known.IsCell() {
		return module{vm, known}, err
	}
	m, err := vm.readModule(r, name)
	if err != nil {
		return m, err
	}
	return m, vm.Set(registry, key, m.cell)
}

func (vm *VM) readModule(r moduleRequest, name string) (module, error) {
	if !r.json && strings.HasSuffix(name, ".json") {
		return module{}, vm.TypeError(r.refusal(`a JSON file needs the attribute type: "json", as in import data from "./data.json" with { type: "json" }`))
	}
	if err := vm.Charge(fuelPerHostLookup); err != nil {
		return module{}, err
	}
	source, err := vm.config.Host.ReadModule(name)
	if err != nil {
		return module{}, vm.TypeError(r.refusal(err.Error()))
	}
	if r.json {
		return vm.newJSONModule(r, source)
	}
	if err := vm.Lease(int64(len(source))); err != nil {
		return module{}, err
	}
	program, err := vm.Compile(bytecode.Source{Name: name, Text: source, Goal: bytecode.GoalModule, TypeScript: IsTypeScriptName(name)})
	if vm.Release(int64(len(source))); err != nil {
		return module{}, vm.throwUncompiled(source, err)
	}
	return vm.newModule(program, true)
}

func (vm *VM) newJSONModule(r moduleRequest, source string) (module, error) {
	const byteOrderMark = "\uFEFF"
	value, err := vm.NewString(strings.TrimPrefix(source, byteOrderMark))
	if err == nil {
		value, err = vm.Call(vm.Intrinsic(JSONParse), Undefined, value)
	}
	if thrown, ok := vm.Catch(err); ok {
		if !vm.IsIntrinsic(vm.Proto(thrown), SyntaxErrorPrototype) {
			return module{}, vm.Throw(thrown)
		}
		message, _ := vm.Peek(thrown, KeyMessage)
		err = vm.SyntaxError(r.refusal(vm.Excerpt(message, 8*maxExcerpt)))
	}
	if err != nil {
		return module{}, err
	}
	m, err := vm.newModule(jsonProgram, false)
	if err == nil {
		heap.Store(m.variable(0), vm.Raw(value))
		m.setStatus(moduleEvaluated)
	}
	return m, err
}
