package djs

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/schema"
	"github.com/djs-go/djs/interp"
)

// ErrSchema matches the error for data that a [Schema] refuses.
var ErrSchema = schema.ErrMismatch

// A Schema is a compiled JSON Schema. It is immutable. Data is checked as
// [Value.MarshalJSON] would write it, and a run pays for that first, as the schema's
// nodes times the data's.
type Schema struct {
	compiled *schema.Schema
	text     json.RawMessage
}

// ParseSchema compiles a JSON Schema of draft 2020-12. So that the price of a check has
// a bound, a $ref must point into the same schema and not be recursive, and
// unevaluatedItems, unevaluatedProperties and $dynamicRef are refused. Patterns are those
// of package regexp.
func ParseSchema(text []byte) (*Schema, error) {
	compiled, err := schema.Compile(text)
	if err != nil {
		return nil, fmt.Errorf("djs: %w", err)
	}
	return &Schema{compiled, slices.Clone(text)}, nil
}

// SchemaFor infers a schema from a Go type that is not recursive. A struct's fields are
// required unless they have omitempty or omitzero, and a jsonschema tag is a description.
func SchemaFor[T any]() (*Schema, error) { return inferSchema(reflect.TypeFor[T]()) }

func inferSchema(t reflect.Type) (*Schema, error) {
	text, err := schema.Infer(t)
	if err != nil {
		return nil, fmt.Errorf("djs: %w", err)
	}
	return ParseSchema(text)
}

// MarshalJSON returns the schema's text.
func (s *Schema) MarshalJSON() ([]byte, error) { return s.text.MarshalJSON() }

// check accepts anything if there is no schema.
func (s *Schema) check(vm *interp.VM, data plain.Value, name string) error {
	if s == nil {
		return nil
	}
	if err := data.Err(); err != nil {
		return fmt.Errorf("%s %w: %w", name, ErrSchema, err)
	}
	return plain.Within(s.compiled.Validate(vm, data), name)
}

// inputName is the global that WithInputSchema is about.
const inputName = "input"

// WithInputSchema checks a run's input before any script sees it: what is set as the
// global "input", and the first argument of [Sandbox.Call].
func WithInputSchema(input *Schema) Option {
	return Option{func(s *settings) { s.inputSchema = input }}
}

// WithResultSchema fails each run whose result does not match.
func WithResultSchema(result *Schema) Option {
	return Option{func(s *settings) { s.resultSchema = result }}
}

// FuncSchema checks the first argument before each call. A mismatch is a TypeError for
// the script. A nil schema is inferred from the argument's Go type, as by [SchemaFor].
func FuncSchema(argument *Schema) FuncOption {
	return FuncOption{func(f *HostFunc) {
		if f.schema, f.err = argument, nil; argument == nil && f.argType != argsType {
			f.schema, f.err = inferSchema(f.argType)
		}
	}}
}

// WithSchemaValidate gives scripts Schema.validate(schema, value), which returns
// {valid: true}, or {valid: false, error} with the path of the first fault. It takes
// schemas of up to 16 KiB and 256 subschemas, with no $ref, no pattern and no conditions.
func WithSchemaValidate() Option { return Option{func(s *settings) { s.schemaValidate = true }} }

func (s *Sandbox) installSchemaValidate() error {
	return s.define("Schema.validate", nil, func(vm *interp.VM) (interp.Value, error) {
		return vm.NewFunction(schema.ValidateBuiltin, interp.Int(s.state.maxCopy))
	})
}
