package schema

import (
	"encoding"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/host/plain"
)

// Infer returns the text of a schema for the data that decodes into a Go type. It asks
// for more than decoding does in one respect: a field that is not optional must be
// there, and null stands for it only if the field can be nil. The same goes for the whole.
func Infer(t reflect.Type) ([]byte, error) { return infer(t, false) }

// InferArgument is Infer for a function's argument, which may be left out if nothing in it is required.
func InferArgument(t reflect.Type) ([]byte, error) { return infer(t, true) }

func infer(t reflect.Type, mayBeAbsent bool) ([]byte, error) {
	plan := plain.PlanOf(t)
	in := inference{open: map[reflect.Type]bool{}, names: map[reflect.Type]string{}, definitions: map[string]*inferred{}}
	root, err := in.at(plan, mayBeAbsent && zeroIsComplete(plan))
	if err != nil {
		return nil, err
	}
	if len(in.definitions) > 0 {
		root.Definitions = in.definitions
	}
	return json.Marshal(root)
}

// inferred has the keywords that inference writes, in the order that it does.
type inferred struct {
	Type        typeList             `json:"type,omitempty"`
	Ref         string               `json:"$ref,omitempty"`
	AnyOf       []*inferred          `json:"anyOf,omitempty"`
	Properties  propertyList         `json:"properties,omitempty"`
	Items       *inferred            `json:"items,omitempty"`
	Description string               `json:"description,omitempty"`
	Minimum     *int64               `json:"minimum,omitempty"`
	Maximum     *int64               `json:"maximum,omitempty"`
	MinItems    *int                 `json:"minItems,omitempty"`
	MaxItems    *int                 `json:"maxItems,omitempty"`
	Required    []string             `json:"required,omitempty"`
	Additional  json.Marshaler       `json:"additionalProperties,omitempty"`
	Definitions map[string]*inferred `json:"$defs,omitempty"`
}

type typeList []string

func (l typeList) MarshalJSON() ([]byte, error) {
	if len(l) == 1 {
		return json.Marshal(l[0])
	}
	return json.Marshal([]string(l))
}

// A propertyList keeps the order of a struct's fields. Each entry is a name, a colon and a schema.
type propertyList []string

func (l propertyList) MarshalJSON() ([]byte, error) {
	return []byte("{" + strings.Join(l, ",") + "}"), nil
}

func ofType(names ...string) *inferred { return &inferred{Type: names} }

func (s *inferred) orNull() *inferred {
	switch {
	case s.Ref != "":
		return &inferred{AnyOf: []*inferred{ofType("null"), s}}
	case s.Type != nil && s.Type[0] != "null":
		s.Type = slices.Insert(s.Type, 0, "null")
	}
	return s
}

// An inference writes types out where they are used, but for those that contain themselves.
type inference struct {
	open        map[reflect.Type]bool
	names       map[reflect.Type]string
	definitions map[string]*inferred
}

func isNilable(p *plain.Plan) bool {
	kind := p.Type.Kind()
	return kind == reflect.Pointer || (kind == reflect.Slice || kind == reflect.Map) && p.In != plain.ByTextMethod
}

// zeroIsComplete reports whether null decodes into the type and leaves nothing out that is required.
func zeroIsComplete(p *plain.Plan) bool {
	if p.In == plain.ByKind && p.Type.Kind() == reflect.Struct {
		return !slices.ContainsFunc(p.Fields, func(f plain.Field) bool { return !f.Optional })
	}
	var w plain.Writer
	w.Kind(plain.Null)
	return p.In != plain.ByJSONMethod && w.Value().Decode(reflect.New(p.Type).Interface(), true) == nil
}

// at returns the schema for one use of a type.
func (in *inference) at(p *plain.Plan, nullable bool) (*inferred, error) {
	s, err := in.named(p)
	if err == nil && (nullable || isNilable(p)) {
		s = s.orNull()
	}
	return s, err
}

func (in *inference) named(p *plain.Plan) (*inferred, error) {
	t := p.Type
	if in.open[t] && in.names[t] == "" {
		base, _, _ := strings.Cut(t.Name(), "[")
		name := base
		for n := 2; in.definitions[name] != nil; n++ {
			name = base + strconv.Itoa(n)
		}
		in.names[t], in.definitions[name] = name, &inferred{}
	}
	if name := in.names[t]; name != "" {
		return &inferred{Ref: "#/$defs/" + name}, nil
	}
	in.open[t] = t.Name() != "" // every cycle passes through a name
	s, err := in.structure(p)
	if delete(in.open, t); err == nil && in.names[t] != "" {
		*in.definitions[in.names[t]] = *s
	}
	return s, err
}

func (in *inference) structure(p *plain.Plan) (*inferred, error) {
	switch p.In {
	case plain.ByKind:
		return in.byKind(p)
	case plain.AsTime, plain.ByTextMethod:
		return ofType("string"), nil
	case plain.AsBigInt:
		return ofType("integer"), nil
	case plain.AsNumberText:
		return ofType("number"), nil
	case plain.AsBytes:
		return ofType("string", "array"), nil
	}
	return &inferred{}, nil
}

func (in *inference) byKind(p *plain.Plan) (s *inferred, err error) {
	switch t, zero := p.Type, reflect.Zero(p.Type); {
	case t.Kind() == reflect.Bool:
		return ofType("boolean"), nil
	case t.Kind() == reflect.String:
		return ofType("string"), nil
	case zero.CanFloat():
		return ofType("number"), nil
	case zero.CanInt() || zero.CanUint():
		return integer(t, zero.CanUint()), nil
	case t.Kind() == reflect.Interface:
		return &inferred{}, nil
	case t.Kind() == reflect.Pointer:
		if pointsToItself(p) {
			return ofType("null"), nil
		}
		return in.named(p.Elem)
	case t.Kind() == reflect.Struct:
		return in.object(p)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		if s = ofType("array"); t.Kind() == reflect.Array {
			s.MinItems, s.MaxItems = new(t.Len()), new(t.Len())
		}
		s.Items, err = in.at(p.Elem, zeroIsComplete(p.Elem))
		return s, err
	case t.Kind() == reflect.Map && isKey(t.Key()):
		values, err := in.at(p.Elem, zeroIsComplete(p.Elem))
		if err != nil {
			return nil, err
		}
		text, err := json.Marshal(values)
		return &inferred{Type: typeList{"object"}, Additional: json.RawMessage(text)}, err
	}
	return nil, fmt.Errorf("a Go %s is not data, so it has no schema", p.Type)
}

func pointsToItself(p *plain.Plan) bool {
	var passed []reflect.Type
	for ; p.Type.Kind() == reflect.Pointer && !slices.Contains(passed, p.Type); p = p.Elem {
		passed = append(passed, p.Type)
	}
	return p.Type.Kind() == reflect.Pointer
}

func isKey(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return t.Kind() == reflect.String || zero.CanInt() || zero.CanUint() ||
		reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) || t.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

// integer gives the range of a type that has the same on every platform, and a short one.
func integer(t reflect.Type, unsigned bool) *inferred {
	s := ofType("integer")
	if unsigned {
		s.Minimum = new(int64(0))
	}
	switch t.Kind() {
	case reflect.Int8, reflect.Int16, reflect.Int32:
		s.Minimum, s.Maximum = new(int64(math.MinInt64)>>(64-t.Bits())), new(int64(math.MaxInt64)>>(64-t.Bits()))
	case reflect.Uint8, reflect.Uint16, reflect.Uint32:
		s.Maximum = new(int64(1)<<t.Bits() - 1)
	}
	return s
}

func (in *inference) object(p *plain.Plan) (*inferred, error) {
	s := &inferred{Type: typeList{"object"}, Additional: json.RawMessage("false")}
	for _, f := range p.Fields {
		field, err := in.field(f)
		if err != nil {
			return nil, fmt.Errorf("%s.%s: %w", p.Type, f.Name, err)
		}
		field.Description = f.Tag.Get("jsonschema")
		entry, err := json.Marshal(map[string]*inferred{f.Name: field})
		if err != nil {
			return nil, err
		}
		if s.Properties = append(s.Properties, string(entry[1:len(entry)-1])); !f.Optional {
			s.Required = append(s.Required, f.Name)
		}
	}
	return s, nil
}

func (in *inference) field(f plain.Field) (*inferred, error) {
	switch {
	case !f.Quoted:
		return in.at(f.Plan, f.Optional)
	case f.Optional || isNilable(f.Plan):
		return ofType("null", "string"), nil
	}
	return ofType("string"), nil
}
