// Package contract holds data against a schema at the boundary.
//
// The invariant: the host gets exactly the data that was checked. Data that has passed is
// marked, and then decodes only where nothing is changed or matched loosely on the way.
package contract

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/schema"
)

// A Contract is a schema with its text. It is immutable. The nil Contract accepts anything.
type Contract struct {
	Schema   *schema.Schema
	Text     json.RawMessage
	spelling func() *plain.Spelling
}

// Parse compiles a schema.
func Parse(text []byte) (*Contract, error) {
	compiled, err := schema.Compile(text)
	if err != nil {
		return nil, err
	}
	c := &Contract{Schema: compiled, Text: slices.Clone(text)}
	c.spelling = sync.OnceValue(func() *plain.Spelling {
		var document any
		_ = json.Unmarshal(c.Text, &document) // it has compiled, so at worst a number is too large
		names := propertyNames(nil, document)
		slices.Sort(names)
		return plain.NewSpelling(names)
	})
	return c, nil
}

func propertyNames(names []string, node any) []string {
	switch node := node.(type) {
	case []any:
		for _, child := range node {
			names = propertyNames(names, child)
		}
	case map[string]any:
		for keyword, child := range node {
			if properties, ok := child.(map[string]any); ok && keyword == "properties" {
				names = slices.AppendSeq(names, maps.Keys(properties))
			}
			names = propertyNames(names, child)
		}
	}
	return names
}

// Check returns the data, marked, if it matches. Name is what a message calls it.
func (c *Contract) Check(m meter.Meter, data plain.Value, name string) (plain.Value, error) {
	if c == nil {
		return data, nil
	}
	if err := data.Err(); err != nil {
		return data, fmt.Errorf("%s %w: %w", name, schema.ErrMismatch, err)
	}
	return data.Checked(c.spelling()), plain.Within(c.Schema.Validate(m, data), name)
}
