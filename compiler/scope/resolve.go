package scope

import (
	"slices"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/ledger"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// Prices in fuel.
const (
	nodeFuel   = 6
	lookupFuel = 12
	recordFuel = 40
)

const (
	loopWeight = 8
	// firstBindings is enough for most scopes.
	firstBindings = 3
)

type resolver struct {
	Info
	ledger *ledger.Ledger
	// lasting pays for what a Site may keep alive, and globalNames for Globals.
	lasting, globalNames *ledger.Tally
	outer                *Scope // around a direct eval
	scope                *Scope
	fn                   *Function
	strict               bool
	arguments            *ast.Word
	redeclares           bool
	// declaring is the top-level function that the walk is in.
	declaring *Binding
	// declarations has the named bindings of the open scopes, after one for all that have no name.
	declarations []declaration
	// regions is the stack of open stretches of code that may not run.
	regions    []int32
	lastRegion int32
	loops      int32
	// closures counts the functions and direct evals so far.
	closures int
	links    []ast.Expr
	lastSite *Site

	*storage
}

type storage struct {
	bindings     slab.Some[Binding]
	rarities     slab.Few[rarities]
	scopes       slab.Some[Scope]
	functions    slab.Some[Function]
	bindingLists slab.Of[*Binding]
	firstLists   [16 * firstBindings]*Binding
}

func (s *storage) reset() {
	s.bindings.Reset()
	s.rarities.Reset()
	s.scopes.Reset()
	s.functions.Reset()
	s.bindingLists.Restart(s.firstLists[:])
}

// A Room holds a resolver and the start of its results, which last until the room is
// cleared. It serves once until then, and whoever holds it pays for it. No Site points into it.
type Room struct {
	scratch
	storage storage
}

// Clear drops all that the room has of a source.
func (room *Room) Clear() {
	room.scratch = scratch{}
	room.storage.reset()
}

type scratch struct {
	resolver             resolver
	lasting, globalNames ledger.Tally
	declarations         [16]declaration
	regions              [16]int32
	links                [16]ast.Expr
}

// A declaration is what matters about a binding only while its scope is open. Its word
// points to the binding for that long, so a lookup walks no scopes.
type declaration struct {
	word        *ast.Word
	scope       *Scope
	literal     ast.Expr
	shadowed    ast.Note
	clause      int32
	region      int32 // where a write dominates the mentions so far
	regionDepth int32
	// early marks a constant that is initialised before any code can run.
	early bool
}

// Resolve resolves a program. Site is nil unless it is the text of a direct eval.
func (room *Room) Resolve(program *ast.Program, source bytecode.Source, site *Site, l *ledger.Ledger) *Info {
	r := &room.resolver
	room.lasting, room.globalNames = l.Tally(), l.Tally()
	r.ledger, r.lasting, r.globalNames = l, &room.lasting, &room.globalNames
	r.arguments, r.redeclares = program.Arguments, source.Redeclare
	r.declarations, r.regions, r.links = room.declarations[:1], room.regions[:0], room.links[:0]
	r.Bindings.Init()
	r.Scopes.Init()
	r.Functions.Init()
	r.Classes.Init()
	r.enterRegion()
	r.storage = &room.storage
	if r.storage.reset(); program.Uses.Has(ast.UsesEvalWithin) { // what they make outlives the room
		r.bindings.Of, r.rarities.Of, r.bindingLists = slab.Of[Binding]{}, slab.Of[rarities]{}, slab.Of[*Binding]{}
		r.scopes.Of, r.functions.Of = slab.Of[Scope]{}, slab.Of[Function]{}
	}
	role := Script
	switch {
	case source.Goal == bytecode.GoalModule:
		role = Module
	case site != nil:
		role, r.outer, r.scope, r.fn = DirectEval, site.scope, site.scope, site.scope.Func
	}
	r.Top = r.enterFunction(role, program.Strict)
	r.declareTop(program, source.Goal)
	r.statements(program.Body)
	if source.Snippet {
		r.EntryPoint = r.entryPoint(program.Body)
	}
	r.close()
	r.layOut()
	r.GlobalBytes = r.globalNames.Bytes
	if len(r.Sites) > 0 {
		r.Retained = r.lasting.Bytes
		if site != nil {
			r.Retained += site.size
		}
		for _, s := range r.Sites {
			s.size = r.Retained + int64(program.End)
		}
	}
	return &r.Info
}

func (r *resolver) layOut() {
	for i := range r.Scopes.Len() {
		s := r.Scopes.At(i + 1)
		if s.Parent != nil {
			s.Depth = s.Parent.Depth
		}
		if s.Slots > 0 || s.Kind == ModuleScope {
			s.Depth++
		}
	}
}

func (r *resolver) open(kind Kind) *Scope {
	r.ledger.Work(recordFuel)
	s := r.scopes.New(r.lasting)
	s.Kind, s.Parent, s.Func = kind, r.scope, r.fn
	if s.Parent != nil {
		s.level, s.dynamic = s.Parent.level+1, s.Parent.dynamic
	}
	s.Index = r.Scopes.Add(r.ledger, s)
	r.scope = s
	return s
}

func (r *resolver) close() {
	s := r.scope
	for _, b := range s.Bindings {
		if s.visible {
			b.Captured, b.MaybeObject, b.NeedsUndefined = true, true, b.Kind == Var
			b.WrittenRemotely = !b.Kind.ReadOnly()
			if b.Name != "" {
				slab.Set(r.lasting, &s.names, b.Name, b)
			}
		}
		if b.Captured && !b.Global() {
			b.Slot = s.Slots
			s.Slots++
		}
		if b.rare != nil {
			slices.Sort(b.rare.writes)
		}
	}
	for last := len(r.declarations) - 1; r.declarations[last].scope == s; last-- {
		r.declarations[last].word.Innermost = r.declarations[last].shadowed
		r.declarations = r.declarations[:last]
	}
	s.closed = true
	r.scope = s.Parent
}

func (r *resolver) newBinding(s *Scope, kind BindingKind) *Binding {
	r.ledger.Work(recordFuel)
	b := r.bindings.New(r.lasting)
	b.Scope, b.Kind, b.Index = s, kind, r.Bindings.Add(r.ledger, b)
	b.MaybeObject = kind != Var && kind != Let && kind != Const
	if s.Bindings == nil {
		s.Bindings = r.bindingLists.List(r.lasting, firstBindings)[:0]
	}
	s.Bindings = slab.Append(r.lasting, s.Bindings, b)
	return b
}

func (r *resolver) raritiesOf(b *Binding) *rarities {
	if b.rare == nil {
		b.rare = r.rarities.New(r.lasting)
	}
	return b.rare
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

func (r *resolver) declare(word *ast.Word, kind BindingKind) *Binding {
	b := r.newBinding(r.scope, kind)
	b.Name, b.open = word.Name, int32(len(r.declarations))
	r.declarations = slab.Append(r.ledger, r.declarations,
		declaration{word: word, scope: r.scope, shadowed: word.Innermost, clause: r.scope.clause})
	word.Innermost = b.Index
	return b
}

// declared returns the binding of a word if it is in s and can be declared again.
func (r *resolver) declared(word *ast.Word, s *Scope) *Binding {
	r.ledger.Work(nodeFuel)
	if b := r.Bindings.At(word.Innermost); b != nil && b.Scope == s && b.Kind != FunctionName {
		return b
	}
	return nil
}

func (r *resolver) lookup(word *ast.Word) ast.Note {
	if word.Innermost == 0 && r.outer != nil {
		r.lookOutside(word)
	}
	return word.Innermost
}

// lookOutside finds a word in the code around a direct eval.
func (r *resolver) lookOutside(word *ast.Word) {
	if b := r.outer.find(word.Name, r.ledger); b != nil {
		word.Innermost = r.Bindings.Add(r.ledger, b)
	}
}

func (r *resolver) resolve(id *ast.Ident) *Binding {
	r.ledger.Work(nodeFuel)
	id.Binding = r.lookup(id.Word)
	return r.Bindings.At(id.Binding)
}

func (r *resolver) enterRegion() {
	r.lastRegion++
	r.regions = slab.Append(r.ledger, r.regions, r.lastRegion)
}

func (r *resolver) leaveRegion() { r.regions = r.regions[:len(r.regions)-1] }

// settled reports whether there is nothing to learn about b: it is not declared,
// or belongs to the code around an eval and must not change.
func settled(b *Binding) bool { return b == nil || b.Scope.closed }

// mention notes a use of b. A use that defines is a write that surely happens
// when the code around it runs.
func (r *resolver) mention(b *Binding, defines bool) {
	s, d := b.Scope, &r.declarations[b.open]
	own := s.Func == r.fn
	b.Captured, b.Used = b.Captured || !own, b.Used || b != r.declaring
	b.NeedsHole = b.NeedsHole || d.clause != s.clause && b.Kind.HasDeadZone()
	if b.Kind != Var || b.NeedsUndefined {
		return
	}
	dominated := int(d.regionDepth) < len(r.regions) && r.regions[d.regionDepth] == d.region
	switch {
	case dominated && !s.Func.hoisting:
	case defines && own:
		d.regionDepth = int32(len(r.regions) - 1)
		d.region = r.regions[d.regionDepth]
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
		r.ledger.Work(recordFuel)
		rare := r.raritiesOf(b)
		rare.writes = slab.Append(r.lasting, rare.writes, offset)
	}
}
