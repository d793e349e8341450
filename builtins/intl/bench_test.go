package intl_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// BenchmarkFuel reports the time that a unit of fuel takes in each service.
func BenchmarkFuel(b *testing.B) {
	const budget = 1_000_000
	for _, work := range []struct{ name, setup, body string }{
		{"toLocaleString", ``, `1234567.891.toLocaleString()`},
		{"toLocaleString of en-US", ``, `1234567.891.toLocaleString("en-US")`},
		{"new NumberFormat", ``, `new Intl.NumberFormat()`},
		{"unit", `const f = new Intl.NumberFormat("en-DE", {style: "unit", unit: "gram-per-acre"})`, `f.format(2)`},
		{"parts", `const f = new Intl.NumberFormat()`, `f.formatToParts(1e300)`},
		{"relative time", `const f = new Intl.RelativeTimeFormat()`, `f.format(3, "day")`},
		{"duration", `const f = new Intl.DurationFormat()`, `f.format({days: 1, hours: 2, seconds: 3})`},
		{"variants", `const tag = "cmn-" + Array.from({length: 190}, (_, i) => 1000 + i).join("-") + "-xiang"`, `Intl.getCanonicalLocales(tag)`},
	} {
		b.Run(work.name, func(b *testing.B) {
			vm := jstest.New(b, interp.Config{})
			for b.Loop() {
				require.Equal(b, "ends out of fuel", jstest.EvalWith(vm, "{"+work.setup+"; for (;;) "+work.body+"}", budget, nil))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/budget, "ns/fuel")
		})
	}
}
