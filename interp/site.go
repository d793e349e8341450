package interp

import (
	"strings"
	"unicode"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// A site is one frame of a stack. It is raw. It holds names instead of the function and
// the receiver, so an error keeps neither alive.
//
// Making one changes nothing but the fuel, not even a cache: the host may ask for the
// stack of a paused run, which must go on as if it had not.
type site [siteWords]heap.Value

const (
	siteTemplate = iota // undefined for a builtin
	sitePlace           // siteFlags, and above them an instruction's index or a Join's
	siteName            // of the function
	siteReceiver        // the name of its type, or undefined if the call is not a method's
	siteWords
)

// A name in a site is a string, or the template of an anonymous function.

type siteFlags heap.Value

const (
	siteConstructs siteFlags = 1 << iota
	siteAwaits
	siteFlagBits = iota
)

func (s site) is(flag siteFlags) bool { return siteFlags(s[sitePlace])&flag != 0 }
func (s site) index() int             { return int(s[sitePlace] >> siteFlagBits) }
func (s site) inBuiltin() bool        { return !s[siteTemplate].IsRef() }

func sitePlaceOf(index int, flags siteFlags) heap.Value {
	return heap.Value(index)<<siteFlagBits | heap.Value(flags)
}

func (vm *VM) newSite(f, this heap.Value, pc int, flags siteFlags) site {
	vm.fuel -= 2 * fuelPerIteration
	s := site{heap.Undefined, sitePlaceOf(pc, flags), vm.functionName(f.Ref()), heap.Undefined}
	if Class(vm.h.Words[f.Ref()].Class()) == ClassClosure {
		s[siteTemplate] = vm.h.Words[f.Ref()+closureTemplate]
	}
	if flags&siteConstructs == 0 && !this.IsNullish() && this != heap.Hole {
		s[siteReceiver] = vm.typeName(this)
	}
	return s
}

func (vm *VM) frameSite(f *frame) (s site) {
	vm.writeSite(&s, f, &knownReceiver{this: heap.Undefined})
	return s
}

// A knownReceiver is the last receiver that was named. The next frame often has it too.
type knownReceiver struct{ this, name heap.Value }

func (vm *VM) writeSite(s *site, f *frame, known *knownReceiver) {
	words, function, this := vm.h.Words, uint(vm.stack[f.base].Ref()), vm.stack[f.base+1]
	closure := (*[closurePrototype]heap.Value)(words[function : function+closurePrototype : function+closurePrototype])
	template := closure[closureTemplate].Ref()
	pc := max(f.pc-words[template+templateCode].Ref()-heap.CodeStart, 1) - 1
	s[siteTemplate], s[sitePlace], s[siteName], s[siteReceiver] = closure[closureTemplate], sitePlaceOf(int(pc), 0), closure[closureName], heap.Undefined
	if vm.fuel -= fuelPerIteration; closure[0].Ref() != words[template+templateShape].Ref() || !vm.isName(closure[closureName]) {
		s[siteName] = vm.functionName(heap.Ref(function))
	}
	switch {
	case f.flags&frameConstruct != 0:
		s[sitePlace] |= heap.Value(siteConstructs)
	case this.IsNullish() || this == heap.Hole:
	default:
		if this != known.this {
			vm.fuel -= fuelPerIteration
			known.this, known.name = this, vm.typeName(this)
		}
		s[siteReceiver] = known.name
	}
}

// builtinSite is for the running builtin. Whether it runs under new is not kept, so a
// constructor shows neither that nor a receiver.
func (vm *VM) builtinSite(b *Builtin) site {
	if b.Constructor {
		return vm.newSite(vm.stack[vm.callee], heap.Undefined, 0, 0)
	}
	return vm.newSite(vm.stack[vm.callee], vm.stack[vm.callee+1], 0, 0)
}

// storedOwn returns what an object has in the slot of a property, or undefined.
func (vm *VM) storedOwn(o heap.Ref, key Key) heap.Value {
	vm.fuel -= fuelPerHop
	if at, _ := vm.findOwn(o, key.v.bits); at != 0 {
		return vm.h.Words[at]
	}
	return heap.Undefined
}

// storedUsuallyAt is storedOwn for a property that is most often in slot i.
func (vm *VM) storedUsuallyAt(o heap.Ref, i uint32, key Key) heap.Value {
	shape := vm.shapeOf(o)
	if table, count := vm.shapeTable(shape); i < count && i < vm.layoutOf(shape).inline() && vm.h.Words[tableEntry(table, i)] == key.v.bits {
		return vm.h.Words[o+heap.Ref(vm.layoutOf(shape).firstSlot()+i)]
	}
	return vm.storedOwn(o, key)
}

func (vm *VM) isName(v heap.Value) bool { return v.IsString() && vm.h.Words[v.Ref()].Len() > 0 }

func (vm *VM) functionName(f heap.Ref) heap.Value {
	switch name := vm.storedUsuallyAt(f, closureName-closureLength, KeyName); {
	case vm.isName(name):
		return name
	case Class(vm.h.Words[f].Class()) == ClassClosure:
		return vm.h.Words[f+closureTemplate]
	}
	return EmptyString.bits
}

var plainTypeName, proxyTypeName = Literal("Object"), Literal("Proxy")

// typeName names a receiver after its class, or a function or a namespace after itself.
func (vm *VM) typeName(this heap.Value) heap.Value {
	const maxHops = 4
	holder := this
	switch {
	case !this.IsObject():
		holder = vm.intrinsic(primitivePrototype(Value{bits: this}))
	case this == vm.intrinsic(GlobalObject):
		return heap.Undefined
	case Class(vm.h.Words[this.Ref()].Class()) == ClassProxy:
		return proxyTypeName.bits
	case vm.h.Words[this.Ref()]&flagCallable != 0:
		return vm.functionName(this.Ref())
	default:
		if holder = vm.protoOf(this.Ref()); holder.IsObject() && vm.h.Words[holder.Ref()]&flagAncestor == 0 {
			break
		}
		if tag := vm.storedOwn(this.Ref(), SymbolToStringTag); vm.isName(tag) {
			return tag
		}
	}
	for hops := 0; hops < maxHops && holder.IsObject(); hops, holder = hops+1, vm.protoOf(holder.Ref()) {
		if constructor := vm.storedUsuallyAt(holder.Ref(), 0, KeyConstructor); vm.canInvoke(constructor, false) {
			return vm.functionName(constructor.Ref())
		}
		if tag := vm.storedOwn(holder.Ref(), SymbolToStringTag); vm.isName(tag) {
			return tag
		}
	}
	return plainTypeName.bits
}

func (vm *VM) nameText(name heap.Value) string {
	if name.IsString() {
		return vm.excerpt(name.Ref(), maxExcerpt)
	}
	if _, code := vm.compiled(name.Ref()); code.Name == "" {
		return code.InferredName
	}
	return vm.excerpt(vm.h.Words[name.Ref()+templateName].Ref(), maxExcerpt)
}

// A Location is a point in a function's source.
type Location struct {
	// Func is the function's name or, if it has none, what it was assigned to.
	Func string
	// Receiver names the type of this, if the function was called as a method.
	Receiver string
	// Constructs is set under new.
	Constructs bool
	// Awaits is set for a function that is suspended until the one before it finishes.
	Awaits  bool
	Program *bytecode.Program
	Offset  int32
}

// location gives a builtin's site no Program.
func (vm *VM) location(s site) Location {
	at := Location{Func: vm.nameText(s[siteName]), Constructs: s.is(siteConstructs), Awaits: s.is(siteAwaits)}
	if s[siteReceiver] != heap.Undefined {
		if at.Receiver = vm.nameText(s[siteReceiver]); at.Receiver == "" {
			at.Receiver = "Object"
		}
	}
	if !s.inBuiltin() {
		program, code := vm.compiled(s[siteTemplate].Ref())
		at.Program, at.Offset = program, code.PositionAt(s.index()).Offset
	}
	return at
}

// Definition returns where an object of ClassClosure starts. It costs no fuel.
func (vm *VM) Definition(f Value) Location {
	defer func(fuel int64) { vm.fuel = fuel }(vm.fuel)
	program, code := vm.Compiled(f)
	return Location{Func: vm.nameText(vm.functionName(vm.Ref(f))), Program: program, Offset: code.Start}
}

// Call names the call as node does: Ledger.post, new Ledger or get balance. It is empty for
// a plain call of an anonymous function.
func (l Location) Call() string {
	name := l.Func
	if name == "" && (l.Constructs || l.Receiver != "") {
		name = "<anonymous>"
	}
	switch {
	case l.Constructs:
		return "new " + name
	case l.Receiver != "" && l.Receiver != name && (l.Func == "" || isWord(name)):
		return l.Receiver + "." + name
	}
	return name
}

func isWord(name string) bool {
	return name[0]-'0' > 9 && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '$' && r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
}
