package plain

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/internal/engine/wasmstack"
)

// A null takes a byte of tape and may stand for a large struct, so the Go memory that
// a Value decodes to has a bound of its own.
const (
	decodedBytesFree    = 16 << 20
	decodedBytesPerByte = 32
)

// Decode stores the data in what dst points to. If strict, it also refuses unknown
// fields, numbers that are not finite, and null for a scalar that is not a field.
func (v Value) Decode(dst any, strict bool) error {
	target := reflect.ValueOf(dst)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return fmt.Errorf("cannot decode into %T: it takes a pointer that is not nil", dst)
	}
	d := decoder{Reader: v.Reader(), strict: strict, room: decodedBytesFree + decodedBytesPerByte*v.Size()}
	return d.decode(PlanOf(target.Type().Elem()), target.Elem())
}

type decoder struct {
	Reader
	strict bool
	room   int64
}

func (d *decoder) reserve(count int, p *Plan) error {
	if d.room -= int64(count) * int64(p.Type.Size()); d.room < 0 {
		return &Error{Problem: "would take too much memory as Go values of type " + p.Type.String(), OverLimit: true}
	}
	return nil
}

// string reads text as valid UTF-8 that does not keep the tape alive.
func (d *decoder) string() string { return strings.Clone(validUTF8(d.Text())) }

func (d *decoder) decode(p *Plan, v reflect.Value) error {
	k := d.Peek()
	switch {
	case p.In == AsValue:
		v.Set(reflect.ValueOf(d.Node()).Convert(p.Type))
		return nil
	case p.In == AsRawJSON || p.In == ByJSONMethod || k == JSON:
		if err := json.Unmarshal(d.Node().AppendJSON(nil), v.Addr().Interface()); err != nil {
			return Errorf("is not a valid %s: %w", p.Type, err)
		}
		return nil
	case k == Undefined || k == Null:
		if d.strict && isScalar(v.Kind()) {
			return d.mismatch(p)
		}
		if d.Next(); v.Kind() == reflect.Interface || p.Elem != nil && v.Kind() != reflect.Array {
			v.SetZero()
		}
		return nil
	case p.In != ByKind:
		return d.byForm(p, v)
	}
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		if v.IsNil() {
			if err := d.reserve(1, p.Elem); err != nil {
				return err
			}
			v.Set(reflect.New(p.Elem.Type))
		}
		return d.decode(p.Elem, v.Elem())
	case kind == reflect.Interface && v.NumMethod() == 0:
		natural := reflect.New(naturalTypes[k]).Elem()
		err := d.decode(PlanOf(natural.Type()), natural)
		v.Set(natural)
		return err
	case kind == reflect.String && k == String:
		d.Next()
		v.SetString(d.string())
	case kind == reflect.Bool && (k == True || k == False):
		v.SetBool(d.Next() == True)
	case v.CanFloat() && (k == Int || k == Float):
		f := d.Number(d.Next())
		if v.OverflowFloat(f) || d.strict && (math.IsNaN(f) || math.IsInf(f, 0)) {
			return outOfRange(numberText(f), p)
		}
		v.SetFloat(f)
	case (v.CanInt() || v.CanUint()) && (k == Int || k == Float || k == BigInt):
		return d.integer(p, v)
	case kind == reflect.Struct && k == Object:
		return d.fields(p, v)
	case kind == reflect.Map && k == Object:
		return d.entries(p, v)
	case (kind == reflect.Slice || kind == reflect.Array) && k == Array:
		return d.elements(p, v)
	default:
		return d.mismatch(p)
	}
	return nil
}

// naturalTypes has what each kind becomes in an empty interface.
var naturalTypes = [...]reflect.Type{
	False: reflect.TypeFor[bool](), True: reflect.TypeFor[bool](),
	Int: reflect.TypeFor[float64](), Float: reflect.TypeFor[float64](),
	Date: reflect.TypeFor[time.Time](), String: reflect.TypeFor[string](),
	Bytes: reflect.TypeFor[[]byte](), BigInt: reflect.TypeFor[*big.Int](),
	Array: reflect.TypeFor[[]any](), Object: reflect.TypeFor[map[string]any](),
}

func (d *decoder) mismatch(p *Plan) error {
	found := d.Peek().String()
	switch k := d.Next(); k {
	case String:
		found = "the string " + quote(d.Text())
	case Int, Float:
		found = "the number " + numberText(d.Number(k))
	}
	return Errorf("must be %s, not %s", p.wants(), found)
}

func (p *Plan) wants() string {
	switch kind := p.Type.Kind(); {
	case p.In == AsTime:
		return "a Date"
	case p.In == AsBytes:
		return "a Uint8Array"
	case p.In == AsNumberText || p.In == ByKind && (kind == reflect.Float32 || kind == reflect.Float64):
		return "a number"
	case p.In == ByTextMethod || kind == reflect.String:
		return "a string"
	case kind == reflect.Bool:
		return "a boolean"
	case p.In == AsBigInt || isScalar(kind):
		return "an integer"
	case kind == reflect.Struct || kind == reflect.Map:
		return "an object"
	case kind == reflect.Slice || kind == reflect.Array:
		return "an array"
	}
	return "a Go " + p.Type.String()
}

func numberText(f float64) string { return string(numtext.Append(nil, f)) }

func outOfRange(number string, p *Plan) error {
	return Errorf("is %s, which is out of range for %s", number, p.Type.Kind())
}

// bigInteger reads a BigInt, or a number that is an integer.
func (d *decoder) bigInteger() (*big.Int, error) {
	k := d.Next()
	if k == BigInt {
		return d.BigInt(), nil
	}
	f := d.Number(k)
	if f != math.Trunc(f) || math.IsInf(f, 0) {
		return nil, Errorf("must be an integer, not the number %s", numberText(f))
	}
	n, _ := big.NewFloat(f).Int(nil)
	return n, nil
}

func (d *decoder) integer(p *Plan, v reflect.Value) error {
	if d.Peek() == Int {
		d.Next()
		var n big.Int
		return setInteger(p, v, n.SetInt64(int64(d.Int())))
	}
	n, err := d.bigInteger()
	if err != nil {
		return err
	}
	return setInteger(p, v, n)
}

func setInteger(p *Plan, v reflect.Value, n *big.Int) error {
	switch {
	case v.CanInt() && n.IsInt64() && !v.OverflowInt(n.Int64()):
		v.SetInt(n.Int64())
	case v.CanUint() && n.IsUint64() && !v.OverflowUint(n.Uint64()):
		v.SetUint(n.Uint64())
	case n.BitLen() > 128:
		return outOfRange("an integer of "+strconv.Itoa(n.BitLen())+" bits", p)
	default:
		return outOfRange(n.String(), p)
	}
	return nil
}

func (d *decoder) byForm(p *Plan, v reflect.Value) error {
	switch k := d.Peek(); {
	case p.In == AsTime && k == Date:
		d.Next()
		millis := d.Float()
		if math.IsNaN(millis) {
			return Errorf("is an invalid Date")
		}
		v.Set(reflect.ValueOf(time.UnixMilli(int64(millis)).UTC()))
	case (p.In == AsTime || p.In == ByTextMethod) && k == String:
		d.Next()
		return unmarshalText(v, d.string())
	case p.In == AsBigInt && (k == Int || k == Float || k == BigInt):
		n, err := d.bigInteger()
		if err != nil {
			return err
		}
		v.Set(reflect.ValueOf(n).Elem())
	case p.In == AsBytes && k == Bytes:
		d.Next()
		v.SetBytes([]byte(d.Text()))
	case p.In == AsBytes && k == String:
		d.Next()
		decoded, err := base64.StdEncoding.DecodeString(d.Text())
		if err != nil {
			return Errorf("must be a Uint8Array or a string in base64: %w", err)
		}
		v.SetBytes(decoded)
	case p.In == AsBytes && k == Array:
		return d.elements(p, v)
	case p.In == AsNumberText && (k == Int || k == Float):
		v.SetString(numberText(d.Number(d.Next())))
	default:
		return d.mismatch(p)
	}
	return nil
}

func unmarshalText(v reflect.Value, text string) error {
	if err := v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text)); err != nil {
		return Errorf("is not a valid %s: %w", v.Type(), err)
	}
	return nil
}

func (d *decoder) elements(p *Plan, v reflect.Value) error {
	wasmstack.Empty()
	d.Next()
	count := d.Count()
	if v.Kind() == reflect.Slice {
		if err := d.reserve(count, p.Elem); err != nil {
			return err
		}
		v.Set(reflect.MakeSlice(p.Type, count, count))
	} else if count != v.Len() {
		return Errorf("must have %d elements, not %d", v.Len(), count)
	}
	for i := range count {
		if err := d.decode(p.Elem, v.Index(i)); err != nil {
			return AtIndex(err, i)
		}
	}
	return nil
}

// properties calls visit for each property that is not undefined.
func (d *decoder) properties(visit func(key string) error) error {
	wasmstack.Empty()
	d.Next()
	for range d.Count() {
		if key := d.Text(); d.Peek() == Undefined {
			d.Next()
		} else if err := visit(key); err != nil {
			return AtKey(err, key)
		}
	}
	return nil
}

func (d *decoder) fields(p *Plan, v reflect.Value) error {
	return d.properties(func(key string) error {
		f := p.field(key)
		if f == nil && d.strict {
			return p.unknownField()
		}
		if f == nil || d.Peek() == Null && isScalar(f.Plan.Type.Kind()) {
			d.skip()
			return nil
		}
		field, err := d.reach(v, f.index)
		switch {
		case err != nil:
			return err
		case !f.Quoted || d.Peek() == Null:
			return d.decode(f.Plan, field)
		case d.Peek() != String:
			return d.mismatch(PlanOf(naturalTypes[String]))
		}
		d.Next()
		if text := d.Text(); json.Unmarshal([]byte(text), field.Addr().Interface()) != nil {
			return Errorf("is %s, which does not hold a valid %s", quote(text), f.Plan.Type)
		}
		return nil
	})
}

func (p *Plan) unknownField() error {
	if len(p.Fields) == 0 {
		return Errorf("is not a known field; there are none")
	}
	names := make([]string, len(p.Fields))
	for i, f := range p.Fields {
		names[i] = f.Name
	}
	return Errorf("is not a known field; the fields are %s", strings.Join(names, ", "))
}

// reach returns a field, making the embedded structs on the way to it.
func (d *decoder) reach(v reflect.Value, index []int) (reflect.Value, error) {
	for _, i := range index {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			if !v.CanSet() {
				return v, Errorf("is behind a nil pointer to the unexported %s", v.Type().Elem())
			}
			if err := d.reserve(1, PlanOf(v.Type().Elem())); err != nil {
				return v, err
			}
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v).Field(i)
	}
	return v, nil
}

func (d *decoder) entries(p *Plan, v reflect.Value) error {
	if v.IsNil() {
		v.Set(reflect.MakeMap(p.Type))
	}
	key, element := reflect.New(p.Type.Key()).Elem(), reflect.New(p.Elem.Type).Elem()
	return d.properties(func(text string) error {
		key.SetZero()
		element.SetZero()
		err := d.reserve(1, p.Elem)
		if err == nil {
			err = setKey(key, strings.Clone(validUTF8(text)))
		}
		if err == nil {
			err = d.decode(p.Elem, element)
		}
		if err == nil {
			v.SetMapIndex(key, element)
		}
		return err
	})
}

func setKey(key reflect.Value, text string) error {
	switch {
	case key.Addr().Type().Implements(textUnmarshaler):
		return unmarshalText(key, text)
	case key.Kind() == reflect.String:
		key.SetString(text)
		return nil
	case key.CanInt():
		if n, err := strconv.ParseInt(text, 10, key.Type().Bits()); err == nil {
			key.SetInt(n)
			return nil
		}
	case key.CanUint():
		if n, err := strconv.ParseUint(text, 10, key.Type().Bits()); err == nil {
			key.SetUint(n)
			return nil
		}
	}
	return Errorf("has a key that is not a valid %s", key.Type())
}
