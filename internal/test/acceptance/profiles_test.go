package acceptance

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestExactTypesRefusesAndSaysWhatToWrite(t *testing.T) {
	const (
		operand  = `convert it with String\(x\)`
		key      = `write String\(x\), or use a Map`
		argument = `as argument \d, not .*; convert it first`
	)
	cases := map[string]string{
		"`${o}`": operand, `-o`: operand, `+o`: operand, `~o`: operand, `o++`: operand, `--o`: operand,
		`let s = "a"; s += o`: operand, `if (o < 1);`: operand, `[] + []`: operand, `new Date - new Date`: operand,

		`o[o]`: key, `o[[1]] = 1`: key, `o[null]`: key, `o[undefined]`: key, `[][true]`: key, `o[1n]`: key, `o[o]++`: key,
		`o in o`: key, `delete o[o]`: key, `({[o]: 1})`: key, `const {[o]: x} = o`: key, `o?.[o]`: key, `o[o]()`: key,
		`class A { [o]() {} }`: key, `({f() { super[o] }}).f()`: key,

		`"a".repeat("3")`: argument, `Math.abs("1")`: argument, `Math.max(1, o)`: argument, `[1].slice(o)`: argument,
		`"a".includes(1)`: argument, `JSON.parse(o)`: argument, `"a".charCodeAt("0")`: argument, `Math.floor(null)`: argument,
		`Math.abs.call(null, "1")`: argument, `Math.abs.apply(null, ["1"])`: argument, `Math.abs.bind(null, "1")()`: argument,
		`Reflect.apply(Math.abs, null, [o])`: argument, `new ArrayBuffer("8")`: argument, `/a/.test(o)`: argument,
		`String.prototype.trim.call(o)`: `as its receiver`,
		`Math.abs(1, 2)`:                `no argument 2; leave it out`,
		`[].pop(1)`:                     `no argument 1; leave it out`,
		`["1"].map(parseInt)`:           `write it as x => f\(x\)`,
	}
	for _, operator := range []string{"+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", ">>>", "<", "<=", ">", ">="} {
		cases["o "+operator+" 1"], cases["1 "+operator+" o"] = operand, operand
	}
	for source, advice := range cases {
		source = `let o = {valueOf: () => 1, toString: () => "1", 1() {}}; ` + source
		_, err := sandbox(t).Eval(t.Context(), source)
		assert.NoError(t, err, source)
		assert.Regexp(t, "^TypeError: .*"+advice, eval(t, sandbox(t, djs.WithExactTypes()), source), source)
	}
}

func TestExactTypesComparesObjectsByIdentity(t *testing.T) {
	assert.Equal(t, "[true,false,false,true,false]", eval(t, sandbox(t, djs.WithExactTypes()),
		`const a = [1]; [a == a, a == 1, "1" == a, a != [1], a == null]`))
}

func TestExactTypesRunsWellTypedScripts(t *testing.T) {
	for _, source := range []string{
		`const rows = [{id: 2, tags: ["b"]}, {id: 1, tags: []}]; rows.filter(r => r.id > 0).toSorted((a, b) => a.id - b.id).map(r => r.id + ":" + r.tags.join("/"))`,
		`[String([1, 2]), Number(new Date(5)), String({}), Boolean([]), JSON.stringify({a: new Date(0)}, null, 2), [[1], {}].join()]`,
		`["a-b".replace(/(\w)-/g, (_, c) => c.toUpperCase()), "a, b".split(/,\s*/), "ab".match(/b/).index, [..."aa".matchAll(/a/g)].length, "a".padStart(3, "0"), "abc".slice(1, undefined)]`,
		`[[...new Map(Object.entries({a: 1}))], [...new Set([1, 1]).union(new Set([2]))], Object.fromEntries([["a", 1]]), Array.from({length: 2}, (_, i) => i)]`,
		`await Promise.all([1, Promise.resolve(2).finally(() => 0), new Promise(ok => setTimeout(ok, 5, 3)), Promise.reject(4).catch(e => e)])`,
		`async function* f() { yield* [1, 2] } const all = []; for await (const x of f()) all.push(x); const [a, ...b] = all.values().map(x => x * 2); [a, b]`,
		`class E extends Error { constructor(m) { super(m, {cause: 1}) } } try { throw new E("x") } catch (e) { [e instanceof E, String(e), e.cause] }`,
		`[(1.005).toFixed(2), parseInt("ff", 16), Math.max(...[1, 2]), (1234.5).toLocaleString("en-US"), "a".localeCompare("b"), new Date(2020, 1, 2).toISOString(), [1, new Date(0)].toLocaleString()]`,
		`[new TextDecoder().decode(new TextEncoder().encode("é")), new Uint8Array([1, 2]).subarray(1).join(), structuredClone({a: [1]}), Object.groupBy([1, 2], n => n % 2)]`,
		`const p = new Proxy({a: 1}, Reflect); p.b = 2; console.log(p, [p]); [{...p}, "a" in p, delete p.a]`,
	} {
		want, err := sandbox(t).Eval(t.Context(), source)
		require.NoError(t, err, source)
		assert.Equal(t, want.String(), eval(t, sandbox(t, djs.WithExactTypes()), source), source)
	}
}

func TestLinearRegexRefusesOnEveryRoute(t *testing.T) {
	for _, pattern := range []string{`(a)\1`, `(?<n>a)\k<n>`, `a(?=b)`, `a(?!b)`, `(?<=a)b`, `(?<!a)b`} {
		text := "String.raw`" + pattern + "`"
		for _, source := range []string{
			"/" + pattern + "/", "() => /" + pattern + "/", "RegExp(" + text + ")", "'a'.match(" + text + ")", "/a/.compile(" + text + ")",
			"eval('/' + " + text + " + '/')", "Function('/' + " + text + " + '/')",
		} {
			p := compile(t, source)
			_, err := sandbox(t).Run(t.Context(), p)
			assert.NoError(t, err, source)
			box := sandbox(t, djs.WithLinearRegex())
			_, err = box.Run(t.Context(), p)
			assert.ErrorContains(t, err, "SyntaxError", source)
			assert.Regexp(t, `SyntaxError.*(backreference|lookaround)`, eval(t, box, source), source)
		}
	}
}

func TestLinearRegexCostsFuelInProportionToTheInput(t *testing.T) {
	fuel := func(length int) int64 {
		box := sandbox(t, djs.WithLinearRegex())
		require.NoError(t, box.Set("length", length))
		require.Equal(t, "false", eval(t, box, `/^(a+)+$|(?:a|aa)*b/.test("a".repeat(length) + "!")`))
		return box.Stats().Fuel
	}
	assert.Less(t, fuel(20_000), 11*fuel(2000))
}
