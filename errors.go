package djs

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/djs-go/djs/internal/host/failure"
)

var (
	// ErrBusy says that the sandbox is in use, by a run that is not over or by another goroutine.
	ErrBusy = failure.ErrBusy
	// ErrClosed says that the sandbox has been closed.
	ErrClosed = failure.ErrClosed
	// ErrStalled says that a run's result is a promise that nothing is left to settle.
	ErrStalled = failure.ErrStalled
	// ErrNeedsModule matches a [*SyntaxError] that is about module syntax in a source
	// that was not compiled with [AsModule].
	ErrNeedsModule = errors.New("the source is a module")
	// ErrNeedsTypeScript matches a [*SyntaxError] in a source that would compile with [AsTypeScript].
	ErrNeedsTypeScript = errors.New("the source is TypeScript")
)

// A Frame is a place in a script. Line and Column count from 1, Column in UTF-16 units.
type Frame struct {
	// Func names the call: parse, Ledger.post or new Ledger.
	Func, File   string
	Line, Column int
	// Async is set if the function is suspended at an await.
	Async bool
}

// String returns "func (file:line:column)", or only the place if the function has no name.
// An Async frame has "async " in front.
func (f Frame) String() string { return failure.Frame(f).String() }

// A SyntaxError is a source that does not compile.
type SyntaxError struct {
	Message string
	At      Frame

	needsModule, needsTypeScript bool
	excerpt                      failure.Excerpt
}

func (e *SyntaxError) report() failure.Report {
	return reportAt("SyntaxError: "+e.Message, []Frame{e.At}, e.excerpt)
}

// Error returns the message and the position, on one line.
func (e *SyntaxError) Error() string { return e.report().Line() }

// Is matches [ErrNeedsModule] and [ErrNeedsTypeScript].
func (e *SyntaxError) Is(target error) bool {
	return target == ErrNeedsModule && e.needsModule || target == ErrNeedsTypeScript && e.needsTypeScript
}

// An Exception is a value that a script threw, or rejected a promise with, and did not handle.
type Exception struct {
	// Name and Message are those of an Error. For any other value Name is empty, and
	// Message shows the value.
	Name, Message string
	// Stack is where the Error was made, innermost first, or where another value was thrown.
	// It is the engine's own record, whatever the script does with the stack property.
	Stack []Frame
	// Value is a copy of what was thrown. An Error is an object with its name, its
	// message and its enumerable properties.
	Value Value
	// Properties are an Error's own enumerable ones, such as code, up to 32.
	Properties map[string]Value
	// Causes are an Error's cause, and the errors of an AggregateError or a SuppressedError.
	// There are at most 16, at all depths together.
	Causes []*Exception

	cause         error
	excerpt       failure.Excerpt
	details       []string
	omittedCauses int
}

func (e *Exception) report() failure.Report { return e.reportAs(cmp.Or(e.Name, "Uncaught")) }

func (e *Exception) reportAs(name string) failure.Report {
	headline := name + e.Message
	if name != "" && e.Message != "" {
		headline = name + ": " + e.Message
	}
	r := reportAt(headline, e.Stack, e.excerpt)
	r.Details, r.OmittedCauses = e.details, e.omittedCauses
	r.Causes = each(e.Causes, func(cause *Exception) failure.Report { return cause.reportAs(cause.Name) })
	return r
}

// Error returns the name, the message and the position, on one line.
func (e *Exception) Error() string { return e.report().Line() }

// Unwrap returns the error of the host function that the exception, or its cause, came from.
func (e *Exception) Unwrap() error { return e.cause }

// A ScriptError is an error of a host function that chooses how the script sees it. It may be wrapped.
type ScriptError struct {
	// Name is the Error's name. That of a standard class, such as TypeError, makes it an instance.
	Name string
	// Properties is a struct or a map, whose copy the Error gets as its own properties.
	Properties any
	// Err gives the message.
	Err error
}

// Error returns the message.
func (e *ScriptError) Error() string {
	if e.Err == nil {
		return e.Name
	}
	return e.Err.Error()
}

// Unwrap returns Err.
func (e *ScriptError) Unwrap() error { return e.Err }

// A Resource is something that there is a limit on.
type Resource int

// The resources.
const (
	Fuel          Resource = iota + 1 // WithMaxFuel
	Heap                              // WithMaxHeap, where no script can catch it
	BudgetFuel                        // the fuel of a Budget
	BudgetMemory                      // the memory of a Budget
	HostCalls                         // WithMaxHostCalls
	FuncCalls                         // FuncQuota
	ConsoleBytes                      // WithMaxConsole
	SourceSize                        // MaxSourceSize
	CompileMemory                     // MaxCompileMemory
	JournalSize                       // WithMaxJournal
)

var resources = map[Resource]struct{ name, message string }{
	Fuel:          {"fuel", "out of fuel after %d units"},
	Heap:          {"heap", "out of memory under a cap of %d bytes"},
	BudgetFuel:    {"budget fuel", "out of fuel after %d units, which is all that the shared budget had"},
	BudgetMemory:  {"budget memory", "out of host memory: the shared budget has %d bytes"},
	HostCalls:     {"host calls", "more than %d host calls in one run"},
	FuncCalls:     {"function calls", "more than %d calls in one run"},
	ConsoleBytes:  {"console bytes", "more than %d bytes of console output in one run"},
	SourceSize:    {"source size", "the source is longer than the limit of %d bytes"},
	CompileMemory: {"compile memory", "compiling the source needs more than the limit of %d bytes"},
	JournalSize:   {"journal size", "the journal is full at its limit of %d bytes"},
}

// String returns the resource's name.
func (r Resource) String() string { return resources[r].name }

// A LimitError says that a limit was reached. No script can catch it.
type LimitError struct {
	Resource    Resource
	Limit, Used int64
	// Stack is where the script was, innermost first.
	Stack []Frame

	function string // whose quota it is
	excerpt  failure.Excerpt
}

func (e *LimitError) report() failure.Report {
	headline := fmt.Sprintf(resources[e.Resource].message, e.Limit)
	if e.function != "" {
		headline = e.function + ": " + headline
	}
	return reportAt(headline, e.Stack, e.excerpt)
}

// Error returns the limit and the position, on one line.
func (e *LimitError) Error() string { return e.report().Line() }

// An AbortError says that the host ended a run: by its context, by [Run.Abort], by
// closing the sandbox, or with a console that failed.
type AbortError struct {
	Cause error
	// Stack is where the script was or waited, innermost first.
	Stack []Frame

	contextErr error
	excerpt    failure.Excerpt
}

func (e *AbortError) report() failure.Report {
	return reportAt(fmt.Sprint("the run was stopped: ", e.Cause), e.Stack, e.excerpt)
}

// Error returns the cause and the position, on one line.
func (e *AbortError) Error() string { return e.report().Line() }

// Unwrap returns the cause and, if that is not the same, the error of the run's context.
func (e *AbortError) Unwrap() []error {
	if e.contextErr == nil || errors.Is(e.Cause, e.contextErr) {
		return []error{e.Cause}
	}
	return []error{e.Cause, e.contextErr}
}

// A PanicError says that the host's own code panicked during a run, which ended the
// run. The sandbox is still usable.
type PanicError struct {
	// Value is what was passed to panic.
	Value   any
	GoStack string
}

// Error returns the panic's value.
func (e *PanicError) Error() string {
	return failure.OneLine(fmt.Sprint("a host function panicked: ", e.Value))
}

// An EngineError is a fault in djs itself. It retires the sandbox, whose methods
// return the same error from then on.
type EngineError struct{ Message, GoStack string }

// Error returns the fault.
func (e *EngineError) Error() string {
	return failure.OneLine("djs: a fault in the engine: " + e.Message)
}
