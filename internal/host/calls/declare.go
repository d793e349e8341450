package calls

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/host/declarations"
	"github.com/djs-go/djs/internal/host/plain"
)

// Declaration returns what a script needs to know of the function.
func (b *Binding) Declaration() declarations.Function {
	f := declarations.Function{
		Module: b.Module, Path: []string{b.Name}, Doc: b.Doc, Params: b.parameters(),
		Result: declarations.Type{Go: b.Result, Stream: b.Mode == Stream},
		Async:  b.Mode == Async || b.Mode == External, Void: b.Result == nil,
	}
	if b.Module == "" {
		f.Path = strings.Split(b.Name, ".")
	}
	if b.Outcome != nil {
		f.Result.Schema = b.Outcome.Schema
	}
	return f
}

func (f *Func) parameters() []declarations.Param {
	params, optional := make([]declarations.Param, len(f.Params)), true
	for i := len(params) - 1; i >= 0; i-- {
		optional = optional && f.Params[i].Kind() == reflect.Pointer
		if params[i].Go, params[i].Optional = f.Params[i], optional; !f.takesOne() {
			params[i].Name = "argument" + strconv.Itoa(i+1)
		}
	}
	if f.Argument != nil && !f.Inferred {
		if len(params) == 0 {
			return []declarations.Param{{Type: declarations.Type{Schema: f.Argument.Schema}}}
		}
		params[0].Schema, params[0].Optional = f.Argument.Schema, false
	}
	if f.Rest != nil {
		rest := declarations.Param{Rest: true}
		if plain.PlanOf(f.Rest).In != plain.AsValue {
			rest.Go = f.Rest
		}
		params = append(params, rest)
	}
	return params
}
