package ast

// A ModuleRequest is "Specifier" with { Attributes }.
type ModuleRequest struct {
	Span
	Specifier  string
	Attributes []ImportAttribute // in source order, with distinct keys
}

// An ImportAttribute is Key: "Value".
type ImportAttribute struct{ Key, Value string }

// An Import is an import declaration. It may bind nothing.
type Import struct {
	Span
	Names     []ImportName // a default import is one that imports "default"
	Namespace *Ident       // * as Namespace; may be nil
	From      *ModuleRequest
	// Bare marks import "m", which has no clause at all.
	Bare bool
}

// BoundNames calls visit for each name that s binds.
func (s *Import) BoundNames(visit func(*Ident)) {
	for _, name := range s.Names {
		visit(name.Local)
	}
	if s.Namespace != nil {
		visit(s.Namespace)
	}
}

// An ImportName is Imported as Local.
type ImportName struct {
	Span
	Imported string
	Local    *Ident
}

// An ExportDecl is export before a *VarDecl, *FunctionDecl or *ClassDecl.
type ExportDecl struct {
	Span
	Decl Stmt
}

// An ExportDefault has either Decl or X.
type ExportDefault struct {
	Span
	Decl Stmt // *FunctionDecl or *ClassDecl, which only here may lack a name
	X    Expr
}

// An ExportNames is export { Names }, from another module unless From is nil.
type ExportNames struct {
	Span
	Names []ExportName
	From  *ModuleRequest
}

// An ExportName is Local as Exported. In a re-export, Local is not a variable:
// it holds the name that the other module exports, which may be any string.
type ExportName struct {
	Span
	Local    *Ident
	Exported string
}

// An ExportAll is export * from, or export * as Exported from if Named.
type ExportAll struct {
	Span
	Named    bool
	Exported string
	From     *ModuleRequest
}

func (*Import) stmt()        {}
func (*ExportDecl) stmt()    {}
func (*ExportDefault) stmt() {}
func (*ExportNames) stmt()   {}
func (*ExportAll) stmt()     {}
