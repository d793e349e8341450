package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/scope"
)

// A reference is a target whose parts have been evaluated.
type reference struct {
	target ast.Target
	// object is also the holder of an intercepted name. For super, the receiver
	// follows it.
	object reg
	// key is none for a plain name.
	key  reg
	name string
}

// prepare evaluates the parts of t, which stay valid up to the source offset
// until. If twice, the reference is read and then written.
func (f *builder) prepare(t ast.Target, until int32, twice bool) reference {
	ref := reference{target: t, object: none, key: none}
	after := func(e ast.Expr) ast.Span { return ast.Span{Start: e.Range().End, End: until} }
	switch t := t.(type) {
	case *ast.Ident:
		if f.intercepted(t) {
			ref.object = f.alloc()
			f.findHolder(t, ref.object, none)
		}
	case *ast.Member:
		ref.object, ref.name = f.operand(t.Object, after(t.Object), none), t.Name
	case *ast.PrivateMember:
		ref.object = f.operand(t.Object, after(t.Object), none)
	case *ast.Index:
		ref.object = f.operand(t.Object, after(t.Object), none)
		if name, ok := plainName(t.Key); ok {
			ref.name = name
			break
		}
		ref.key = f.operand(t.Key, after(t.Key), none)
		if twice {
			f.convertKeyOnce(&ref, t.Key, t.Object.Range())
		}
	case *ast.SuperMember:
		ref.object = f.allocPair()
		f.move(ref.object+1, f.thisValue(superKeyword(t.Span), ref.object+1))
		ref.key = f.operand(t.Key, after(t.Key), none)
		f.slotOp(bytecode.GetSlot, f.job.info.Receiver.Home, ref.object)
		f.op2(bytecode.GetProto, ref.object, ref.object)
		if twice {
			f.convertKeyOnce(&ref, t.Key, superKeyword(t.Span))
		}
	case *ast.Call:
		f.effect(t)
		f.at(t.Start)
		f.throwError(bytecode.ThrowReferenceError, "Invalid left-hand side in assignment")
	}
	return ref
}

func superKeyword(span ast.Span) ast.Span {
	return ast.Span{Start: span.Start, End: span.Start + int32(len("super"))}
}

func (f *builder) convertKeyOnce(ref *reference, key ast.Expr, object ast.Span) {
	if !f.isPrimitive(key) {
		converted := f.alloc()
		f.about(key.Range().Start, object)
		f.op3(bytecode.ToElemKey, converted, ref.object, ref.key)
		ref.key = converted
	}
}

// isPrimitive reports whether converting e to a string can neither run code nor throw.
func (f *builder) isPrimitive(e ast.Expr) bool {
	if id, ok := e.(*ast.Ident); ok {
		b := f.binding(id)
		return !b.Global() && !b.MaybeObject && !f.intercepted(id)
	}
	return scope.IsPrimitive(e)
}

// atProperty places an access to a property.
func (f *builder) atProperty(link ast.Node) {
	switch link := link.(type) {
	case *ast.Member:
		f.about(link.NameStart, link.Object.Range())
	case *ast.Index:
		f.about(f.operatorAfter(link.Object), link.Object.Range())
	case *ast.PrivateMember:
		f.about(link.Name.Start, link.Object.Range())
	case *ast.SuperMember:
		f.about(link.Key.Range().Start, superKeyword(link.Span))
	}
}

func (f *builder) getNamed(dst, object reg, name string) {
	op := bytecode.GetProp
	if name == "length" {
		op = bytecode.GetLength
	}
	f.opName(op, dst, object, name)
}

func (f *builder) load(ref reference, dst reg) {
	switch t := ref.target.(type) {
	case *ast.Ident:
		if ref.object == none {
			f.loadStatic(t, dst, false)
		} else {
			f.loadHeld(t, dst, ref.object, false)
		}
	case *ast.PrivateMember:
		f.loadPrivate(t, dst, ref.object)
	case *ast.SuperMember:
		f.atProperty(t)
		f.op3(bytecode.GetSuper, dst, ref.object, ref.key)
	case *ast.Member, *ast.Index:
		f.atProperty(t)
		if ref.key == none {
			f.getNamed(dst, ref.object, ref.name)
		} else {
			f.op3(bytecode.GetElem, dst, ref.object, ref.key)
		}
	}
}

func (f *builder) store(ref reference, value reg) {
	switch t := ref.target.(type) {
	case *ast.Ident:
		if ref.object == none {
			f.storeStatic(t, value)
			return
		}
		f.either(ref.object, func() {
			f.naming(t.Span)
			f.opName(bytecode.SetBinding, ref.object, value, t.Name)
		}, func() { f.storeStatic(t, value) })
	case *ast.PrivateMember:
		f.storePrivate(t, ref.object, value)
	case *ast.SuperMember:
		f.atProperty(t)
		f.op3(bytecode.SetSuper, ref.object, ref.key, value)
	case *ast.Member, *ast.Index:
		f.atProperty(t)
		if ref.key != none {
			f.op3(bytecode.SetElem, ref.object, ref.key, value)
			return
		}
		if member, ok := t.(*ast.Member); ok && isThis(member.Object) {
			f.countField(ref.name)
		}
		f.opName(bytecode.SetProp, ref.object, value, ref.name)
	}
}

func isThis(e ast.Expr) bool {
	_, ok := e.(*ast.This)
	return ok
}

// countField adds a property of this to the estimate of an instance's size.
func (f *builder) countField(name string) {
	if p := f.pooledText(name); p.fieldStamp != f.stamp {
		p.fieldStamp = f.stamp
		f.fields++
	}
}

// checkBrand throws unless object has the private method or accessor.
func (f *builder) checkBrand(e *ast.PrivateMember, private *scope.Private, object reg) {
	brand := f.loadHidden(private.Brand)
	f.atProperty(e)
	f.op3(bytecode.GetPrivate, brand, object, brand)
	f.top = brand
}

func (f *builder) loadPrivate(e *ast.PrivateMember, dst, object reg) {
	b, top := f.Bindings.At(e.Name.Binding), f.top
	if b.Private() != nil {
		f.checkBrand(e, b.Private(), object)
	}
	switch {
	case b.Private() == nil:
		name := f.loadHidden(b)
		f.atProperty(e)
		f.op3(bytecode.GetPrivate, dst, object, name)
	case b.Private().Method != nil:
		f.slotOp(bytecode.GetSlot, b.Private().Method, dst)
	case b.Private().Getter != nil:
		getter := f.loadHidden(b.Private().Getter)
		f.move(f.alloc(), object)
		f.op3(bytecode.Call, dst, getter, 0)
	default:
		f.throwError(bytecode.ThrowTypeError, "'", b.Name, "' was defined without a getter")
	}
	f.top = top
}

func (f *builder) storePrivate(e *ast.PrivateMember, object, value reg) {
	b, top := f.Bindings.At(e.Name.Binding), f.top
	if b.Private() != nil {
		f.checkBrand(e, b.Private(), object)
	}
	switch {
	case b.Private() == nil:
		name := f.loadHidden(b)
		f.atProperty(e)
		f.op3(bytecode.SetPrivate, object, name, value)
	case b.Private().Setter != nil:
		setter := f.loadHidden(b.Private().Setter)
		f.move(f.alloc(), object)
		f.move(f.alloc(), value)
		f.op3(bytecode.Call, setter, setter, 1)
	case b.Private().Method != nil:
		f.throwError(bytecode.ThrowTypeError, "Private method '", b.Name, "' is not writable")
	default:
		f.throwError(bytecode.ThrowTypeError, "'", b.Name, "' was defined without a setter")
	}
	f.top = top
}

func (f *builder) privateIn(e *ast.PrivateIn, dst reg) {
	object, b := f.value(e.Object), f.Bindings.At(e.Name.Binding)
	if b.Private() != nil {
		b = b.Private().Brand
	}
	name := f.loadHidden(b)
	f.about(e.Start, e.Object.Range())
	f.op3(bytecode.HasPrivate, dst, object, name)
}
