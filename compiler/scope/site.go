package scope

import (
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/ledger"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// A Site is the place of a direct eval.
type Site struct {
	Strict bool
	scope  *Scope
	size   int64
}

// Size returns the bytes that the site keeps alive.
func (s *Site) Size() int64 { return s.size }

// Receiver returns the function whose this, new.target and super the eval sees.
func (s *Site) Receiver() *Function { return s.scope.Func.Receiver }

// PrivateNames lists the private names in scope.
func (s *Site) PrivateNames(l *ledger.Ledger) []string {
	var names []string
	for scope := s.scope; scope != nil; scope = scope.Parent {
		l.Work(1 + int64(len(scope.Bindings)))
		for _, b := range scope.Bindings {
			if b.Kind == Hidden && b.Name != "" {
				l.Work(lookupFuel)
				names = slab.Append(l, names, b.Name)
			}
		}
	}
	return names
}

func (s *Scope) find(name string, l *ledger.Ledger) *Binding {
	for ; s != nil; s = s.Parent {
		if b := s.own(name, l); b != nil {
			return b
		}
	}
	return nil
}

func (s *Scope) own(name string, l *ledger.Ledger) *Binding {
	l.Work(lookupFuel + int64(len(name)/16))
	return s.names[name]
}

// directEval keeps all that the text of an eval could mention.
func (r *resolver) directEval(call *ast.Call) {
	r.closures++
	r.this()
	r.newTarget()
	if r.fn.Receiver.Role == DerivedConstructor {
		r.superCall(true)
	}
	for s := r.scope; s != nil && !s.visible; s = s.Parent {
		s.visible = true
	}
	r.ledger.Work(recordFuel)
	if last := r.lastSite; last == nil || last.scope != r.scope || last.Strict != r.strict {
		r.lastSite = slab.New(r.lasting, Site{scope: r.scope, Strict: r.strict})
	}
	slab.Set(r.ledger, &r.Sites, call, r.lastSite)
}

// outerVar finds where a var that a sloppy eval declares belongs. It fails if a
// lexical variable is in the way.
func (r *resolver) outerVar(name string) (target VarTarget, ok bool) {
	for s := r.outer; s != nil; s = s.Parent {
		b := s.own(name, r.ledger)
		if b != nil && (b.Kind == FunctionName || b.Kind == CatchParam) {
			b = nil
		}
		switch {
		case b != nil && (s.Kind < BodyScope || b.Kind.HasDeadZone()):
			return target, false
		case s.Kind == GlobalScope:
			return target, true
		case b != nil:
			return VarTarget{Binding: b}, true
		case s.Kind >= ParamScope:
			return VarTarget{Object: s.Object}, true
		}
	}
	return target, true
}
