//go:build unix

package probe

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// BenchmarkMeter prints what a unit of fuel and a slice take, worst first. All
// tables come from the same runs:
//
//	go test ./internal/test/probe -run '^$' -bench Meter -benchtime 1x [-only pattern]
func BenchmarkMeter(b *testing.B) {
	// On one thread, Go's collector delays the run that caused it.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for b.Loop() {
		tight := timeScript(b, "a tight loop", scriptCap, tightFuel, "", "(function () { for (let i = 0, sum = 0; ; i++) sum = (sum + i) | 0 })()")
		runaways, loops, builtins := timeRunaways(b), timeOperations(b), timeBuiltins(b)
		require.NotZero(b, len(runaways)+len(loops)+len(builtins), "-only matches nothing")
		tight = confirmWorst(tight, builtins)
		b.ReportMetric(printRates(tight, builtins), "worst-builtin/tight")
		b.ReportMetric(printRates(tight, runaways), "worst-runaway/tight")
		b.ReportMetric(printRates(tight, loops), "worst-slow-path/tight")
		b.ReportMetric(float64(printSlices(slices.Concat(builtins, runaways, loops)).Microseconds()), "p99-µs/slice")
	}
}

// printRates returns the worst rate, as a multiple of the tight loop's. A script that
// is refused within its first slice has no rate worth the name, so its time is shown.
func printRates(tight timing, timings []timing) (worst float64) {
	slices.SortFunc(timings, worstFirst)
	fmt.Printf("\n%8s %7s %10s  %s\n", "ns/unit", "ratio", "fuel", "work")
	for _, t := range append([]timing{tight}, timings...) {
		if ratio := t.nsPerUnit() / tight.nsPerUnit(); t.fuel >= sliceFuel {
			worst = max(worst, ratio)
			fmt.Printf("%8.2f %7.1f %10d  %s\n", t.nsPerUnit(), ratio, t.fuel, t.name)
		}
	}
	for _, t := range timings {
		if t.fuel < sliceFuel {
			fmt.Printf("%16v %10d  %s (over within one slice)\n", t.time, t.fuel, t.name)
		}
	}
	return worst
}

// printSlices returns the 99th percentile of all slices.
func printSlices(timings []timing) time.Duration {
	type longest struct {
		time time.Duration
		name string
	}
	var all []time.Duration
	var worst []longest
	for _, t := range timings {
		if all = append(all, t.slices...); len(t.slices) > 0 {
			worst = append(worst, longest{slices.Max(t.slices), t.name})
		}
	}
	slices.Sort(all)
	percentile := func(p float64) time.Duration { return all[int(p/100*float64(len(all)-1))] }
	fmt.Printf("\n%d slices of %d: median %v, 99th percentile %v, 99.9th %v\n",
		len(all), sliceFuel, percentile(50), percentile(99), percentile(99.9))
	slices.SortFunc(worst, func(a, b longest) int { return cmp.Compare(b.time, a.time) })
	fmt.Println("\nThe longest slices:")
	for _, l := range worst[:min(len(worst), 30)] {
		fmt.Printf("%12v  %s\n", l.time, l.name)
	}
	return percentile(99)
}
