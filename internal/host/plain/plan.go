package plain

import (
	"encoding"
	"encoding/json"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Form is how the values of a Go type cross.
type Form uint8

// The forms.
const (
	ByKind Form = iota // as its reflect.Kind suggests
	AsValue
	AsTime
	AsBigInt
	AsBytes
	AsNumberText // json.Number
	AsRawJSON
	ByJSONMethod
	ByTextMethod
	AsCallback
)

// A Plan is what is worked out once about a Go type.
type Plan struct {
	Type reflect.Type
	// Out is the form on the way to a script, and In on the way back.
	Out, In Form
	// Elem is the plan of what a pointer, a slice, an array or a map holds.
	Elem   *Plan
	Fields []Field
	// TakesCallbacks is set if a Callback can be part of a value. Only PlanOf fills it in.
	TakesCallbacks bool
	byName         map[string]*Field
	// outByPointer is set if only a pointer to the type has Out's method.
	outByPointer bool
	size         int64
}

// A Field is a property of a struct's object.
type Field struct {
	Name string
	Plan *Plan
	// Optional is set if the property may be absent.
	Optional bool
	// Quoted is the tag's string option.
	Quoted bool
	Tag    reflect.StructTag

	index                       []int
	tagged, omitEmpty, omitZero bool
}

var plans sync.Map // reflect.Type to *Plan

// PlanOf returns a type's plan, which is immutable.
func PlanOf(t reflect.Type) *Plan {
	if p, ok := plans.Load(t); ok {
		return p.(*Plan)
	}
	p := planner{}.plan(t)
	p.TakesCallbacks = p.takesCallbacks(map[*Plan]bool{})
	plans.Store(t, p)
	return p
}

// A planner has the plans in the making, so that recursive types end.
type planner map[reflect.Type]*Plan

var (
	valueType       = reflect.TypeFor[Value]()
	jsonMarshaler   = reflect.TypeFor[json.Marshaler]()
	jsonUnmarshaler = reflect.TypeFor[json.Unmarshaler]()
	textMarshaler   = reflect.TypeFor[encoding.TextMarshaler]()
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
)

func (made planner) plan(t reflect.Type) *Plan {
	if p := made[t]; p != nil {
		return p
	}
	p := &Plan{Type: t, size: SizeOf(t), Out: formOf(t, jsonMarshaler, textMarshaler), In: formOf(t, jsonUnmarshaler, textUnmarshaler)}
	p.outByPointer = p.Out == ByJSONMethod && !t.Implements(jsonMarshaler) || p.Out == ByTextMethod && !t.Implements(textMarshaler)
	made[t] = p
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		p.Elem = made.plan(t.Elem())
	case reflect.Struct:
		p.Fields = dominant(made.fields(t, nil, []reflect.Type{t}, false))
		p.byName = make(map[string]*Field, len(p.Fields))
		for i := range p.Fields {
			p.byName[p.Fields[i].Name] = &p.Fields[i]
		}
	}
	return p
}

func formOf(t, jsonMethod, textMethod reflect.Type) Form {
	switch t {
	case reflect.TypeFor[time.Time]():
		return AsTime
	case reflect.TypeFor[big.Int]():
		return AsBigInt
	case reflect.TypeFor[json.Number]():
		return AsNumberText
	case reflect.TypeFor[json.RawMessage]():
		return AsRawJSON
	}
	switch pointer := reflect.PointerTo(t); {
	case t.Kind() == reflect.Struct && t.ConvertibleTo(valueType):
		return AsValue
	case t.Kind() == reflect.Struct && t.ConvertibleTo(callbackType):
		return AsCallback
	case pointer.Implements(jsonMethod):
		return ByJSONMethod
	case pointer.Implements(textMethod):
		return ByTextMethod
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && formOf(t.Elem(), jsonMethod, textMethod) == ByKind:
		return AsBytes
	}
	return ByKind
}

// fields lists a struct's fields and those that it embeds, rivals for a name included.
func (made planner) fields(t reflect.Type, index []int, enclosing []reflect.Type, optional bool) (all []Field) {
	for i := range t.NumField() {
		sf := t.Field(i)
		target := sf.Type
		if target.Kind() == reflect.Pointer {
			target = target.Elem()
		}
		tag, embedsStruct := sf.Tag.Get("json"), sf.Anonymous && target.Kind() == reflect.Struct
		if tag == "-" || !sf.IsExported() && !embedsStruct {
			continue
		}
		parts, at := strings.Split(tag, ","), append(slices.Clone(index), i)
		if parts[0] == "" && embedsStruct {
			if !slices.Contains(enclosing, target) {
				all = append(all, made.fields(target, at, append(enclosing, target), optional || target != sf.Type)...)
			}
			continue
		}
		f := Field{
			Name: parts[0], Plan: made.plan(sf.Type), Tag: sf.Tag, index: at, tagged: parts[0] != "",
			omitEmpty: slices.Contains(parts[1:], "omitempty"), omitZero: slices.Contains(parts[1:], "omitzero"),
			Quoted: slices.Contains(parts[1:], "string") && isScalar(target.Kind()),
		}
		if f.Optional = optional || f.omitEmpty || f.omitZero; !f.tagged {
			f.Name = sf.Name
		}
		all = append(all, f)
	}
	return all
}

func isScalar(k reflect.Kind) bool {
	return k == reflect.String || k >= reflect.Bool && k <= reflect.Float64
}

// dominant keeps each field that beats all its rivals, by being less deep or else tagged.
func dominant(all []Field) (kept []Field) {
	for _, f := range all {
		beaten := slices.ContainsFunc(all, func(rival Field) bool {
			return rival.Name == f.Name && !slices.Equal(rival.index, f.index) &&
				(len(rival.index) < len(f.index) || len(rival.index) == len(f.index) && (rival.tagged || !f.tagged))
		})
		if !beaten {
			kept = append(kept, f)
		}
	}
	return kept
}

// field finds the field for a key, by its exact name or else in any case. Keys mostly come
// in the struct's order, so it tries the likely place first.
func (p *Plan) field(key string, likely int) *Field {
	if likely < len(p.Fields) && p.Fields[likely].Name == key {
		return &p.Fields[likely]
	}
	if f := p.byName[key]; f != nil {
		return f
	}
	for i := range p.Fields {
		if strings.EqualFold(p.Fields[i].Name, key) {
			return &p.Fields[i]
		}
	}
	return nil
}
