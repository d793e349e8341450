package scope

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

func (r *resolver) class(n *ast.Class) {
	r.ledger.Work(recordFuel)
	strict := r.strict
	r.strict = true
	c := slab.New(r.lasting, Class{Scope: r.open(BlockScope)})
	n.Scope = r.Classes.Add(r.ledger, c)
	if n.Name != nil {
		c.Name = r.declare(n.Name.Word, Const)
		c.Name.MaybeObject = true
	}
	n.Extends = r.expr(n.Extends)
	for i := range n.Members {
		if name, ok := n.Members[i].Key.(*ast.PrivateName); ok {
			r.declarePrivate(c, &n.Members[i], name)
		}
	}
	for i := range n.Members {
		r.member(c, &n.Members[i], i)
	}
	r.constructor(c, n)
	closures := r.closures
	c.Instance = r.initializer(c, n, false)
	// The constructor can take over code that needs nothing of a frame but this.
	if fn := c.Instance; fn != nil &&
		(r.closures > closures+1 || fn.NewTarget != nil || fn.Home != nil || c.remoteSuper || c.superCalls > 1) {
		c.Fields = r.shared(c.Scope)
	}
	c.Static = r.initializer(c, n, true)
	r.close()
	r.strict = strict
}

// sharedOnce returns the hidden binding of c in *b, which it makes if need be.
func (r *resolver) sharedOnce(c *Class, b **Binding) *Binding {
	if *b == nil {
		*b = r.shared(c.Scope)
	}
	return *b
}

func (r *resolver) home(c *Class, static bool) *Binding {
	if static {
		return r.sharedOnce(c, &c.Constructor)
	}
	return r.sharedOnce(c, &c.Prototype)
}

func (r *resolver) homeFor(c *Class, static bool, uses ast.Uses) *Binding {
	if !needsHome(uses) {
		return nil
	}
	return r.home(c, static)
}

func (r *resolver) declarePrivate(c *Class, m *ast.ClassMember, name *ast.PrivateName) {
	b := r.declared(name.Word, c.Scope)
	if b == nil {
		b = r.declare(name.Word, Hidden)
		b.Captured = true
	}
	name.Binding = b.Index
	if m.Kind == ast.MemberField {
		return
	}
	// The first function goes in the name's own slot.
	holder, rare := b, r.raritiesOf(b)
	if rare.private != nil {
		holder = r.shared(c.Scope)
	} else if m.Static {
		rare.private = slab.New(r.lasting, Private{Brand: r.sharedOnce(c, &c.StaticBrand)})
	} else {
		rare.private = slab.New(r.lasting, Private{Brand: r.sharedOnce(c, &c.Brand)})
	}
	switch m.Kind {
	case ast.MemberGetter:
		rare.private.Getter = holder
	case ast.MemberSetter:
		rare.private.Setter = holder
	default:
		rare.private.Method = holder
	}
}

func (r *resolver) member(c *Class, m *ast.ClassMember, index int) {
	m.Key = r.expr(m.Key)
	switch {
	case m.Kind == ast.MemberStaticBlock:
	case m.Kind != ast.MemberField:
		r.function(m.Function, r.homeFor(c, m.Static, m.Function.Uses), nil, false)
	case m.Computed:
		slab.Set(r.lasting, &c.Keys, index, r.shared(c.Scope))
	}
}

func (r *resolver) constructor(c *Class, n *ast.Class) {
	if n.Constructor != nil {
		r.function(n.Constructor, r.homeFor(c, false, n.Constructor.Uses), c, false)
		return
	}
	role := BaseConstructor
	if n.Extends != nil {
		role = DerivedConstructor
	}
	c.Default = r.synthesize(role, func(fn *Function) { fn.Class = c })
}

// synthesize makes a function that has no node of its own.
func (r *resolver) synthesize(role Role, body func(*Function)) *Function {
	outer := r.fn
	fn := r.enterFunction(role, true)
	fn.Params = r.open(BodyScope)
	fn.Body = fn.Params
	r.enterRegion()
	body(fn)
	r.leaveRegion()
	r.close()
	r.fn = outer
	return fn
}

// Initializes reports whether m belongs to the static or the instance initializer.
func Initializes(m *ast.ClassMember, static bool) bool {
	return m.Kind == ast.MemberField && m.Static == static || m.Kind == ast.MemberStaticBlock && static
}

func (r *resolver) initializer(c *Class, n *ast.Class, static bool) *Function {
	needed := static && c.StaticBrand != nil || !static && c.Brand != nil
	var uses ast.Uses
	for i := range n.Members {
		if m := &n.Members[i]; Initializes(m, static) {
			needed = true
			uses |= m.Uses
		}
	}
	if !needed {
		return nil
	}
	return r.synthesize(Initializer, func(fn *Function) {
		fn.Home = r.homeFor(c, static, uses)
		for i := range n.Members {
			switch m := &n.Members[i]; {
			case !Initializes(m, static):
			case m.Kind == ast.MemberField:
				m.Init = r.expr(m.Init)
			default:
				r.function(m.Function, r.homeFor(c, true, m.Function.Uses), nil, false)
			}
		}
	})
}
