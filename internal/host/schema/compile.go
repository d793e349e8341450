// Package schema checks plain data against JSON Schemas, under a meter.
//
// The keywords that apply to one value go to github.com/google/jsonschema-go. The walk
// over properties, items and alternatives is done here, because the library's cannot
// pause, and goes in map order, which would make the fault that it reports random.
package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/djs-go/djs/internal/engine/meter"
)

const (
	maxDepth = 32
	// These count subschemas, one that is referred to each time.
	maxHostNodes, maxGuestNodes = 10_000, 256
	fuelPerCompiledNode         = 12_000
	fuelPerCompiledByte         = 40
	bytesPerCompiledNode        = 4 << 10
)

// A Schema is immutable. A nil field asks for nothing.
type Schema struct {
	// Keywords is the schema as it was written. It is nil for true and false.
	Keywords map[string]any
	Never    bool

	Properties          map[string]*Schema
	Additional, Items   *Schema
	Prefix              []*Schema
	AllOf, AnyOf, OneOf []*Schema
	Not                 *Schema

	own *jsonschema.Resolved
	// rest has the keywords with subschemas that are not walked here, and restNames names them.
	rest      *jsonschema.Resolved
	restNames string
	weight    int64 // in nodes, with long keywords counted as several
}

var (
	ownKeywords = strings.Fields(`type enum const multipleOf minimum maximum exclusiveMinimum exclusiveMaximum
		minLength maxLength minItems maxItems uniqueItems minProperties maxProperties required`)
	walkedKeywords = strings.Fields(`properties additionalProperties items prefixItems allOf anyOf oneOf not`)
	annotations    = strings.Fields(`$schema $comment title description default examples format deprecated readOnly writeOnly`)
	guestKeywords  = slices.Concat(ownKeywords, walkedKeywords, annotations)

	hostOwnKeywords = append(strings.Fields(`pattern dependentRequired`), ownKeywords...)
	restKeywords    = strings.Fields(`if then else contains minContains maxContains propertyNames patternProperties dependentSchemas`)
	// These depend on what other subschemas saw, or on where a schema is, so no bound holds for them.
	unsupported = strings.Fields(`unevaluatedItems unevaluatedProperties $dynamicRef $recursiveRef dependencies additionalItems`)
)

// An Invalid is a schema that cannot be used.
type Invalid struct{ Message string }

func (e *Invalid) Error() string { return e.Message }

func invalid(format string, args ...any) error { return &Invalid{fmt.Sprintf(format, args...)} }

// Compile compiles a host's schema. Its references must be local and not recursive.
func Compile(text []byte) (*Schema, error) {
	return (&compiler{meter: meter.Free{}, room: maxHostNodes, limit: maxHostNodes}).document(text)
}

// compileGuest compiles a script's schema, which has no reference and no pattern.
func compileGuest(text []byte, m meter.Meter) (*Schema, error) {
	return (&compiler{meter: m, guest: true, room: maxGuestNodes, limit: maxGuestNodes}).document(text)
}

type compiler struct {
	meter              meter.Meter
	guest              bool
	root               any
	depth, room, limit int
}

func (c *compiler) document(text []byte) (*Schema, error) {
	if err := c.meter.Charge(int64(len(text)) * fuelPerCompiledByte); err != nil {
		return nil, err
	}
	if err := json.Unmarshal(text, &c.root); err != nil {
		return nil, invalid("the schema is not JSON: %v", err)
	}
	return c.schema(c.root)
}

func (c *compiler) schema(source any) (*Schema, error) {
	if c.room--; c.room < 0 {
		return nil, invalid("the schema has more than %d subschemas", c.limit)
	}
	if c.depth++; c.depth > maxDepth {
		return nil, invalid("the schema is recursive, or nested more than %d deep", maxDepth)
	}
	defer func() { c.depth-- }()
	if allowed, ok := source.(bool); ok {
		return &Schema{Never: !allowed, weight: 1}, nil
	}
	keywords, ok := source.(map[string]any)
	if !ok {
		return nil, invalid("a schema must be an object or a boolean")
	}
	if err := c.meter.Charge(fuelPerCompiledNode); err != nil {
		return nil, err
	}
	if err := c.meter.Lease(bytesPerCompiledNode); err != nil {
		return nil, err
	}
	s := &Schema{Keywords: keywords, weight: 1}
	for _, name := range slices.Sorted(maps.Keys(keywords)) {
		if err := c.keyword(s, name, keywords[name]); err != nil {
			return nil, err
		}
	}
	if !c.guest {
		s.weight += patternWeight(s.pick(append([]string{"pattern"}, restKeywords...)))
	}
	return s, s.delegate()
}

func (c *compiler) keyword(s *Schema, name string, value any) (err error) {
	if c.guest && !slices.Contains(guestKeywords, name) {
		return invalid("the keyword %.60q is not allowed; these are: %s", name, strings.Join(slices.Concat(ownKeywords, walkedKeywords), ", "))
	}
	if slices.Contains(unsupported, name) {
		return invalid("the keyword %q is not supported", name)
	}
	switch name {
	case "properties":
		s.Properties, err = c.properties(s, value)
	case "additionalProperties":
		s.Additional, err = c.child(s, value)
	case "items":
		s.Items, err = c.child(s, value)
	case "not":
		s.Not, err = c.child(s, value)
	case "prefixItems":
		s.Prefix, err = c.children(s, name, value)
	case "anyOf":
		s.AnyOf, err = c.children(s, name, value)
	case "oneOf":
		s.OneOf, err = c.children(s, name, value)
	case "allOf", "$ref":
		if name == "$ref" {
			value, err = c.referent(value)
		}
		var all []*Schema
		if err == nil {
			all, err = c.children(s, name, value)
		}
		s.AllOf = append(s.AllOf, all...)
	}
	return err
}

func (c *compiler) child(parent *Schema, source any) (*Schema, error) {
	s, err := c.schema(source)
	if err == nil {
		parent.weight += s.weight
	}
	return s, err
}

func (c *compiler) children(parent *Schema, name string, source any) (all []*Schema, err error) {
	list, _ := source.([]any)
	if len(list) == 0 {
		return nil, invalid("%s must be an array of one schema or more", name)
	}
	for _, item := range list {
		s, err := c.child(parent, item)
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

func (c *compiler) properties(parent *Schema, source any) (all map[string]*Schema, err error) {
	sources, ok := source.(map[string]any)
	if !ok {
		return nil, invalid("properties must be an object of schemas")
	}
	all = make(map[string]*Schema, len(sources))
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		if all[name], err = c.child(parent, sources[name]); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// referent returns a list of the one schema that a reference such as #/$defs/name points to.
func (c *compiler) referent(ref any) (any, error) {
	pointer, _ := ref.(string)
	steps, target := strings.Split(pointer, "/"), c.root
	for _, step := range steps[1:] {
		object, _ := target.(map[string]any)
		target = object[strings.NewReplacer("~1", "/", "~0", "~").Replace(step)]
	}
	if steps[0] != "#" || target == nil {
		return nil, invalid("$ref %q does not point into this schema", pointer)
	}
	return []any{target}, nil
}

// delegate hands the library the keywords that are not walked here.
func (s *Schema) delegate() (err error) {
	if s.own, err = s.resolve(s.pick(hostOwnKeywords)); err != nil {
		return err
	}
	rest := s.pick(restKeywords)
	s.restNames = strings.Join(slices.Sorted(maps.Keys(rest)), ", ")
	if rest["patternProperties"] != nil {
		maps.Copy(rest, s.pick([]string{"properties", "additionalProperties"}))
		s.Properties, s.Additional = nil, nil
	}
	s.rest, err = s.resolve(rest)
	return err
}

func (s *Schema) pick(names []string) map[string]any {
	picked := map[string]any{}
	for _, name := range names {
		if value, ok := s.Keywords[name]; ok {
			picked[name] = value
		}
	}
	return picked
}

func (s *Schema) resolve(keywords map[string]any) (*jsonschema.Resolved, error) {
	const bytesPerWeight = 32
	if len(keywords) == 0 {
		return nil, nil
	}
	text, err := json.Marshal(keywords)
	if err != nil {
		return nil, err
	}
	if keywords["enum"] == nil && keywords["const"] == nil && bytes.Contains(text, []byte(`"$ref":`)) {
		return nil, invalid("$ref is not supported inside %s", s.restNames)
	}
	s.weight += int64(len(text)) / bytesPerWeight
	var parsed jsonschema.Schema
	if err := json.Unmarshal(text, &parsed); err != nil {
		return nil, invalid("a keyword has a value of the wrong type in %.200s", text)
	}
	resolved, err := parsed.Resolve(nil)
	if err != nil {
		return nil, invalid("%.200s", err)
	}
	return resolved, nil
}

// patternWeight counts the instructions of the patterns in some keywords, since a match
// may visit them all for each byte.
func patternWeight(source any) (weight int64) {
	switch source := source.(type) {
	case []any:
		for _, item := range source {
			weight += patternWeight(item)
		}
	case map[string]any:
		pattern, _ := source["pattern"].(string)
		byPattern, _ := source["patternProperties"].(map[string]any)
		weight = instructions(pattern)
		for pattern := range byPattern {
			weight += instructions(pattern)
		}
		for name, value := range source {
			if name != "enum" && name != "const" {
				weight += patternWeight(value)
			}
		}
	}
	return weight
}

func instructions(pattern string) int64 {
	if tree, err := syntax.Parse(pattern, syntax.Perl); err == nil && pattern != "" {
		if program, err := syntax.Compile(tree.Simplify()); err == nil {
			return int64(len(program.Inst))
		}
	}
	return 0
}
