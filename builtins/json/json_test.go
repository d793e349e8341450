package json_test

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/builtins/json"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestParse(t *testing.T) {
	const again = `const again = s => JSON.stringify(JSON.parse(s));`
	jstest.Cases{
		{again + `again(' [1, -2.5, 1e3, true, null, "", {"a" : [ ]}, { }] ')`, `[1,-2.5,1000,true,null,"",{"a":[]},{}]`},
		{again + `again('[{"a":1,"b":2},{"a":3,"b":4},{"a":5},{"a":6,"c":7},{"a":8,"b":9,"a":0},{"a":1,"\\u0062":2},{"a":1,"0":2}]')`,
			`[{"a":1,"b":2},{"a":3,"b":4},{"a":5},{"a":6,"c":7},{"a":0,"b":9},{"a":1,"b":2},{"0":2,"a":1}]`},
		{again + `[70, 200].every(n => { const o = {}; for (let i = 0; i < n; i++) o["k" + i] = [i];
		  const s = JSON.stringify([o, o, o]); return again(s) == s })`, "true"},
		{again + `again('{"€":"é\\n\\u20ac\\ud83d\\ude00\\ud800\\/"}')`, `{"€":"é\n€😀\ud800/"}`},
		{`Object.keys(JSON.parse('{"__proto__": 1}'))`, "__proto__"},
		{`Object.freeze(JSON.parse('{"a":1}')); const o = JSON.parse('{"a":1}'); o.a++; o.b = 3; JSON.stringify(o)`, `{"a":2,"b":3}`},
		{`["-0", "0.1", "-0.0", "123456789012345", "1234567890123456789", "0.1234567890123", "4.35", "1E-7", "2147483648", "1e999"]
		  .filter(s => !Object.is(JSON.parse(s), Number(s)))`, ""},
		{`["", "01", "-", "1.", ".5", "-.5", "1.e1", "1.2.3", "1e", "+1", "[1,]", "[,]", "{,}", '{"a":1,}', '{"a"}', "[1}", "[1 2]", "tru", '"a', '"\\x"', '"\\u12"', '"\n"', "1 1", "1\0"]
		  .filter(s => { try { JSON.parse(s); return true } catch (e) { return e.name != "SyntaxError" } }).length`, "0"},
		{`JSON.parse("{a: 1}")`, `throws SyntaxError: Unexpected token 'a' in JSON at position 1, near "{a: 1}": expected a property name in double quotes`},
		{`JSON.parse("\ufeff{}")`, "throws SyntaxError: Unexpected byte order mark…"},
		{`JSON.parse("[1")`, "throws SyntaxError: Unexpected end of JSON input"},
		{`const log = []; JSON.parse('{"a":[1.0,"x"],"b":2}', function (k, v, {source}) { log.push(k + "=" + source); this.b = 3; return v }); log`,
			`0=1.0,1="x",a=undefined,b=undefined,=undefined`},
	}.Run(t)
}

func TestStringify(t *testing.T) {
	jstest.Cases{
		{`JSON.stringify({a: undefined, b: [undefined, , () => 1, NaN], c: Object(1), [Symbol()]: 1, get d() { return -0 }})`, `{"b":[null,null,null,null],"c":1,"d":0}`},
		{`JSON.stringify({a: [1, {}], b: []}, null, 1)`, "{\n \"a\": [\n  1,\n  {}\n ],\n \"b\": []\n}"},
		{`JSON.stringify([1], null, "→")`, "[\n→1\n]"},
		{`JSON.stringify({a: 1, b: 2, 3: 4}, ["b", 3, "b"])`, `{"b":2,"3":4}`},
		{`JSON.stringify({a: 1n}, (k, v) => typeof v == "bigint" ? JSON.rawJSON(v) : v)`, `{"a":1}`},
		{`const o = {a: {toJSON(k) { delete o.b; o.c = 4; o.d = 5; return k }}, b: 2, c: 3}; JSON.stringify(o)`, `{"a":"a","c":4}`},
		{`["a\"\x01é", "😀\udc00\\", "x".repeat(4095) + "😀"].every(part => { const s = part.repeat(part.length < 9 ? 300 : 2);
		  return JSON.parse(JSON.stringify(s)) === s && JSON.stringify(s).length == (JSON.stringify(part).length - 2) * s.length / part.length + 2 })`, "true"},
		{`JSON.stringify({id: 1n})`, "throws TypeError: Do not know how to serialize a BigInt, at the property…"},
		{`const levels = [[]]; for (let i = 0; i < 40; i++) levels[i].push(levels[i + 1] = []); const shared = {}; levels[40].push(shared, shared);
		  const length = JSON.stringify(levels[0]).length; levels[40].push(levels[30]); try { JSON.stringify(levels[0]) } catch (e) { length + e.name }`, "87TypeError"},
	}.Run(t)
}

func TestNestingLimit(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	assert.Equal(t, "true", jstest.EvalWith(vm, `var text = "[".repeat(5000) + "]".repeat(5000), deep = JSON.parse(text);
		JSON.stringify(deep) == text`, 1_500_000, nil))
	assert.Equal(t, "1", jstest.Eval(vm, `JSON.parse(text, (k, v) => v).length`))
	assert.Equal(t, "throws SyntaxError: JSON is nested more than 5000 levels deep", jstest.Eval(vm, `JSON.parse("[" + text + "]")`))
	assert.Equal(t, "throws RangeError: JSON is nested more than 5000 levels deep", jstest.Eval(vm, `JSON.stringify([deep])`))
}

func TestHardNumbersCostMore(t *testing.T) {
	vm := jstest.New(t, interp.Config{})
	parse := func(number string) string {
		return jstest.EvalWith(vm, `JSON.parse("[" + "`+number+`,".repeat(1000) + "0]").length`, 500_000, nil)
	}
	assert.Equal(t, "1001", parse("5e-24"))
	assert.Equal(t, "ends out of fuel", parse("5e-324"))
}

// records starts a run, and returns some typical data and its text.
func records(t testing.TB, n int) (vm *interp.VM, value, text interp.Value) {
	rows := make([]string, n)
	for i := range rows {
		rows[i] = fmt.Sprintf(`{"id":%d,"name":"user %d","email":"user%[2]d@example.com","active":true,"score":%d.25,"tags":["red","green"],`+
			`"address":{"city":"Springfield","note":"line one\nline two"}}`, 1000+i, i, i)
	}
	vm = jstest.New(t, interp.Config{})
	vm.Begin(interp.NoLimit, nil)
	text, err := vm.NewString("[" + strings.Join(rows, ",") + "]")
	require.NoError(t, err)
	value, err = json.Parse(vm, text)
	require.NoError(t, err)
	return vm, value, text
}

func TestNoGoAllocation(t *testing.T) {
	vm, value, text := records(t, 10)
	var parseErr, stringifyErr error
	mark := vm.Mark()
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		_, parseErr = json.Parse(vm, text)
		_, stringifyErr = json.Stringify(vm, value)
		vm.Drop(mark)
	}))
	assert.NoError(t, parseErr)
	assert.NoError(t, stringifyErr)
}

func BenchmarkRecords(b *testing.B) {
	vm, value, text := records(b, 1000)
	run := func(name string, convert func(*interp.VM, interp.Value) (interp.Value, error), input interp.Value) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(vm.StringLen(text)))
			mark, fuel := vm.Mark(), vm.FuelUsed()
			for b.Loop() {
				_, err := convert(vm, input)
				require.NoError(b, err)
				vm.Drop(mark)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(vm.FuelUsed()-fuel), "ns/fuel")
		})
	}
	run("parse", json.Parse, text)
	run("stringify", json.Stringify, value)
}

func TestGuessedKeysAreOnlyGuesses(t *testing.T) {
	jstest.Cases{
		{`JSON.stringify(JSON.parse('[{"ab":1,"c":2},{"ab":1,"c":2},{"a":1,"c":2},{"abc":1},{"ab":1,"c":2,"d":3},{"c":1,"ab":2},{},{"\\u0061b":1,"c":2}]'))`,
			`[{"ab":1,"c":2},{"ab":1,"c":2},{"a":1,"c":2},{"abc":1},{"ab":1,"c":2,"d":3},{"c":1,"ab":2},{},{"ab":1,"c":2}]`},
		// The units of a key that needed an escape are not its text.
		{`JSON.parse('[{"a\\"b":1},{"a\\"b":1},{"a"b":1}]')`, "throws SyntaxError…"},
		{`JSON.parse('[{"a\\nb":1},{"a\\nb":1},{"a\nb":1}]')`, "throws SyntaxError…"},
		{`JSON.parse('[{"→":1},{"→":1},{"":1}]').map(o => Object.keys(o)[0].length)`, "1,1,0"},
		{`JSON.parse('[{"ab":1},{"ab":1},{"ab')`, "throws SyntaxError: Unexpected end…"},
	}.Run(t)
}

// The second object of each text is read by the shape of the first.
func TestAGuessedShapeChangesNothing(t *testing.T) {
	const same = `(second => ["", "\u0100"].every(wide => {
		const parse = text => { try { return JSON.stringify(JSON.parse(text).at(-1)) } catch (e) { return e.name } };
		const first = '{"a":1,"":2,"exactly8":3,"longer than a word":4}';
		return parse('["' + wide + '",' + first + ',' + second + ']') === parse('[[[' + first + ']],{"z":0},' + second + ']');
	}) && (() => { try { return JSON.stringify(JSON.parse(second)) } catch (e) { return e.name } })())`
	var cases jstest.Cases
	for second, want := range map[string]string{
		`{"a":0,"":999999999,"exactly8":4294967297,"longer than a word":"x"}`: "",
		`{"a":1.5,"":-1,"exactly9":"\n","longer than a ward":[1]}`:            "",
		`{"b":1,"ab":2}`: "", `{"a":"","a\"":1}`: "", `{"a":true}`: "",
		`{ "a" : 1e2 , "":  7, "exactly8": 2E1 }`:                `{"a":100,"":7,"exactly8":20}`,
		`{"a":1,"":2,"exactly8":3,"longer than a word":4,"a":5}`: `{"a":5,"":2,"exactly8":3,"longer than a word":4}`,
		`{"a":01}`: "SyntaxError", `{"a":1,}`: "SyntaxError", `{"a":}`: "SyntaxError", `{"a":1 "":2}`: "SyntaxError", `{"a":1x}`: "SyntaxError",
	} {
		cases = append(cases, jstest.Cases{{same + "(" + strconv.Quote(second) + ")", cmp.Or(want, second)}}...)
	}
	cases.Run(t)
}
