// Package declarations describes host functions as TypeScript declarations.
package declarations

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/schema"
)

// A Function is what a script needs to know of a host function.
type Function struct {
	Path   []string
	Doc    string
	Params []Param
	Result Type
	Async  bool
}

// A Param is a parameter. One that is Rest stands for any number more.
type Param struct {
	Type
	Optional, Rest bool
}

// A Type describes data by a Go type, a schema or both. With neither, it is any data.
type Type struct {
	Go     reflect.Type
	Schema *schema.Schema
}

// Declare returns the declarations, in the order of their paths.
func Declare(functions []Function) string {
	functions = slices.SortedFunc(slices.Values(functions), func(a, b Function) int { return slices.Compare(a.Path, b.Path) })
	w := writer{names: map[reflect.Type]string{}}
	globals := w.members(functions, 0)
	return strings.Join(w.aliases, "") + globals
}

type writer struct {
	names   map[reflect.Type]string
	aliases []string
}

// members declares sorted functions whose paths agree up to depth.
func (w *writer) members(functions []Function, depth int) (text string) {
	for len(functions) > 0 {
		f, n := functions[0], 1
		for n < len(functions) && functions[n].Path[depth] == f.Path[depth] {
			n++
		}
		var declaration string
		keyword, name := "const ", propertyName(f.Path[depth])
		if len(f.Path) == depth+1 {
			keyword, declaration, text = "function ", w.signature(f), text+comment(f.Doc)
		} else {
			declaration = ": " + block(w.members(functions[:n], depth+1))
		}
		if depth == 0 {
			text += "declare " + keyword
		}
		text += name + declaration + ";\n"
		functions = functions[n:]
	}
	return text
}

func (w *writer) signature(f Function) string {
	params := "...args: unknown[]"
	switch p := f.Params[0]; {
	case p.Schema != nil && (p.Go == nil || p.Go.Kind() != reflect.Struct || plain.PlanOf(p.Go).In == plain.AsValue):
		params = "argument: " + schemaType(p.Schema, 0)
	case p.Go == reflect.TypeFor[struct{}]():
		params = ""
	case p.Go != nil:
		params = "argument: " + w.goType(plain.PlanOf(p.Go))
	}
	result := w.goType(plain.PlanOf(f.Result.Go))
	if f.Async {
		result = "Promise<" + result + ">"
	}
	return "(" + params + "): " + result
}

func block(members string) string {
	if members == "" {
		return "{}"
	}
	return "{\n  " + strings.ReplaceAll(strings.TrimSuffix(members, "\n"), "\n", "\n  ") + "\n}"
}

func comment(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return "/** " + strings.NewReplacer("*/", `*\/`, "\n", "\n * ").Replace(text) + " */\n"
}

func literal(v any) string {
	text, _ := json.Marshal(v) // it came from JSON
	return string(text)
}

func propertyName(name string) string {
	if plain.IsIdentifier(name) {
		return name
	}
	return literal(name)
}

func property(name, doc string, optional bool, typ string) string {
	if name = propertyName(name); optional {
		name += "?"
	}
	return comment(doc) + name + ": " + typ + ";\n"
}

func arrayOf(element string) string {
	if plain.IsIdentifier(element) {
		return element + "[]"
	}
	return "Array<" + element + ">"
}

const orNull = " | null"

var formTypes = map[plain.Form]string{
	plain.AsValue: "unknown", plain.AsRawJSON: "unknown", plain.ByJSONMethod: "unknown", plain.AsTime: "Date",
	plain.AsBigInt: "bigint", plain.AsBytes: "Uint8Array" + orNull, plain.AsNumberText: "number", plain.ByTextMethod: "string",
}

// goType gives each named container a name of its own, which also ends recursion.
func (w *writer) goType(p *plain.Plan) string {
	if known := formTypes[max(p.In, p.Out)]; known != "" {
		return known
	}
	name, _, _ := strings.Cut(p.Type.Name(), "[")
	if name == "" || p.Elem == nil && p.Type.Kind() != reflect.Struct {
		return w.structure(p)
	}
	if w.names[p.Type] == "" {
		w.names[p.Type] = w.freshName(strings.ToUpper(name[:1]) + name[1:])
		alias := "type " + w.names[p.Type] + " = " + w.structure(p) + ";\n"
		w.aliases = append(w.aliases, alias)
	}
	return w.names[p.Type]
}

var builtinTypes = strings.Fields("Array Date Error Function Map Object Promise Record Set String Number Boolean Symbol Uint8Array")

func (w *writer) freshName(base string) string {
	taken, name := slices.AppendSeq(slices.Clone(builtinTypes), maps.Values(w.names)), base
	for n := 2; slices.Contains(taken, name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

func (w *writer) structure(p *plain.Plan) string {
	switch kind := p.Type.Kind(); {
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.String:
		return "string"
	case kind >= reflect.Int && kind <= reflect.Float64:
		return "number"
	case kind == reflect.Pointer:
		return strings.TrimSuffix(w.goType(p.Elem), orNull) + orNull
	case kind == reflect.Array:
		return arrayOf(w.goType(p.Elem))
	case kind == reflect.Slice:
		return arrayOf(w.goType(p.Elem)) + orNull
	case kind == reflect.Map:
		return "{ [key: string]: " + w.goType(p.Elem) + " }" + orNull
	case kind != reflect.Struct:
		return "unknown"
	}
	var members string
	for _, f := range p.Fields {
		typ := "string"
		if !f.Quoted {
			typ = w.goType(f.Plan)
		}
		if f.Optional {
			typ = strings.TrimSuffix(typ, orNull)
		}
		members += property(f.Name, f.Tag.Get("jsonschema"), f.Optional, typ)
	}
	return block(members)
}

// schemaType returns a type that all which the schema allows belongs to.
func schemaType(s *schema.Schema, depth int) string {
	const maxDepth, maxChoices = 6, 4096
	if s == nil || depth > maxDepth {
		return "unknown"
	}
	var parts []string
	if choices, ok := s.Choices(maxChoices); ok {
		parts = choices
	} else if s.Types != schema.AnyType || s.Properties != nil {
		parts = namedTypes(s, depth)
	} else if s.Ref != nil {
		return schemaType(s.Ref, depth+1)
	} else if s.AnyOf == nil && s.OneOf == nil {
		return "unknown"
	} else {
		for _, each := range slices.Concat(s.AnyOf, s.OneOf) {
			parts = append(parts, schemaType(each, depth+1))
		}
	}
	return cmp.Or(strings.Join(parts, " | "), "never")
}

func namedTypes(s *schema.Schema, depth int) (parts []string) {
	types := s.Types
	if types == schema.AnyType {
		types = schema.Object
	}
	for name, t := range map[string]schema.Types{"string": schema.String, "number": schema.Integer, "boolean": schema.Boolean, "null": schema.Null} {
		if types&t != 0 {
			parts = append(parts, name)
		}
	}
	if slices.Sort(parts); types&schema.Array != 0 {
		parts = append(parts, arrayOf(schemaType(s.Items, depth+1)))
	}
	if types&schema.Object != 0 {
		var members string
		for _, p := range s.Properties {
			members += property(p.Name, p.Schema.Text("description"), !slices.Contains(s.Required, p.Name), schemaType(p.Schema, depth+1))
		}
		parts = append(parts, block(members))
	}
	return parts
}
