package djs

import (
	"errors"
	"strings"

	"github.com/djs-go/djs/internal/host/failure"
)

// offer converts an error of the boundary's into the type that this package offers for it.
func offer(err error) error {
	switch e := err.(type) {
	case *failure.Exception:
		return offerException(e)
	case *failure.Limit:
		return &LimitError{Resource(e.Resource), e.Limit, e.Used, offerFrames(e.Stack), e.Function, e.Excerpt}
	case *failure.Abort:
		return &AbortError{e.Cause, offerFrames(e.Stack), e.ContextErr, e.Excerpt}
	case *failure.Syntax:
		syntax := &SyntaxError{e.Message, Frame(e.Stack[0]), e.NeedsModule, e.NeedsTypeScript, e.Excerpt}
		if e.NeedsTypeScript {
			fault, _, _ := strings.Cut(e.Message, "; ") // without the parser's guess
			syntax.Message = fault + "; this is TypeScript, which takes the option --typescript, or AsTypeScript in Go"
		}
		return syntax
	case *failure.Panic:
		return (*PanicError)(e)
	case *failure.Fault:
		return (*EngineError)(e)
	}
	return err
}

func offerException(e *failure.Exception) *Exception {
	offered := &Exception{
		Name: e.Name, Message: e.Message, Stack: offerFrames(e.Stack), Value: Value(e.Value),
		Causes: each(e.Causes, offerException), cause: e.HostError, excerpt: e.Excerpt, omittedCauses: e.OmittedCauses,
	}
	if len(e.Properties) > 0 {
		offered.Properties = make(map[string]Value, len(e.Properties))
	}
	for _, p := range e.Properties {
		offered.Properties[p.Name], offered.details = Value(p.Value), append(offered.details, failure.OneLine(p.Name)+": "+p.Text)
	}
	if e.MoreProperties {
		offered.details = append(offered.details, "and more properties")
	}
	return offered
}

func offerFrames(stack []failure.Frame) []Frame {
	return each(stack, func(f failure.Frame) Frame { return Frame(f) })
}

func choiceOf(err error) (name string, properties any) {
	if e, ok := errors.AsType[*ScriptError](err); ok {
		return e.Name, e.Properties
	}
	return "", nil
}
