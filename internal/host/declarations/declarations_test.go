package declarations

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/host/schema"
)

func typed(t testing.TB, text string) Type {
	t.Helper()
	s, err := schema.Compile([]byte(text))
	require.NoError(t, err, "%.200s", text)
	return Type{Schema: s}
}

func tool(argument Type, path ...string) Function {
	return Function{Path: path, Params: []Param{{Type: argument}}, Void: true}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var schemaTypes = [][2]string{
	{`true`, `unknown`},
	{`false`, `never`},
	{`{"type": ["null", "integer", "string"]}`, `string | number | null`},
	{`{"type": "string", "enum": ["a\u2028\"", 1, "b"]}`, `"a\u2028\"" | "b"`},
	{`{"const": {"a": [-1, null]}}`, `{"a":[-1,null]}`},
	{`{"items": {"type": ["string", "null"]}}`, `Array<string | null>`},
	{`{"prefixItems": [{"type": "number"}, {"enum": [1, 2]}], "minItems": 1, "items": {"type": "string"}}`, `[number, (1 | 2)?, ...string[]]`},
	{`{"items": [{"type": "number"}], "additionalItems": false, "minItems": 1}`, `[number]`},
	{`{"additionalProperties": {"type": "number"}}`, `{ [key: string]: number }`},
	{`{"patternProperties": {"a": {"type": "null"}}, "additionalProperties": false}`, `{ [key: string]: null }`},
	{`{"properties": {"new": true, "a-b": {"type": "null"}}, "required": ["c", "new", "c"], "additionalProperties": {"type": "string"}}`,
		`{ "a-b"?: null; "new": unknown; c: unknown; [key: string]: unknown; }`},
	{`{"properties": {"n": {"description": "How many.", "type": "integer", "minimum": 1, "maximum": 9007199254740991, "default": 10}}}`,
		`{ /** How many. @minimum 1 @default 10 */ n?: number; }`},
	{`{"type": "object", "oneOf": [{"properties": {"a": true}}, {"properties": {"b": true}}]}`, `{ a?: unknown; } | { b?: unknown; }`},
	{`{"type": ["object", "null"], "allOf": [{"properties": {"a": true}}]}`, `({ [key: string]: unknown } | null) & ({ a?: unknown; } | null)`},
	{`{"type": "string", "anyOf": [{"format": "date"}, {"maxLength": 0}]}`, `string`},
}

func TestSchemaTypes(t *testing.T) {
	for _, c := range schemaTypes {
		assert.Equal(t, "declare function f(argument: "+c[1]+"): void;", oneLine(Declare([]Function{tool(typed(t, c[0]), "f")})))
	}
}

func TestAliases(t *testing.T) {
	const user = `{"$ref": "#/$defs/user", "$defs": {"user": {"description": "A person.", "type": "%s"}}}`
	assert.Equal(t, `/** A person. */
type User = string;
/** A person. */
type User2 = number;
type Node2 = Node2[];
type MyTreeData = MyTreeData[];
declare const t: {
  a(argument: User): void;
  b(argument: User): void;
  c(argument: User2): void;
  d(argument: Node2[]): void;
  "my-tree"(argument: MyTreeData[]): void;
};
`, Declare([]Function{
		tool(typed(t, `{"items": {"$ref": "#"}}`), "t", "my-tree"), tool(typed(t, `{"title": "node", "items": {"$ref": "#"}}`), "t", "d"),
		tool(typed(t, fmt.Sprintf(user, "string")), "t", "a"), tool(typed(t, fmt.Sprintf(user, "string")), "t", "b"),
		tool(typed(t, fmt.Sprintf(user, "number")), "t", "c"),
	}))
}

func everyKind(t testing.TB) []Function {
	text := Type{Go: reflect.TypeFor[string]()}
	visitor := Type{Callback: &Function{Params: []Param{{Type: text, Name: "key"}}, Result: Type{Go: reflect.TypeFor[bool]()}}}
	return []Function{
		{Module: "host:kv", Path: []string{"keys"}, Result: Type{Go: text.Go, Stream: true}},
		{Module: "host:kv", Path: []string{"delete"}, Params: []Param{{Type: text, Optional: true}}, Async: true, Void: true},
		{Path: []string{"db", "each"}, Params: []Param{{Type: text, Optional: true}, {Type: visitor, Name: "class"}, {Rest: true}}, Void: true},
		{Path: []string{"db"}, Doc: "Runs it.", Result: typed(t, `{"description": "The count.", "type": "integer"}`)},
	}
}

func TestEveryKindOfFunction(t *testing.T) {
	assert.Equal(t, `/// <reference lib="es2018.asynciterable" />
declare const db: {
  /** Runs it.
   * @returns The count. */
  (): number;
  each(argument: string | undefined, argument2: ((key: string) => boolean), ...args: unknown[]): void;
};
declare module "host:kv" {
  function _1(argument?: string): Promise<void>;
  export { _1 as delete };
  export function keys(): AsyncIterable<string>;
}
`, Declare(everyKind(t)))
}

func TestGlobalsThatTypeScriptCannotBind(t *testing.T) {
	functions := []Function{tool(Type{}, "2fa"), tool(Type{}, "fetch"), tool(Type{}, "name")}
	assert.Equal(t, `declare global {
  function fetch(argument: unknown): void;
  namespace globalThis {
    function _1(argument: unknown): void;
    export { _1 as "2fa" };
  }
}
declare function name(argument: unknown): void;
export {};
`, Declare(functions))
	assert.Contains(t, oneLine(Declare(append(functions, everyKind(t)...))),
		`declare namespace Globals { function _1(argument: unknown): void; export { _1 as "2fa" }; export function name(argument: unknown): void; }`)
}

var hostileTexts = []string{
	"*/ oops /*", "**//", "*\x00/", "*\xff/", "a*", "/", "a\n/ b", "a\r```\u2028```", "@ts-expect-error", "a\n@ts-expect-error", "@jsxImportSource x",
	`"`, `\`, "${a}", "", " ", "\u202e", "__proto__", "1", "1.0", "\U00020000", "ß", "*/\n" + strings.Repeat("*", 99) + "/",
}

func TestTextStaysInItsComment(t *testing.T) {
	for _, text := range hostileTexts {
		for _, bytes := range []int{60, 120, 1000} {
			f := Function{Path: []string{"f"}, Doc: "x" + text, Void: true}
			inside, after, _ := strings.Cut(DeclareWithin([]Function{f}, bytes), "*/")
			assert.Equal(t, "\ndeclare function f(): void;\n", after, "%q", text)
			assert.NotRegexp(t, "[\r\x00\u2028\u202e]|@ts-|\n[^ ]", inside)
		}
	}
}

func joined(n int, format string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.NewReplacer("<i>", fmt.Sprint(i), "<next>", fmt.Sprint(i+1)).Replace(format)
	}
	return strings.Join(parts, ",")
}

func largeSchemas() map[string]string {
	chain := func(link string) string {
		return `{"$ref": "#/$defs/0", "$defs": {` + joined(500, `"<i>": `+link) + `, "500": {"type": "string"}}}`
	}
	long, _ := json.Marshal(strings.Repeat("long\n", 20_000))
	return map[string]string{
		"wide":      `{"properties": {` + joined(5000, `"p<i>": {"type": "string"}`) + `}}`,
		"deep":      strings.Repeat(`{"properties": {"a": `, 1000) + "true" + strings.Repeat("}}", 1000),
		"enum":      `{"type": "string", "enum": [` + joined(10_000, `"choice <i>"`) + `]}`,
		"wordy":     `{"properties": {"a": {"type": "string", "description": ` + string(long) + `}}}`,
		"doubling":  chain(`{"prefixItems": [{"$ref": "#/$defs/<next>"}, {"$ref": "#/$defs/<next>"}]}`),
		"chain":     chain(`{"$ref": "#/$defs/<next>"}`),
		"multiples": `{"allOf": [` + joined(30, `{"anyOf": [{"properties": {"a<i>": true}}, {"properties": {"b<i>": true}}]}`) + `]}`,
	}
}

func TestSizeIsBounded(t *testing.T) {
	for name, text := range largeSchemas() {
		f := tool(typed(t, text), "f")
		f.Doc = strings.Repeat("\n.", 50_000)
		for _, bytes := range []int{100, 2000, defaultBytes} {
			declared := DeclareWithin([]Function{f}, bytes)
			assert.LessOrEqual(t, len(declared), bytes+len("declare function f;\n"), name)
			if name == "wordy" && bytes > 100 {
				assert.Contains(t, declared, "a?: string;", "words go before types do")
			}
		}
	}
}
