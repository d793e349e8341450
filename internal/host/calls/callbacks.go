package calls

import (
	"errors"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/interp"
)

// rootCallbacks has the functions that the host holds, by id.
var rootCallbacks = interp.NewRoot()

// rootLastCallback is the entry there that was found last, since a host mostly calls one many times.
var rootLastCallback = interp.NewRoot()

// The fields of an entry.
const (
	entryFunction = iota
	entryOrigin
	entryRun
	entryNumber
)

const idsInARun = 1 << 31

// callbackBytes is what one counts for beyond its entry there: the host's reference.
const callbackBytes = 64

// A Token names a script's function in its sandbox, and in those from later snapshots of it.
type Token struct {
	ID int64
	// origin tells apart sandboxes whose ids are the same.
	origin *origin
}

type origin struct{ _ byte }

// Size makes an origin the Go value of a callback's external cell.
func (*origin) Size() int64 { return callbackBytes }

// Callbacks is a sandbox's account of the functions that its host holds.
type Callbacks struct {
	origin *origin

	// anyReleased spares a run the lock after each answer.
	anyReleased atomic.Bool

	mu sync.Mutex
	// released waits for a moment at which the run may change.
	released []Token
	isListed map[Token]bool
}

// NewCallbacks returns the account of a new sandbox.
func NewCallbacks() Callbacks { return Callbacks{origin: new(origin)} }

func (c *Callbacks) token(id int64) Token { return Token{id, c.origin} }

func (c *Callbacks) inUse(vm *interp.VM) bool { return vm.Root(rootCallbacks).IsObject() }

// Release lets a function go. Any goroutine may call it.
func (c *Callbacks) Release(token Token) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.isListed[token] {
		c.released = append(c.released, token)
		put(&c.isListed, token, true)
		c.anyReleased.Store(true)
	}
}

func (c *Callbacks) takeReleased() (tokens []Token) {
	if !c.anyReleased.Load() {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.anyReleased.Store(false)
	tokens, c.released, c.isListed = c.released, nil, nil
	return tokens
}

func (c *Callbacks) isReleased(token Token) bool {
	if !c.anyReleased.Load() {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.isListed[token]
}

// ErrReleased says that a sandbox does not have a callback.
var ErrReleased = errors.New("djs: the callback was released, or is not from this sandbox or its snapshot")

func callbackKey(vm *interp.VM, id int64) (interp.Key, error) {
	var text [16]byte
	return vm.NewKey(string(strconv.AppendInt(append(text[:0], '#'), id, 36)))
}

// Find returns the function with an id, and its Token. It fails with ErrReleased.
func Find(vm *interp.VM, id int64) (f interp.Value, token Token, err error) {
	entry, err := findEntry(vm, id)
	if err != nil {
		return f, token, err
	}
	return vm.CellGet(entry, entryFunction), Token{id, vm.External(vm.CellGet(entry, entryOrigin)).(*origin)}, nil
}

func findEntry(vm *interp.VM, id int64) (entry interp.Value, err error) {
	entry = vm.Root(rootLastCallback)
	if entry.IsCell() && vm.CellGet(entry, entryRun).Int64()*idsInARun+vm.CellGet(entry, entryNumber).Int64() == id {
		return entry, nil
	}
	if !vm.Root(rootCallbacks).IsObject() {
		return entry, ErrReleased
	}
	key, err := callbackKey(vm, id)
	if err != nil {
		return entry, err
	}
	if entry, err = vm.Get(vm.Root(rootCallbacks), key); err != nil {
		return entry, err
	} else if !entry.IsCell() {
		return entry, ErrReleased
	}
	vm.SetRoot(rootLastCallback, entry)
	return entry, nil
}

// Check fails with ErrReleased unless the sandbox has the function of a Token.
func (c *Callbacks) Check(vm *interp.VM, token Token) error {
	defer vm.Drop(vm.Mark())
	_, found, err := Find(vm, token.ID)
	if err == nil && (found != token || c.isReleased(token)) {
		return ErrReleased
	}
	return err
}

func forget(vm *interp.VM, id int64) error {
	defer vm.Drop(vm.Mark())
	vm.SetRoot(rootLastCallback, interp.Undefined)
	key, err := callbackKey(vm, id)
	if err == nil && vm.Root(rootCallbacks).IsObject() {
		_, err = vm.Delete(vm.Root(rootCallbacks), key)
	}
	return err
}

// Apply carries out the releases so far, and tells done of each.
func (c *Callbacks) Apply(vm *interp.VM, done func(id int64) error) error {
	for _, token := range c.takeReleased() {
		err := c.Check(vm, token)
		if err == nil {
			if err = forget(vm, token.ID); err == nil {
				err = done(token.ID)
			}
		}
		if _, full := vm.Catch(err); full {
			c.Release(token) // for when there is room
		} else if err != nil && err != ErrReleased {
			return err
		}
	}
	return nil
}

// ApplyReleases is Apply during a run, when it begins and after each answer.
func (t *Table) ApplyReleases() error {
	if t.Log.Replaying() {
		return t.applyRecordedReleases()
	}
	return t.Callbacks.Apply(t.vm, func(id int64) error { return t.record(journal.Record{Kind: journal.Released, Number: id}) })
}

func (t *Table) applyRecordedReleases() error {
	for {
		r, ok := t.Log.TakeIf(journal.Released)
		if !ok {
			return nil
		}
		if err := forget(t.vm, r.Number); err != nil {
			return err
		}
	}
}

// keepCallback enters a function that is among a call's arguments. Ids count within the
// run, so that one from a run that was rolled back never names another function.
func (t *Table) keepCallback(f interp.Value) (id int64, err error) {
	vm := t.vm
	defer vm.Drop(vm.Mark())
	if t.lastCallback++; t.lastCallback >= idsInARun {
		return 0, vm.RangeError("too many callbacks in one run")
	}
	if vm.Root(rootCallbacks).IsUndefined() {
		lookup, err := vm.NewWithProto(interp.ClassObject, interp.Null)
		if err != nil {
			return 0, err
		}
		vm.SetRoot(rootCallbacks, lookup)
	}
	id = (t.Run-1)*idsInARun + t.lastCallback
	from, err := vm.NewExternal(t.Callbacks.origin)
	if err != nil {
		return 0, err
	}
	entry, err := vm.NewCell(f, from, interp.Int(t.Run-1), interp.Int(t.lastCallback))
	if err != nil {
		return 0, err
	}
	key, err := callbackKey(vm, id)
	if err != nil {
		return 0, err
	}
	return id, vm.CreateData(vm.Root(rootCallbacks), key, entry)
}

// dropCallbacks forgets the functions of a call that never reached the host.
func (t *Table) dropCallbacks(call *Call) error {
	for ; len(call.callbacks) > 0; call.callbacks = call.callbacks[1:] {
		err := forget(t.vm, call.callbacks[0])
		if _, full := t.vm.Catch(err); full {
			t.Callbacks.Release(t.Callbacks.token(call.callbacks[0]))
		} else if err != nil {
			return err
		}
	}
	return nil
}
