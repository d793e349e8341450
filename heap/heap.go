package heap

import (
	"errors"
	"math"
)

// ErrFull says that live data plus a request does not fit under the cap.
var ErrFull = errors.New("out of memory")

// ErrPool says that the shared pool refused to back the heap.
var ErrPool = errors.New("out of host memory")

// An Owner is the machine that a heap belongs to.
type Owner interface {
	// ForgetDead is called as a collection starts, to clear dead roots.
	ForgetDead()
	// VisitRoots shows every root to the visitor. It is called twice.
	VisitRoots(*Visitor)
	// Collecting is called around a collection that is paid for. In between, no cell may be read.
	Collecting(begins bool)
	// Pay takes fuel for the heap's own work, which goes on whatever it returns. It may pause.
	Pay(fuel int64) error
}

// A Pool is memory that several heaps share.
type Pool interface {
	Take(bytes int64) bool
	Give(bytes int64)
}

// Config is a heap's settings.
type Config struct {
	Cap  int64
	Pool Pool
	// Room is how many free words to start with, for an owner that knows that it needs many.
	Room int
	// Stress moves every cell at each of the first Stress allocations, and at ever
	// wider intervals after that, so that long tests still end.
	Stress int64
	// FailAt, if positive, makes that allocation or lease fail, counting from 1.
	FailAt int64
	// Deferred collects only at the cap, for tests that compare fuel between modes. A
	// collection's price depends on what stale registers keep alive.
	Deferred bool
	Guarding Guarding
}

const (
	wordBytes = 8
	// firstRoom is the free space that a new arena starts with, in words. A short script that
	// outgrew it would have the image copied a second time.
	firstRoom = 2048
	// shrinkAfter keeps an arena from shrinking between two bursts.
	shrinkAfter = 16
	maxReserve  = 1 << 20
)

// MaxCap is the largest cap that this platform can address.
const MaxCap = min(16<<30, math.MaxInt/2)

// A Heap is one sandbox's memory.
type Heap struct {
	// Words is the arena. Cells lie below Top, and Top may be bumped up to Limit
	// without asking.
	Words      []Value
	Top, Limit Ref
	// Guarded is Words too, or nil if the arena is not in such a mapping.
	Guarded *Guarded
	// bytes, units and limbs are Words too.
	bytes []byte
	units []uint16
	limbs []uint64

	config   Config
	owner    Owner
	image    *image
	imageEnd Ref

	leased      int64
	pooled      int64 // what the pool has given
	reserveOpen bool
	pace
	peak        int64
	tooLarge    int // collections in a row that left most of the arena unused
	touched     Ref // the most words that were ever in use
	collections int64
	requests    int64 // allocations and leases, counted only under Stress or FailAt
	nextStress  int64

	externals       []external
	freeExternals   []uint32
	loans           loans
	outgrown        [][]Value // see Rest
	outgrownMapping *mapping
	mapping         *mapping // nil if Words is in Go's heap
	packed          *packed
	collector       collector

	// Atoms holds interned strings, and Transitions the tree of shapes.
	Atoms, Transitions WeakSet
}

// New returns an empty heap.
func New(owner Owner, config Config) *Heap {
	h := &Heap{Top: 1, imageEnd: 1, config: config, owner: owner}
	h.setWords(make([]Value, max(firstRoom, config.Room)))
	h.setTrigger(0)
	h.setLimit()
	return h
}

// Used returns the bytes that count against the cap, garbage included.
func (h *Heap) Used() int64 { return int64(h.Top)*wordBytes + h.leased }

// Leased returns the bytes of Go memory that count against the cap.
func (h *Heap) Leased() int64 { return h.leased }

// Lent returns the part of Leased that is not for the heap's own tables and cells.
func (h *Heap) Lent() int64 {
	bytes := h.leased - h.loans.leased - int64(len(h.Atoms.slots)+len(h.Transitions.slots))*wordBytes
	for _, e := range h.externals {
		bytes -= e.bytes
	}
	return bytes
}

// Peak returns the most that Used has been since ResetPeak.
func (h *Heap) Peak() int64 { return max(h.peak, h.Used()) }

// ResetPeak starts Peak afresh.
func (h *Heap) ResetPeak() { h.peak = 0 }

// Cap returns the cap in bytes.
func (h *Heap) Cap() int64 { return h.config.Cap }

// Collections returns how many collections have run.
func (h *Heap) Collections() int64 { return h.collections }

// Pinned reports whether a cell is in the image, where it never moves or dies.
func (h *Heap) Pinned(r Ref) bool { return r < h.imageEnd }

// FailAt makes the nth allocation or lease from now fail. Zero turns that off.
func (h *Heap) FailAt(n int64) {
	h.config.FailAt, h.requests, h.nextStress = n, 0, 0
	h.setLimit()
}

// Requests returns how many allocations and leases FailAt has counted.
func (h *Heap) Requests() int64 { return h.requests }

// Alloc returns a cell of this many words, with arbitrary contents.
func (h *Heap) Alloc(words int64) (Ref, error) {
	if int64(h.Top)+words > int64(h.Limit) {
		if err := h.makeRoom(words); err != nil {
			return 0, err
		}
	}
	r := h.Top
	h.Top += Ref(words)
	return r, nil
}

// makeRoom sees to it that Top can be bumped by this many words.
func (h *Heap) makeRoom(words int64) (err error) {
	if err := h.admit(words * wordBytes); err != nil {
		return err
	}
	if need := int64(h.Top) + words; need > int64(len(h.Words)) {
		// Large steps keep the copies few, and with them the old arenas that wait for
		// Go's collector. The trigger says how much will be used before ours runs.
		// The image does not count, so that a sandbox which does little stays small.
		image := int64(h.imageEnd)
		size := int64(len(h.Words)) - image
		size = image + max(min(4*size, (h.trigger-h.leased)/wordBytes-image), 2*size, (need-image)*5/4)
		if whole := h.config.Cap / wordBytes; size > whole/2 {
			size = whole
		}
		if err = h.resize(size); err == ErrPool {
			err = h.squeeze(words)
		}
	}
	h.setLimit()
	return err
}

// Lease counts Go memory against the cap.
func (h *Heap) Lease(bytes int64) error {
	if err := h.admit(bytes); err != nil {
		return err
	}
	if !h.back(int64(len(h.Words))*wordBytes + h.leased + bytes) {
		if err := h.squeeze(0); err != nil {
			return err
		}
		if !h.back(int64(len(h.Words))*wordBytes + h.leased + bytes) {
			return ErrPool
		}
	}
	h.ForceLease(bytes)
	return nil
}

// squeeze answers a refusal of the pool: it collects, and asks for little more than
// the live data and this many words, so that garbage alone never ends a run.
func (h *Heap) squeeze(words int64) error {
	if err := h.Collect(); err != nil {
		return err
	}
	need := int64(h.Top) + words
	err := h.resize(max(need, min(need+need/4, h.config.Cap/wordBytes)))
	h.returnSpare()
	h.setLimit()
	return err
}

// TryLease is Lease for memory that the caller can do without. It never collects.
func (h *Heap) TryLease(bytes int64) bool {
	if h.Used()+bytes > h.config.Cap-2*h.reserve() || !h.back(int64(len(h.Words))*wordBytes+h.leased+bytes) {
		return false
	}
	h.ForceLease(bytes)
	return true
}

// ForceLease is Lease for a caller that cannot fail or let cells move. The next
// allocation makes up for it.
func (h *Heap) ForceLease(bytes int64) {
	h.leased += bytes
	h.setLimit()
}

// Release returns leased bytes.
func (h *Heap) Release(bytes int64) {
	h.peak = h.Peak()
	h.leased -= bytes
	h.setLimit()
}

// admit collects if it is time to, and checks that a request fits the cap.
func (h *Heap) admit(bytes int64) error {
	if bytes > h.config.Cap {
		return h.refuse()
	}
	due := h.Used()+bytes > min(h.trigger, h.ceiling())
	if h.config.Stress > 0 || h.config.FailAt > 0 {
		if h.requests++; h.requests == h.config.FailAt {
			return h.refuse()
		}
		if !due && h.config.Stress > 0 && h.requests >= h.nextStress {
			if h.requests > h.config.Stress {
				h.nextStress = h.requests + h.requests/32
			}
			h.collect(nil)
			h.collections++
		}
	}
	if !due {
		return nil
	}
	if err := h.Collect(); err != nil {
		return err
	}
	reserve := h.reserve()
	if h.Used()+bytes+reserve/4 <= h.config.Cap-reserve {
		h.reserveOpen = false
	}
	if h.Used()+bytes > h.ceiling() {
		return h.refuse()
	}
	h.trigger += bytes
	return nil
}

// refuse opens the reserve, so that the script's handler has room to run.
func (h *Heap) refuse() error {
	h.reserveOpen = true
	h.setLimit()
	return ErrFull
}

func (h *Heap) reserve() int64 { return min(h.config.Cap/32, maxReserve) }

func (h *Heap) ceiling() int64 {
	if h.reserveOpen {
		return h.config.Cap
	}
	return h.config.Cap - h.reserve()
}

func (h *Heap) setLimit() {
	h.Limit = 0
	if h.config.Stress == 0 && h.config.FailAt == 0 {
		room := (min(h.trigger, h.ceiling()) - h.leased) / wordBytes
		h.Limit = Ref(max(0, min(room, int64(len(h.Words)))))
	}
}

// back asks the pool to cover this many bytes in all.
func (h *Heap) back(bytes int64) bool {
	if h.config.Pool == nil || bytes <= h.pooled {
		return true
	}
	if !h.config.Pool.Take(bytes - h.pooled) {
		return false
	}
	h.pooled = bytes
	return true
}

// returnSpare gives the pool back what is no longer in use.
func (h *Heap) returnSpare() {
	if spare := h.pooled - int64(len(h.Words))*wordBytes - h.leased; spare > 0 {
		h.config.Pool.Give(spare)
		h.pooled -= spare
	}
}

// resize changes the arena's length. The length decides when the allocator takes
// its slow path, so it never depends on the capacity of a reused buffer.
func (h *Heap) resize(words int64) error {
	if !h.back(words*wordBytes + h.leased) {
		return ErrPool
	}
	pay := bill{owner: h.owner}
	if h.Top <= maxOutgrownWords || h.config.Stress > 0 {
		pay.owner = nil // it is quick, and the allocations before it have paid enough
	}
	h.setLength(int(words), &pay)
	return pay.settle()
}

// Collect runs a collection and pays for it.
func (h *Heap) Collect() error {
	before := h.Used()
	h.owner.Collecting(true)
	h.collect(h.owner)
	h.owner.Collecting(false)
	pay := h.collector.bill
	h.collections++
	h.setTrigger(before)
	if int64(len(h.Words))*wordBytes <= 4*h.trigger {
		h.tooLarge = 0
	} else if h.tooLarge++; h.tooLarge >= shrinkAfter {
		h.trim(&pay)
	}
	h.returnSpare()
	h.setLimit()
	return pay.settle()
}

// Trim shrinks an arena that the last collection left mostly unused. Cells keep their
// references, but slices into the arena die.
func (h *Heap) Trim() { h.trim(&bill{}) }

func (h *Heap) trim(pay *bill) {
	if h.tooLarge > 0 {
		h.setLength(int(max(h.trigger/wordBytes, int64(h.Top))), pay)
		h.fullest = 0
		h.tooLarge, h.collector.live, h.collector.target, h.collector.stack = 0, nil, nil, nil
		h.returnSpare()
		h.setLimit()
	}
}
