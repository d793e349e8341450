package schema

import (
	"encoding/json"
	"math/big"
	"net/netip"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/host/plain"
)

type (
	tree struct {
		Kids []tree `json:"a,omitempty"`
		Next *tree  `json:"b,omitempty"`
	}
	forest   map[string]forest
	loop     *loop
	blob     []byte
	anyJSON  struct{ Unused int }
	Embedded struct {
		A int8 `json:"a,omitempty"`
	}
)

func (*anyJSON) UnmarshalJSON([]byte) error { return nil }

func TestInferredText(t *testing.T) {
	type query struct {
		Text  string `json:"text" jsonschema:"what to find"`
		Limit uint8  `json:"limit,omitempty"`
		At    [2]int16
	}
	text, err := Infer(reflect.TypeFor[query]())
	require.NoError(t, err)
	assert.Equal(t, `{"type":"object","properties":{"text":{"type":"string","description":"what to find"},`+
		`"limit":{"type":["null","integer"],"minimum":0,"maximum":255},`+
		`"At":{"type":"array","items":{"type":"integer","minimum":-32768,"maximum":32767},"minItems":2,"maxItems":2}},`+
		`"required":["text","At"],"additionalProperties":false}`, string(text))

	_, err = Infer(reflect.TypeFor[struct{ C map[string]chan int }]())
	assert.ErrorContains(t, err, ".C: a Go chan int is not data")
	text, err = Infer(reflect.TypeFor[loop]())
	require.NoError(t, err)
	assert.JSONEq(t, `{"type": "null"}`, string(text))
}

func TestInferredSchemasAcceptWhatDecodes(t *testing.T) {
	leaves := []reflect.Type{
		reflect.TypeFor[bool](), reflect.TypeFor[int8](), reflect.TypeFor[uint64](), reflect.TypeFor[float32](), reflect.TypeFor[string](),
		reflect.TypeFor[any](), reflect.TypeFor[time.Time](), reflect.TypeFor[big.Int](), reflect.TypeFor[blob](), reflect.TypeFor[json.Number](),
		reflect.TypeFor[json.RawMessage](), reflect.TypeFor[netip.Addr](), reflect.TypeFor[anyJSON](), reflect.TypeFor[plain.Value](),
		reflect.TypeFor[tree](), reflect.TypeFor[forest](), reflect.TypeFor[struct{}](), reflect.TypeFor[struct{ *Embedded }](),
		reflect.TypeFor[struct {
			Embedded `json:"b,omitzero"`
		}](),
	}
	samples := []any{
		nil, plain.Value{}, true, -128, 200, 1.5, float64(1 << 63), big.NewInt(5), "5", "192.0.2.1", "AQI=", "2020-01-01T00:00:00Z", time.UnixMilli(1),
		[]byte{1}, []any{1, 2}, map[string]any{}, map[string]any{"a": []any{nil, map[string]any{"b": nil}}},
		map[string]any{"b": map[string]any{"a": 1}}, map[string]any{"a": map[string]any{"a": nil}},
	}
	field := func(tag reflect.StructTag) func(reflect.Type) reflect.Type {
		return func(t reflect.Type) reflect.Type {
			return reflect.StructOf([]reflect.StructField{{Name: "F", Type: t, Tag: tag}})
		}
	}
	same, inArray, inObject := func(v any) any { return v }, func(v any) any { return []any{v} }, func(v any) any { return map[string]any{"1": v} }
	decoded := 0
	for _, around := range []struct {
		typ  func(reflect.Type) reflect.Type
		data func(any) any
	}{
		{func(t reflect.Type) reflect.Type { return t }, same}, {reflect.PointerTo, same}, {reflect.SliceOf, inArray},
		{func(t reflect.Type) reflect.Type { return reflect.ArrayOf(1, t) }, inArray},
		{func(t reflect.Type) reflect.Type { return reflect.MapOf(reflect.TypeFor[int](), t) }, inObject},
		{field(`json:"1,omitempty"`), inObject}, {field(`json:"1,string,omitzero"`), inObject},
	} {
		for _, leaf := range leaves {
			typ := around.typ(leaf)
			text, err := InferArgument(typ)
			require.NoError(t, err)
			s := compiled(t, string(text))
			for _, sample := range samples {
				for _, data := range []plain.Value{dataOf(t, sample), dataOf(t, around.data(sample))} {
					if data.Decode(reflect.New(typ).Interface(), true) == nil {
						decoded++
						assert.Empty(t, verdict(t, s, data, &ledger{}), "%s: %s", typ, data)
					}
				}
			}
		}
	}
	assert.Greater(t, decoded, 1000)
}
