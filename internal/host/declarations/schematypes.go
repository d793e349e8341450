package declarations

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/djs-go/djs/internal/host/schema"
)

// maxWidth bounds the union that an intersection of unions multiplies out to, which tsc does.
const maxWidth = 2000

// schemaType returns a type for what the schema allows, of the types that those around it do.
func (w *writer) schemaType(s *schema.Schema, within schema.Types) string {
	if s == nil || !w.enter() {
		return unknown
	}
	defer w.leave()
	types := s.Types & within
	if types == 0 {
		return never
	}
	if choices, ok := s.Choices(w.room / 2); ok {
		return w.spend(union(choices))
	}
	var parts []string
	if s.Ref != nil {
		parts = append(parts, w.referent(s.Ref))
	}
	for _, sub := range s.AllOf {
		parts = append(parts, w.schemaType(sub, types))
	}
	for _, alternatives := range [][]*schema.Schema{s.AnyOf, s.OneOf} {
		if alternatives != nil {
			parts = append(parts, union(each(alternatives, func(s *schema.Schema) string { return w.schemaType(s, types) })))
		}
	}
	parts = distinct(parts, unknown)
	// Beside other parts, a bare object would only let misspelt properties pass.
	if described := describedTypes(s); described != 0 || types != within && (types != schema.Object || len(parts) == 0) {
		if types == schema.AnyType {
			types = described // as its author means it
		}
		parts = slices.Insert(parts, 0, w.ownType(s, types))
	}
	if len(parts) > 1 && w.width(s, 0) > maxWidth {
		return parts[0]
	}
	return intersection(parts)
}

func each[T any](items []T, typeOf func(T) string) []string {
	types := make([]string, len(items))
	for i, item := range items {
		types[i] = typeOf(item)
	}
	return types
}

func (w *writer) referent(s *schema.Schema) string {
	hint := cmp.Or(s.Name, s.Text("title"), w.subject+" data")
	return w.spend(w.alias(origin{schema: s}, hint, func() (string, string) {
		return w.spend(w.note(s)), w.schemaType(s, schema.AnyType)
	}))
}

// width is at least the number of alternatives in the schema's type, or else past maxWidth.
func (w *writer) width(s *schema.Schema, level int) int {
	if known := w.widths[s]; known > 0 {
		return known
	}
	if level == maxLevels {
		return maxWidth + 1
	}
	width := 1
	times := func(n int) { width = min(width*min(max(n, 1), maxWidth+1), maxWidth+1) }
	times(s.ChoiceCount())
	if s.Types != schema.AnyType || describedTypes(s) != 0 {
		times(bits.OnesCount8(uint8(s.Types)))
	}
	if s.Ref != nil {
		times(w.width(s.Ref, level+1))
	}
	for _, sub := range s.AllOf {
		times(w.width(sub, level+1))
	}
	for _, alternatives := range [][]*schema.Schema{s.AnyOf, s.OneOf} {
		sum := 0
		for _, sub := range alternatives {
			sum += w.width(sub, level+1)
		}
		times(sum)
	}
	w.widths[s] = width
	return width
}

// describedTypes tells whether the schema says what an object or an array has.
func describedTypes(s *schema.Schema) (types schema.Types) {
	if s.Properties != nil || s.PatternProperties != nil || s.Additional != nil || s.Required != nil {
		types |= schema.Object
	}
	if s.Prefix != nil || s.Items != nil {
		types |= schema.Array
	}
	return types
}

func (w *writer) ownType(s *schema.Schema, types schema.Types) string {
	var parts []string
	add := func(t schema.Types, typ func() string) {
		if types&t != 0 {
			parts = append(parts, typ())
		}
	}
	named := func(name string) func() string { return func() string { return w.spend(name) } }
	add(schema.String, named("string"))
	add(schema.Integer, named("number"))
	add(schema.Boolean, named("boolean"))
	add(schema.Array, func() string { return w.array(s) })
	add(schema.Object, func() string { return w.object(s) })
	add(schema.Null, named("null"))
	return union(parts)
}

func (w *writer) member(s *schema.Schema) string {
	return w.inside(func() string { return w.schemaType(s, schema.AnyType) })
}

func (w *writer) array(s *schema.Schema) string {
	rest := s.Items
	if s.Prefix == nil {
		return arrayOf(w.member(rest))
	}
	items := each(s.Prefix[:min(len(s.Prefix), s.ItemCount.Max)], w.member)
	for i := s.ItemCount.Min; i < len(items); i++ {
		items[i] = operand(items[i]) + "?"
	}
	// Written as Array<T>, the rest of a tuple could not be recursive.
	if s.ItemCount.Max > len(s.Prefix) && (rest == nil || rest.Types != 0) {
		items = append(items, "..."+operand(w.member(rest))+"[]")
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// object leaves out the properties that the schema allows without a word, so that tsc finds a misspelt name.
func (w *writer) object(s *schema.Schema) string {
	var members strings.Builder
	required := map[string]bool{}
	for i := 0; i < len(s.Required) && w.room >= 0; i++ {
		required[s.Required[i]] = true
	}
	for i := 0; i < len(s.Properties) && w.room >= 0; i++ {
		p := s.Properties[i]
		members.WriteString(w.property(p.Name, w.note(p.Schema), !required[p.Name], w.member(p.Schema)))
		delete(required, p.Name)
	}
	for i := 0; i < len(s.Required) && w.room >= 0; i++ {
		if name := s.Required[i]; required[name] {
			members.WriteString(w.property(name, "", false, unknown))
			delete(required, name)
		}
	}
	if members.Len() == 0 {
		others := each(s.PatternProperties, func(p schema.Property) string { return w.member(p.Schema) })
		return dictionaryOf(union(append(others, w.member(s.Additional))))
	}
	more := cmp.Or(s.Additional, s.UnevaluatedProperties)
	closed := s.Additional != nil && s.Additional.Types == 0
	if s.PatternProperties != nil || more != nil && more.Types != 0 || !closed && (s.Properties == nil || s.IsConditional()) {
		// Any narrower type would have to take in the named properties too.
		members.WriteString(w.spend("[key: string]: unknown;\n"))
	}
	return block(members.String())
}

// note is a schema's comment: its description, and what a caller needs that types cannot say.
func (w *writer) note(s *schema.Schema) string {
	// A longer number is the edge of some integer type, and says nothing.
	const longestNumber, longestDefault = 9, 60
	if w.detail.noteBytes == 0 {
		return ""
	}
	words := []string{clip(s.Text("description"), min(w.detail.noteBytes, w.room+1))}
	tag := func(keyword string, limit int) {
		if text := s.JSON(keyword, limit); text != "" && text != "null" {
			words = append(words, "@"+keyword+" "+text)
		}
	}
	if s.JSON("deprecated", len("true")) == "true" {
		words = append(words, "@deprecated")
	}
	if format := s.Text("format"); format != "" {
		words = append(words, "@format "+clip(format, longestDefault))
	}
	for _, keyword := range [...]string{"minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum"} {
		tag(keyword, longestNumber)
	}
	tag("default", longestDefault)
	return comment(strings.Join(words, " "))
}
