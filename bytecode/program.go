package bytecode

import (
	"fmt"

	"github.com/djs-go/djs/internal/engine/meter"
)

// A Program is one compiled source.
type Program struct {
	Name string
	// Source is kept for Function.prototype.toString and for error messages.
	Source string
	// Lines has the offset at which each line starts.
	Lines []int32
	// Functions starts with the top-level code, a Method or, if it awaits, an
	// Async function. That of a script or an eval returns its result; that of a
	// Function constructor's source returns the new function.
	Functions []*Function
	// TypeScript is set if the source was read as TypeScript, whose import of x.js may mean x.ts.
	TypeScript bool
	// Module is nil unless the source is a module.
	Module *Module
	// Bytes is the Go memory that the program keeps alive, source included, as a
	// 64-bit platform has it.
	Bytes int64
}

// Size returns Bytes.
func (p *Program) Size() int64 { return p.Bytes }

// A Module says how to link a module. Its functions are closures over one scope
// of Slots slots, which the linker makes.
type Module struct {
	Slots int32
	// Init runs at link time. It sets the vars and the hoisted functions.
	Init     FunctionIndex
	Requests []Request
	Imports  []Import
	Exports  []Export
	// StarExports has the request of each `export * from`.
	StarExports []int32
}

// A Request names a module that this one needs.
type Request struct {
	Specifier  string
	Attributes []Attribute
	Offset     int32
}

// An Attribute is one entry of an import's with clause.
type Attribute struct{ Key, Value string }

// An Import fills a slot at link time: with the namespace object itself, or
// else with a binding for GetImport.
type Import struct {
	Request   int32
	Name      string
	Namespace bool
	Slot      int32
	Offset    int32
}

// An Export is a slot of this module if Request is negative. Otherwise it is
// the export ImportName of the requested module, or that module's namespace.
type Export struct {
	Name       string
	Slot       int32
	Request    int32
	ImportName string
	Namespace  bool
	Offset     int32
}

// A Goal says what a source is compiled as.
type Goal uint8

// The goals.
const (
	// GoalDefault is a script that may use top-level await and return.
	GoalDefault Goal = iota
	GoalScript
	GoalModule
	// GoalEval is a direct eval if Source.Scope is set, else an indirect one.
	GoalEval
	// GoalFunction is the body of a Function constructor's function.
	GoalFunction
)

// Source is a text to compile.
type Source struct {
	Name string
	Text string
	Goal Goal
	// Scope is the EvalScope of a direct eval.
	Scope Sized
	// Params and Kind complete a GoalFunction.
	Params string
	Kind   Kind
	// LinearRegex refuses literals with backreferences or lookaround.
	LinearRegex bool
	// TypeScript reads the text as TypeScript, and drops its types.
	TypeScript bool
	// Snippet reads a GoalDefault text as its author meant it: it may import and export,
	// and a default export, or a function or an object literal at its end, is its value.
	Snippet bool
	// Redeclare lets a GoalDefault or GoalScript text declare global names that earlier texts declared.
	Redeclare bool
}

// A Compiler compiles a source. It fails with a *SyntaxError or with an error of
// the meter. When it returns, it has released all that it leased.
type Compiler func(Source, meter.Meter) (*Program, error)

// A SyntaxError is a source that does not compile.
type SyntaxError struct {
	Message      string
	Name         string
	Offset       int32
	Line, Column int // from 1; the column counts UTF-16 units
	// NeedsModule is set if the fault is module syntax in a script.
	NeedsModule bool
	// NeedsTypeScript is set if the text is JavaScript that fails only for having types.
	NeedsTypeScript bool
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.Name, e.Line, e.Column, e.Message)
}
