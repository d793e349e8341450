package djs_test

import (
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
	assert.Equal(t, djs.Fuel, failure[*djs.LimitError](t, s, `({ids: Array(2000).fill("a")})`).Resource)

	for _, text := range []string{`{"items": {"$ref": "#"}}`, `{"$ref": "other.json"}`, `{"unevaluatedItems": false}`, `{"minimum": "1"}`, `[`} {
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
	assert.ErrorContains(t, e, `TypeError: f: argument does not match the schema: required: missing properties: ["text"]`)

	type tree struct{ Kids []tree }
	assert.Error(t, s.Set("g", djs.Func(echo[tree], djs.FuncSchema(nil))))
}

func TestSchemaValidate(t *testing.T) {
	assert.Equal(t, "undefined", eval(t, newSandbox(t), "typeof Schema"))
	s := newSandbox(t, djs.WithSchemaValidate())
	for args, want := range map[string]string{
		`{type: "integer"}, 1`: "true",
		`{additionalProperties: {maximum: 1}}, {c: 2, a: 1, b: 2}`:           "value.b does not match the schema: maximum",
		`{properties: {a: true}, additionalProperties: false}, {a: 1, z: 1}`: "value.z does not match the schema: it is not allowed",
		`{prefixItems: [{const: 1}], items: {enum: ["x"]}}, [1, "x", "y"]`:   "value[2] does not match the schema: enum",
		`{anyOf: [{type: "null"}, {minLength: 2}]}, "a"`:                     "none of anyOf",
		`{oneOf: [{minimum: 0}, {maximum: 5}]}, 3`:                           "exactly one",
		`{allOf: [{not: {type: "string"}}]}, "s"`:                            "not allowed",
		`{uniqueItems: true}, [[1], [1]]`:                                    "uniqueItems",
	} {
		assert.Contains(t, eval(t, s, `{ const r = Schema.validate(`+args+`); r.valid || r.error }`), want, args)
	}
	for schema, want := range map[string]string{
		`{pattern: "a"}`:                              `"pattern" is not allowed`,
		`{items: {patternProperties: {}}}`:            `"patternProperties" is not allowed`,
		`{$ref: "#"}`:                                 `"$ref" is not allowed`,
		`{minimum: "a"}`:                              "wrong type",
		`{anyOf: Array(256).fill({})}`:                "more than 256 subschemas",
		`{const: "x".repeat(17000)}`:                  "larger than 16 KiB",
		`Array(40).fill().reduce(not => ({not}), {})`: "nested more than 32",
	} {
		assert.Contains(t, failure[*djs.Exception](t, s, `Schema.validate(`+schema+`, 1)`).Message, want, schema)
	}
}
