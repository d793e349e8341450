package interp

import (
	"slices"

	"github.com/djs-go/djs/heap"
)

// A Family is a group of builtins that a sandbox gets when it first needs one. Until
// then the image has only its global names, each holding Lazy.
//
// Installing is paid for like any other work. It changes nothing that a script can see
// until it has succeeded, so one that runs out of fuel or memory is simply tried again.
// With frozen builtins, every object that the family's intrinsics lead to is frozen, so
// state that changes belongs in fields, cells or a Root.
type Family struct {
	// state is undefined, then false while the family is being installed, then true.
	state      Intrinsic
	intrinsics []Intrinsic
	globals    []lazyGlobal
	installs   []func(*Installer)
	reserved   bool
}

type lazyGlobal struct {
	name  string
	key   Key
	value Intrinsic
}

// families and familyOf are complete once packages have initialised.
var (
	families []*Family
	familyOf = map[Intrinsic]*Family{}
)

// NewFamily declares a Family with these global names, while packages initialise.
// Scripts and hosts may take the names for themselves, even with frozen builtins,
// since they could before the family existed.
func NewFamily(globals ...string) *Family {
	f := &Family{state: NewIntrinsic()}
	for _, name := range globals {
		f.globals = append(f.globals, lazyGlobal{name, Name(name), f.NewIntrinsic()})
	}
	families = append(families, f)
	return f
}

// NewReservedFamily is NewFamily for names that frozen builtins make read-only.
func NewReservedFamily(globals ...string) *Family {
	f := NewFamily(globals...)
	f.reserved = true
	return f
}

// NewIntrinsic declares an Intrinsic for the family's installation to set.
func (f *Family) NewIntrinsic() Intrinsic { return f.NewPrototype(0) }

// NewPrototype declares an Intrinsic that is an empty object with this prototype when
// the family's installation starts.
//
//go:noinline
func (f *Family) NewPrototype(parent Intrinsic) Intrinsic {
	i := NewPrototype(parent)
	f.intrinsics, familyOf[i] = append(f.intrinsics, i), f
	return i
}

// Declare is the package's Declare, but keeps the name out of the image.
//
//go:noinline
func (f *Family) Declare(b Builtin) *Builtin { return enter(&b) }

// Table is the package's Table, but keeps the names out of the image.
//
//go:noinline
func (f *Family) Table(entries ...Builtin) []Builtin {
	for i := range entries {
		enter(&entries[i])
	}
	return entries
}

// Installs adds a step to the family's installation, while packages initialise.
func (f *Family) Installs(step func(*Installer)) { f.installs = append(f.installs, step) }

// Installed reports whether the current realm has a family. If not, none of its
// objects exists.
func (vm *VM) Installed(f *Family) bool { return vm.intrinsic(f.state) == heap.True }

// Require installs a family, unless the current realm has it. It runs no script.
func (vm *VM) Require(f *Family) error {
	if vm.intrinsic(f.state) != heap.Undefined {
		return nil
	}
	vm.setIntrinsic(f.state, False)
	in := &Installer{vm: vm, family: f}
	in.Family(f.makePrototypes)
	for _, step := range f.installs {
		in.Family(step)
	}
	if vm.frozenBuiltins {
		in.Family(func(in *Installer) { in.Do(f.freeze) })
	}
	if in.err != nil {
		f.forget(vm)
		return in.err
	}
	vm.setIntrinsic(f.state, True)
	return nil
}

// RequireAll installs every family.
func (vm *VM) RequireAll() error {
	for _, f := range families {
		if err := vm.Require(f); err != nil {
			return err
		}
	}
	return nil
}

// RequireIntrinsic is Intrinsic for a value that may belong to a family.
func (vm *VM) RequireIntrinsic(i Intrinsic) (Value, error) {
	if vm.intrinsic(i) == heap.Undefined && familyOf[i] != nil {
		if err := vm.Require(familyOf[i]); err != nil {
			return Value{}, err
		}
	}
	return vm.Intrinsic(i), nil
}

func (f *Family) makePrototypes(in *Installer) {
	for _, i := range f.intrinsics {
		if mark, parent := in.vm.Mark(), intrinsicParents[i]; parent != 0 {
			in.Remember(i, in.dictionary(ClassObject, in.Intrinsic(parent)))
			in.vm.Drop(mark)
		}
	}
}

// forget undoes an installation that failed.
func (f *Family) forget(vm *VM) {
	vm.setIntrinsic(f.state, Undefined)
	for _, i := range f.intrinsics {
		vm.setIntrinsic(i, Undefined)
	}
	for _, r := range records {
		if familyOf[r.proto] == f {
			vm.setIntrinsic(r.shape, Undefined)
		}
	}
}

func (f *Family) global(name string) Intrinsic {
	i := slices.IndexFunc(f.globals, func(g lazyGlobal) bool { return g.name == name })
	if i < 0 {
		panic("interp: " + name + " is not among its family's globals")
	}
	return f.globals[i].value
}

func installLazyGlobals(in *Installer) {
	global := in.Intrinsic(GlobalObject)
	for _, f := range families {
		for _, g := range f.globals {
			in.Do(func(vm *VM) error { return vm.addOwn(global, g.key, Value{bits: heap.Lazy}, Hidden|attrComputed) })
		}
	}
}

func findLazyGlobal(match func(lazyGlobal) bool) (*Family, lazyGlobal) {
	for _, f := range families {
		if i := slices.IndexFunc(f.globals, match); i >= 0 {
			return f, f.globals[i]
		}
	}
	return nil, lazyGlobal{}
}

func (vm *VM) lazyGlobalNamed(key Key) (*Family, lazyGlobal) {
	raw := vm.Raw(key.v)
	if !raw.IsString() || !vm.h.Pinned(raw.Ref()) {
		return nil, lazyGlobal{}
	}
	return findLazyGlobal(func(g lazyGlobal) bool { return g.key.v.bits == raw })
}

// readLazyGlobal makes an ordinary property of a family's global, which a script may
// have assigned meanwhile. Only the first realm has any that hold Lazy.
func (vm *VM) readLazyGlobal(p place) (Value, error) {
	f, g := findLazyGlobal(func(g lazyGlobal) bool {
		at, _ := vm.findOwn(p.holder, g.key.v.bits)
		return at == p.at
	})
	global, value := vm.handle(heap.TagObject, p.holder), vm.Handle(vm.h.Words[p.at])
	if value.bits == heap.Lazy {
		var err error
		value, err = vm.InRealm(vm.Root(rootRealm), func() (Value, error) {
			err := vm.Require(f)
			return vm.Intrinsic(g.value), err
		})
		if err != nil {
			return Value{}, err
		}
	}
	at, _ := vm.findOwn(vm.Ref(global), g.key.v.bits)
	heap.Store(&vm.h.Words[at], vm.Raw(value))
	return value, vm.changeAttrsOf(global, g.key, func(attrs Attrs) Attrs { return attrs &^ attrComputed })
}

// readLazyGlobals leaves nothing lazy in a new realm, whose global object does not lead
// back to it.
func (vm *VM) readLazyGlobals() error {
	err := vm.RequireAll()
	for _, f := range families {
		for i := 0; err == nil && i < len(f.globals); i++ {
			at, _ := vm.findOwn(vm.intrinsic(GlobalObject).Ref(), f.globals[i].key.v.bits)
			heap.Store(&vm.h.Words[at], vm.intrinsic(f.globals[i].value))
		}
	}
	return err
}

// IsUnclaimedGlobal reports whether a global is a builtin whose name scripts and hosts
// may take, and none has.
func (vm *VM) IsUnclaimedGlobal(key Key) bool {
	f, g := vm.lazyGlobalNamed(key)
	if f == nil || f.reserved {
		return false
	}
	at, attrs := vm.findOwn(vm.intrinsic(GlobalObject).Ref(), vm.Raw(key.v))
	return at != 0 && attrs&^attrComputed == Hidden &&
		(vm.h.Words[at] == heap.Lazy || vm.Installed(f) && vm.h.Words[at] == vm.intrinsic(g.value))
}
