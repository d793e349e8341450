// Package compiler turns source text into a [bytecode.Program]. It is part of the
// engine's insides and is not an offered API.
//
// The stages are subpackages: scanner and parser build a tree and find the early
// errors, scope resolves its names, and codegen emits register code. Each takes
// time and memory linear in the source, and pays a meter for both first. Every
// allocation goes through package slab and is leased at Go's size for it, garbage
// included, so a limit on the leases is a limit on Go's heap. The first of each kind
// come from a workspace, which is pooled, and leased whole.
package compiler

import (
	"errors"
	"strings"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/internal/ledger"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/parser"
	"github.com/djs-go/djs/compiler/scanner"
	"github.com/djs-go/djs/compiler/scope"
	"github.com/djs-go/djs/internal/engine/meter"
)

const (
	// bytesPerLineFuel is how much source a unit of fuel searches for lines.
	bytesPerLineFuel = 2
	// maxTextBytes keeps offsets, and the count of instructions, within an int32.
	maxTextBytes = 1 << 30
)

// Compile is a [bytecode.Compiler].
func Compile(source bytecode.Source, m meter.Meter) (*bytecode.Program, error) {
	w := workspaces.Get().(*workspace)
	defer w.giveBack()
	return w.compile(source, m)
}

func (w *workspace) compile(source bytecode.Source, m meter.Meter) (*bytecode.Program, error) {
	var program *bytecode.Program
	text := source.Text
	source.Snippet = source.Snippet && source.Goal == bytecode.GoalDefault
	site, _ := source.Scope.(*scope.Site)
	w.ledger = ledger.New(m)
	l := &w.ledger
	err := l.Run(func() {
		l.Spend(workspaceFuel, slab.Cost[workspace]())
		if len(source.Text)+len(source.Params) > maxTextBytes {
			l.Fail(0, "the source is larger than 1 GiB")
		}
		parsed, err := w.parse(source, site)
		if early, ok := errors.AsType[*parser.Error](err); ok {
			if source.Goal == bytecode.GoalFunction {
				l.Spend(0, int64(len(source.Text)+len(source.Params)))
				text = dynamic(source).Text()
			}
			err = &bytecode.SyntaxError{
				Message: early.Message, Offset: int32(early.Offset),
				NeedsModule: early.NeedsModule, NeedsTypeScript: early.NeedsTypeScript,
			}
		}
		l.Check(err)
		text, source.Text = parsed.Source, parsed.Source
		info := w.scope.Resolve(parsed.Program, source, site, l)
		program = w.codegen.Generate(parsed.Program, info, source, l)
		program.Bytes += slab.Rounded(int64(len(text))) + parsed.Decoded
		findLines(program, l)
	})
	if err == nil {
		return program, nil
	}
	if syntax, ok := errors.AsType[*bytecode.SyntaxError](err); ok {
		if err := m.Charge(int64(syntax.Offset) / bytesPerLineFuel); err != nil {
			return nil, err
		}
		syntax.Name = source.Name
		syntax.Locate(text)
	}
	return nil, err
}

func findLines(program *bytecode.Program, l *ledger.Ledger) {
	// Lines that end in something rarer make the list grow.
	count := 1
	for _, piece := range scanner.Pieces(program.Source) {
		l.Work(int64(len(piece) / bytesPerLineFuel))
		count += strings.Count(piece, "\n")
	}
	lines := slab.Make[int32](l, count)[:1]
	for offset, piece := range scanner.Pieces(program.Source) {
		l.Work(int64(len(piece) / bytesPerLineFuel))
		for start := range bytecode.LineStarts(piece) {
			if start > 0 {
				l.Work(2)
				lines = slab.Append(l, lines, int32(offset)+start)
			}
		}
	}
	program.Lines = lines
	program.Bytes += slab.Rounded(4 * int64(cap(lines)))
}

func dynamic(source bytecode.Source) parser.Dynamic {
	return parser.Dynamic{
		Params:    source.Params,
		Body:      source.Text,
		Async:     source.Kind == bytecode.Async || source.Kind == bytecode.AsyncGenerator,
		Generator: source.Kind == bytecode.Generator || source.Kind == bytecode.AsyncGenerator,
	}
}

func (w *workspace) parse(source bytecode.Source, site *scope.Site) (parser.Result, error) {
	l := &w.ledger
	// Only the host can ask for TypeScript, so what a script compiles gets no hint of it.
	options := parser.Options{TypeScript: source.TypeScript, SpotTypeScript: source.Goal != bytecode.GoalEval}
	switch {
	case source.Goal == bytecode.GoalFunction:
		return w.parser.ParseFunction(dynamic(source), l)
	case source.Goal == bytecode.GoalModule:
		options.Goal = parser.Module
	case source.Goal == bytecode.GoalDefault:
		options.Goal, options.Snippet = parser.Relaxed, source.Snippet
	case site != nil:
		role := site.Receiver().Role
		options = parser.Options{
			Strict:        site.Strict,
			NewTarget:     role >= scope.Plain,
			SuperProperty: role >= scope.Method,
			SuperCall:     role == scope.DerivedConstructor,
			NoArguments:   role == scope.Initializer,
		}
		if strings.Contains(source.Text, "#") {
			options.PrivateNames = site.PrivateNames(l)
		}
	}
	return w.parser.Parse(source.Text, options, l)
}
