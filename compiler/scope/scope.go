// Package scope resolves the names in a syntax tree. It is part of the engine's
// insides and is not an offered API.
//
// One walk, in the order of evaluation, ties each name to a [Binding] and learns
// what code generation needs: which variables closures capture, which may be
// read before they are written, and which expressions are constant. It fills in
// the tree's notes and replaces constant expressions with literals.
//
// What the language keeps out of sight becomes a hidden binding: this and
// new.target, home objects, private names, the object of a with statement, and
// the object that takes the vars of a sloppy direct eval.
//
// Scopes, bindings, functions and classes do not point into the tree, and do not
// change once Resolve has returned. A [Site] can therefore outlive the tree, and
// any number of goroutines may resolve eval code against it.
package scope

import (
	"slices"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// A BindingKind is the way a name was declared.
type BindingKind uint8

// The kinds of [Binding].
const (
	Var     BindingKind = iota
	Hoisted             // a function at the top of a function, script or module
	Param
	Arguments
	Hidden
	CatchParam
	FunctionName // a function expression's own name
	BlockFunction
	Import
	Namespace
	OrderedParam // in a list with defaults or patterns
	Let
	Const
)

// HasDeadZone reports whether a use before the declaration throws.
func (k BindingKind) HasDeadZone() bool { return k >= OrderedParam }

// ReadOnly reports whether an assignment leaves the binding as it is.
func (k BindingKind) ReadOnly() bool {
	return k == Const || k == Import || k == Namespace || k == FunctionName
}

// A Binding is a variable.
type Binding struct {
	Name  string
	Scope *Scope
	// Index is the binding's note in the source that declares it.
	Index ast.Note
	// Slot is its place in the run-time scope, if it is Captured.
	Slot int32
	// Reads counts the reads by its own function; those in loops weigh more.
	Reads int32
	// open is its place in the resolver's stack, while its scope is open.
	open int32
	Kind BindingKind

	Captured bool
	// WrittenRemotely is set if anything but its own function may assign it.
	WrittenRemotely bool
	// MaybeObject is clear if it only ever holds primitives other than symbols.
	MaybeObject bool
	// NeedsUndefined marks a var that may be read before it is assigned.
	NeedsUndefined bool
	// NeedsHole marks a variable of a switch whose declaration a jump may skip.
	// For all others, the order of its function's code tells the dead zone.
	NeedsHole bool
	// Used is set if code mentions it; for a top-level function, code outside itself.
	Used bool

	assigned bool
	rare     *rarities
}

// rarities has what few bindings need.
type rarities struct {
	from    *Binding
	private *Private
	// writes has the offsets of assignments inside larger expressions.
	writes []int32
}

// From returns the parameter that gives a var of the same name its first value, or nil.
func (b *Binding) From() *Binding {
	if b.rare == nil {
		return nil
	}
	return b.rare.from
}

// Private returns nil unless b is a private method or accessor.
func (b *Binding) Private() *Private {
	if b.rare == nil {
		return nil
	}
	return b.rare.private
}

// Global reports whether the realm holds the variable. A nil binding stands for
// a name that is not declared.
func (b *Binding) Global() bool { return b == nil || b.Scope.Kind == GlobalScope }

// WrittenWithin reports whether an expression in span may assign b.
func (b *Binding) WrittenWithin(span ast.Span) bool {
	if b.rare == nil {
		return false
	}
	i, _ := slices.BinarySearch(b.rare.writes, span.Start)
	return i < len(b.rare.writes) && b.rare.writes[i] < span.End
}

// Private describes a private method or accessor. An object has it if it has the
// private name in Brand.
type Private struct {
	Brand, Method, Getter, Setter *Binding
}

// A Kind is the construct that makes a scope.
type Kind uint8

// The kinds of [Scope].
const (
	BlockScope Kind = iota
	SwitchScope
	WithScope
	// The rest take var declarations.
	ParamScope // only where parameters are not simple
	BodyScope
	ModuleScope
	GlobalScope
)

// A Scope is a region of the source with bindings. It exists at run time only if
// it has Slots, or is a module's.
type Scope struct {
	Parent   *Scope
	Func     *Function
	Bindings []*Binding
	// Object holds more variables: those of a with statement or a sloppy eval.
	Object *Binding
	Index  ast.Note
	Slots  int32
	// Depth counts the run-time scopes from this one outwards.
	Depth int32
	Kind  Kind

	HasUsing, HasAwaitUsing bool
	// ClosureInHead marks a loop whose first clause may capture the scope.
	ClosureInHead bool

	visible bool // to a direct eval
	closed  bool
	level   int32
	clause  int32
	dynamic *Scope // the nearest with an Object, this one included
	names   map[string]*Binding
}

// Interceptor returns the nearest scope, from s outwards, whose Object may hide b.
func (s *Scope) Interceptor(b *Binding) *Scope {
	if s == nil || s.dynamic == nil {
		return nil
	}
	d := s.dynamic
	if b.Global() || d.level > b.Scope.level || d == b.Scope && b.Kind == FunctionName {
		return d
	}
	return nil
}

// A Role is what a piece of code is, as far as this and super are concerned.
type Role uint8

// The roles of a [Function].
const (
	Script Role = iota
	Module
	DirectEval
	Arrow
	Plain
	Method
	Initializer
	BaseConstructor
	DerivedConstructor
)

// A Function is code with a frame of its own.
type Function struct {
	Role   Role
	Strict bool
	// Params and Body are the same scope unless there are defaults or patterns.
	Params, Body *Scope
	// Receiver is the function whose this, new.target and super the code sees.
	Receiver *Function
	// These are nil unless they are used.
	This, NewTarget, Home, Name, Arguments *Binding
	// Class is set for a constructor.
	Class *Class
	// CountOnly makes Arguments hold the count, since only length is read.
	CountOnly bool
	// Mapped is set if a script could tell that arguments aliases the parameters.
	Mapped bool

	argumentsIndexed, argumentsEscape bool
	// hoisting is set while the walk is in one of this code's function declarations.
	hoisting bool
}

// A Class has the hidden bindings of a class, each nil unless it is needed.
type Class struct {
	Scope                        *Scope
	Name, Constructor, Prototype *Binding
	Brand, StaticBrand           *Binding
	// Keys holds the computed keys of fields, by the index of the member.
	Keys map[int]*Binding
	// Instance and Static initialise the brand and the fields.
	Instance, Static *Function
	// Fields holds Instance's closure. Without it, the constructor has that code.
	Fields *Binding
	// Default is the constructor, if the source has none.
	Default *Function

	superCalls  int
	remoteSuper bool
}

// A VarTarget is the var that a function declaration sets: Binding, or else a
// property of Object, or else a global.
type VarTarget struct{ Binding, Object *Binding }

// Info is the result of [Room.Resolve]. Notes index its tables, in which 0 is nil.
type Info struct {
	Bindings  slab.Table[Binding]
	Scopes    slab.Table[Scope]
	Functions slab.Table[Function]
	Classes   slab.Table[Class]

	Top *Function
	// Frames counts the functions with and without a node, and Top.
	Frames int32
	// Globals is nil if the source declares none.
	Globals *bytecode.Globals
	// EvalVars are the names that a sloppy eval adds to EvalObject.
	EvalVars   []string
	EvalObject *Binding
	// DefaultExport holds an export default that has no name.
	DefaultExport *Binding
	// EntryPoint names the function that is the value of a snippet, or is nil.
	EntryPoint *ast.Ident
	// VarTargets has the functions of a sloppy eval, and those in blocks that are
	// also vars.
	VarTargets map[*ast.FunctionDecl]VarTarget
	// Homes has, for a literal whose methods use super, the variable that holds it.
	Homes map[*ast.Object]*Binding
	Sites map[*ast.Call]*Site
	// RegExps lists the literals, reachable or not.
	RegExps []*ast.RegExp
	// GlobalBytes is the memory of Globals, which the program keeps.
	GlobalBytes int64
	// Retained is how many bytes the Sites keep alive, the source aside.
	Retained int64
}
