// Package failure describes how a run goes wrong, in Go values that keep nothing of the
// sandbox alive: every text in them is a clipped copy.
//
// Its error types are for the packages of the boundary. Package djs has one of its own for
// each, and an error passes through [Face.Offer] before the host sees it.
package failure

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/djs-go/djs/internal/host/plain"
)

// A Face is what the boundary needs to know of the offered error types.
type Face struct {
	// Offer converts an error of this package, and returns any other as it is.
	Offer func(error) error
	// Choice returns the name and the properties that a host's error wants a script to see.
	Choice func(error) (name string, properties any)
}

// The errors that package djs offers as they are.
var (
	ErrBusy    = errors.New("djs: the sandbox is in use")
	ErrClosed  = errors.New("djs: the sandbox is closed")
	ErrStalled = errors.New("the script waits for a promise that nothing can settle")
)

// A Resource is something that there is a limit on.
type Resource int

// The resources, in the order of package djs. Journals hold these numbers.
const (
	Fuel Resource = iota + 1
	Heap
	BudgetFuel
	BudgetMemory
	HostCalls
	FuncCalls
	ConsoleBytes
	SourceSize
	CompileMemory
	JournalSize
)

// A Limit says that a limit was reached.
type Limit struct {
	Resource    Resource
	Limit, Used int64
	Function    string // whose quota it is
	Place
}

func (e *Limit) Error() string { return fmt.Sprintf("the limit of %d was reached", e.Limit) }

// An Abort says that the host ended a run.
type Abort struct {
	Cause, ContextErr error
	Place
}

func (e *Abort) Error() string { return fmt.Sprint("the run was stopped: ", e.Cause) }

// An Exception is a value that a script threw and did not handle.
type Exception struct {
	Name, Message string
	Place
	Value      plain.Value
	Properties []Property
	Causes     []*Exception
	// MoreProperties and OmittedCauses say what there was no room for.
	MoreProperties bool
	OmittedCauses  int
	// HostError is the error of the host function that it came from.
	HostError error
}

// A Property is one of an Error's own, with its text as the console shows it.
type Property struct {
	Name, Text string
	Value      plain.Value
}

func (e *Exception) Error() string { return e.Name + ": " + e.Message }

// Size returns about how many bytes the exception keeps, apart from its HostError.
func (e *Exception) Size() int64 {
	const recordBytes = 64
	size := int64(len(e.Name)+len(e.Message)+recordBytes*(4+len(e.Stack)+len(e.Properties))) + e.Value.Size()
	for _, p := range e.Properties {
		size += int64(len(p.Name)+len(p.Text)) + p.Value.Size()
	}
	for _, cause := range e.Causes {
		size += cause.Size()
	}
	return size
}

// A Syntax is a source that does not compile.
type Syntax struct {
	Message                      string
	NeedsModule, NeedsTypeScript bool
	Place
}

func (e *Syntax) Error() string { return "SyntaxError: " + e.Message }

// A Panic is a panic in the host's own code.
type Panic struct {
	Value   any
	GoStack string
}

func (e *Panic) Error() string { return fmt.Sprint("a host function panicked: ", e.Value) }

// A Fault is a panic in the engine.
type Fault struct{ Message, GoStack string }

// NewFault describes a panic that is being recovered.
func NewFault(value any) *Fault {
	if fault, ok := value.(*Fault); ok {
		return fault
	}
	return &Fault{fmt.Sprint(value), string(debug.Stack())}
}

func (e *Fault) Error() string { return "a fault in the engine: " + e.Message }
