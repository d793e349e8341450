package djs_test

import (
	"context"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func parseSchema(t testing.TB, text string) *djs.Schema {
	t.Helper()
	schema, err := djs.ParseSchema([]byte(text))
	require.NoError(t, err)
	return schema
}

func TestInputAndResultSchemas(t *testing.T) {
	schema := parseSchema(t, `{"type": "object", "required": ["ids"], "properties": {"ids": {"items": {"$ref": "#/$defs/id"}}},
		"$defs": {"id": {"type": "string", "pattern": "^[a-z]+$"}}, "propertyNames": {"maxLength": 3}}`)
	s := newSandbox(t, djs.WithInputSchema(schema))
	require.NoError(t, s.SetJSON("input", `{"ids": ["a"]}`))
	err := s.Set("input", map[string]any{"ids": []string{"a", "B"}})
	assert.ErrorIs(t, err, djs.ErrSchema)
	assert.ErrorContains(t, err, "input.ids[1] does not match the schema: pattern")
	assert.ErrorContains(t, s.SetJSON("input", `{"ids": [], "long": 1}`), "propertyNames")
	assert.Error(t, s.Set("input.ids", 1))
	assert.Equal(t, `{"ids":["a"]}`, eval(t, s, "input"))
	_, err = s.Call(t.Context(), "String", 1)
	assert.ErrorIs(t, err, djs.ErrSchema)

	s = newSandbox(t, djs.WithResultSchema(schema), djs.WithMaxFuel(1e6))
	eval(t, s, `({ids: []})`)
	assert.ErrorContains(t, failure[error](t, s, `({})`), `result does not match the schema: required`)
	assert.ErrorIs(t, failure[error](t, s, `() => 1`), djs.ErrSchema)
	assert.Equal(t, djs.Fuel, failure[*djs.LimitError](t, s, `({ids: Array(30000).fill("a")})`).Resource)

	for _, text := range []string{`{"$ref": "#"}`, `{"$ref": "other.json"}`, `{"type": "strnig"}`, `{"minimum": "1"}`, `[`} {
		_, err := djs.ParseSchema([]byte(text))
		assert.Error(t, err, text)
	}
}

func TestInferredArgumentSchema(t *testing.T) {
	type query struct {
		Text string `json:"text"`
		Blob []byte `json:"blob,omitempty"`
	}
	s := newSandbox(t)
	set(t, s, "f", djs.Func(echo[query], djs.FuncSchema(nil)))
	assert.Equal(t, "a", eval(t, s, `f({text: "a", blob: Uint8Array.of(1)}).text`))
	e := failure[*djs.Exception](t, s, `f({})`)
	assert.ErrorIs(t, e, djs.ErrSchema)
	assert.ErrorContains(t, e, `TypeError: f: argument does not match the schema: required: it must have the property "text"`)

	type tree struct{ Kids []tree }
	set(t, s, "g", djs.Func(echo[tree], djs.FuncSchema(nil)))
	assert.Equal(t, `{"Kids":[{"Kids":null}]}`, eval(t, s, `g({Kids: [{Kids: null}]})`))
	assert.ErrorContains(t, failure[error](t, s, `g({Kids: [{Kids: [{}]}]})`), "argument.Kids[0].Kids[0] does not match")
	assert.Error(t, s.Set("h", djs.Func(echo[chan int], djs.FuncSchema(nil))))
}

func TestTheHostGetsWhatWasChecked(t *testing.T) {
	s := newSandbox(t)
	set(t, s, "id", djs.Func(func(_ context.Context, id int64) (string, error) { return strconv.FormatInt(id, 10), nil },
		djs.FuncSchema(parseSchema(t, `{"minimum": 1234567890123456789}`))))
	set(t, s, "small", djs.Func(echo[djs.Value], djs.FuncSchema(parseSchema(t, `{"items": {"type": ["number", "null"], "maximum": 10}}`))))
	assert.Equal(t, "1234567890123456789", eval(t, s, `id(1234567890123456789n)`))
	for _, call := range []string{`id(1234567890123456788n)`, `id(1234567890123456789)`, `small([Infinity])`, `small([new Date(NaN)])`} {
		assert.ErrorIs(t, failure[error](t, s, call), djs.ErrSchema, call)
	}
}

func TestAnOrdinaryCheckCostsLessThanItsData(t *testing.T) {
	const rows = `Array.from({length: 1000}, (_, id) => ({id, title: "row " + id, open: true, tags: ["a", "b"]}))`
	plain, checked := newSandbox(t), newSandbox(t, djs.WithResultSchema(parseSchema(t, `{"type": "array", "items": {"type": "object",
		"required": ["id"], "properties": {"id": {"type": "integer"}, "title": {"type": "string"}, "open": {"type": "boolean"},
		"tags": {"type": "array", "items": {"type": "string"}}}}}`)))
	eval(t, plain, rows)
	eval(t, checked, rows)
	assert.Greater(t, checked.Stats().Fuel, plain.Stats().Fuel+7*1000)
	assert.Less(t, checked.Stats().Fuel, 2*plain.Stats().Fuel)
}

func TestACheckPausesAndCostsTheSame(t *testing.T) {
	const rows = `Array.from({length: 500}, (_, i) => Array.from({length: 16}, (_, b) => i >> b & 1 ? null : false))`
	unique := djs.WithResultSchema(parseSchema(t, `{"uniqueItems": true}`))
	whole, sliced := newSandbox(t, unique), newSandbox(t, unique)
	slice(t, start(t, whole, rows), 1e9, djs.Done)
	run := start(t, sliced, rows)
	for state := djs.Runnable; state != djs.Done; {
		var err error
		state, err = run.Slice(1000 + run.Stats().Debt)
		require.NoError(t, err)
		require.Less(t, run.Stats().Debt, int64(10_000))
	}
	assert.Equal(t, whole.Stats().Fuel, sliced.Stats().Fuel)
}

func TestSchemaValidate(t *testing.T) {
	assert.Equal(t, "undefined", eval(t, newSandbox(t), "typeof Schema"))
	s := newSandbox(t, djs.WithSchemaValidate(), djs.WithLinearRegex(), djs.WithMaxHeap(2<<20), djs.WithMaxCopy(1<<20))
	for args, want := range map[string]string{
		`{type: "integer"}, 1n`:                                              "true",
		`{additionalProperties: {maximum: 1}}, {a: 1, b: 2}`:                 "value.b does not match the schema: maximum",
		`{properties: {a: true}, additionalProperties: false}, {a: 1, z: 1}`: "value.z does not match the schema: it is not allowed",
		`{required: ["a"], minimum: undefined}, {a: undefined}`:              `it must have the property "a"`,
		`{pattern: "^a", items: {$ref: "#"}}, ["a", [["b"]]]`:                "value[1][0][0] does not match the schema: pattern",
		`{uniqueItems: true}, [{a: 1, b: 2}, {b: 2, a: 1}]`:                  "uniqueItems",
	} {
		assert.Contains(t, eval(t, s, `{ const r = Schema.validate(`+args+`); r.valid || r.error }`), want, args)
	}
	for args, want := range map[string]string{
		`{items: {minimum: "a"}}`:       "TypeError: Schema.validate: schema.items.minimum must be a number",
		`{maximum: NaN}`:                "schema.maximum must be a number, not NaN",
		`{pattern: "(a)\\1"}`:           "TypeError: Schema.validate: schema.pattern",
		`{const: "x".repeat(1.1e6)}`:    "RangeError",
		`{anyOf: Array(5000).fill({})}`: "InternalError",
		`{}, Array(1e5).fill(1)`:        "InternalError",
	} {
		assert.ErrorContains(t, failure[*djs.Exception](t, s, `Schema.validate(`+args+`)`), want, args)
	}
	assert.Equal(t, "300", eval(t, s, `let n = 0; while (n < 300) n += Schema.validate({anyOf: Array(20).fill({})}, 1).valid; n`), "leases come back")
}
