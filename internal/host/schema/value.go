package schema

import (
	"math"
	"strconv"

	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/internal/host/plain"
)

// What things count for, on every platform.
const (
	valueBytes   = 48
	membersBytes = 64
	keyBytes     = 16
)

// A value is a node of a JSON document.
type value struct {
	// kind is one type, and never Integer. It is empty for NaN and the like, which JSON lacks.
	kind  Types
	index int32 // among the parent's members
	// number is the double nearest to a number, and 1 for true.
	number float64
	// text is a string. For a number that no double stands for, it is its decimal. For a
	// value of no kind, it says what that is.
	text   string
	parent *value
	*members
}

// members are the contents of an array or an object.
type members struct {
	values []value
	keys   []string
	// These are filled in when first needed, which for a schema is while it is compiled.
	byKey  map[string]*value
	digest uint64
}

// types returns the names that "type" has for the value.
func (v *value) types() Types {
	if v.kind == Number && v.isInteger() {
		return Number | Integer
	}
	return v.kind
}

func (v *value) isTrue() bool { return v.kind == Boolean && v.number == 1 }

// key returns the name that a member of an object has.
func (v *value) key() string { return v.parent.keys[v.index] }

// scan finds a property without a meter. It returns nil if there is none, or no object.
func (v *value) scan(key string) *value {
	if v.kind == Object {
		for i := range v.keys {
			if v.keys[i] == key {
				return &v.values[i]
			}
		}
	}
	return nil
}

// property is scan in constant time.
func (a *account) property(object *value, key string) *value {
	const fewKeys = 12
	if object.kind != Object {
		return nil
	}
	if len(object.keys) <= fewKeys {
		if !a.pay(1 + len(object.keys)*(1+len(key)/bytesPerFuel)/2) {
			return nil
		}
		return object.scan(key)
	}
	if object.byKey == nil {
		object.byKey = map[string]*value{}
		for i := 0; i < len(object.keys) && a.insert(object.keys[i]); i++ {
			object.byKey[object.keys[i]] = &object.values[i]
		}
	}
	if !a.lookUp(key) {
		return nil
	}
	return object.byKey[key]
}

// locate puts the path of a value before the problem of a *plain.Error. The path begins
// at from, or at the root if that is nil.
func (a *account) locate(err error, v, from *value) error {
	const fuelPerLevel, longerThanQuoted = 40, 100
	for ; v != from && v.parent != nil && a.pay(fuelPerLevel); v = v.parent {
		if v.parent.kind == Array {
			err = plain.AtIndex(err, int(v.index))
		} else {
			err = plain.AtKey(err, v.key()[:min(len(v.key()), longerThanQuoted)])
		}
	}
	return err
}

// appendJSON stops soon after out has passed limit.
func (v *value) appendJSON(out []byte, limit int) []byte {
	switch v.kind {
	case Null:
		return append(out, "null"...)
	case Boolean:
		return strconv.AppendBool(out, v.isTrue())
	case String:
		return appendString(out, v.text, limit)
	case Number:
		if v.text == "" {
			return numtext.Append(out, v.number)
		}
		return v.decimal().append(out, limit)
	case Array, Object:
		return v.appendMembers(out, limit)
	}
	return append(out, v.text...)
}

func (v *value) appendMembers(out []byte, limit int) []byte {
	brackets := "[]"
	if v.kind == Object {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i := 0; i < len(v.values) && len(out) <= limit; i++ {
		if i > 0 {
			out = append(out, ',')
		}
		if v.kind == Object {
			out = append(appendString(out, v.keys[i], limit), ':')
		}
		out = v.values[i].appendJSON(out, limit)
	}
	return append(out, brackets[1])
}

func appendString(out []byte, text string, limit int) []byte {
	var w plain.Writer
	w.Kind(plain.String)
	w.Text(text[:min(len(text), max(limit-len(out), 0))])
	return w.Value().AppendJSON(out)
}

func isFinite(f float64) bool { return !math.IsNaN(f) && !math.IsInf(f, 0) }
