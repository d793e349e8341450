package interp

import (
	"slices"
	"sync"
	"time"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// Config is a VM's settings.
type Config struct {
	Heap heap.Config
	// FatalOOM makes the cap end the run instead of throwing.
	FatalOOM bool
	// ExactTypes makes operators and builtins refuse what they would convert.
	ExactTypes bool
	// LinearRegex refuses patterns with backreferences or lookaround.
	LinearRegex bool
	// StrongRefs keeps a script from seeing collections: no WeakRef is ever cleared,
	// and no FinalizationRegistry calls back.
	StrongRefs bool
	// NoFastPaths turns the caches and the array shortcuts off, for tests.
	NoFastPaths bool
	// Reference runs every instruction by its general path, at the same price, for tests.
	Reference bool
	Seed      uint64
	Location  *time.Location
	Compile   bytecode.Compiler
	Host      Host
}

// Host is all that a script can reach outside its sandbox. Any field may be nil.
type Host struct {
	// Now reads the clock. Without one, time stands at the epoch.
	Now func() time.Time
	// Entropy fills a slice of a bounded size, which the caller has paid for, with
	// bytes that nobody can guess. The slice is not part of the arena.
	Entropy func(into []byte) error
	// Print takes console output, in UTF-8, in pieces of a bounded size that the
	// caller has paid for. The slice is not kept. Level is the method's name.
	Print func(vm *VM, level string, text []byte) error
	// Call runs the host function that the callee's slots identify.
	Call func(vm *VM, c Call) (Value, error)
	// FreshStack runs work, which is part of a deep recursion, and may do so on another goroutine.
	FreshStack func(work func())
	// ResolveModule names the module that a specifier means in the source referrer.
	ResolveModule func(referrer *bytecode.Program, specifier string) (name string, err error)
	// ReadModule returns the source of the module with that name.
	ReadModule func(name string) (source string, err error)
}

// A VM is one sandbox. One goroutine at a time may use it.
type VM struct {
	h *heap.Heap
	meter
	// stack holds the frames' registers and, above them, the handles. Every word
	// of it is a valid value at all times.
	stack []heap.Value
	sp    uint32
	// frames[top] is the running frame. frames[0] stands for the host.
	frames []frame
	top    int
	// callee is the slot of the running function, which knows the current realm.
	// At the bottom of the stack is a realm itself.
	callee uint32
	persistent
	workspace *workspace

	result     heap.Value // of the frame that execute ran
	exception  heap.Value
	shared     *sharedCache
	misses     int // of the shared cache, while there is none
	recent     *recentReads
	getter     heap.Value // raw; see opCallGetter
	rewritten  heap.Instr // what dispatch runs in place of the instruction in the code
	tail       pendingCall
	arrayGuard arrayGuard

	// catchesFaults says that the running goroutine is under debug.SetPanicOnFault.
	catchesFaults bool

	depth, leasedDepth int
	walked             int   // the levels of depth that are not calls
	stackEnd           int   // the depth at which a call goes on with a fresh Go stack
	scratch            int64 // bytes leased by running builtins
	makingError        bool
	preparingStack     bool // Error.prepareStackTrace is running
	endingStack        []Location
	collectingAt       []Location // while collecting
	collecting         bool
	generations        []uint16
	config             Config
	install            func(*Installer)
	// locals is Go state that builtins reuse, none of it visible to a script.
	locals []Scratch
}

// persistent is the state outside the heap that outlives a run.
type persistent struct {
	// epoch changes when the layout of a watched object does, which voids every
	// cache that looked past its receiver.
	epoch uint32
	// holesInherit is set once a plain array's prototypes may have elements.
	holesInherit   bool
	frozenBuiltins bool
	identities     uint32
	// soleRealm is the image's realm, which never moves, until there is a second one.
	soleRealm heap.Value
	roots     []heap.Value
}

// A Root is a variable of the sandbox, outside any realm, that starts undefined.
type Root int

var (
	rootCount int
	runRoots  []Root
)

// NewRoot declares a Root, while packages initialise.
func NewRoot() Root {
	rootCount++
	return Root(rootCount - 1)
}

// NewRunRoot declares a Root that is reset when a run is over.
func NewRunRoot() Root {
	r := NewRoot()
	runRoots = append(runRoots, r)
	return r
}

// Root returns a Root's value.
func (vm *VM) Root(r Root) Value { return vm.Handle(vm.roots[r]) }

// SetRoot changes a Root.
func (vm *VM) SetRoot(r Root, v Value) { vm.roots[r] = vm.Raw(v) }

var rootRealm = NewRoot()

// Scratch is Go memory of a small, fixed size that a builtin keeps between calls.
type Scratch interface{ IsScratch() }

// Local returns the VM's one value of type T.
func Local[T any, P interface {
	*T
	Scratch
}](vm *VM) P {
	for _, local := range vm.locals {
		if found, ok := local.(P); ok {
			return found
		}
	}
	made := P(new(T))
	vm.locals = append(vm.locals, made)
	return made
}

// Config returns the VM's settings.
func (vm *VM) Config() *Config { return &vm.config }

// An Image is the state of a VM between runs. It is immutable, and any number of
// VMs may start from it at once.
type Image struct {
	heap *heap.Heap
	persistent
	install func(*Installer)
}

// imageRoom is more words than setting up the builtins takes. Growing an arena would copy it
// to fresh pages, which are most of a process's start.
const imageRoom = 24 << 10

// NewImage sets up a realm with the builtins that install adds, and pins it.
func NewImage(install func(*Installer)) (*Image, error) {
	roots := make([]heap.Value, rootCount)
	heap.Fill(roots, heap.Undefined)
	blank := Image{sealStatics(), persistent{epoch: 1, roots: roots}, install}
	vm, err := blank.New(Config{Heap: heap.Config{Cap: heap.MaxCap, Room: imageRoom}})
	if err != nil {
		return nil, err
	}
	vm.Begin(NoLimit, nil)
	realm, err := vm.NewRealm()
	if err != nil {
		return nil, err
	}
	vm.SetRoot(rootRealm, realm)
	vm.Finish()
	vm.Begin(NoLimit, nil)
	if err := vm.h.Collect(); err != nil {
		return nil, err
	}
	vm.Finish()
	vm.h.Release(vm.stackBytes())
	vm.h.Pin()
	image := &Image{vm.h, vm.persistent, install}
	image.roots, image.soleRealm = slices.Clone(vm.roots), vm.roots[rootRealm]
	vm.giveWorkspace()
	return image, nil
}

// New starts a VM from the image. It fails with heap.ErrFull or heap.ErrPool.
func (img *Image) New(config Config) (*VM, error) {
	vm := spareVMs.Get().(*VM)
	roots := append(vm.roots, img.roots...)
	vm.persistent, vm.config, vm.install, vm.shared = img.persistent, config, img.install, &noSharedCache
	vm.roots = roots
	if config.Location == nil {
		vm.config.Location = time.UTC
	}
	if config.NoFastPaths {
		vm.holesInherit = true
	}
	if err := img.heap.CloneTo(vm.h, collected{vm}, config.Heap); err != nil {
		return nil, err
	}
	vm.takeWorkspace()
	if vm.h.ForceLease(vm.stackBytes()); checkHandles {
		vm.generations = make([]uint16, minStack)
	}
	vm.forgetRun()
	return vm, nil
}

// Snapshot returns the VM's state. No run may be in progress.
func (vm *VM) Snapshot() (*Image, error) {
	vm.Begin(NoLimit, nil)
	defer vm.Finish()
	if err := vm.h.Collect(); err != nil {
		return nil, err
	}
	copied, err := vm.h.Clone(nil, heap.Config{Cap: heap.MaxCap})
	if err != nil {
		return nil, err
	}
	copied.Release(vm.stackBytes())
	img := &Image{copied, vm.persistent, vm.install}
	img.roots = slices.Clone(vm.roots)
	return img, nil
}

// Begin starts a run with a budget of fuel. With no yield, it is one slice.
func (vm *VM) Begin(budget int64, yield Yield) {
	if vm.workspace == nil {
		vm.takeWorkspace()
	}
	vm.meter = meter{budget: min(budget, NoLimit), yield: yield}
	if yield == nil {
		vm.sliceEnd = NoLimit
	}
	vm.endingStack = nil
}

// Finish ends a run, however it went: it drops its jobs, handles and leases.
func (vm *VM) Finish() {
	vm.forgetRun()
	vm.releaseScratch(0)
	vm.dropSharedCache()
	vm.shrinkStacks()
	vm.h.Trim()
	vm.h.Rest()
	clear(vm.stack)
	vm.stack[0] = vm.roots[rootRealm]
}

func (vm *VM) forgetRun() {
	for _, r := range runRoots {
		vm.roots[r] = heap.Undefined
	}
	vm.top, vm.sp, vm.callee, vm.depth, vm.arrayGuard = 0, 1, 0, 0, arrayGuard{}
	vm.result, vm.exception, vm.stackEnd, vm.walked = heap.Undefined, heap.Undefined, callsPerStack, 0
}

// Close gives the VM's memory back.
func (vm *VM) Close() {
	if vm.h.Close(); vm.hasSmallestStacks() {
		clear(vm.stack)
		clear(vm.recent[:])
	}
	vm.giveWorkspace()
}

// spareVMs holds zero VMs, each with a zero heap and with room for roots.
var spareVMs = sync.Pool{New: func() any { return &VM{h: new(heap.Heap)} }}

// Recycle is Close for a caller that has the only pointer to the VM, and drops it.
func (vm *VM) Recycle() {
	vm.Close()
	*vm = VM{h: vm.h, persistent: persistent{roots: vm.roots[:0]}}
	spareVMs.Put(vm)
}
