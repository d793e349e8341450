package schema

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/internal/host/plain"
)

const (
	fuelPerValue     = 6
	fuelPerContainer = 16
	fuelPerDate      = 60
	dateBytes        = 32
	// These cover encoding/json's values for a byte of the densest text.
	fuelPerJSONByte  = 16
	bytesPerJSONByte = 32
)

// tree reads data as it would be in JSON. Its strings share the tape's memory. It
// returns nil if the account fails.
func (a *account) tree(data plain.Value) *value {
	r, root := data.Reader(), new(value)
	if a.read(&r, root); a.err != nil {
		return nil
	}
	return root
}

func (a *account) read(r *plain.Reader, v *value) {
	switch k := r.Next(); k {
	case plain.Undefined, plain.Null:
		v.kind = Null
	case plain.False, plain.True:
		v.setBoolean(k == plain.True)
	case plain.Int, plain.Float:
		if v.kind, v.number = Number, r.Number(k); !isFinite(v.number) {
			v.kind, v.text = 0, string(numtext.Append(nil, v.number))
		}
	case plain.String:
		v.kind, v.text = String, r.Text()
	case plain.Date:
		if millis := r.Float(); !isFinite(millis) {
			v.text = "an invalid Date"
		} else if a.pay(fuelPerDate) && a.use(1, dateBytes) {
			v.kind, v.text = String, time.UnixMilli(int64(millis)).UTC().Format("2006-01-02T15:04:05.000Z")
		}
	case plain.Bytes:
		v.kind, v.text = String, a.base64(r.Text())
	case plain.BigInt:
		ahead := *r
		// Writing it in decimal is not linear.
		if size := len(ahead.Text()); a.use(size+dateBytes, 4) && a.pay(8*size+(size/32)*(size/64)) {
			a.setNumber(v, r.BigInt().String())
		}
	case plain.JSON:
		if err := a.readJSON(r.Text(), v); err != nil {
			a.fail(a.locate(plain.Errorf("is not JSON: %w", err), v, nil))
		}
	case plain.Function:
		r.ID()
		v.text = k.String()
	case plain.Array, plain.Object:
		if a.enter() {
			a.readMembers(r, v, k == plain.Object)
			a.leave()
		}
	default:
		a.fail(a.locate(plain.Errorf("%w: it is %s, which is not data", ErrMismatch, k), v, nil))
	}
}

func (v *value) setBoolean(b bool) {
	if v.kind = Boolean; b {
		v.number = 1
	}
}

// open makes room for the members of an array or an object.
func (a *account) open(v *value, count int, isObject bool) bool {
	if !a.pay(fuelPerContainer) || !a.use(1, membersBytes) || !a.use(count, valueBytes) || isObject && !a.use(count, keyBytes) {
		return false
	}
	v.kind, v.members = Array, &members{values: make([]value, 0, count)}
	if isObject {
		v.kind, v.keys = Object, make([]string, 0, count)
	}
	return true
}

// add returns the next of the members that open made room for.
func (v *value) add(key string) *value {
	if v.kind == Object {
		v.keys = append(v.keys, key)
	}
	v.values = append(v.values, value{parent: v, index: int32(len(v.values))})
	return &v.values[len(v.values)-1]
}

func (a *account) readMembers(r *plain.Reader, v *value, isObject bool) {
	count := r.Count()
	if !a.open(v, count, isObject) {
		return
	}
	for ; count > 0 && a.pay(fuelPerValue); count-- {
		var key string
		if isObject {
			if key = r.Text(); r.Peek() == plain.Undefined {
				r.Next()
				continue
			}
		}
		a.read(r, v.add(key))
	}
}

func (a *account) base64(raw string) string {
	const piece = 3 << 10 // whole groups, which need no padding
	size := base64.StdEncoding.EncodedLen(len(raw))
	if !a.use(size, 1) {
		return ""
	}
	var text strings.Builder
	text.Grow(size)
	for from := 0; from < len(raw); from += piece {
		part := raw[from:min(from+piece, len(raw))]
		if !a.pay(fuelPerLookup + len(part)/charactersPerFuel) {
			break
		}
		text.WriteString(base64.StdEncoding.EncodeToString([]byte(part)))
	}
	return text.String()
}

// readJSON reads text, which only a host supplies. Its error is about the syntax.
func (a *account) readJSON(text string, v *value) error {
	if !a.use(len(text), bytesPerJSONByte) {
		return nil
	}
	for range len(text)/fuelBatch + 1 {
		if !a.pay(min(len(text), fuelBatch) * fuelPerJSONByte) {
			return nil
		}
	}
	var decoded any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&decoded); err != nil {
		return err
	}
	if _, err := decoder.Token(); err != io.EOF {
		return errors.New("more text follows its end")
	}
	a.convert(decoded, v)
	return nil
}

// convert takes what encoding/json has decoded, and sorts the keys.
func (a *account) convert(decoded any, v *value) {
	if !a.pay(fuelPerStep) || !a.enter() {
		return
	}
	defer a.leave()
	switch decoded := decoded.(type) {
	case nil:
		v.kind = Null
	case bool:
		v.setBoolean(decoded)
	case string:
		v.kind, v.text = String, decoded
	case json.Number:
		a.setNumber(v, string(decoded))
	case []any:
		if a.open(v, len(decoded), false) {
			for i := 0; i < len(decoded) && a.err == nil; i++ {
				a.convert(decoded[i], v.add(""))
			}
		}
	case map[string]any:
		if a.open(v, len(decoded), true) && a.pay(len(decoded)*bits.Len(uint(len(decoded)))*fuelPerStep) {
			keys := slices.Sorted(maps.Keys(decoded))
			for i := 0; i < len(keys) && a.err == nil; i++ {
				a.convert(decoded[keys[i]], v.add(keys[i]))
			}
		}
	}
}
