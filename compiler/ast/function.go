package ast

// A FunctionKind is the syntax that made a function.
type FunctionKind uint8

// The kinds of [Function].
const (
	FunctionNormal FunctionKind = iota // the keyword function
	FunctionArrow
	FunctionMethod
	FunctionGetter
	FunctionSetter
	FunctionBaseConstructor
	FunctionDerivedConstructor
	FunctionStaticBlock
)

// A Function is any function; as an Expr, a function expression or an arrow.
// Its Span is the text that toString returns.
type Function struct {
	Span
	Kind      FunctionKind
	Async     bool
	Generator bool
	Strict    bool
	// SimpleParams is set when all parameters are plain names, with no default and no rest.
	SimpleParams bool
	// ExprBody marks x => expr, whose Body is one *Return.
	ExprBody bool
	Uses     Uses
	Name     *Ident // nil unless a name follows the keyword function
	Params   []Element
	Rest     Target // may be nil
	Body     []Stmt // directives stay, as *ExprStmt
	Scope    Note
}

// A Class is a class expression, or the class of a ClassDecl. All of it is
// strict code. Its Span is the text that toString returns.
type Class struct {
	Span
	Name        *Ident    // may be nil
	Extends     Expr      // may be nil
	Constructor *Function // nil for the default one; not among Members
	Members     []ClassMember
	Scope       Note
}

// A MemberKind is the form of a class member.
type MemberKind uint8

// The forms of [ClassMember].
const (
	MemberMethod MemberKind = iota
	MemberGetter
	MemberSetter
	MemberField
	MemberStaticBlock
)

// A ClassMember is a method, an accessor, a field or a static block.
type ClassMember struct {
	Span
	Kind     MemberKind
	Static   bool
	Computed bool
	// Uses describes a field's Init, which runs as if it were a method.
	Uses Uses
	// Key is a *String, *Number, *BigInt or *PrivateName unless Computed, and
	// nil for a static block.
	Key      Expr
	Function *Function // nil for a field
	Init     Expr      // a field's initializer; may be nil
}

// IsAnonymousFunction reports whether e is a function or class that takes its
// name from what it is assigned to.
func IsAnonymousFunction(e Expr) bool {
	switch e := e.(type) {
	case *Function:
		return e.Name == nil
	case *Class:
		return e.Name == nil
	}
	return false
}
