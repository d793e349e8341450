package slab

import "hash/maphash"

// rehashFuel is the price of moving a name to a larger table.
const rehashFuel = 4

// seed keeps a source from choosing names that collide. No price depends on it.
var seed = maphash.MakeSeed()

// Names has a value for each distinct string. Unlike a map it leaves little garbage, hashes
// a new string once, and never moves a value. It must not be copied.
type Names[V any] struct {
	buckets []*named[V] // as many as a power of two
	count   int
	entries Many[named[V]]
	inline  [64]*named[V]
}

type named[V any] struct {
	name  string
	next  *named[V]
	hash  uint64
	value V
}

// Intern returns the value for a name, which is zero if the name is new.
func (n *Names[V]) Intern(p Payer, name string) (value *V, isNew bool) {
	if n.count == len(n.buckets) {
		n.grow(p)
	}
	hash := hashOf(name)
	bucket := n.bucket(hash)
	for e := *bucket; e != nil; e = e.next {
		if e.hash == hash && e.name == name {
			return &e.value, false
		}
	}
	e := n.entries.New(p)
	e.name, e.hash, e.next, *bucket = name, hash, *bucket, e
	n.count++
	return &e.value, true
}

// Reset forgets all names.
func (n *Names[V]) Reset() {
	if n.buckets != nil {
		n.buckets, n.count = nil, 0
		clear(n.inline[:])
	}
	n.entries.Reset()
}

func (n *Names[V]) bucket(hash uint64) **named[V] { return &n.buckets[hash&uint64(len(n.buckets)-1)] }

func hashOf(name string) uint64 { return maphash.String(seed, name) }

func (n *Names[V]) grow(p Payer) {
	old := n.buckets
	if old == nil {
		n.buckets = n.inline[:]
		n.entries.Reset()
		return
	}
	n.buckets = Make[*named[V]](p, 4*len(old))
	for _, e := range old {
		p.Work(rehashFuel)
		for e != nil {
			bucket, next := n.bucket(e.hash), e.next
			e.next, *bucket, e = *bucket, e, next
		}
	}
}
