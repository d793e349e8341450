package collection

import (
	"hash/crc32"
	"math/bits"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// The fields of a Map and of a Set.
const (
	// fieldVector has the entries in order of insertion, and then as many buckets, which are
	// links, two to a word. Once any entry has been dropped, the serials of the first half of the
	// entries follow. It is undefined while the capacity is zero.
	fieldVector = iota
	fieldCapacity
	fieldUsed  // entries written, deleted ones included
	fieldFirst // no entry before this one is live
	fieldSize  // live entries
	// fieldDropped counts the entries that were once written and no longer take a place.
	fieldDropped
	fieldCount
)

// The words of an entry. A Set's has no value.
const (
	entryKey = iota // Done if it was deleted
	// entryLink has the key's hash in its low half, and a link to the bucket's next entry.
	entryLink
	entryValue
)

const (
	// plainData marks a word that is not a value, so that the collector leaves it alone.
	plainData heap.Value = 1 << 63
	// A link is zero, or linked and the distance from the vector's header to an entry.
	linked = uint32(plainData >> 32)
)

const (
	minCapacity   = 2
	fuelPerLookup = 6
	fuelPerProbe  = 2
	fuelPerInsert = 4
)

// A table is a raw view of a Map or a Set. At four words, Go keeps it in registers.
type table struct {
	words []heap.Value
	o     heap.Ref
}

func tableOf(vm *interp.VM, o interp.Value) table { return table{vm.Heap().Words, vm.Ref(o)} }

func (t table) fields() *[fieldCount]heap.Value {
	first := uint(t.o) + heap.ObjectFields
	return (*[fieldCount]heap.Value)(t.words[first : first+fieldCount : first+fieldCount])
}

func (t table) count(field int) int { return int(t.fields()[field].Int()) }

// stride returns the words in an entry.
func (t table) stride() heap.Ref {
	if interp.Class(t.words[t.o].Class()) == MapClass {
		return entryValue + 1
	}
	return entryValue
}

// entry returns a key and what it maps to. In a Set, that is the key.
func (t table) entry(i int) (key, value heap.Value) {
	stride := t.stride()
	at := t.fields()[fieldVector].Ref() + 1 + heap.Ref(i)*stride
	return t.words[at+entryKey], t.words[at+(stride-entryValue)*entryValue]
}

// serial counts the insertions up to an entry's, so that a cursor finds its place after
// entries move. Closing the gaps leaves a table at most half full, and later serials run on.
func (t table) serial(i int) heap.Value {
	fields := t.fields()
	if capacity := fields[fieldCapacity].Ref(); fields[fieldDropped] != plainData && heap.Ref(i) < capacity/2 {
		return t.words[fields[fieldVector].Ref()+1+capacity*t.stride()+capacity/2+heap.Ref(i)]
	}
	return fields[fieldDropped] + heap.Value(i+1)
}

func bucketOf(words []heap.Value, buckets, capacity heap.Ref, hash uint32) *uint32 {
	return &heap.Uint32sAt(&words[buckets+heap.Ref(hash)&(capacity-1)/2])[hash&1]
}

func linkOf(words []heap.Value, entry heap.Ref) *uint32 {
	return &heap.Uint32sAt(&words[entry+entryLink])[1]
}

// empty drops all entries.
func (t table) empty() {
	fields := t.fields()
	*fields = [fieldCount]heap.Value{fieldVector: heap.Undefined, fieldDropped: fields[fieldDropped] + fields[fieldUsed]}
}

func newTable(vm *interp.VM, record *interp.Record, proto interp.Value) (interp.Value, error) {
	o, err := vm.NewRecordWithProto(record, proto)
	if err == nil {
		*tableOf(vm, o).fields() = [fieldCount]heap.Value{fieldVector: heap.Undefined, fieldDropped: plainData}
	}
	return o, err
}

// canonical gives equal numbers the same bits, and makes -0 into 0.
func canonical(key interp.Value) interp.Value {
	if key.IsInt() || !key.IsNumber() {
		return key
	}
	if key.Float() == 0 {
		return interp.Int(0)
	}
	return interp.Number(key.Float())
}

// hashOf hashes a canonical key, and flattens it if it is a string. An object that
// has no identity yet is in no table, so any hash serves to miss it.
func hashOf(vm *interp.VM, key interp.Value) (uint32, error) {
	raw := vm.Raw(key)
	switch {
	case key.IsString():
		return vm.HashString(key)
	case !raw.IsRef():
		return spread(raw), nil
	case key.IsBigInt():
		magnitude := vm.Bytes(key)
		if err := vm.Charge(8 + int64(len(magnitude))/8); err != nil {
			return 0, err
		}
		return crc32.ChecksumIEEE(magnitude), nil
	}
	return spread(heap.Value(vm.KnownIdentity(raw))), nil
}

// spread leaves the lowest bits unmixed, so that a run of numbers has neighbouring buckets.
func spread(word heap.Value) uint32 {
	high, low := bits.Mul64(uint64(word>>6), 0x9E3779B97F4A7C15)
	return uint32(high^low>>32) + uint32(word)
}

// A place is where a search for a key ended. It is raw.
type place struct {
	hash uint32
	// entry is the word where the key's entry starts, or zero, and link is what leads to it.
	entry heap.Ref
	link  *uint32
}

// find searches a Map or a Set for a key.
func find(vm *interp.VM, o, key interp.Value) (p place, err error) {
	raw := vm.Raw(key)
	if raw.IsInt() {
		p.hash = spread(raw)
	} else if raw.IsString() && uint32(vm.Heap().Words[raw.Ref()+1]) != 0 {
		p.hash = uint32(vm.Heap().Words[raw.Ref()+1])
	} else {
		key = canonical(key)
		if p.hash, err = hashOf(vm, key); err != nil {
			return p, err
		}
		raw = vm.Raw(key)
	}
	t := tableOf(vm, o)
	words, vector, capacity := t.words, t.fields()[fieldVector].Ref(), t.fields()[fieldCapacity].Ref()
	if vm.Accrue(fuelPerLookup); capacity == 0 {
		return p, nil
	}
	for link := bucketOf(words, vector+1+capacity*t.stride(), capacity, p.hash); *link != 0; {
		entry := vector + heap.Ref(*link-linked)
		if words[entry+entryKey] == raw {
			return place{p.hash, entry, link}, nil
		}
		if uint32(words[entry+entryLink]) == p.hash && (raw.IsString() || raw.Tag() == heap.TagBigInt) {
			if same, err := equals(vm, key, words[entry+entryKey]); same || err != nil {
				return place{p.hash, entry, link}, err
			}
		}
		if err := vm.Charge(fuelPerProbe); err != nil {
			return p, err
		}
		link = linkOf(words, entry)
	}
	return p, nil
}

// equals moves nothing, since strings that have been hashed are flat.
func equals(vm *interp.VM, key interp.Value, other heap.Value) (same bool, err error) {
	mark := vm.Mark()
	if key.IsString() && other.IsString() {
		same, err = vm.EqualStrings(key, vm.Handle(other))
	} else {
		same, err = vm.StrictEquals(key, vm.Handle(other))
	}
	vm.Drop(mark)
	return same, err
}

func contains(vm *interp.VM, o, key interp.Value) (bool, error) {
	p, err := find(vm, o, key)
	return p.entry != 0, err
}

// lookup returns what a Map has for a key, or Empty.
func lookup(vm *interp.VM, m, key interp.Value) (interp.Value, error) {
	p, err := find(vm, m, key)
	if err != nil || p.entry == 0 {
		return interp.Empty, err
	}
	return vm.Handle(vm.Heap().Words[p.entry+entryValue]), nil
}

// Put sets a key of a Map, or adds one to a Set, which ignores the value. It runs no script.
func Put(vm *interp.VM, o, key, value interp.Value) error {
	if key.IsObject() {
		if _, err := vm.Identity(key); err != nil {
			return err
		}
	}
	p, err := find(vm, o, key)
	if err != nil {
		return err
	}
	t := tableOf(vm, o)
	stride := t.stride()
	if p.entry == 0 {
		fields := t.fields()
		if fields[fieldUsed] == fields[fieldCapacity] {
			if err := makeRoom(vm, o); err != nil {
				return err
			}
			t = tableOf(vm, o)
			fields = t.fields()
		}
		vm.Accrue(fuelPerInsert)
		vector, capacity := fields[fieldVector].Ref(), fields[fieldCapacity].Ref()
		p.entry = vector + 1 + fields[fieldUsed].Ref()*stride
		fields[fieldUsed]++
		fields[fieldSize]++
		bucket := bucketOf(t.words, vector+1+capacity*stride, capacity, p.hash)
		t.words[p.entry+entryLink], *bucket = heap.Value(*bucket)<<32|heap.Value(p.hash), linked+uint32(p.entry-vector)
		if key.IsNumber() && !key.IsInt() {
			key = canonical(key)
		}
		heap.Store(&t.words[p.entry+entryKey], vm.Raw(key))
	}
	if stride > entryValue {
		heap.Store(&t.words[p.entry+entryValue], vm.Raw(value))
	}
	return nil
}

// remove deletes a key, and reports whether it was there. It needs no memory.
func remove(vm *interp.VM, o, key interp.Value) (bool, error) {
	p, err := find(vm, o, key)
	if err != nil || p.entry == 0 {
		return false, err
	}
	t := tableOf(vm, o)
	*p.link = *linkOf(t.words, p.entry)
	t.words[p.entry+t.stride()-1], t.words[p.entry+entryKey] = 0, heap.Done
	t.fields()[fieldSize]--
	vm.Accrue(fuelPerInsert)
	if capacity := t.count(fieldCapacity); capacity > minCapacity && t.count(fieldSize) < capacity/4 {
		err = t.rebuildInPlace(vm, capacity/2)
	}
	return true, err
}
