package djs

import (
	"slices"
	"strings"

	"github.com/djs-go/djs/internal/host/declarations"
)

// Declarations describes the host functions that have been set, as TypeScript
// declarations for a model's prompt. The comments come from [FuncDoc] and from the
// jsonschema tags of fields.
func (s *Sandbox) Declarations() string {
	s.state.mu.Lock()
	bindings := s.state.bindings
	s.state.mu.Unlock()
	functions := make([]declarations.Function, len(bindings))
	for i, b := range bindings {
		f := declarations.Function{Path: strings.Split(b.name, "."), Doc: b.doc, Result: declarations.Type{Go: b.resultType}, Async: b.mode != syncFunc}
		var param declarations.Param
		if b.argType != argsType {
			param.Go = b.argType
		}
		if b.schema != nil {
			param.Schema = b.schema.compiled
		}
		param.Rest = param.Type == declarations.Type{}
		f.Params = []declarations.Param{param}
		functions[i] = f
	}
	return declarations.Declare(functions)
}

// rebind notes what is at a path now. It makes a new list, since snapshots share the old one.
func (s *sandbox) rebind(path string, f *HostFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	replaced := func(b binding) bool { return strings.HasPrefix(b.name+".", path+".") }
	if f == nil && !slices.ContainsFunc(s.bindings, replaced) {
		return
	}
	if s.bindings = slices.DeleteFunc(slices.Clone(s.bindings), replaced); f != nil {
		s.bindings = append(s.bindings, binding{f, path})
	}
}
