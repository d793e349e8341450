package scope

import (
	"slices"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/ledger"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// Prices in fuel, and sizes in bytes that cover a record and its table entries.
const (
	nodeFuel   = 6
	lookupFuel = 12
	recordFuel = 60

	bindingBytes  = 192
	scopeBytes    = 128
	functionBytes = 128
	entryBytes    = 48
	linkBytes     = 32

	loopWeight = 8
	// firstBindings is enough for most scopes.
	firstBindings = 3
)

type resolver struct {
	*Info
	ledger *ledger.Ledger
	outer  *Scope // around a direct eval
	scope  *Scope
	fn     *Function
	strict bool
	// names has the innermost binding of each name, so a lookup walks no scopes.
	names map[string]ast.Note
	// regions is the stack of open stretches of code that may not run.
	regions    []int32
	lastRegion int32
	loops      int32
	// closures counts the functions and direct evals so far.
	closures int
	links    []ast.Expr
	size     int64
	lastSite *Site

	bindings     slab.Of[Binding]
	scopes       slab.Of[Scope]
	functions    slab.Of[Function]
	bindingLists slab.Of[*Binding]
}

// Resolve resolves a program. Site is nil unless it is the text of a direct eval.
func Resolve(program *ast.Program, goal bytecode.Goal, site *Site, l *ledger.Ledger) *Info {
	r := &resolver{
		Info: &Info{
			Bindings:  make([]*Binding, 1, 16),
			Scopes:    make([]*Scope, 1, 8),
			Functions: make([]*Function, 1, 8),
			Classes:   []*Class{nil},
		},
		ledger:     l,
		names:      map[string]ast.Note{},
		regions:    append(make([]int32, 0, 8), 1),
		lastRegion: 1,
	}
	role := Script
	switch {
	case goal == bytecode.GoalModule:
		role = Module
	case site != nil:
		role, r.outer, r.scope, r.fn = DirectEval, site.scope, site.scope, site.scope.Func
	}
	r.Top = r.enterFunction(role, program.Strict)
	r.declareTop(program, goal)
	r.statements(program.Body)
	r.close()
	r.layOut()
	if len(r.Sites) > 0 {
		r.Retained = r.size
		if site != nil {
			r.Retained += site.size
		}
		for _, s := range r.Sites {
			s.size = r.Retained + int64(program.End)
		}
	}
	return r.Info
}

func (r *resolver) layOut() {
	for _, s := range r.Scopes[1:] {
		if s.Parent != nil {
			s.Depth = s.Parent.Depth
		}
		if s.Slots > 0 || s.Kind == ModuleScope {
			s.Depth++
		}
	}
}

// record pays for something that a Site may retain.
func (r *resolver) record(bytes int64) {
	r.ledger.Spend(recordFuel, bytes)
	r.size += bytes
}

func (r *resolver) open(kind Kind) *Scope {
	r.record(scopeBytes)
	s := r.scopes.Put(Scope{Kind: kind, Parent: r.scope, Func: r.fn, Index: ast.Note(len(r.Scopes))})
	if s.Parent != nil {
		s.level, s.dynamic = s.Parent.level+1, s.Parent.dynamic
	}
	r.Scopes = slab.Append(r.Scopes, s)
	r.scope = s
	return s
}

func (r *resolver) close() {
	s := r.scope
	if s.visible {
		s.names = make(map[string]*Binding, len(s.Bindings))
	}
	for _, b := range s.Bindings {
		if s.visible {
			b.Captured, b.MaybeObject, b.NeedsUndefined = true, true, b.Kind == Var
			b.WrittenRemotely = !b.Kind.ReadOnly()
			if b.Name != "" {
				s.names[b.Name] = b
			}
		}
		if b.Captured && !b.Global() {
			b.Slot = s.Slots
			s.Slots++
		}
		b.literal = nil
		slices.Sort(b.writes)
	}
	for _, b := range slices.Backward(s.Bindings) {
		if b.Name != "" {
			r.names[b.Name] = b.shadowed
		}
	}
	s.closed = true
	r.scope = s.Parent
}

func (r *resolver) newBinding(s *Scope, kind BindingKind) *Binding {
	r.record(bindingBytes)
	b := r.bindings.New()
	b.Scope, b.Kind, b.Index, b.clause = s, kind, ast.Note(len(r.Bindings)), s.clause
	b.MaybeObject = kind != Var && kind != Let && kind != Const
	r.Bindings = slab.Append(r.Bindings, b)
	if s.Bindings == nil {
		s.Bindings = r.bindingLists.List(firstBindings)[:0]
	}
	s.Bindings = slab.Append(s.Bindings, b)
	return b
}

// shared makes a hidden binding that closures can reach.
func (r *resolver) shared(s *Scope) *Binding {
	b := r.newBinding(s, Hidden)
	b.Captured = true
	return b
}

// addObject gives the current scope an object whose properties are variables.
func (r *resolver) addObject() {
	r.scope.Object, r.scope.dynamic = r.shared(r.scope), r.scope
}

func (r *resolver) declare(name string, kind BindingKind) *Binding {
	b := r.newBinding(r.scope, kind)
	b.Name, b.shadowed = name, r.names[name]
	r.names[name] = b.Index
	return b
}

// declared returns the binding of name if it is in s and can be declared again.
func (r *resolver) declared(name string, s *Scope) *Binding {
	r.ledger.Spend(lookupFuel, 0)
	if b := r.Bindings[r.names[name]]; b != nil && b.Scope == s && b.Kind != FunctionName {
		return b
	}
	return nil
}

func (r *resolver) lookup(name string) ast.Note {
	r.ledger.Spend(lookupFuel, 0)
	note := r.names[name]
	if note != 0 || r.outer == nil {
		return note
	}
	b := r.outer.find(name, r.ledger)
	if b == nil {
		return 0
	}
	r.ledger.Spend(recordFuel, entryBytes)
	note = ast.Note(len(r.Bindings))
	r.Bindings = slab.Append(r.Bindings, b)
	r.names[name] = note
	return note
}

func (r *resolver) resolve(id *ast.Ident) *Binding {
	id.Binding = r.lookup(id.Name)
	return r.Bindings[id.Binding]
}

func (r *resolver) enterRegion() {
	r.lastRegion++
	r.regions = append(r.regions, r.lastRegion)
}

func (r *resolver) leaveRegion() { r.regions = r.regions[:len(r.regions)-1] }

// settled reports whether there is nothing to learn about b: it is not declared,
// or belongs to the code around an eval and must not change.
func settled(b *Binding) bool { return b == nil || b.Scope.closed }

// mention notes a use of b. A use that defines is a write that surely happens
// when the code around it runs.
func (r *resolver) mention(b *Binding, defines bool) {
	s := b.Scope
	own := s.Func == r.fn
	b.Captured = b.Captured || !own
	b.NeedsHole = b.NeedsHole || b.clause != s.clause && b.Kind.HasDeadZone()
	if b.Kind != Var || b.NeedsUndefined {
		return
	}
	dominated := int(b.regionDepth) < len(r.regions) && r.regions[b.regionDepth] == b.region
	switch {
	case dominated && !s.Func.hoisting:
	case defines && own:
		b.regionDepth = int32(len(r.regions) - 1)
		b.region = r.regions[b.regionDepth]
	default:
		b.NeedsUndefined = true
	}
}

func (r *resolver) read(b *Binding) {
	if !settled(b) && b.Kind == Arguments {
		b.Scope.Func.argumentsEscape = true
	}
	r.peek(b)
}

// peek is a read that does not let an arguments object escape.
func (r *resolver) peek(b *Binding) {
	if settled(b) {
		return
	}
	r.mention(b, false)
	if b.Scope.Func == r.fn {
		b.Reads += 1 + loopWeight*min(r.loops, 4)
	}
}

// A write describes an assignment to a variable.
type write struct {
	defines   bool // see mention
	primitive bool
	nested    bool // operands of an enclosing expression may be waiting
}

func (r *resolver) write(b *Binding, offset int32, w write) {
	if settled(b) {
		return
	}
	r.mention(b, w.defines && r.scope.Interceptor(b) == nil)
	b.assigned = true
	b.MaybeObject = b.MaybeObject || !w.primitive
	if b.Kind == Arguments {
		b.Scope.Func.argumentsEscape = true
	}
	if b.Scope.Func != r.fn {
		b.WrittenRemotely = true
	} else if w.nested {
		r.ledger.Spend(recordFuel, 8)
		r.size += 8
		b.writes = append(b.writes, offset)
	}
}
