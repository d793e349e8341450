package declarations

import (
	"reflect"
	"strings"

	"github.com/djs-go/djs/internal/host/plain"
)

func formType(form plain.Form) string {
	switch form {
	case plain.AsTime:
		return "Date"
	case plain.AsBigInt:
		return "bigint"
	case plain.AsBytes:
		return "Uint8Array" + orNull
	case plain.AsNumberText:
		return "number"
	case plain.AsCallback:
		return "((...args: any[]) => unknown)"
	case plain.ByTextMethod:
		return "string"
	}
	return unknown
}

// goType gives each named container an alias.
func (w *writer) goType(p *plain.Plan) string {
	if !w.enter() {
		return unknown
	}
	defer w.leave()
	if form := max(p.In, p.Out); form != plain.ByKind {
		return formType(form)
	}
	name, _, _ := strings.Cut(p.Type.Name(), "[")
	if kind := p.Type.Kind(); name == "" || kind == reflect.Pointer || p.Elem == nil && kind != reflect.Struct {
		return w.structure(p)
	}
	return w.alias(origin{goType: p.Type}, name, func() (string, string) { return "", w.structure(p) })
}

func (w *writer) goMember(p *plain.Plan) string {
	return w.inside(func() string { return w.goType(p) })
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
		return union([]string{strings.TrimSuffix(w.goType(p.Elem), orNull), "null"})
	case kind == reflect.Array:
		return arrayOf(w.goMember(p.Elem))
	case kind == reflect.Slice:
		return arrayOf(w.goMember(p.Elem)) + orNull
	case kind == reflect.Map:
		return dictionaryOf(w.goMember(p.Elem)) + orNull
	case kind != reflect.Struct:
		return unknown
	}
	var members strings.Builder
	for _, f := range p.Fields {
		typ := "string"
		if !f.Quoted {
			typ = w.goMember(f.Plan)
		}
		if f.Optional {
			typ = strings.TrimSuffix(typ, orNull)
		}
		members.WriteString(w.property(f.Name, comment(clip(f.Tag.Get("jsonschema"), w.detail.noteBytes)), f.Optional, typ))
	}
	return block(members.String())
}
