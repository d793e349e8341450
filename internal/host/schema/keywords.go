package schema

import (
	"encoding/json"
	"strconv"
	"strings"
	"sync"
)

// A shape is what a keyword's value must be. It is written as a schema, in which @ stands
// for any subschema. The compiler's own checks ask the same, and word it better.
type shape string

const (
	aSchema       shape = `@`
	schemaList    shape = `{"type": "array", "minItems": 1, "items": @}`
	schemaOrList  shape = `{"anyOf": [@, ` + schemaList + `]}`
	schemaMap     shape = `{"type": "object", "additionalProperties": @}`
	dependencyMap shape = `{"type": "object", "additionalProperties": {"anyOf": [@, ` + nameList + `]}}`

	nameList     shape = `{"type": "array", "items": {"type": "string"}, "uniqueItems": true}`
	nameListMap  shape = `{"type": "object", "additionalProperties": ` + nameList + `}`
	typeName     shape = `{"enum": ["string", "number", "integer", "boolean", "array", "object", "null"]}`
	typeOrList   shape = `{"anyOf": [` + typeName + `, {"type": "array", "minItems": 1, "uniqueItems": true, "items": ` + typeName + `}]}`
	aCount       shape = `{"type": "integer", "minimum": 0}`
	aNumber      shape = `{"type": "number"}`
	aPositive    shape = `{"type": "number", "exclusiveMinimum": 0}`
	aString      shape = `{"type": "string"}`
	aBoolean     shape = `{"type": "boolean"}`
	anArray      shape = `{"type": "array"}`
	anyValue     shape = `true`
	vocabularies shape = `{"type": "object", "additionalProperties": ` + aBoolean + `}`
)

var shapes = sync.OnceValue(func() map[string]shape {
	all := map[string]shape{}
	for shape, keywords := range map[shape]string{
		aSchema: `not if then else contains additionalItems unevaluatedItems additionalProperties unevaluatedProperties
			propertyNames contentSchema`,
		schemaList:    `allOf anyOf oneOf prefixItems`,
		schemaOrList:  `items`,
		schemaMap:     `$defs definitions properties patternProperties dependentSchemas`,
		dependencyMap: `dependencies`,
		nameList:      `required`,
		nameListMap:   `dependentRequired`,
		typeOrList:    `type`,
		aCount:        `minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties`,
		aNumber:       `minimum maximum exclusiveMinimum exclusiveMaximum`,
		aPositive:     `multipleOf`,
		aString: `$schema $id $ref $anchor $dynamicRef $dynamicAnchor $comment pattern title description format
			contentEncoding contentMediaType`,
		aBoolean:     `uniqueItems deprecated readOnly writeOnly`,
		anArray:      `enum examples`,
		anyValue:     `const default`,
		vocabularies: `$vocabulary`,
	} {
		for keyword := range strings.FieldsSeq(keywords) {
			all[keyword] = shape
		}
	}
	return all
})

// A dialect is the draft that a schema names. Each has the keywords of both drafts, so
// that no constraint is dropped for being too old or too new.
type dialect uint8

const (
	// anyDraft is 2020-12, and also takes what only draft 7 allows.
	anyDraft dialect = iota
	// draft7 ignores whatever stands beside a $ref.
	draft7
	// draft2020 refuses a list for items, and a fragment in $id.
	draft2020
)

// dialectOf reads the address of a meta-schema.
func dialectOf(uri string) dialect {
	uri = strings.TrimPrefix(strings.TrimPrefix(uri, "https://"), "http://")
	switch strings.TrimSuffix(uri, "#") {
	case "json-schema.org/draft-07/schema", "json-schema.org/draft-06/schema", "json-schema.org/draft-04/schema":
		return draft7
	case "json-schema.org/draft/2020-12/schema":
		return draft2020
	}
	return anyDraft
}

// metaSchema returns the text of a schema for schemas, which a $ref to a draft's address gets.
func metaSchema(uri string, d dialect) string {
	subschema := strings.NewReplacer("@", `{"$dynamicRef": "#meta"}`)
	properties := map[string]json.RawMessage{}
	for keyword, shape := range shapes() {
		if shape == schemaOrList && d == draft2020 {
			shape = aSchema
		}
		properties[keyword] = json.RawMessage(subschema.Replace(string(shape)))
	}
	text, _ := json.Marshal(properties) // the shapes are JSON
	return `{"$id": ` + strconv.Quote(uri) + `, "$dynamicAnchor": "meta", "type": ["object", "boolean"], "properties": ` + string(text) + `}`
}
