package schema

import (
	"math"
	"math/bits"
)

// A valueSet has values by their digests. The digest is fixed, and each comparison is
// paid for, so values that collide only burn the fuel of the run that made them.
type valueSet map[uint64][]*value

// find returns the member of the set that equals v, or nil.
func (a *account) find(set valueSet, v *value) *value {
	digest := a.digest(v)
	if !a.pay(fuelPerLookup) {
		return nil
	}
	for _, candidate := range set[digest] {
		if a.equal(candidate, v) {
			return candidate
		}
	}
	return nil
}

const setEntryBytes = entryBytes + 16

// include adds v, unless an equal value is there. It returns that one.
func (a *account) include(set valueSet, v *value) *value {
	twin := a.find(set, v)
	if twin == nil && a.pay(fuelPerInsert) && a.use(1, setEntryBytes) {
		digest := a.digest(v)
		set[digest] = append(set[digest], v)
	}
	return twin
}

func mix(digest, word uint64) uint64 {
	high, low := bits.Mul64(digest^word^0xD6E8FEB86659FD93, 0x9E3779B97F4A7C15)
	return high ^ low
}

func (a *account) digestText(digest uint64, text string) uint64 {
	const piece = fuelBatch * charactersPerFuel
	for from := 0; from < len(text); from += piece {
		part := text[from:min(from+piece, len(text))]
		if !a.pay(len(part) / charactersPerFuel) {
			break
		}
		for i := range len(part) {
			digest = (digest ^ uint64(part[i])) * 0x100000001B3
		}
	}
	return mix(digest, uint64(len(text)))
}

// digest is equal for equal values. That of an array or an object is worked out once.
func (a *account) digest(v *value) uint64 {
	switch {
	case !a.pay(fuelPerStep):
		return 0
	case v.kind == 0:
		a.refuseNonJSON(v)
		return 0
	case v.members == nil:
		number := v.number
		if number == 0 {
			number = 0 // and not -0
		}
		return a.digestText(mix(mix(uint64(v.kind), 0), math.Float64bits(number)), v.text)
	case v.digest != 0 || !a.enter():
		return v.digest
	}
	digest := uint64(v.kind)
	for i := 0; i < len(v.values) && a.err == nil; i++ {
		if member := a.digest(&v.values[i]); v.kind == Array {
			digest = mix(digest, member)
		} else {
			digest += a.digestText(member, v.keys[i]) // in any order
		}
	}
	a.leave()
	v.digest = mix(digest, uint64(len(v.values))) | 1
	return v.digest
}

// equal does not change x, which may belong to a schema.
func (a *account) equal(x, y *value) bool {
	if !a.pay(fuelPerStep+len(y.text)/bytesPerFuel) || x.kind != y.kind || x.number != y.number || x.text != y.text {
		return false
	}
	if x.members == nil {
		return true
	}
	if len(x.values) != len(y.values) || !a.enter() {
		return false
	}
	defer a.leave()
	for i := range x.values {
		other := &y.values[i]
		if x.kind == Object {
			other = a.property(y, x.keys[i])
		}
		if other == nil || !a.equal(&x.values[i], other) {
			return false
		}
	}
	return true
}
