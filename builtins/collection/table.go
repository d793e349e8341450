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
	minCapacity   = 2
	fuelPerLookup = 6
	fuelPerProbe  = 2
	fuelPerInsert = 4
)

// A table is a raw view of a Map or a Set. At four words, Go keeps it in registers.
type table struct {
	fields *[fieldCount]heap.Value
	vector []heap.Value
}

func tableFields(words []heap.Value, o heap.Ref) *[fieldCount]heap.Value {
	first := uint(o) + heap.ObjectFields
	return (*[fieldCount]heap.Value)(words[first : first+fieldCount : first+fieldCount])
}

func tableOf(vm *interp.VM, o interp.Value) table {
	h := vm.Heap()
	t := table{fields: tableFields(h.Words, vm.Ref(o))}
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
	// entry is the word where the key's entry starts, and previous that of the one before it in
	// its bucket. Either is zero if there is none.
	entry, previous heap.Ref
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
	words := vm.Heap().Words
	fields := tableFields(words, vm.Ref(o))
	first, capacity, stride := fields[fieldVector].Ref()+1, fields[fieldCapacity].Ref(), fields[fieldStride].Ref()
	if vm.Accrue(fuelPerLookup); capacity == 0 {
		return p, nil
	}
	for number := words[first+capacity*stride+heap.Ref(p.hash)&(capacity-1)].Ref(); number != 0; {
		entry := first + (number-1)*stride
		if words[entry+entryKey] == raw {
			p.entry = entry
			return p, nil
		}
		link := words[entry+entryLink]
		if uint32(link) == p.hash && (raw.IsString() || raw.Tag() == heap.TagBigInt) {
			if same, err := equals(vm, key, words[entry+entryKey]); same || err != nil {
				p.entry = entry
				return p, err
			}
		}
		if err := vm.Charge(fuelPerProbe); err != nil {
			return p, err
		}
		p.previous, number = entry, heap.Ref(nextOf(link))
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
	words := vm.Heap().Words
	fields := tableFields(words, vm.Ref(o))
	if p.entry == 0 {
		if fields[fieldUsed] == fields[fieldCapacity] {
			if err := makeRoom(vm, o); err != nil {
				return err
			}
			words = vm.Heap().Words
			fields = tableFields(words, vm.Ref(o))
		}
		vm.Accrue(fuelPerInsert)
		first, capacity, stride := fields[fieldVector].Ref()+1, fields[fieldCapacity].Ref(), fields[fieldStride].Ref()
		p.entry = first + fields[fieldUsed].Ref()*stride
		fields[fieldUsed]++
		fields[fieldSize]++
		fields[fieldSerial]++
		entry, bucket := (*[entryValue]heap.Value)(words[p.entry:]), &words[first+capacity*stride+heap.Ref(p.hash)&(capacity-1)]
		entry[entryLink], entry[entrySerial], *bucket = makeLink(p.hash, int(bucket.Int())), fields[fieldSerial], fields[fieldUsed]
		if key.IsNumber() && !key.IsInt() {
			key = canonical(key)
		}
		heap.Store(&entry[entryKey], vm.Raw(key))
	}
	if fields[fieldStride] > entryValue {
		heap.Store(&words[p.entry+entryValue], vm.Raw(value))
	}
	return nil
}

// remove deletes a key, and reports whether it was there. It needs no memory.
func remove(vm *interp.VM, o, key interp.Value) (bool, error) {
	p, err := find(vm, o, key)
	if err != nil || p.entry == 0 {
		return false, err
	}
	t, words := tableOf(vm, o), vm.Heap().Words
	entry := words[p.entry:][:t.stride()]
	if next := nextOf(entry[entryLink]); p.previous == 0 {
		*t.bucket(p.hash) = heap.Int(int32(next))
	} else {
		link := &words[p.previous+entryLink]
		*link = makeLink(uint32(*link), next)
	}
	entry[entryKey] = heap.Done
	clear(entry[entryValue:])
	t.fields[fieldSize]--
	vm.Accrue(fuelPerInsert)
	capacity := t.count(fieldCapacity)
	if capacity <= minCapacity || t.count(fieldSize) >= capacity/4 {
		return true, nil
	}
	err = t.rebuild(vm, t, capacity/2)
	vm.Heap().Shrink(t.fields[fieldVector].Ref(), uint32(capacity/2*(t.stride()+1)))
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
	size, stride, used := 0, t.stride(), from.count(fieldUsed)
	for low := 0; low < used; low += step {
		entries := from.vector[low*stride : min(used, low+step)*stride]
		ended = vm.Charge(fuelPerEntry * int64(len(entries)/entryValue))
		if used == from.count(fieldSize) {
			size += copy(t.vector[low*stride:], entries) / stride
			continue
		}
		for ; len(entries) > 0; entries = entries[stride:] {
			if entries[entryKey] != heap.Done {
				copy(t.vector[size*stride:], entries[:stride])
				size++
			}
		}
	}
	for rest := t.vector[size*stride : capacity*(stride+1)]; len(rest) > 0; {
		n := min(len(rest), 8*step)
		ended = vm.Charge(int64(n) / 4)
		clear(rest[:n])
		rest = rest[n:]
	}
	t.setCounts(capacity, size)
	t.fields[fieldSerial] = from.fields[fieldSerial]
	buckets := t.vector[capacity*stride:][:capacity]
	for i := range size {
		if i%step == 0 {
			ended = vm.Charge(fuelPerEntry * int64(min(step, size-i)))
		}
		link := &t.vector[i*stride+entryLink]
		bucket := &buckets[uint32(*link)&uint32(capacity-1)]
		*link, *bucket = makeLink(uint32(*link), int(bucket.Int())), heap.Value(i+1)
	}
	return ended
}
