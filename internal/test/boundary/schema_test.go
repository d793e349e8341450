package boundary

import (
	"encoding/json"
	"net/netip"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

// check returns why the expression's value does not pass the schema.
func check(t *testing.T, text, expression string) error {
	t.Helper()
	_, err := sandbox(t, djs.WithResultSchema(schema(t, text))).Eval(t.Context(), "("+expression+")")
	return err
}

func TestSchemasFromPydanticAndZodParse(t *testing.T) {
	text, err := os.ReadFile("../../host/declarations/testdata/tools.json")
	require.NoError(t, err)
	var tools []struct {
		Name                      string
		InputSchema, OutputSchema json.RawMessage
	}
	require.NoError(t, json.Unmarshal(text, &tools))
	require.NotEmpty(t, tools)
	for _, tool := range tools {
		for _, text := range []json.RawMessage{tool.InputSchema, tool.OutputSchema} {
			if text != nil {
				_, err := djs.ParseSchema(text)
				assert.NoError(t, err, tool.Name)
			}
		}
	}
}

func TestTheHostGetsWhatWasChecked(t *testing.T) {
	type page struct {
		Limit int `json:"limit"`
	}
	rule := djs.FuncSchema(schema(t, `{"properties": {"limit": {"maximum": 10}}}`))
	for _, argument := range []string{`{limit: 1, LIMIT: 1e6}`, `{LIMIT: 1e6, limit: 1}`, `{Limit: 1e6}`} {
		got, _ := received[page](t, argument, rule) // a refusal is right too
		assert.LessOrEqual(t, got.Limit, 10, argument)
	}

	rule = djs.FuncSchema(schema(t, `{"enum": [1234567890123456789]}`))
	_, err := received[int64](t, `1234567890123456700n`, rule)
	assert.Error(t, err, "equal only as doubles")
	got, err := received[int64](t, `1234567890123456789n`, rule)
	assert.NoError(t, err)
	assert.EqualValues(t, int64(1234567890123456789), got)

	assert.Error(t, check(t, `{"properties": {"x": {"type": ["number", "null"], "maximum": 10}}}`, `{x: Infinity}`))
}

func TestKeywordsMeanWhatTheStandardSays(t *testing.T) {
	for _, c := range []struct{ schema, valid, invalid string }{
		{`{"multipleOf": 0.01}`, `19.99`, `19.995`},
		{`{"pattern": "^(?!x)\\w+$"}`, `"ab"`, `"xb"`},
		{`{"pattern": "^\\S+$"}`, `"ab"`, `"a\u00a0b"`},
		{`{"if": true, "then": {"unevaluatedProperties": false}}`, `{}`, `{a: 1}`},
		{`{"properties": {"next": {"$ref": "#"}, "n": {"type": "integer"}}}`, `{next: {next: {n: 1}}}`, `{next: {next: {n: "1"}}}`},
		{`{"$schema": "http://json-schema.org/draft-07/schema#", "items": [{"type": "string"}]}`, `["a", 1]`, `[1]`},
	} {
		assert.NoError(t, check(t, c.schema, c.valid), c.schema)
		assert.ErrorIs(t, check(t, c.schema, c.invalid), djs.ErrSchema, c.schema)
	}
	_, err := djs.ParseSchema([]byte(`{"type": "strnig"}`))
	assert.ErrorContains(t, err, "strnig")
}

func accepts[A any](t *testing.T, argument string) {
	t.Helper()
	_, err := received[A](t, argument, djs.FuncSchema(nil))
	assert.NoError(t, err, "f(%s)", argument)
}

func TestInferredSchemasAcceptWhatDecodes(t *testing.T) {
	type Meta struct{ ID int }
	type Blob []byte
	accepts[struct {
		ID int64 `json:"id,string"`
	}](t, `{id: "5"}`)
	accepts[struct {
		Meta `json:"meta"`
	}](t, `{meta: {ID: 1}}`)
	accepts[struct{ A netip.Addr }](t, `{A: "192.0.2.1"}`)
	accepts[struct{ R *json.RawMessage }](t, `{R: {a: 1}}`)
	accepts[struct{ M map[int]string }](t, `{M: {1: "a"}}`)
	accepts[struct{ M map[string]string }](t, `{M: null}`)
	accepts[struct{ B Blob }](t, `{B: new Uint8Array(2)}`)
	accepts[struct{}](t, ``)
}
