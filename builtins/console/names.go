package console

import "github.com/djs-go/djs/interp"

// maxName is how much of a name or a tag is shown.
const maxName = 256

// A title is what an object is called.
type title struct {
	// constructor is empty if the object inherits from none.
	constructor string
	// fallback names the kind of object in that case.
	fallback string
	tag      string
}

// sized returns the title with a size such as "(3)" after the name.
func (t title) sized(size string) string {
	text := t.constructor + size
	if t.constructor == "" {
		text = "[" + t.fallback + size + ": null prototype]"
	}
	if t.tag != "" && t.tag != t.constructor && (t.constructor != "" || t.tag != t.fallback) {
		text += " [" + t.tag + "]"
	}
	return text
}

func (t title) String() string { return t.sized("") }

// is reports whether the title says no more than this name.
func (t title) is(name string) bool { return t.constructor == name && (t.tag == "" || t.tag == name) }

// climb visits an object and its prototypes, up to a Proxy, until visit returns a value.
func (p *printer) climb(o interp.Value, visit func(holder interp.Value) (interp.Value, bool)) interp.Value {
	vm := p.vm
	for mark := vm.Mark(); o.IsObject() && !vm.Is(o, interp.ClassProxy) && p.err == nil && p.ok(vm.Charge(8)); {
		if found, ok := visit(o); ok {
			return vm.Keep(mark, found)
		}
		o = vm.Keep(mark, vm.Proto(o))
	}
	return interp.Undefined
}

// stored reads a property, unless that would run a script.
func (p *printer) stored(o interp.Value, key interp.Key) interp.Value {
	if o.IsObject() {
		if v, ok := p.vm.Peek(o, key); ok && !v.IsEmpty() {
			return v
		}
	}
	return p.climb(o, func(holder interp.Value) (interp.Value, bool) {
		d, found := p.own(holder, key)
		if !found || d.IsAccessor() || d.Value.IsEmpty() {
			return interp.Undefined, found
		}
		return d.Value, true
	})
}

func (p *printer) storedName(o interp.Value, key interp.Key) string {
	return p.excerpt(p.stored(o, key), maxName)
}

func (p *printer) titleOf(o interp.Value) title {
	vm := p.vm
	t := title{fallback: vm.ClassOf(o).Info().Name}
	p.climb(o, func(holder interp.Value) (interp.Value, bool) {
		if d, found := p.own(holder, interp.KeyConstructor); found && !d.IsAccessor() && d.Value.IsObject() {
			if p.inherits(o, p.stored(d.Value, interp.KeyPrototype)) {
				t.constructor = p.storedName(d.Value, interp.KeyName)
			}
		}
		return interp.Undefined, t.constructor != ""
	})
	if t.constructor == "" && vm.Proto(o).IsObject() {
		t.constructor = t.fallback
	}
	// An own tag that is enumerable shows among the properties.
	if d, found := p.own(o, interp.SymbolToStringTag); !found || d.Attrs&interp.Enumerable == 0 && !p.hidden {
		t.tag = p.storedName(o, interp.SymbolToStringTag)
	}
	return t
}

func (p *printer) inherits(o, ancestor interp.Value) bool {
	return p.climb(p.vm.Proto(o), func(holder interp.Value) (interp.Value, bool) {
		return interp.True, p.vm.Same(holder, ancestor)
	}).IsTrue()
}
