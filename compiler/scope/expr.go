package scope

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// expr resolves e, which may be nil, and returns it or the literal that it equals.
func (r *resolver) expr(e ast.Expr) ast.Expr {
	r.ledger.Work(nodeFuel)
	switch e := e.(type) {
	case *ast.Ident:
		b := r.resolve(e)
		if literal := r.constant(e, b); literal != nil {
			return literal
		}
		r.read(b)
	case *ast.This:
		r.this()
	case *ast.NewTarget:
		r.newTarget()
	case *ast.Member, *ast.Index, *ast.PrivateMember, *ast.Call, *ast.TaggedTemplate:
		r.chain(e)
	case *ast.Binary:
		return r.binary(e)
	case *ast.Unary:
		return r.unary(e)
	case *ast.Assign:
		r.assign(e, true)
	case *ast.Update:
		r.update(e, true)
	case *ast.Conditional:
		e.Test = r.expr(e.Test)
		e.Then = r.maybe(e.Then)
		e.Else = r.maybe(e.Else)
	case *ast.Function:
		r.function(e, nil, nil, e.Name != nil)
	case *ast.Class:
		r.class(e)
	case *ast.Object:
		r.object(e)
	case *ast.Array:
		r.exprs(e.Elements)
	case *ast.Spread:
		e.X = r.expr(e.X)
	case *ast.Template:
		r.exprs(e.Exprs)
	case *ast.Sequence:
		r.exprs(e.Exprs)
	case *ast.RegExp:
		r.RegExps = slab.Append(r.ledger, r.RegExps, e)
	case *ast.PrivateIn:
		e.Name.Binding = r.lookup(e.Name.Word)
		e.Object = r.expr(e.Object)
	case *ast.SuperMember:
		r.this()
		e.Key = r.expr(e.Key)
	case *ast.SuperCall:
		r.superCall(r.fn != r.fn.Receiver)
		r.exprs(e.Args)
	case *ast.Chain:
		r.maybe(e.X)
	case *ast.New:
		e.Callee = r.expr(e.Callee)
		r.exprs(e.Args)
	case *ast.ImportCall:
		e.Specifier = r.expr(e.Specifier)
		e.Options = r.expr(e.Options)
	case *ast.Yield:
		e.X = r.expr(e.X)
	case *ast.Await:
		e.X = r.expr(e.X)
	}
	return e
}

func (r *resolver) exprs(list []ast.Expr) {
	for i, e := range list {
		list[i] = r.expr(e)
	}
}

// maybe resolves an expression that may be skipped.
func (r *resolver) maybe(e ast.Expr) ast.Expr {
	r.enterRegion()
	e = r.expr(e)
	r.leaveRegion()
	return e
}

// effect resolves an expression that is not part of another.
func (r *resolver) effect(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.Assign:
		r.assign(e, false)
	case *ast.Update:
		r.update(e, false)
	default:
		return r.expr(e)
	}
	return e
}

func (r *resolver) push(link ast.Expr) {
	r.ledger.Work(nodeFuel)
	r.links = slab.Append(r.ledger, r.links, link)
}

func (r *resolver) binary(e *ast.Binary) ast.Expr {
	base := len(r.links)
	left := ast.Expr(e)
	for link, ok := e, true; ok; link, ok = left.(*ast.Binary) {
		r.push(link)
		left = link.Left
	}
	left = r.expr(left)
	for i := len(r.links) - 1; i >= base; i-- {
		link := r.links[i].(*ast.Binary)
		link.Left = left
		if link.Op.ShortCircuits() {
			link.Right = r.maybe(link.Right)
		} else {
			link.Right = r.expr(link.Right)
		}
		left = r.foldBinary(link)
	}
	r.links = r.links[:base]
	return left
}

func (r *resolver) unary(e *ast.Unary) ast.Expr {
	if e.Op == ast.OpDelete {
		switch x := e.X.(type) {
		case *ast.Ident:
			r.read(r.resolve(x))
			return e
		case *ast.Member, *ast.Index:
			r.target(x.(ast.Target))
			return e
		}
	}
	e.X = r.expr(e.X)
	return r.foldUnary(e)
}

func (r *resolver) chain(e ast.Expr) {
	base := len(r.links)
	for head := ast.Head(e); head != nil; head = ast.Head(e) {
		r.push(e)
		e = head
	}
	if id, ok := e.(*ast.Ident); ok {
		r.chainHead(r.resolve(id), r.links[base:])
	} else {
		r.expr(e)
	}
	for i := len(r.links) - 1; i >= base; i-- {
		switch link := r.links[i].(type) {
		case *ast.Index:
			link.Key = r.expr(link.Key)
		case *ast.PrivateMember:
			link.Name.Binding = r.lookup(link.Name.Word)
		case *ast.TaggedTemplate:
			r.exprs(link.Template.Exprs)
		case *ast.Call:
			r.exprs(link.Args)
			if link.Eval {
				r.directEval(link)
			}
		}
	}
	r.links = r.links[:base]
}

// chainHead reads the variable that the last of links is applied to. Reading an
// element or the length of arguments does not hand the object to other code.
func (r *resolver) chainHead(b *Binding, links []ast.Expr) {
	last := len(links) - 1
	if !settled(b) && b.Kind == Arguments && r.scope.Interceptor(b) == nil && (last == 0 || !IsCall(links[last-1])) {
		if m, ok := links[last].(*ast.Member); ok && m.Name == "length" && !m.Optional {
			r.peek(b)
			return
		}
		if index, ok := links[last].(*ast.Index); ok && !index.Optional {
			b.Scope.Func.argumentsIndexed = true
			r.peek(b)
			return
		}
	}
	r.read(b)
}

// IsCall reports whether a link of a chain calls its head.
func IsCall(link ast.Expr) bool {
	switch link.(type) {
	case *ast.Call, *ast.TaggedTemplate:
		return true
	}
	return false
}

func (r *resolver) assign(e *ast.Assign, nested bool) {
	switch t := e.Target.(type) {
	case *ast.Ident:
		b := r.resolve(t)
		if e.Op != ast.OpNone {
			r.read(b)
		}
		r.assignedValue(e)
		r.write(b, t.Start, write{defines: e.Op == ast.OpNone, primitive: IsPrimitive(e), nested: nested})
	case *ast.ArrayPattern, *ast.ObjectPattern:
		r.assignedValue(e)
		r.target(t)
	default:
		r.target(t)
		r.assignedValue(e)
	}
}

func (r *resolver) assignedValue(e *ast.Assign) {
	if e.Op.ShortCircuits() {
		e.Value = r.maybe(e.Value)
	} else {
		e.Value = r.expr(e.Value)
	}
}

func (r *resolver) update(e *ast.Update, nested bool) {
	id, ok := e.Target.(*ast.Ident)
	if !ok {
		r.target(e.Target)
		return
	}
	b := r.resolve(id)
	r.read(b)
	r.write(b, id.Start, write{primitive: true, nested: nested})
}

// target resolves what is assigned a value that may be anything.
func (r *resolver) target(t ast.Target) {
	r.ledger.Work(nodeFuel)
	switch t := t.(type) {
	case *ast.Ident:
		r.write(r.resolve(t), t.Start, write{defines: true, nested: true})
	case *ast.Member:
		t.Object = r.expr(t.Object)
	case *ast.Index:
		t.Object = r.expr(t.Object)
		t.Key = r.expr(t.Key)
	case *ast.ArrayPattern:
		for i := range t.Elements {
			e := &t.Elements[i]
			e.Init = r.element(e.Target, e.Init)
		}
		r.target(t.Rest)
	case *ast.ObjectPattern:
		for i := range t.Properties {
			p := &t.Properties[i]
			p.Key = r.expr(p.Key)
			p.Init = r.element(p.Target, p.Init)
		}
		r.target(t.Rest)
	case ast.Expr:
		r.expr(t)
	}
}

// element resolves a target and its default in the order in which they run.
func (r *resolver) element(t ast.Target, init ast.Expr) ast.Expr {
	switch t.(type) {
	case *ast.Ident, *ast.ArrayPattern, *ast.ObjectPattern:
		init = r.maybe(init)
		r.target(t)
		return init
	}
	r.target(t)
	return r.maybe(init)
}

func (r *resolver) object(e *ast.Object) {
	var home *Binding
	for i := range e.Properties {
		if m := method(&e.Properties[i]); m != nil && needsHome(m.Uses) {
			home = r.shared(r.open(BlockScope))
			slab.Set(r.ledger, &r.Homes, e, home)
			break
		}
	}
	for i := range e.Properties {
		p := &e.Properties[i]
		p.Key = r.expr(p.Key)
		if m := method(p); m != nil {
			r.function(m, home, nil, false)
		} else {
			p.Value = r.expr(p.Value)
		}
	}
	if home != nil {
		r.close()
	}
}

func method(p *ast.Property) *ast.Function {
	if p.Kind == ast.PropertyMethod || p.Kind == ast.PropertyGetter || p.Kind == ast.PropertySetter {
		return p.Value.(*ast.Function)
	}
	return nil
}

func needsHome(uses ast.Uses) bool { return uses.Has(ast.UsesSuperProperty | ast.UsesEval) }
