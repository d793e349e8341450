package plain

import (
	"encoding"
	"encoding/json"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/djs-go/djs/internal/engine/wasmstack"
)

const (
	maxExactInteger = 1 << 53
	maxDateMillis   = 8.64e15
	// maxHops bounds a cycle that has only pointers and interfaces in it.
	maxHops = 4 * MaxDepth
)

// FromGo copies a Go value, to a tape of at most limit bytes. It fails with an *Error.
func FromGo(v any, limit int64) (Value, error) { return FromValue(reflect.ValueOf(v), limit) }

// FromValue is FromGo for a caller that has the value from reflection.
func FromValue(v reflect.Value, limit int64) (Value, error) {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	defer e.Reuse()
	e.limit, e.depth, e.hops = limit, 0, 0
	if err := e.dynamic(v); err != nil {
		return Value{}, err
	}
	return e.Value(), nil
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

type encoder struct {
	Writer
	limit       int64
	depth, hops int
	last        *Plan // of a value whose type only it could tell
}

func (e *encoder) dynamic(v reflect.Value) error {
	if !v.IsValid() {
		e.Kind(Null)
		return nil
	}
	if t := v.Type(); e.last == nil || e.last.Type != t {
		e.last = PlanOf(t)
	}
	return e.encode(e.last, v)
}

func (e *encoder) fits(more int) error {
	if e.Size()+int64(more) > e.limit {
		return TooLarge(e.limit)
	}
	return nil
}

func (e *encoder) encode(p *Plan, v reflect.Value) (err error) {
	if p.Out == ByKind {
		err = e.byKind(p, v)
	} else {
		err = e.byForm(p, v)
	}
	if err != nil {
		return err
	}
	return e.fits(0)
}

func (e *encoder) byKind(p *Plan, v reflect.Value) error {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		return e.string(v.String())
	case kind == reflect.Bool:
		e.Bool(v.Bool())
	case v.CanInt():
		if n := v.Int(); n > maxExactInteger || n < -maxExactInteger {
			return inexact(strconv.FormatInt(n, 10))
		}
		e.Number(float64(v.Int()))
	case v.CanUint():
		if v.Uint() > maxExactInteger {
			return inexact(strconv.FormatUint(v.Uint(), 10))
		}
		e.Number(float64(v.Uint()))
	case kind == reflect.Float64:
		e.Number(v.Float())
	case kind == reflect.Float32:
		// As in JSON, float32(0.1) is 0.1 and not 0.10000000149011612.
		return e.numberText(strconv.FormatFloat(v.Float(), 'g', -1, 32))
	case kind == reflect.Struct || kind == reflect.Array:
		return e.container(p, v)
	case p.Elem == nil && kind != reflect.Interface:
		return Errorf("is a Go %s, which is not data", p.Type)
	case v.IsNil():
		e.Kind(Null)
	case kind == reflect.Pointer || kind == reflect.Interface:
		return e.indirect(p, v)
	default:
		return e.container(p, v)
	}
	return nil
}

func inexact(digits string) error {
	return Errorf("is %s, past the integers that a number holds exactly; pass it as a string or a *big.Int", digits)
}

func (e *encoder) indirect(p *Plan, v reflect.Value) (err error) {
	if e.hops++; e.hops > maxHops {
		return TooDeep()
	}
	if p.Elem == nil {
		err = e.dynamic(v.Elem())
	} else {
		err = e.encode(p.Elem, v.Elem())
	}
	e.hops--
	return err
}

func (e *encoder) string(s string) error {
	if err := e.fits(len(s)); err != nil {
		return err
	}
	e.Kind(String)
	e.Text(s)
	return nil
}

func (e *encoder) blob(k Kind, contents []byte) error {
	err := e.fits(len(contents))
	switch {
	case contents == nil:
		e.Kind(Null)
	case err == nil:
		e.Blob(k, contents)
	}
	return err
}

func (e *encoder) json(text []byte) error {
	if err := e.blob(JSON, text); err != nil {
		return err
	}
	return CheckNumbers(text)
}

func (e *encoder) numberText(text string) error {
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return Errorf("is %s, which is not a number", quote(text))
	}
	if n, isInteger := new(big.Int).SetString(text, 10); isInteger && n.CmpAbs(big.NewInt(maxExactInteger)) > 0 {
		return inexact(text)
	}
	e.Number(f)
	return nil
}

func (e *encoder) byForm(p *Plan, v reflect.Value) error {
	if p.outByPointer {
		if !v.CanAddr() {
			return e.byKind(p, v)
		}
		v = v.Addr()
	}
	switch p.Out {
	case AsValue:
		return e.value(v.Convert(valueType).Interface().(Value))
	case AsCallback:
		return Errorf("is a Callback, which is not data")
	case AsTime:
		t, _ := reflect.TypeAssert[time.Time](v)
		if seconds := t.Unix(); seconds > maxDateMillis/1000 || seconds < -maxDateMillis/1000 {
			return Errorf("is a time outside the range of a Date")
		}
		e.Float(Date, float64(t.UnixMilli()))
	case AsBigInt:
		n, _ := reflect.TypeAssert[big.Int](v)
		e.BigInt(&n)
	case AsBytes:
		return e.blob(Bytes, v.Bytes())
	case AsRawJSON:
		return e.json(v.Bytes())
	case AsNumberText:
		if v.Len() == 0 {
			return e.numberText("0")
		}
		return e.numberText(v.String())
	case ByJSONMethod:
		text, err := v.Interface().(json.Marshaler).MarshalJSON()
		if err != nil {
			return Errorf("failed in MarshalJSON: %w", err)
		}
		return e.json(text)
	case ByTextMethod:
		text, err := marshalText(v)
		if err != nil {
			return err
		}
		return e.string(text)
	}
	return nil
}

func (e *encoder) value(v Value) error {
	if v.err != nil {
		return Errorf("is a Value that holds no data: %w", v.err)
	}
	err := e.fits(len(v.tape))
	if err == nil {
		e.tape = append(e.tape, v.Reader().rest...)
	}
	return err
}

func marshalText(v reflect.Value) (string, error) {
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return "", nil
	}
	text, err := v.Interface().(encoding.TextMarshaler).MarshalText()
	if err != nil {
		return "", Errorf("failed in MarshalText: %w", err)
	}
	return string(text), nil
}

func (e *encoder) container(p *Plan, v reflect.Value) (err error) {
	wasmstack.Empty()
	if e.depth++; e.depth > MaxDepth {
		return TooDeep()
	}
	switch v.Kind() {
	case reflect.Struct:
		err = e.fields(p, v)
	case reflect.Map:
		err = e.entries(p, v)
	default:
		err = e.elements(p, v)
	}
	e.depth--
	return err
}

func (e *encoder) elements(p *Plan, v reflect.Value) error {
	e.Close(e.Open(Array), v.Len())
	for i := range v.Len() {
		if err := e.encode(p.Elem, v.Index(i)); err != nil {
			return AtIndex(err, i)
		}
	}
	return nil
}

func (e *encoder) fields(p *Plan, v reflect.Value) error {
	place, count := e.Open(Object), 0
	for i := range p.Fields {
		f := &p.Fields[i]
		field, err := v.FieldByIndexErr(f.index)
		if behindNil := err != nil; behindNil || f.omitEmpty && isEmpty(field) || f.omitZero && isZero(field) {
			continue
		}
		e.Text(f.Name)
		if count++; f.Quoted && reflect.Indirect(field).IsValid() {
			err = e.quoted(field)
		} else {
			err = e.encode(f.Plan, field)
		}
		if err != nil {
			return AtKey(err, f.Name)
		}
	}
	e.Close(place, count)
	return nil
}

func (e *encoder) quoted(v reflect.Value) error {
	text, err := json.Marshal(v.Interface())
	if err != nil {
		return Errorf("cannot be written as a string: %w", err)
	}
	return e.string(string(text))
}

func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Array, reflect.Map, reflect.Slice:
		return v.Len() == 0
	case reflect.Struct:
		return false
	}
	return v.IsZero()
}

func isZero(v reflect.Value) bool {
	if kind := v.Kind(); (kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil() {
		return true
	}
	switch t := v.Type(); {
	case t.Implements(zeroerType):
		if v.Kind() == reflect.Interface && v.Elem().Kind() == reflect.Pointer && v.Elem().IsNil() {
			return true
		}
	case !reflect.PointerTo(t).Implements(zeroerType):
		return v.IsZero()
	case v.CanAddr():
		v = v.Addr()
	default:
		addressable := reflect.New(t)
		addressable.Elem().Set(v)
		v = addressable
	}
	own, _ := reflect.TypeAssert[zeroer](v)
	return own.IsZero()
}

type zeroer interface{ IsZero() bool }

var zeroerType = reflect.TypeFor[zeroer]()

// entries writes a map in the order of its keys, since Go's own order is random.
func (e *encoder) entries(p *Plan, v reflect.Value) error {
	type entry struct {
		key   string
		value reflect.Value
	}
	if err := e.fits(v.Len()); err != nil {
		return err
	}
	entries := make([]entry, 0, v.Len())
	for key, value := range v.Seq2() {
		text, err := keyText(key)
		if err != nil {
			return err
		}
		entries = append(entries, entry{text, value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	e.Close(e.Open(Object), len(entries))
	for _, entry := range entries {
		e.Text(entry.key)
		if err := e.encode(p.Elem, entry.value); err != nil {
			return AtKey(err, entry.key)
		}
	}
	return nil
}

func keyText(key reflect.Value) (string, error) {
	switch {
	case key.Kind() == reflect.String:
		return key.String(), nil
	case key.Type().Implements(textMarshaler):
		return marshalText(key)
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10), nil
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10), nil
	}
	return "", Errorf("is a map whose keys, of type %s, have no text", key.Type())
}
