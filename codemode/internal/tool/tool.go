// Package tool is what code mode knows of a tool, wherever the tool lives.
//
// A Tool is immutable. Its schemas are compiled when they are first needed, so a
// catalogue of thousands costs little, and one that does not compile affects no other tool.
package tool

import (
	"context"
	"encoding/json"
	"reflect"
	"strings"
	"sync"

	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/host/declarations"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/schema"
)

// Global is the name under which scripts find the tools.
const Global = "tools"

// A Tool is a function that scripts call as tools.SERVER.NAME(argument).
type Tool struct {
	Server, Name, Description string
	Argument, Result          Shape
	// Repeatable is set if a call whose answer was lost may be sent again.
	Repeatable bool
	// Invoke gets an argument that has passed Check. The key is empty unless the run is recorded.
	Invoke func(ctx context.Context, argument plain.Value, idempotencyKey string) (any, error)
}

// A Lost is the error of a call that was sent, and may or may not have taken effect.
type Lost struct{ Message string }

func (e Lost) Error() string { return e.Message }

// A Shape describes data by a JSON Schema, a Go type, both or neither.
type Shape struct {
	Go       reflect.Type
	Text     []byte
	compiled func() (*schema.Schema, error)
}

// NewShape returns the shape of a schema's text.
func NewShape(text []byte) Shape {
	return Shape{Text: text, compiled: sync.OnceValues(func() (*schema.Schema, error) { return schema.Compile(text) })}
}

// Schema returns nil if there is none, and with the reason if there is one that cannot be used.
func (s Shape) Schema() (*schema.Schema, error) {
	if s.compiled == nil {
		return nil, nil
	}
	return s.compiled()
}

func (s Shape) declared() declarations.Type {
	compiled, _ := s.Schema() // without one, the type is unknown
	return declarations.Type{Go: s.Go, Schema: compiled}
}

// NoArgument returns what stands for an argument that was left out: the empty object.
func NoArgument() plain.Value {
	empty, _ := plain.FromGo(struct{}{}, 16) // it is data, and fits
	return empty
}

// Check holds an argument against the tool's schema. A schema that cannot be used leaves
// the check to the tool.
func (t *Tool) Check(m meter.Meter, argument plain.Value) error {
	compiled, _ := t.Argument.Schema()
	if compiled == nil {
		return nil
	}
	return plain.Within(compiled.Validate(m, argument), "argument")
}

// Path returns the tool as a script spells it.
func (t *Tool) Path() string { return Path(t.Server, t.Name) }

// Path spells the property that names lead to from the global, on one line.
func Path(names ...string) string {
	var path strings.Builder
	path.WriteString(Global)
	for _, name := range names {
		if plain.IsIdentifier(name) {
			path.WriteString("." + name)
		} else {
			quoted, _ := json.Marshal(name) // a string always can be
			path.WriteString("[" + string(quoted) + "]")
		}
	}
	return path.String()
}

// Declare returns the TypeScript declarations of tools, each in about this many bytes at most.
func Declare(bytesEach int, tools ...*Tool) string {
	functions := make([]declarations.Function, len(tools))
	for i, t := range tools {
		doc, argument := t.Description, t.Argument.declared()
		if _, err := t.Argument.Schema(); err != nil {
			doc += "\nIts argument's schema, which djs does not check: " + string(t.Argument.Text)
		}
		functions[i] = declarations.Function{
			Path: []string{Global, t.Server, t.Name}, Doc: doc, Result: t.Result.declared(), Async: true,
			Params: []declarations.Param{{Type: argument, Optional: t.Check(meter.Free{}, NoArgument()) == nil}},
		}
	}
	return declarations.DeclareWithin(functions, bytesEach)
}
