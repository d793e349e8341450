package plain

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/internal/engine/wasmstack"
)

// A null takes a byte of tape and may stand for a large struct, so the Go memory that
// a Value decodes to has a bound of its own.
const (
	decodedBytesFree    = 16 << 20
	decodedBytesPerByte = 32
)

// What Go's own structures take, at the same sizes on every platform.
const (
	mapBytes      = 64
	minMapEntries = 8
	// jsonBytesEach is what a byte of JSON can become in a type that decodes itself.
	jsonBytesEach = 32
)

// A Decoding is one copy of data into Go values.
type Decoding struct {
	// Strict also refuses unknown fields, numbers that are not finite, and null for a
	// scalar that is not a field.
	Strict bool
	// Callback returns what stands for the function with this id.
	Callback func(id int64) Callback
	// Stopped, if set, is asked now and then whether to give up.
	Stopped interface{ Err() error }
	// Weight grows by the bytes of Go memory that the values hold.
	Weight int64
}

// Decode stores the data in what dst points to.
func (v Value) Decode(dst any, strict bool) error { return (&Decoding{Strict: strict}).Decode(v, dst) }

// Decode stores data in what dst points to.
func (how *Decoding) Decode(v Value, dst any) error {
	target := reflect.ValueOf(dst)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return fmt.Errorf("cannot decode into %T: it takes a pointer that is not nil", dst)
	}
	d := decoder{Reader: v.Reader(), Decoding: how, checked: v.checked, room: decodedBytesFree + decodedBytesPerByte*v.Size()}
	p := PlanOf(target.Type().Elem())
	how.Weight += p.size
	return d.decode(p, target.Elem())
}

type decoder struct {
	Reader
	*Decoding
	checked *Spelling
	room    int64
	nodes   int
}

func (d *decoder) reserve(count int, p *Plan) error {
	d.Weight += int64(count) * p.size
	if d.room -= int64(count) * p.size; d.room < 0 {
		return &Error{Problem: "would take too much memory as Go values of type " + p.Type.String(), OverLimit: true}
	}
	return nil
}

// text returns valid UTF-8 that does not keep the tape alive.
func (d *decoder) text(wtf8 string) (string, error) {
	d.Weight += aligned(int64(len(wtf8)))
	if d.checked != nil && !utf8.ValidString(wtf8) {
		return "", Errorf("has half of a surrogate pair, which a Go string cannot hold")
	}
	return strings.Clone(validUTF8(wtf8)), nil
}

// whole reads a node that is not taken apart, so its functions would be lost.
func (d *decoder) whole() (Value, error) {
	node := d.Node()
	if node.checked = d.checked; d.Callback != nil {
		return node, node.eachNode(func(k Kind, _ string) error {
			if k == Function {
				return notData()
			}
			return nil
		})
	}
	return node, nil
}

func notData() error { return Errorf("is a function, which is not data") }

func (d *decoder) byJSON(p *Plan, v reflect.Value) error {
	node, err := d.whole()
	if err == nil && d.checked != nil && p.In == ByJSONMethod {
		err = node.eachNode(func(_ Kind, key string) error { return d.checked.allows(key) })
	}
	if err != nil {
		return err
	}
	text := node.AppendJSON(nil)
	if d.Weight += int64(len(text)); p.In != AsRawJSON {
		d.Weight += jsonBytesEach * min(int64(len(text)), 4*node.Nodes())
	}
	if err := json.Unmarshal(text, v.Addr().Interface()); err != nil {
		return Errorf("is not a valid %s: %w", p.Type, err)
	}
	return nil
}

func (d *decoder) decode(p *Plan, v reflect.Value) error {
	const nodesBetweenChecks = 4096
	if d.nodes++; d.nodes%nodesBetweenChecks == 0 && d.Stopped != nil {
		if err := d.Stopped.Err(); err != nil {
			return err
		}
	}
	k := d.Peek()
	switch {
	case p.In == AsValue:
		node, err := d.whole()
		v.Set(reflect.ValueOf(node).Convert(p.Type))
		return err
	case p.In == AsRawJSON || p.In == ByJSONMethod || k == JSON:
		return d.byJSON(p, v)
	case p.In == AsCallback && k == Function && d.Callback != nil:
		d.Next()
		v.Set(reflect.ValueOf(d.Callback(d.ID())).Convert(p.Type))
		return nil
	case k == Function && v.Kind() != reflect.Pointer:
		return notData()
	case k == Undefined || k == Null:
		if d.Strict && (isScalar(v.Kind()) || p.In == AsCallback) {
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
		plan := PlanOf(natural.Type())
		d.Weight += plan.size
		err := d.decode(plan, natural)
		v.Set(natural)
		return err
	case kind == reflect.String && k == String:
		d.Next()
		text, err := d.text(d.Text())
		v.SetString(text)
		return err
	case kind == reflect.Bool && (k == True || k == False):
		v.SetBool(d.Next() == True)
	case v.CanFloat() && (k == Int || k == Float):
		f := d.Number(d.Next())
		if v.OverflowFloat(f) || d.Strict && (math.IsNaN(f) || math.IsInf(f, 0)) {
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
	case p.In == AsCallback:
		return "a function"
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
		n := int64(d.Int())
		if v.CanInt() && !v.OverflowInt(n) {
			v.SetInt(n)
			return nil
		}
		return setInteger(p, v, big.NewInt(n))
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
		text, err := d.text(d.Text())
		if err != nil {
			return err
		}
		return unmarshalText(v, text)
	case p.In == AsBigInt && (k == Int || k == Float || k == BigInt):
		n, err := d.bigInteger()
		if err != nil {
			return err
		}
		d.Weight += aligned(int64(n.BitLen() / 8))
		v.Set(reflect.ValueOf(n).Elem())
	case p.In == AsBytes && k == Bytes:
		d.Next()
		v.SetBytes([]byte(d.Text()))
		d.Weight += aligned(int64(v.Len()))
	case p.In == AsBytes && k == String:
		d.Next()
		decoded, err := base64.StdEncoding.DecodeString(d.Text())
		if err != nil {
			return Errorf("must be a Uint8Array or a string in base64: %w", err)
		}
		v.SetBytes(decoded)
		d.Weight += aligned(int64(v.Len()))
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
	var few [16]*Field
	filled, folded := few[:0], false
	return d.properties(func(key string) error {
		f := p.field(key, len(filled))
		if f == nil && d.Strict {
			return p.unknownField()
		}
		if f != nil {
			// Keys differ from each other, so two meet in one field only through another letter case.
			if folded = folded || f.Name != key; folded && slices.Contains(filled, f) {
				return Errorf("is the field %s a second time, in another letter case", f.Name)
			}
			if err := d.checked.allows(key); err != nil {
				return err
			}
			filled = append(filled, f)
		}
		if f == nil || d.Peek() == Null && (isScalar(f.Plan.Type.Kind()) || f.Plan.In == AsCallback) {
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
		text := d.Text()
		if d.Weight += int64(len(text)); json.Unmarshal([]byte(text), field.Addr().Interface()) != nil {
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
	fresh := v.Len() == 0
	if v.IsNil() {
		v.Set(reflect.MakeMap(p.Type))
	}
	key, element := reflect.New(p.Type.Key()).Elem(), reflect.New(p.Elem.Type).Elem()
	count := 0
	err := d.properties(func(text string) error {
		key.SetZero()
		element.SetZero()
		text, err := d.text(text)
		if err == nil {
			err = d.reserve(1, p.Elem)
		}
		if err == nil {
			err = setKey(key, text)
		}
		if err == nil && d.checked != nil && (key.CanInt() || key.CanUint()) {
			if written, _ := keyText(key); written != text {
				err = Errorf("must be written %s", quote(written))
			}
		}
		if err == nil {
			err = d.decode(p.Elem, element)
		}
		if err != nil {
			return err
		}
		v.SetMapIndex(key, element)
		if count++; fresh && v.Len() < count {
			return Errorf("is the same %s as an earlier key", key.Type())
		}
		return nil
	})
	// A map's table is about half full after it has grown.
	if d.Weight += mapBytes; count > minMapEntries {
		d.Weight += int64(count) * (2*PlanOf(p.Type.Key()).size + p.Elem.size + 2)
	} else if count > 0 {
		d.Weight += minMapEntries*(PlanOf(p.Type.Key()).size+p.Elem.size+2) - int64(count)*p.Elem.size
	}
	return err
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
