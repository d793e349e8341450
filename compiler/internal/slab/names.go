package slab

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
)

// rehashFuel is the price of moving a name to a larger table.
const rehashFuel = 4

// seed keeps a source from choosing names that collide. No price depends on it.
var (
	seed    = maphash.MakeSeed()
	secrets = [2]uint64{maphash.String(seed, "0"), maphash.String(seed, "1")}
)

// shortName is the longest name that its key and its length tell from all others.
const shortName = 8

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
	key   uint64
	value V
}

// Intern returns the value for a name, which is zero if the name is new.
func (n *Names[V]) Intern(p Payer, name string) (value *V, isNew bool) {
	if n.count == len(n.buckets) {
		n.grow(p)
	}
	key := keyOf(name)
	bucket := n.bucket(key)
	for e := *bucket; e != nil; e = e.next {
		if e.key == key && len(e.name) == len(name) && (len(name) <= shortName || e.name == name) {
			return &e.value, false
		}
	}
	e := n.entries.New(p)
	e.name, e.key, e.next, *bucket = name, key, *bucket, e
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

func (n *Names[V]) bucket(key uint64) **named[V] {
	return &n.buckets[scatter(key)&uint64(len(n.buckets)-1)]
}

func scatter(key uint64) uint64 {
	high, low := bits.Mul64(key^secrets[0], bits.RotateLeft64(key, 32)^secrets[1])
	high, low = bits.Mul64(high^low, 0x9E3779B97F4A7C15)
	return high ^ low
}

// keyOf returns the bytes of a short name, so that finding it again reads no text. For a
// longer one it is a hash.
func keyOf(name string) uint64 {
	switch n := len(name); {
	case n > shortName:
		return maphash.String(seed, name)
	case n >= 4:
		return uint64(binary.LittleEndian.Uint32([]byte(name[:4]))) | uint64(binary.LittleEndian.Uint32([]byte(name[n-4:])))<<32
	case n > 0:
		return uint64(name[0]) | uint64(name[n/2])<<8 | uint64(name[n-1])<<16
	}
	return 0
}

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
			bucket, next := n.bucket(e.key), e.next
			e.next, *bucket, e = *bucket, e, next
		}
	}
}
