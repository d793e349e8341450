// Package schema checks plain data against JSON Schemas of draft 7 and 2020-12, under a
// meter, and infers schemas from Go types.
//
// A schema's text and the data are both read into trees of values. The compiler finds
// the identifiers in the first, and makes a graph of [Schema] nodes in which each
// reference is a pointer. A subschema that can be reached in several dynamic scopes gets
// a node for each, so the validator knows nothing of scopes. The validator stops at the
// first fault, and only that one is put into words.
//
// Invariants:
//   - A compiled graph is immutable, and every cycle in it passes into a member of the data.
//   - The verdict of a referred-to node on a value is worked out once, unless it is cheap,
//     so a check takes at most about the graph's size times the data's, patterns apart.
//   - Work is paid for as it goes, and Go memory, the stack included, is leased first.
//     Every lease is released before a call returns.
//   - Nothing depends on the order of a Go map, so fuel and messages are the same each time.
//   - Nothing is fetched.
package schema

import (
	"errors"
	"slices"
)

// ErrMismatch is in the chain of the error for data that a schema refuses.
var ErrMismatch = errors.New("does not match the schema")

// An Invalid is a schema that cannot be used.
type Invalid struct{ Message string }

func (e *Invalid) Error() string { return e.Message }

// Types is a set of the names that the keyword "type" takes.
type Types uint8

// The types. A set that has Number also has Integer.
const (
	String Types = 1 << iota
	Number
	Integer
	Boolean
	Array
	Object
	Null

	AnyType = Null<<1 - 1
)

var typeNames = [...]string{"string", "number", "integer", "boolean", "array", "object", "null"}

// A Schema is one node of a compiled schema. A nil field asks for nothing. What is
// exported gives the shape of the data, and must not be changed.
type Schema struct {
	// Name is the key that the node has among the definitions, if it is one.
	Name string
	// Types is empty for the schema false.
	Types Types

	Ref                 *Schema
	AllOf, AnyOf, OneOf []*Schema

	Properties                        []Property
	PatternProperties                 []Property
	Additional, UnevaluatedProperties *Schema
	Required                          []string

	Prefix    []*Schema
	Items     *Schema
	ItemCount Range

	source *value
	// asks is set if some keyword can refuse a value, and combines if one applies a subschema to the value itself.
	asks, combines bool
	// referred is set if a reference leads here, so that there may be many ways to the node.
	referred bool

	choices    []choices // of const and enum
	bounds     []bound
	multipleOf *divisor

	length  Range
	pattern *pattern

	propertyCount Range
	byName        map[string]*Schema
	propertyNames *Schema
	dependents    []dependent

	unevaluatedItems *Schema
	unique           bool
	contains         *Schema
	containsCount    Range

	not, condition, then, otherwise *Schema
}

// A Property is the schema for a name, or for the names that match a pattern.
type Property struct {
	Name    string
	Schema  *Schema
	pattern *pattern
}

// A Range is the counts from Min to Max.
type Range struct{ Min, Max int }

// Unbounded is the Max of a Range that has none. No data has as many of anything.
const Unbounded = 1<<31 - 1

func (r Range) has(n int) bool { return n >= r.Min && n <= r.Max }

// choices are the values that const or enum allows.
type choices struct {
	keyword string
	values  []value
	set     valueSet
}

// A bound is a minimum or a maximum. A number must be on its side of the limit.
type bound struct {
	limit     *value
	side      int
	exclusive bool
}

// A dependent applies to an object that has the property.
type dependent struct {
	name     string
	required []string
	schema   *Schema
}

// Text returns the value of a keyword, such as "description", if it is a string.
func (s *Schema) Text(keyword string) string {
	if v := s.source.scan(keyword); v != nil && v.kind == String {
		return v.text
	}
	return ""
}

// JSON returns the value of a keyword, such as "default", or "" if it is absent or longer than limit.
func (s *Schema) JSON(keyword string, limit int) string {
	if v := s.source.scan(keyword); v != nil {
		if text := v.appendJSON(nil, limit); len(text) <= limit {
			return string(text)
		}
	}
	return ""
}

// ChoiceCount is at least the number of texts that Choices returns.
func (s *Schema) ChoiceCount() int {
	if s.choices == nil {
		return 0
	}
	return len(s.choices[0].values)
}

// Choices returns the JSON of each value that const or enum allows. It reports false if
// there is neither, or if they are longer than limit together.
func (s *Schema) Choices(limit int) (texts []string, ok bool) {
	if s.choices == nil {
		return nil, false
	}
	values := s.choices[0].values // those of const, if there are both
	for i := range values {
		if v := &values[i]; s.Types&v.types() != 0 {
			text := v.appendJSON(nil, limit)
			if limit -= len(text); limit < 0 {
				return nil, false
			}
			texts = append(texts, string(text))
		}
	}
	return texts, true
}

// IsConditional reports whether subschemas that are not exported may describe more properties.
func (s *Schema) IsConditional() bool {
	return s.condition != nil || slices.ContainsFunc(s.dependents, func(d dependent) bool { return d.schema != nil })
}
