package ast

// A DeclKind is the keyword of a variable declaration.
type DeclKind uint8

// The kinds of [VarDecl].
const (
	DeclVar DeclKind = iota
	DeclLet
	DeclConst
	DeclUsing
	DeclAwaitUsing
)

// A VarDecl declares variables.
type VarDecl struct {
	Span
	Kind DeclKind
	List []Element
}

// A FunctionDecl declares a function. One that is the whole branch of a sloppy
// if arrives inside a Block; one with labels arrives without them. Whether a
// function in a block is also hoisted as a var is left to scope resolution.
type FunctionDecl struct {
	Span
	Function *Function
}

// A ClassDecl declares a class.
type ClassDecl struct {
	Span
	Class *Class
}

// An ExprStmt is an expression used as a statement.
type ExprStmt struct {
	Span
	X Expr
}

// A Block is { Body }.
type Block struct {
	Span
	Body  []Stmt
	Scope Note
}

// Empty is a lone semicolon.
type Empty struct{ Span }

// Debugger is the debugger statement.
type Debugger struct{ Span }

// An If is if (Test) Then else Else. Else may be nil.
type If struct {
	Span
	Test       Expr
	Then, Else Stmt
}

// A For is for (Init; Test; Update) Body. The first three may be nil.
type For struct {
	Span
	Init         Stmt // *VarDecl or *ExprStmt
	Test, Update Expr
	Body         Stmt
	Scope        Note
}

// A ForEach is a for-in, for-of or for-await-of loop. It has either Decl or Target.
type ForEach struct {
	Span
	Of, Await bool
	// Decl has one element, with an Init only in sloppy for (var x = 1 in o).
	Decl    *VarDecl
	Target  Target
	Subject Expr
	Body    Stmt
	Scope   Note
}

// A While is while (Test) Body.
type While struct {
	Span
	Test Expr
	Body Stmt
}

// A DoWhile is do Body while (Test).
type DoWhile struct {
	Span
	Body Stmt
	Test Expr
}

// A Break is break, with a Label unless that is empty.
type Break struct {
	Span
	Label string
}

// A Continue is continue, with a Label unless that is empty.
type Continue struct {
	Span
	Label string
}

// A Labeled is Label: Body.
type Labeled struct {
	Span
	Label string
	Body  Stmt
}

// A Return is return X. X may be nil.
type Return struct {
	Span
	X Expr
}

// A Throw is throw X.
type Throw struct {
	Span
	X Expr
}

// A Try has a Catch, a Finally or both.
type Try struct {
	Span
	Body    *Block
	Catch   *Catch
	Finally *Block
}

// A Catch is catch (Param) Body. Param may be nil.
type Catch struct {
	Span
	Param Target
	Body  *Block
	Scope Note
}

// A Switch is switch (Subject) { Cases }.
type Switch struct {
	Span
	Subject Expr
	Cases   []Case
	Scope   Note
}

// A Case is a clause of a switch. Test is nil for default.
type Case struct {
	Span
	Test Expr
	Body []Stmt
}

// A With is with (Object) Body.
type With struct {
	Span
	Object Expr
	Body   Stmt
	Scope  Note
}

// DeclaredName returns the name of a function or class declaration, or nil.
func DeclaredName(s Stmt) *Ident {
	switch s := s.(type) {
	case *FunctionDecl:
		return s.Function.Name
	case *ClassDecl:
		return s.Class.Name
	}
	return nil
}

// IsSuperCall reports whether s is super(…) and no more.
func IsSuperCall(s Stmt) bool {
	if s, ok := s.(*ExprStmt); ok {
		_, ok = s.X.(*SuperCall)
		return ok
	}
	return false
}

func (*VarDecl) stmt()      {}
func (*FunctionDecl) stmt() {}
func (*ClassDecl) stmt()    {}
func (*ExprStmt) stmt()     {}
func (*Block) stmt()        {}
func (*Empty) stmt()        {}
func (*Debugger) stmt()     {}
func (*If) stmt()           {}
func (*For) stmt()          {}
func (*ForEach) stmt()      {}
func (*While) stmt()        {}
func (*DoWhile) stmt()      {}
func (*Break) stmt()        {}
func (*Continue) stmt()     {}
func (*Labeled) stmt()      {}
func (*Return) stmt()       {}
func (*Throw) stmt()        {}
func (*Try) stmt()          {}
func (*Switch) stmt()       {}
func (*With) stmt()         {}
