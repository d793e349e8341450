package schema

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/host/plain"
)

func joined(n int, format string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.NewReplacer("<i>", fmt.Sprint(i), "<next>", fmt.Sprint(i+1)).Replace(format)
	}
	return strings.Join(parts, ",")
}

func nested(n int, core string) string { return strings.Repeat("[", n) + core + strings.Repeat("]", n) }

// workloads make a schema and data of size n, on which a careless validator is quadratic or exponential.
var workloads = map[string]func(n int) (schema, data string){
	"uniqueItems": func(n int) (string, string) {
		rows := make([]string, n)
		for i := range rows {
			rows[i] = strings.NewReplacer("0", "null,", "1", "false,").Replace(fmt.Sprintf("[%016b{}]", i))
		}
		return `{"uniqueItems": true}`, "[" + strings.Join(rows, ",") + "]"
	},
	"enum": func(n int) (string, string) {
		return `{"items": {"enum": [` + joined(n, `<i>`) + `, 1, 1, -1]}}`, "[" + joined(n, "-1") + "]"
	},
	"required": func(n int) (string, string) {
		return `{"required": [` + joined(n, `"k<next>"`) + `]}`, "{" + joined(n, `"k<i>": 1`) + "}"
	},
	"doubling references": func(n int) (string, string) {
		return `{"$ref": "#/$defs/0", "unevaluatedItems": false, "$defs": {` +
			joined(n, `"<i>": {"anyOf": [{"$ref": "#/$defs/<next>"}, {"$ref": "#/$defs/<next>"}]}`) + fmt.Sprintf(`, "%d": true}}`, n), `[1]`
	},
	"recursive alternatives": func(n int) (string, string) {
		return `{"type": "array", "anyOf": [{"items": {"$ref": "#"}}, {"prefixItems": [{"$ref": "#"}]}]}`, nested(n, "1")
	},
	"recursive uniqueItems": func(n int) (string, string) {
		return `{"uniqueItems": true, "items": {"$ref": "#"}}`, strings.Repeat("[0,", n) + "1" + strings.Repeat("]", n)
	},
	"pattern": func(n int) (string, string) { return `{"pattern": "^(a+)+$"}`, `"` + strings.Repeat("a", 50*n) + `!"` },
}

func TestWorkIsLinear(t *testing.T) {
	for name, workload := range workloads {
		var fuel [2]int64
		for i, n := range []int{200, 800} {
			schema, data := workload(n)
			l := ledger{maxFuel: 1e8}
			assert.Less(t, len(verdict(t, compiled(t, schema), scriptData(t, data), &l)), 1000, name)
			assert.LessOrEqual(t, l.largestCharge, int64(fuelBatch), "%s: a slice can end anywhere", name)
			assert.Greater(t, l.fuel, int64(10*n), name)
			fuel[i] = l.fuel
		}
		assert.Less(t, fuel[1], 5*fuel[0], name)
	}
}

func TestAFailingMeterEndsTheWork(t *testing.T) {
	check := func(s *Schema, data plain.Value) {
		var whole ledger
		verdict(t, s, data, &whole)
		for part := int64(1); part < 8; part++ {
			l := ledger{maxFuel: max(whole.fuel*part/8, 1)}
			require.ErrorIs(t, s.Validate(&l, data), errNoFuel)
			require.Zero(t, l.leased)
			require.Less(t, l.fuel, l.maxFuel+4*fuelBatch)
			if l = (ledger{maxLeased: whole.peak * part / 8}); whole.peak > 0 {
				require.ErrorIs(t, s.Validate(&l, data), errNoRoom)
				require.Zero(t, l.leased)
			}
		}
	}
	for _, workload := range workloads {
		schema, data := workload(50)
		check(compiled(t, schema), scriptData(t, data))
	}
	for _, c := range keywordCases {
		check(compiled(t, c[0]), scriptData(t, c[2]))
	}
}

// A weighing is a meter that compares Go's live memory with the leases, now and then.
type weighing struct {
	ledger
	base, next, excess int64
}

func liveBytes() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc + m.StackInuse/2) // a stack doubles
}

func (w *weighing) Charge(units int64) error {
	if w.fuel += units; w.fuel > w.next {
		w.next = w.fuel * 2
		w.excess = max(w.excess, liveBytes()-w.base-w.leased)
	}
	return nil
}

func TestMemoryIsLeased(t *testing.T) {
	for _, name := range []string{"uniqueItems", "required", "recursive alternatives", "doubling references"} {
		schema, text := workloads[name](3000)
		source, data := scriptData(t, schema), scriptData(t, text)
		w := weighing{base: liveBytes(), next: 100_000}
		c := newCompiler(&w, len(schema))
		s := c.document(c.tree(source))
		require.NoError(t, c.err)
		_ = s.Validate(&w, data)
		runtime.KeepAlive(c)
		assert.Less(t, w.excess, int64(256<<10), name)
	}
}

func TestDepthIsBounded(t *testing.T) {
	recursive := compiled(t, `{"anyOf": [{"type": "null"}, {"type": "array", "items": {"$ref": "#"}}]}`)
	deepest := scriptData(t, nested(plain.MaxDepth, "null"))
	assert.Empty(t, verdict(t, recursive, deepest, &ledger{}))

	var refusal *plain.Error
	wasteful := compiled(t, `{"allOf": [{"allOf": [{"allOf": [{"items": {"$ref": "#"}}]}]}]}`)
	require.ErrorAs(t, wasteful.Validate(&ledger{}, deepest), &refusal)
	assert.True(t, refusal.OverLimit)
}

func TestDynamicScopesAreBounded(t *testing.T) {
	const either = `"anyOf": [{"$ref": "a<next>"}, {"$ref": "b<next>"}], "$dynamicAnchor": "n<i>", "items": {"$dynamicRef": "#n<i>"}`
	_, err := Compile([]byte(`{"$ref": "a0", "$defs": {"a": {"$id": "a30"}, "b": {"$id": "b30"},` +
		joined(30, `"a<i>": {"$id": "a<i>", `+either+`}, "b<i>": {"$id": "b<i>", `+either+`}`) + `}}`))
	assert.ErrorContains(t, err, "too many dynamic scopes")
}

// BenchmarkFuel reports what a unit of fuel takes.
func BenchmarkFuel(b *testing.B) {
	for name, workload := range workloads {
		schema, text := workload(1000)
		source, data, s := scriptData(b, schema), scriptData(b, text), compiled(b, schema)
		for stage, work := range map[string]func(*ledger){
			"check": func(l *ledger) { _ = s.Validate(l, data) },
			"compile": func(l *ledger) {
				c := newCompiler(l, len(schema))
				c.document(c.tree(source))
				require.NoError(b, c.finish())
			},
		} {
			b.Run(stage+"/"+name, func(b *testing.B) {
				var l ledger
				for b.Loop() {
					work(&l)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(l.fuel), "ns/unit")
			})
		}
	}
}
