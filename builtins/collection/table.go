package collection

import (
	"hash/crc32"
	"math/bits"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// The fields of a Map and of a Set.
const (
	// fieldVector has the entries in order of insertion, and then as many buckets, each
	// the number of an entry from 1, or zero. It is undefined while the capacity is zero.
	fieldVector = iota
	fieldCapacity
	fieldUsed   // entries written, deleted ones included
	fieldFirst  // no entry before this one is live
	fieldSize   // live entries
	fieldSerial // of the newest entry
	fieldStride // the words in an entry
	fieldCount
)

// The words of an entry. A Set's has no value.
const (
	entryKey = iota // Done if it was deleted
	// entryLink has the key's hash in its low half, and in its high half the number of
	// the bucket's next entry.
	entryLink
	// entrySerial counts insertions, so that a cursor finds its place after entries move.
	entrySerial
	entryValue
)

// plainData marks a word that is not a value, so that the collector leaves it alone.
const plainData heap.Value = 1 << 63

const (
	minCapacity   = 4
	fuelPerLookup = 5
	fuelPerProbe  = 2
	fuelPerInsert = 4
)

// A table is a raw view of a Map or a Set. At four words, Go keeps it in registers.
type table struct {
	fields *[fieldCount]heap.Value
	vector []heap.Value
}

func tableOf(vm *interp.VM, o interp.Value) table {
	h, r := vm.Heap(), vm.Ref(o)
	t := table{fields: (*[fieldCount]heap.Value)(h.Words[r+heap.ObjectFields:])}
	if vector := t.fields[fieldVector]; vector.IsRef() {
		t.vector = h.Vector(vector.Ref())
	}
	return t
}

func (t table) count(field int) int { return int(t.fields[field].Int()) }

func (t table) stride() int { return t.count(fieldStride) }

func (t table) entry(i int) []heap.Value { return t.vector[i*t.stride():][:t.stride()] }

// value returns what an entry maps to. In a Set, that is its key.
func (t table) value(i int) heap.Value {
	if t.stride() == entryValue {
		return t.vector[i*t.stride()+entryKey]
	}
	return t.vector[i*t.stride()+entryValue]
}

func (t table) bucket(hash uint32) *heap.Value {
	capacity := t.count(fieldCapacity)
	return &t.vector[capacity*t.stride()+int(hash&uint32(capacity-1))]
}

func makeLink(hash uint32, next int) heap.Value {
	return plainData | heap.Value(next)<<32 | heap.Value(hash)
}

func nextOf(link heap.Value) int { return int(link &^ plainData >> 32) }

// chain puts entry i at the head of its bucket.
func (t table) chain(i int, hash uint32) {
	bucket := t.bucket(hash)
	t.entry(i)[entryLink], *bucket = makeLink(hash, int(bucket.Int())), heap.Int(int32(i+1))
}

// empty drops all entries. Serials go on from where they were.
func (t table) empty() {
	t.fields[fieldVector] = heap.Undefined
	t.setCounts(0, 0)
}

// setCounts describes a table that has no gaps.
func (t table) setCounts(capacity, size int) {
	t.fields[fieldCapacity], t.fields[fieldFirst] = heap.Int(int32(capacity)), heap.Int(0)
	t.fields[fieldUsed], t.fields[fieldSize] = heap.Int(int32(size)), heap.Int(int32(size))
}

func newTable(vm *interp.VM, record *interp.Record, proto interp.Value) (interp.Value, error) {
	o, err := vm.NewRecordWithProto(record, proto)
	if err == nil {
		t := tableOf(vm, o)
		t.fields[fieldSerial], t.fields[fieldStride] = plainData, entryValue
		if vm.ClassOf(o) == MapClass {
			t.fields[fieldStride]++
		}
		t.empty()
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
	case !raw.IsRef():
		return spread(raw), nil
	case key.IsString():
		return vm.HashString(key)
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
	table
	hash uint32
	// index is the key's entry, and previous the one before that in its bucket. Either
	// is negative if there is none.
	index, previous int
}

func (p *place) found() bool { return p.index >= 0 }

// find searches a Map or a Set for a key.
func (p *place) find(vm *interp.VM, o, key interp.Value) (err error) {
	key = canonical(key)
	if p.hash, err = hashOf(vm, key); err != nil {
		return err
	}
	p.table, p.index, p.previous = tableOf(vm, o), -1, -1
	if vm.Accrue(fuelPerLookup); p.vector == nil {
		return nil
	}
	raw := vm.Raw(key)
	for i := int(p.bucket(p.hash).Int()) - 1; i >= 0; {
		if err := vm.Charge(fuelPerProbe); err != nil {
			return err
		}
		entry := p.entry(i)
		same := entry[entryKey] == raw
		if !same && uint32(entry[entryLink]) == p.hash && (key.IsString() || key.IsBigInt()) {
			// Strings that have been hashed are flat, so comparing them moves nothing.
			mark := vm.Mark()
			same, err = vm.StrictEquals(key, vm.Handle(entry[entryKey]))
			vm.Drop(mark)
		}
		if same || err != nil {
			p.index = i
			return err
		}
		p.previous, i = i, nextOf(entry[entryLink])-1
	}
	return nil
}

func contains(vm *interp.VM, o, key interp.Value) (bool, error) {
	var p place
	err := p.find(vm, o, key)
	return p.found(), err
}

// lookup returns what a key maps to, or Empty.
func lookup(vm *interp.VM, o, key interp.Value) (interp.Value, error) {
	var p place
	if err := p.find(vm, o, key); err != nil || !p.found() {
		return interp.Empty, err
	}
	return vm.Handle(p.value(p.index)), nil
}

// Put sets a key of a Map, or adds one to a Set, which ignores the value. It runs no script.
func Put(vm *interp.VM, o, key, value interp.Value) error {
	if key.IsObject() {
		if _, err := vm.Identity(key); err != nil {
			return err
		}
	}
	var p place
	if err := p.find(vm, o, key); err != nil {
		return err
	}
	if !p.found() {
		if p.count(fieldUsed) == p.count(fieldCapacity) {
			if err := makeRoom(vm, o); err != nil {
				return err
			}
			p.table = tableOf(vm, o)
		}
		vm.Accrue(fuelPerInsert)
		p.index = p.count(fieldUsed)
		p.fields[fieldUsed]++
		p.fields[fieldSize]++
		p.fields[fieldSerial]++
		entry := p.entry(p.index)
		heap.Store(&entry[entryKey], vm.Raw(canonical(key)))
		entry[entrySerial] = p.fields[fieldSerial]
		p.chain(p.index, p.hash)
	}
	if p.stride() > entryValue {
		heap.Store(&p.entry(p.index)[entryValue], vm.Raw(value))
	}
	return nil
}

// remove deletes a key, and reports whether it was there. It needs no memory.
func remove(vm *interp.VM, o, key interp.Value) (bool, error) {
	var p place
	if err := p.find(vm, o, key); err != nil || !p.found() {
		return false, err
	}
	entry := p.entry(p.index)
	if next := nextOf(entry[entryLink]); p.previous < 0 {
		*p.bucket(p.hash) = heap.Int(int32(next))
	} else {
		link := &p.entry(p.previous)[entryLink]
		*link = makeLink(uint32(*link), next)
	}
	entry[entryKey] = heap.Done
	clear(entry[entryValue:])
	p.fields[fieldSize]--
	vm.Accrue(fuelPerInsert)
	capacity := p.count(fieldCapacity)
	if capacity <= minCapacity || p.count(fieldSize) >= capacity/4 {
		return true, nil
	}
	err := p.rebuild(vm, p.table, capacity/2)
	vm.Heap().Shrink(p.fields[fieldVector].Ref(), uint32(capacity/2*(p.stride()+1)))
	return true, err
}

// makeRoom closes the gaps in a full table, and doubles it unless they were half of it.
func makeRoom(vm *interp.VM, o interp.Value) error {
	t := tableOf(vm, o)
	capacity := t.count(fieldCapacity)
	if capacity > 0 && t.count(fieldSize) <= capacity/2 {
		return t.rebuild(vm, t, capacity)
	}
	return refill(vm, o, o, max(minCapacity, 2*capacity))
}

// refill gives o a new vector with the live entries of source.
func refill(vm *interp.VM, o, source interp.Value, capacity int) error {
	mark := vm.Mark()
	defer vm.Drop(mark)
	vector, err := vm.NewVector(heap.KindVector, int64(capacity)*int64(tableOf(vm, o).stride()+1), interp.Int(0))
	if err != nil {
		return err
	}
	from := tableOf(vm, source)
	vm.SetField(o, fieldVector, vector)
	return tableOf(vm, o).rebuild(vm, from, capacity)
}

// rebuild fills t with the live entries of a table, which may be itself. A table must
// be whole for the next run, so this finishes even if the run ends on the way.
func (t table) rebuild(vm *interp.VM, from table, capacity int) (ended error) {
	const step, fuelPerEntry = 256, 2
	each := func(n int, work func(low, high int)) {
		for low := 0; low < n; low += step {
			high := min(n, low+step)
			ended = vm.Charge(fuelPerEntry * int64(high-low))
			work(low, high)
		}
	}
	size := 0
	each(from.count(fieldUsed), func(low, high int) {
		for i := low; i < high; i++ {
			if entry := from.entry(i); entry[entryKey] != heap.Done {
				copy(t.entry(size), entry)
				size++
			}
		}
	})
	rest := t.vector[size*t.stride() : capacity*(t.stride()+1)]
	each(len(rest)/8+1, func(low, high int) { clear(rest[8*low : min(len(rest), 8*high)]) })
	t.setCounts(capacity, size)
	t.fields[fieldSerial] = from.fields[fieldSerial]
	each(size, func(low, high int) {
		for i := low; i < high; i++ {
			t.chain(i, uint32(t.entry(i)[entryLink]))
		}
	})
	return ended
}
