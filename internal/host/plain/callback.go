package plain

import (
	"reflect"
	"slices"
)

// A Callback is what a node of kind Function decodes to. Any type that converts to it does too.
type Callback struct{ target Target }

// A Target is a script's function, as the package that can call it knows it.
type Target interface{ ID() int64 }

// NewCallback returns the Callback for a Target.
func NewCallback(target Target) Callback { return Callback{target} }

// Target returns nil for the zero Callback.
func (c Callback) Target() Target { return c.target }

var callbackType = reflect.TypeFor[Callback]()

func (p *Plan) takesCallbacks(seen map[*Plan]bool) bool {
	if p == nil || seen[p] || p.In != ByKind {
		return p != nil && p.In == AsCallback
	}
	seen[p] = true
	return p.Elem.takesCallbacks(seen) || slices.ContainsFunc(p.Fields, func(f Field) bool { return f.Plan.takesCallbacks(seen) })
}
