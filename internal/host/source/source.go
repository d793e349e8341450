// Package source turns a host's text and files into programs. It knows the compiler, and
// nothing of runs.
//
// Positions are always those of the text as it was given, and no name leads out of the
// modules' root.
package source

import (
	"errors"
	"sync"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/internal/host/failure"
)

// The default limits.
const (
	DefaultMaxSize   = 32 << 20
	DefaultMaxMemory = 1 << 30
)

// A Mode says how a text is read and run. Journals hold these numbers.
type Mode int64

// The parts of a Mode.
const (
	Script Mode = 1 << iota
	Module
	TypeScript
	Snippet
	Entry
)

// Options is how a text is compiled.
type Options struct {
	Mode               Mode
	MaxSize, MaxMemory int64
}

// Defaults returns the options that nothing has changed.
func Defaults() Options { return Options{MaxSize: DefaultMaxSize, MaxMemory: DefaultMaxMemory} }

// Admit refuses a text that is too long.
func (o Options) Admit(text string) error {
	if size := int64(len(text)); size > o.MaxSize {
		return &failure.Limit{Resource: failure.SourceSize, Limit: o.MaxSize, Used: size}
	}
	return nil
}

// A Text is a source as the host gave it.
type Text struct {
	Name, Text string
	Mode       Mode
}

// CompileWith compiles the text through a function that pays. It fails with a
// *failure.Syntax, or with that function's error.
func (t Text) CompileWith(compile func(bytecode.Source) (*bytecode.Program, error)) (*bytecode.Program, error) {
	source := bytecode.Source{
		Name: t.Name, Text: t.Text,
		TypeScript: t.Mode&(TypeScript|Snippet) != 0, Redeclare: t.Mode&(Entry|Snippet) != 0,
	}
	switch {
	case t.Mode&Script != 0:
		source.Goal = bytecode.GoalScript
	case t.Mode&Module != 0:
		source.Goal = bytecode.GoalModule
	default:
		source.Snippet = t.Mode&Snippet != 0
	}
	var fenced fence
	if t.Mode&Snippet != 0 {
		fenced = findFence(t.Text)
	}
	if !fenced.leads {
		// A fence further down may be inside a comment, so the text gets its chance as it is.
		code, err := compile(source)
		if _, unparsed := err.(*bytecode.SyntaxError); !unparsed || !fenced.found {
			return code, syntaxError(err, source.Text)
		}
	}
	if fenced.second > 0 {
		e := &bytecode.SyntaxError{Message: "this is a second block of code; send all of the code in one", Name: t.Name, Offset: int32(fenced.second)}
		e.Locate(t.Text)
		return nil, syntaxError(e, t.Text)
	}
	source.Text = fenced.code(t.Text)
	code, err := compile(source)
	return code, syntaxError(err, source.Text)
}

// syntaxError converts the compiler's error, and returns any other as it is.
func syntaxError(err error, text string) error {
	e, ok := errors.AsType[*bytecode.SyntaxError](err)
	if !ok {
		return err
	}
	at := failure.Frame{File: e.Name, Line: e.Line, Column: e.Column}
	return &failure.Syntax{
		Message: e.Message, NeedsModule: e.NeedsModule, NeedsTypeScript: e.NeedsTypeScript,
		Place: failure.Place{Stack: []failure.Frame{at}, Excerpt: failure.ExcerptAt(text, int(e.Offset))},
	}
}

// A Program is a Text that the host has compiled. It is immutable.
type Program struct {
	Text
	Code *bytecode.Program
	// Linear compiles it again, for sandboxes that restrict regex literals.
	Linear func() (*bytecode.Program, error)
}

// Compile compiles a text that no run pays for.
func Compile(name, text string, o Options) (*Program, error) {
	if err := o.Admit(text); err != nil {
		return nil, err
	}
	t := Text{name, text, o.Mode}
	code, err := t.compileWithin(o.MaxMemory, false)
	if err != nil {
		return nil, err
	}
	return &Program{t, code, sync.OnceValues(func() (*bytecode.Program, error) { return t.compileWithin(o.MaxMemory, true) })}, nil
}

func (t Text) compileWithin(bytes int64, linearRegex bool) (_ *bytecode.Program, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = failure.NewFault(fault)
		}
	}()
	return t.CompileWith(func(source bytecode.Source) (*bytecode.Program, error) {
		source.LinearRegex = linearRegex
		return compiler.Compile(source, &allowance{limit: bytes})
	})
}

// An allowance is a meter that counts only memory.
type allowance struct{ limit, used int64 }

func (*allowance) Charge(int64) error { return nil }

func (a *allowance) Lease(bytes int64) error {
	if bytes > a.limit-a.used {
		return &failure.Limit{Resource: failure.CompileMemory, Limit: a.limit, Used: a.used + bytes}
	}
	a.used += bytes
	return nil
}

func (a *allowance) Release(bytes int64) { a.used -= bytes }
