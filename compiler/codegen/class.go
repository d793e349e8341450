package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scope"
)

// class evaluates a class. An anonymous one is named by nameKey, or by name if
// that is none.
func (f *builder) class(n *ast.Class, dst reg, name string, nameKey reg) {
	c, m, strict := f.Classes.At(n.Scope), f.mark(), f.strict
	f.strict = true
	if n.Name != nil {
		name = n.Name.Name
	}
	f.enter(c.Scope)
	constructor, heritage := f.scratch(dst), f.alloc()
	f.element(n.Extends, heritage)
	f.createPrivateNames(n, c)
	j := job{info: c.Default, class: n, name: name, span: n.Span}
	if n.Constructor != nil {
		j.info, j.node = f.Functions.At(n.Constructor.Scope), n.Constructor
	}
	f.closureOf(j, constructor)
	if nameKey != none {
		f.op2(bytecode.SetName, constructor, nameKey)
	}
	if n.Extends != nil {
		f.naming(n.Extends.Range())
	}
	prototype := f.alloc()
	f.op3(bytecode.NewClass, constructor, prototype, heritage)
	f.initialize(c.Constructor, constructor)
	f.initialize(c.Prototype, prototype)
	top := f.top
	for i := range n.Members {
		member, home := &n.Members[i], prototype
		if member.Static {
			home = constructor
		}
		f.member(member, home, c.Keys[i])
		f.top = top
	}
	if c.Fields != nil {
		f.closureOf(job{info: c.Instance, class: n, span: n.Span, name: "<instance_members_initializer>", inferred: true}, prototype)
		f.initialize(c.Fields, prototype)
	}
	f.initialize(c.Name, constructor)
	if c.Static != nil {
		f.closureOf(job{info: c.Static, class: n, span: n.Span, name: "<static_initializer>", inferred: true}, f.alloc())
		f.callOn(constructor, n.Start)
	}
	f.move(dst, constructor)
	f.restore(m)
	f.strict = strict
}

// callOn calls the function in the top register, which it frees.
func (f *builder) callOn(this reg, offset int32) {
	function := f.top - 1
	f.move(f.alloc(), this)
	f.at(offset)
	f.op3(bytecode.Call, function, function, 0)
	f.top = function
}

func (f *builder) createPrivateNames(n *ast.Class, c *scope.Class) {
	var branded, staticBranded bool
	for i := range n.Members {
		key, ok := n.Members[i].Key.(*ast.PrivateName)
		if !ok {
			continue
		}
		// A brand is shown as the first method that has it.
		b := f.Bindings.At(key.Binding)
		switch {
		case b.Private() == nil:
		case b.Private().Brand == c.Brand && !branded:
			b, branded = c.Brand, true
		case b.Private().Brand == c.StaticBrand && !staticBranded:
			b, staticBranded = c.StaticBrand, true
		default:
			continue
		}
		name := f.alloc()
		f.opName(bytecode.NewPrivateName, name, 0, key.Name)
		f.initialize(b, name)
		f.top = name
	}
}

// member defines a method, or stores the computed key of a field in fieldKey.
func (f *builder) member(m *ast.ClassMember, home reg, fieldKey *scope.Binding) {
	f.ledger.Work(nodeFuel)
	if fieldKey != nil {
		f.initialize(fieldKey, f.propertyKey(m.Key, true))
	}
	if m.Kind == ast.MemberField || m.Kind == ast.MemberStaticBlock {
		return
	}
	var bits int32
	switch m.Kind {
	case ast.MemberGetter:
		bits = bytecode.MethodGetter
	case ast.MemberSetter:
		bits = bytecode.MethodSetter
	}
	key, isPrivate := m.Key.(*ast.PrivateName)
	if !isPrivate {
		f.method(home, m.Key, m.Computed, m.Function, bits)
		return
	}
	private := f.Bindings.At(key.Binding).Private()
	holder := private.Method
	switch m.Kind {
	case ast.MemberGetter:
		holder = private.Getter
	case ast.MemberSetter:
		holder = private.Setter
	}
	f.initializeWith(holder, m.Function, f.methodName(bits, key.Name))
}

// synthetic emits a default constructor or an initializer.
func (f *builder) synthetic(arguments reg) {
	f.enterFunction()
	switch info := f.job.info; info.Role {
	case scope.Initializer:
		f.defineFields(info == f.Classes.At(f.job.class.Scope).Static)
	case scope.DerivedConstructor:
		base := f.superConstructor()
		f.move(f.alloc(), arguments)
		f.about(f.job.span.Start, f.job.class.Extends.Range())
		f.op2(bytecode.ConstructSpread, thisReg, base)
		f.top, f.thisReady = base, true
		f.initializeInstance(thisReg)
	}
}

// defineFields gives this the brand and the fields of the class being built.
func (f *builder) defineFields(static bool) {
	n := f.job.class
	c, top := f.Classes.At(n.Scope), f.top
	brand := c.Brand
	if static {
		brand = c.StaticBrand
	}
	if brand != nil {
		name := f.loadHidden(brand)
		f.at(n.Start)
		f.op3(bytecode.DefinePrivate, thisReg, name, thisReg)
	}
	for i := range n.Members {
		f.ledger.Work(nodeFuel)
		f.top = top
		m := &n.Members[i]
		if !scope.Initializes(m, static) {
			continue
		}
		if m.Kind == ast.MemberStaticBlock {
			f.closure(m.Function, f.alloc(), "")
			f.callOn(thisReg, m.Start)
			continue
		}
		key := none
		if private, ok := m.Key.(*ast.PrivateName); ok {
			key = f.loadHidden(f.Bindings.At(private.Binding))
		} else if m.Computed {
			key = f.loadHidden(c.Keys[i])
		} else if _, ok := plainName(m.Key); !ok {
			key = f.propertyKey(m.Key, false)
		}
		f.define(thisReg, m.Key, key, m.Computed, m.Init)
	}
	f.top = top
}

// initializeInstance runs the instance initializer on this, which is bound. Parameter
// properties come first, so that fields can read them.
func (f *builder) initializeInstance(this reg) {
	for i := 0; i < len(f.properties) && !f.dead; i++ {
		id, top := f.properties[i], f.top
		value := f.value(id)
		f.at(id.Start)
		f.opName(bytecode.DefineProp, this, value, id.Name)
		f.countField(id.Name)
		f.top = top
	}
	c := f.job.info.Receiver.Class
	if c.Instance == nil {
		return
	}
	if n := f.job.class; n != nil && !f.fieldsCounted {
		f.fieldsCounted = true
		f.countFields(n, c)
	}
	if c.Fields != nil {
		f.loadHidden(c.Fields)
		f.callOn(this, f.offset())
		return
	}
	ready := f.thisReady
	f.thisReady = true
	f.defineFields(false)
	f.thisReady = ready
}

func (f *builder) countFields(n *ast.Class, c *scope.Class) {
	f.fields += int(flag(c.Brand != nil))
	for i := range n.Members {
		m := &n.Members[i]
		if !scope.Initializes(m, false) {
			continue
		}
		if name, ok := plainName(m.Key); ok {
			f.countField(name)
		} else {
			f.fields++
		}
	}
}

// superConstructor puts the parent class and new.target in two new registers.
func (f *builder) superConstructor() reg {
	base, info := f.allocPair(), f.job.info
	if info.Receiver == info {
		f.op2(bytecode.GetProto, base, calleeReg)
	} else {
		f.slotOp(bytecode.GetSlot, info.Receiver.Class.Constructor, base)
		f.op2(bytecode.GetProto, base, base)
	}
	f.loadNewTarget(base + 1)
	return base
}

// superCall emits super(). Its dst may be none.
func (f *builder) superCall(e *ast.SuperCall, dst reg) {
	info := f.job.info
	this := f.superConstructor()
	count := f.arguments(e.Args, f.fitInPlace(e.Args), e.Start)
	f.naming(superKeyword(e.Span))
	if count == spreadCount {
		f.op2(bytecode.ConstructSpread, this, this)
	} else {
		f.op3(bytecode.Construct, this, this, count)
	}
	f.top = this + 1

	binding, old, unbound := info.Receiver.This, thisReg, f.newLabel()
	if binding.Captured {
		old = f.alloc()
		f.slotOp(bytecode.PeekSlot, binding, old)
	}
	f.jumpIf(bytecode.JumpIfHole, old, 0, unbound)
	f.throwError(bytecode.ThrowReferenceError, "Super constructor may only be called once")
	f.bind(unbound)
	if binding.Captured {
		f.slotOp(bytecode.InitSlot, binding, this)
	}
	if info.Receiver == info {
		f.move(thisReg, this)
	}
	f.initializeInstance(this)
	f.move(dst, this)
}
