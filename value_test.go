package djs_test

import (
	"context"
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"
	"time"

	fuzz "github.com/google/gofuzz"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

type Base struct {
	ID   int16
	Note string `json:"note,omitempty"`
}

// jsonRecord has what crosses exactly as it does in encoding/json.
type jsonRecord struct {
	Base
	Note    bool    `json:"note,omitempty"`
	Big     uint64  `json:",string"`
	Ratio   float32 `json:"ratio,omitzero"`
	Weight  float64
	Pair    [2]int8
	Labels  map[string]string `json:"__proto__"`
	ByIndex map[uint32]*int32
	Address netip.Addr
	Next    []jsonRecord `json:"next,omitempty"`
}

type record struct {
	JSON   []jsonRecord
	When   time.Time
	Blob   []byte
	Huge   *big.Int
	Signed int64
}

func TestRoundTrips(t *testing.T) {
	s := newSandbox(t)
	set(t, s, "viaTool", djs.AsyncFunc(echo[record]))
	eval(t, s, `var roundTrip = v => viaTool(structuredClone(v)), text = v => JSON.stringify(v)`)
	for seed := range int64(200) {
		var in, out record
		fuzz.NewWithSeed(seed).NilChance(0.2).NumElements(1, 3).MaxDepth(9).Funcs(
			func(b *Base, c fuzz.Continue) { b.ID = int16(c.Int()) }, // its Note is hidden by the outer one
			func(n *int64, c fuzz.Continue) { *n = c.Int63n(1<<54) - 1<<53 },
			func(when *time.Time, c fuzz.Continue) { *when = time.UnixMilli(c.Int63n(1<<46) - 1<<45).UTC() },
			func(n *big.Int, c fuzz.Continue) { n.Lsh(big.NewInt(c.Int63()-1<<62), uint(c.Intn(200))) },
			func(a *netip.Addr, c fuzz.Continue) { *a = netip.AddrFrom4([4]byte{192, 0, 2, byte(c.Int())}) },
		).Fuzz(&in)
		v, err := s.Call(t.Context(), "roundTrip", in)
		require.NoError(t, err, seed)
		require.NoError(t, v.Decode(&out), seed)
		require.Equal(t, in, out, seed)

		want, err := json.Marshal(in.JSON)
		require.NoError(t, err)
		v, err = s.Call(t.Context(), "text", in.JSON)
		require.NoError(t, err)
		require.JSONEq(t, string(want), v.String(), seed)
	}
}

func TestGoValuesInAScript(t *testing.T) {
	s := newSandbox(t)
	numbers := []int{3, 1, 2}
	set(t, s, "v", map[string]any{
		"numbers": numbers, "when": time.UnixMilli(5), "bytes": []byte{1}, "big": big.NewInt(-7), "zero": math.Copysign(0, -1),
		"raw": json.RawMessage(`{"a": [1]}`), "__proto__": map[string]int{"polluted": 1}, "none": []int(nil),
	})
	assert.Equal(t, "true", eval(t, s, `v.numbers.sort()[0] === 1 && v.when.getTime() === 5 && v.bytes instanceof Uint8Array &&
		v.big === -7n && Object.is(v.zero, -0) && v.raw.a[0] === 1 && !v.polluted && Object.hasOwn(v, "__proto__") && v.none === null`))
	assert.Equal(t, []int{3, 1, 2}, numbers)

	cycle := map[string]any{}
	cycle["self"] = cycle
	var pointerCycle any
	pointerCycle = &pointerCycle
	for want, v := range map[string]any{
		"x[1].n is 9007199254740993, past": []any{1 << 20, map[string]int64{"n": 1<<53 + 1}},
		`x["a b"] is a Go func()`:          map[string]func(){"a b": nil},
		".self is nested more than 5000":   cycle,
		"x is nested more than 5000":       pointerCycle,
		"4194304 bytes, which WithMaxCopy": strings.Repeat("x", 4<<20),
		"x is a time outside the range":    time.Unix(1<<50, 0),
		"a host function is not data":      map[string]any{"f": djs.External()},
	} {
		assert.ErrorContains(t, s.Set("x", v), want)
	}
}

func TestOnlyDataLeaves(t *testing.T) {
	s := newSandbox(t)
	for src, want := range map[string]string{
		`({a: [0, () => 1]})`:                                 "result.a[1] is a function",
		`({get a() { globalThis.ran = 1 }})`:                  "result.a is an accessor",
		`[new Proxy({}, {ownKeys() { globalThis.ran = 1 }})]`: "result[0] is a Proxy",
		`{ const a = {b: {}}; a.b.c = a; return a }`:          "result.b.c is part of a cycle",
		`[new Map]`:              "result[0] is a Map",
		`[Symbol()]`:             "result[0] is a symbol",
		`new Array(2 ** 32 - 1)`: "WithMaxCopy",
		`{ let a = "x".repeat(99); for (let i = 0; i < 60; i++) a = [a, a]; a }`: "WithMaxCopy",
		`{ let a = []; for (let i = 0; i < 5000; i++) a = [a]; a }`:              "nested more than 5000 deep",
	} {
		v, err := s.Eval(t.Context(), src)
		require.NoError(t, err, src)
		assert.ErrorContains(t, v.Decode(new(any)), want, src)
	}
	assert.Equal(t, "undefined", eval(t, s, `typeof ran`))
	assert.Len(t, eval(t, s, `{ let a = []; for (let i = 1; i < 5000; i++) a = [a]; a }`), 10_000)
	assert.Equal(t, `{"1":"�é","s":[[],[]],"f":[1,null,null],"d":"1970-01-01T00:00:00.000Z","n":1,"b":"AQ=="}`, eval(t, s,
		`const twice = []; ({s: [twice, twice], f: Object.freeze([1, , NaN]), u: undefined, d: new Date(0), n: 1n, b: Uint8Array.of(1), 1: "\ud800é"})`))

	e := failure[*djs.LimitError](t, newSandbox(t, djs.WithMaxFuel(1e5)), `let a = [1]; for (let i = 0; i < 15; i++) a = [a, a]; a`)
	assert.Equal(t, djs.Fuel, e.Resource)
}

func TestArgumentsAreChecked(t *testing.T) {
	type query struct {
		Limit int        `json:"limit"`
		Level uint8      `json:"level"`
		Ratio float64    `json:"ratio"`
		IDs   []int64    `json:"ids"`
		Large [][512]int `json:"large"`
		Any   djs.Value  `json:"any"`
	}
	s := newSandbox(t)
	set(t, s, "f", djs.Func(func(_ context.Context, q query) ([]any, error) { return []any{q.Limit, q.IDs, q.Any}, nil }))
	assert.Equal(t, `[0,[1,2],{"a":1}]`, eval(t, s, `f({limit: null, ids: [1, 2n], any: {a: 1}, other: undefined}, () => "ignored")`))
	for arg, want := range map[string]string{
		`{limit: "ten"}`:                 `TypeError: f: argument.limit must be an integer, not the string "ten"`,
		`{limit: 1.5}`:                   `TypeError: f: argument.limit must be an integer, not the number 1.5`,
		`{level: 300}`:                   `TypeError: f: argument.level is 300, which is out of range for uint8`,
		`{ratio: 0 / 0}`:                 `TypeError: f: argument.ratio is NaN`,
		`{ids: [1, null]}`:               `TypeError: f: argument.ids[1] must be an integer, not null`,
		`{ids: [2n ** 63n]}`:             `TypeError: f: argument.ids[0] is 9223372036854775808, which is out of range`,
		`{limt: 1}`:                      `TypeError: f: argument.limt is not a known field; the fields are limit, level,`,
		`{any: Promise.resolve()}`:       `TypeError: f: argument.any is a Promise, which is not data; await it first`,
		`{large: Array(1e5).fill(null)}`: `RangeError: f: argument.large would take too much memory`,
	} {
		assert.ErrorContains(t, failure[*djs.Exception](t, s, "f("+arg+")"), want)
	}
}

func TestDecodeIntoInterface(t *testing.T) {
	v, err := newSandbox(t).Eval(t.Context(), `({a: [1, "s", null, true], d: new Date(1), b: Uint8Array.of(2), n: 3n})`)
	require.NoError(t, err)
	var got any
	require.NoError(t, v.Decode(&got))
	assert.Equal(t, map[string]any{"a": []any{1.0, "s", nil, true}, "d": time.UnixMilli(1).UTC(), "b": []byte{2}, "n": big.NewInt(3)}, got)
	var part struct{ A json.RawMessage }
	require.NoError(t, v.Decode(&part))
	assert.Equal(t, `[1,"s",null,true]`, string(part.A))
	assert.ErrorContains(t, v.Decode(part), "pointer")
}

func TestObjectsThatAreNearlyAlikeKeepTheirOwnKeys(t *testing.T) {
	t.Parallel()
	keys := []string{"a", "b", "ab", "7", "", "é", "Ã©", "日", "__proto__", strings.Repeat("k", 300)}
	random := rand.New(rand.NewPCG(1, 2))
	var object func(depth int) map[string]any
	object = func(depth int) map[string]any {
		made := map[string]any{"a": random.Float64()}
		for range 2 {
			if key := keys[random.IntN(len(keys))]; depth > 0 && random.IntN(3) == 0 {
				made[key] = object(depth - 1)
			} else {
				made[key] = key + "!"
			}
		}
		return made
	}
	var in, out []map[string]any
	for range 500 {
		in = append(in, object(2))
	}
	s := newSandbox(t)
	eval(t, s, `var same = v => v`)
	v, err := s.Call(t.Context(), "same", in)
	require.NoError(t, err)
	require.NoError(t, v.Decode(&out))
	assert.Equal(t, in, out)
}
