package ast

// An Element is a target with an optional initializer: a parameter, a
// declarator, or an element of an array pattern.
type Element struct {
	Span
	Target Target // nil for a hole in an array pattern
	Init   Expr   // may be nil
}

// Property returns the name of a parameter that is also a field, or nil.
func (e Element) Property() *Ident {
	if id, ok := e.Target.(*Ident); ok && id.Property {
		return id
	}
	return nil
}

// An ArrayPattern is [a, , b = 1, ...rest].
type ArrayPattern struct {
	Span
	Elements []Element
	Rest     Target // may be nil
}

// An ObjectPattern is {a, b: c = 1, ...rest}.
type ObjectPattern struct {
	Span
	Properties []PatternProperty
	Rest       Target // may be nil; never a pattern
}

// A PatternProperty is Key: Target = Init. A shorthand has both Key and Target.
type PatternProperty struct {
	Span
	Computed bool
	Key      Expr // *String, *Number or *BigInt unless Computed
	Target   Target
	Init     Expr // may be nil
}

// BoundNames calls visit for each name that t binds, in source order.
func BoundNames(t Target, visit func(*Ident)) {
	switch t := t.(type) {
	case *Ident:
		visit(t)
	case *ArrayPattern:
		for i := range t.Elements {
			BoundNames(t.Elements[i].Target, visit)
		}
		BoundNames(t.Rest, visit)
	case *ObjectPattern:
		for i := range t.Properties {
			BoundNames(t.Properties[i].Target, visit)
		}
		BoundNames(t.Rest, visit)
	}
}

func (*Ident) target()         {}
func (*ArrayPattern) target()  {}
func (*ObjectPattern) target() {}
func (*Member) target()        {}
func (*Index) target()         {}
func (*PrivateMember) target() {}
func (*SuperMember) target()   {}
func (*Call) target()          {}
