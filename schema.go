package djs

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/djs-go/djs/internal/host/contract"
	"github.com/djs-go/djs/internal/host/schema"
)

// ErrSchema matches the error for data that a [Schema] refuses.
var ErrSchema = schema.ErrMismatch

// A Schema is a compiled JSON Schema. It is immutable. Data is checked as
// [Value.MarshalJSON] would write it, and a run pays for the check as it goes. The host
// then gets exactly the data that was checked.
type Schema struct{ inner *contract.Contract }

func (s *Schema) contract() *contract.Contract {
	if s == nil {
		return nil
	}
	return s.inner
}

// ParseSchema compiles a JSON Schema of draft 2020-12 or, if its $schema says so, of draft 7.
// It fetches nothing, so a $ref must lead into the same document. Patterns are JavaScript's.
func ParseSchema(text []byte) (*Schema, error) { return schemaFrom(text, nil) }

// SchemaFor infers a schema from a Go type. A struct's fields are required unless they
// have omitempty or omitzero, and a jsonschema tag is a description.
func SchemaFor[T any]() (*Schema, error) { return schemaFrom(schema.Infer(reflect.TypeFor[T]())) }

func schemaFrom(text []byte, err error) (*Schema, error) {
	s := &Schema{}
	if err == nil {
		s.inner, err = contract.Parse(text)
	}
	if err != nil {
		return nil, fmt.Errorf("djs: %w", err)
	}
	return s, nil
}

// MarshalJSON returns the schema's text.
func (s *Schema) MarshalJSON() ([]byte, error) {
	if s.contract() == nil {
		return json.Marshal(nil)
	}
	return s.inner.Text.MarshalJSON()
}

// WithInputSchema checks a run's input before any script sees it: what is set as the
// global "input", and the first argument of [Sandbox.Call].
func WithInputSchema(input *Schema) Option {
	return Option{func(s *settings) { s.Input = input.contract() }}
}

// WithResultSchema fails each run whose result does not match. For [Sandbox.Iterate] it is about each item.
func WithResultSchema(result *Schema) Option {
	return Option{func(s *settings) { s.Result = result.contract() }}
}

// FuncSchema checks the first argument before each call. A mismatch is a TypeError for
// the script. A nil schema is inferred from the argument's Go type, as by [SchemaFor].
func FuncSchema(argument *Schema) FuncOption {
	return FuncOption{func(f *function) {
		f.Argument, f.Inferred = argument.contract(), argument == nil
		if argument == nil && len(f.Params) > 0 {
			inferred, err := schemaFrom(schema.InferArgument(f.Params[0]))
			f.Argument, f.Err = inferred.contract(), err
		}
	}}
}

// FuncResultSchema describes the function's result, or each item of its stream, for
// [Sandbox.Declarations]. One that does not match is a TypeError for the script.
func FuncResultSchema(result *Schema) FuncOption {
	return FuncOption{func(f *function) { f.Outcome = result.contract() }}
}

// WithSchemaValidate gives scripts Schema.validate(schema, value), which returns
// {valid: true}, or {valid: false, error} with the path of the first fault. It takes what
// [ParseSchema] takes, under the run's fuel and the cap.
func WithSchemaValidate() Option { return Option{func(s *settings) { s.SchemaValidate = true }} }
