package schema

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const draft7URI = `"$schema": "http://json-schema.org/draft-07/schema#"`

// keywordCases have a schema, data that passes, data that does not, and the message for that.
var keywordCases = [][4]string{
	{`{"type": ["integer", "null"]}`, `1.0`, `1.5`, `x: type: it must be an integer or null, not the number 1.5`},
	{`{"enum": ["a", {"b": [1], "c": 2}]}`, `{"c": 2.0, "b": [1]}`, `"z"`, `x: enum: it must be "a" or {"b":[1],"c":2}, not the string "z"`},
	{`{"const": 0}`, `-0.0`, `false`, `x: const: it must be 0, not false`},
	{`{"exclusiveMinimum": 1}`, `2`, `1`, `x: exclusiveMinimum: it must be more than 1, not 1`},
	{`{"items": {"maximum": 10}}`, `[10, "a"]`, `[1, 11]`, `x[1]: maximum: it must be at most 10, not 11`},
	{`{"multipleOf": 0.01}`, `19.99`, `19.999`, `x: multipleOf: it must be a multiple of 0.01, not 19.999`},
	{`{"minLength": 2, "maxLength": 2}`, `"😀😀"`, `"😀"`, `x: minLength: it must have at least 2 characters, not 1`},
	{`{"pattern": "^(?!x)\\S+$"}`, `"ab"`, `"a\u00a0b"`, `x: pattern: it must match /^(?!x)\S+$/, which "a\u00a0b" does not`},
	{`{"maxItems": 1}`, `[1]`, `[1, 2]`, `x: maxItems: it must have at most 1 item, not 2`},
	{`{"uniqueItems": true}`, `[0, false, [], {}, null, "0"]`, `[1, {"a": 1}, {"a": 1.0}]`, `x[2]: uniqueItems: it must differ from item 1`},
	{`{"contains": {"const": 1}}`, `[0, 1]`, `[0]`, `x: contains: it must have an item that matches {"const":1}`},
	{`{"contains": true, "minContains": 0, "maxContains": 1}`, `[]`, `[0, 0]`, `x: maxContains: it must have at most 1 item that matches true, not 2`},
	{`{"prefixItems": [true], "items": false}`, `[1]`, `[1, 2]`, `x[1]: it is not allowed; there may be at most 1 item`},
	{`{` + draft7URI + `, "items": [true], "additionalItems": {"type": "null"}}`, `[1, null]`, `[1, 2]`, `x[1]: type: it must be null, not the number 2`},
	{`{"required": ["a", "b", "c"]}`, `[]`, `{"b": 1}`, `x: required: it must have the properties "a" and "c"`},
	{`{"minProperties": 1}`, `{"a": 1}`, `{}`, `x: minProperties: it must have at least 1 property, not 0`},
	{`{"properties": {"a": true}, "patternProperties": {"^x-": true}, "additionalProperties": false}`, `{"a": 1, "x-y": 2}`, `{"b-c": 1}`,
		`x["b-c"]: it is not allowed; the properties are "a" and those that match /^x-/`},
	{`{"propertyNames": {"maxLength": 1}}`, `{"a": 1}`, `{"ab": 1}`, `x.ab: propertyNames: its name fails, since maxLength: it must have at most 1 character, not 2`},
	{`{"dependencies": {"a": ["b"]}}`, `{"b": 1}`, `{"a": 1}`, `x: dependentRequired: since it has "a", it must have the property "b"`},
	{`{"dependentSchemas": {"a": false}}`, `{"b": 1}`, `{"a": 1}`, `x: it is not allowed`},
	{`{"not": {"type": "null"}}`, `1`, `null`, `x: not: it is not allowed to match {"type":"null"}`},
	{`{"if": {"minimum": 0}, "then": {"const": 1}, "else": {"const": -1}}`, `-1`, `2`, `x: const: it must be 1, not the number 2`},
	{`{"oneOf": [{"minimum": 0}, false, {"maximum": 5}]}`, `6`, `3`, `x: oneOf: it must match exactly one alternative, and matches both 1 and 3`},

	{`{"anyOf": [{"type": "null"}, {"type": "string", "enum": ["a"]}]}`, `null`, `1`, `x: it matches none of anyOf: it must be null or "a", not the number 1`},
	{`{"anyOf": [{"type": "null"}, {"items": {"type": "string"}}]}`, `["a"]`, `[1]`, `x[0]: type: it must be a string, not the number 1`},
	{`{"anyOf": [{"required": ["a"]}, {"properties": {"b": {"minimum": 1}}}]}`, `{}`, `{"b": 0}`,
		`x: it matches none of anyOf: either required: it must have the property "a"; or at .b, minimum: it must be at least 1, not 0`},
	{payment, `{"kind": "bank", "iban": 1}`, `{"kind": "bank"}`, `x: required: it must have the property "iban"`},
	{payment, `{"kind": "card", "last4": 1}`, `{"kind": "cash"}`,
		`x: it matches none of oneOf: its property "kind" must be "card" or "bank", not the string "cash"`},

	{`{"properties": {"next": {"$ref": "#"}}, "type": "object"}`, `{"next": {}}`, `{"next": {"next": 1}}`, `x.next.next: type: it must be an object, not the number 1`},
	{`{"$ref": "#/$defs/a~1b%25", "minimum": 5, "$defs": {"a/b%": {"maximum": 6}, "unused": {"$ref": "elsewhere"}}}`, `5`, `4`, `x: minimum: it must be at least 5, not 4`},
	{`{` + draft7URI + `, "$ref": "#n", "minimum": 5, "definitions": {"a": {"$id": "#n", "maximum": 6}}}`, `4`, `7`, `x: maximum: it must be at most 6, not 7`},
	{`{"$id": "https://example.com/a/b", "items": {"$ref": "../c#n"}, "$defs": {"c": {"$id": "/c", "$anchor": "n", "const": 1}}}`, `[1]`, `[2]`, `x[0]: const: it must be 1, not the number 2`},
	{lists, `{"texts": ["a"], "numbers": [1]}`, `{"texts": ["a"], "numbers": ["a"]}`, `x.numbers[0]: type: it must be a number, not the string "a"`},
	{`{"$ref": "https://json-schema.org/draft/2020-12/schema"}`, `{"not": {"minItems": 1}}`, `{"not": {"minItems": -1}}`, `x.not.minItems: minimum: it must be at least 0, not -1`},
	{`{"anyOf": [{"properties": {"a": true}}, {"properties": {"b": {"const": 1}}}], "unevaluatedProperties": false}`, `{"a": 1, "b": 1}`, `{"a": 1, "b": 2}`, `x.b: it is not allowed`},
	{`{"properties": {"a": true}, "allOf": [{"unevaluatedProperties": {"const": 1}}], "unevaluatedProperties": false}`, `{"a": 1, "b": 1}`, `{"a": 2}`, `x.a: const: it must be 1, not the number 2`},
	{`{"$ref": "#/$defs/a", "unevaluatedItems": false, "$defs": {"a": {"prefixItems": [true], "contains": {"const": 1}}}}`, `[0, 1, 1]`, `[0, 1, 2]`, `x[2]: it is not allowed`},
}

const payment = `{"oneOf": [{"$ref": "#/$defs/card"}, {"properties": {"kind": {"const": "bank"}}, "required": ["iban"]}],
	"$defs": {"card": {"properties": {"kind": {"const": "card"}}, "required": ["last4"]}}}`

const lists = `{"properties": {"texts": {"$ref": "texts"}, "numbers": {"$ref": "numbers"}}, "$defs": {
	"list": {"$id": "list", "items": {"$dynamicRef": "#item"}, "$defs": {"item": {"$dynamicAnchor": "item"}}},
	"texts": {"$id": "texts", "$ref": "list", "$defs": {"item": {"$dynamicAnchor": "item", "type": "string"}}},
	"numbers": {"$id": "numbers", "$ref": "list", "$defs": {"item": {"$dynamicAnchor": "item", "type": "number"}}}}}`

func TestKeywordsAndTheirMessages(t *testing.T) {
	for _, c := range keywordCases {
		s := compiled(t, c[0])
		assert.Empty(t, verdict(t, s, scriptData(t, c[1]), &ledger{}), c[0])
		assert.Equal(t, c[3], strings.Replace(verdict(t, s, scriptData(t, c[2]), &ledger{}), " does not match the schema", "", 1), c[0])
	}
}

func TestWrongSchemasAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": 1} 2`: "the schema is not JSON",
		`[]`:         "schema must be a schema, which is an object or a boolean, not an array",
		`{"properties": {"a": {"type": "strnig"}}}`: `schema.properties.a.type must be "string", "number",`,
		`{"type": []}`:                                        "schema.type must be",
		`{"minimum": "1"}`:                                    `schema.minimum must be a number, not the string "1"`,
		`{"maxLength": 1.5}`:                                  "must be an integer of 0 or more",
		`{"multipleOf": 0}`:                                   "must be more than 0",
		`{"const": 1e9999999999}`:                             "schema.const has an exponent beyond",
		`{"required": [1]}`:                                   "schema.required[0] must be a string",
		`{"anyOf": []}`:                                       "must have one schema or more",
		`{"$defs": {"unused": {"enum": 1}}}`:                  "schema.$defs.unused.enum must be an array",
		`{"pattern": "("}`:                                    `has the pattern "(", which is not valid`,
		`{"patternProperties": {"(?=a)\\Z": true}}`:           "which is not valid",
		`{"$ref": "#/$defs/a"}`:                               "points to nothing in this schema",
		`{"$ref": "https://example.com/a"}`:                   "nothing is fetched",
		`{"$recursiveRef": "#"}`:                              "2019-09",
		`{"anyOf": [true, {"not": {"$ref": "#"}}]}`:           "refers to itself",
		`{"allOf": [{"$id": "a", "const": 1}, {"$id": "a"}]}`: "another subschema has too",
		`{"$schema": "https://json-schema.org/draft/2020-12/schema", "items": [true]}`: "prefixItems",
		`{"$id": "` + strings.Repeat("a", maxURI) + `"}`:                               "more than 2048 bytes",
		strings.Repeat(" ", maxText) + "{}":                                            "larger than 4 MiB",
	} {
		_, err := Compile([]byte(text))
		assert.IsType(t, &Invalid{}, err, "%.100s", text)
		assert.ErrorContains(t, err, want, "%.100s", text)
	}
	compiled(t, "\uFEFF"+`{"required": null, "description": null, "x-other": {"type": 1}, "allOf": [{"$id": "a"}, {"$id": "a"}]}`)
}

func TestNumbersAreExact(t *testing.T) {
	huge := new(big.Int).Exp(big.NewInt(10), big.NewInt(400), nil)
	for _, c := range []struct {
		schema     string
		pass, fail any
	}{
		{`{"enum": [1234567890123456789]}`, big.NewInt(1234567890123456789), big.NewInt(1234567890123456700)},
		{`{"minimum": 1234567890123456789}`, 1234567890123457024.0, 1234567890123456768.0},
		{`{"maximum": 9223372036854775807}`, big.NewInt(math.MaxInt64), float64(1 << 63)},
		{`{"const": 1e23}`, 1e23, math.Nextafter(1e23, 0)},
		{`{"exclusiveMaximum": 0.10000000000000000001}`, 0.1, 0.11},
		{`{"exclusiveMinimum": -1e-999}`, 0, -5e-324},
		{`{"const": 1e400}`, huge, new(big.Int).Add(huge, big.NewInt(1))},
		{`{"multipleOf": 1e-999999999}`, 1e308, math.Inf(1)},
		{`{"multipleOf": 1024}`, huge, big.NewInt(1e9)},
		{`{"uniqueItems": true}`, []any{big.NewInt(1<<53 + 1), 1 << 53}, []any{big.NewInt(1 << 60), float64(1 << 60)}},
	} {
		s := compiled(t, c.schema)
		assert.Empty(t, verdict(t, s, dataOf(t, c.pass), &ledger{}), c.schema)
		assert.NotEmpty(t, verdict(t, s, dataOf(t, c.fail), &ledger{}), c.schema)
	}
}

func TestArithmeticAgreesWithRationals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	number := func() (string, *big.Rat) {
		digits := []string{"1", "2", "25", "3", "75", "9007199254740993", "9007199254740992", "18014398509481986", "123456789012345678901234567890"}
		text := fmt.Sprintf("%se%d", digits[random.IntN(len(digits))], random.IntN(7)*random.IntN(7)-3)
		exact, _ := new(big.Rat).SetString(text)
		return text, exact
	}
	for range 500 {
		x, exactX := number()
		y, exactY := number()
		passes := func(keyword, sign string) bool {
			return verdict(t, compiled(t, `{"`+keyword+`": `+sign+y+`}`), jsonData(sign+x), &ledger{}) == ""
		}
		require.Equal(t, new(big.Rat).Quo(exactX, exactY).IsInt(), passes("multipleOf", ""), "%s / %s", x, y)
		require.Equal(t, exactX.Cmp(exactY) <= 0, passes("minimum", "-"), "%s, %s", x, y)
		require.Equal(t, exactX.Cmp(exactY) == 0, passes("const", ""), "%s, %s", x, y)
	}
}

func TestWhatJSONLacks(t *testing.T) {
	for _, text := range []string{`{"items": {"type": ["number", "null"]}}`, `{"items": {"not": {"maximum": 10}}}`, `{"not": {"const": [null]}}`} {
		assert.Equal(t, "x[0] does not match the schema: it is NaN, which JSON does not have", verdict(t, compiled(t, text), dataOf(t, []float64{math.NaN()}), &ledger{}))
	}
	assert.Empty(t, verdict(t, compiled(t, `{"items": {"title": "anything"}}`), dataOf(t, []float64{math.NaN()}), &ledger{}))
	assert.Empty(t, verdict(t, compiled(t, `{"const": ["1970-01-01T00:00:00.001Z", "AQI="]}`), dataOf(t, []any{time.UnixMilli(1), []byte{1, 2}}), &ledger{}))
}

func TestPatternsOfGoStillWork(t *testing.T) {
	subjects := []string{"", "a", "K", "\u212A", "ab1", "a-b", "a.b", "x\nab\n", "é", "Ω", "]", "😀", "aaa", "a_", "{", "\\^"}
	for _, source := range []string{
		`(?i)^k$`, `\A[[:alpha:]]+\z`, `^\pL\PN?$`, `\p{Greek}`, `(?P<n>a)\-b`, `\Qa.b\E`, `^[\w-.]{2,3}$`, `(?m)^ab$`, `(?s)x.a`, `(?U)^a{2,}$`,
		`^[]a]$`, `^[^]a]$`, `\x{1F600}|\141\_`, `{`, `(?i)\ba.*\B1|^[\\^]+\z`, `\A(|a|bc)*\z`, `[^\x00-\x{10FFFF}]`,
	} {
		s, oracle := compiled(t, `{"pattern": `+strconv.Quote(source)+`}`), regexp.MustCompile(source)
		for _, subject := range subjects {
			assert.Equal(t, oracle.MatchString(subject), verdict(t, s, dataOf(t, subject), &ledger{}) == "", "%s on %q", source, subject)
		}
	}
	assert.Empty(t, verdict(t, compiled(t, `{"pattern": "^(?!b)\\w\\-$"}`), dataOf(t, "a-"), &ledger{}), "valid only without the u flag")
}
