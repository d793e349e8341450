package main

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

// These benchmarks compare djs with itself. Each iteration takes both sides in turn, and
// the figure is the median of the iterations' ratios, so run them with -benchtime 5x.

// runOnce runs a program in a new sandbox: in slices of this size, or else in one call.
func runOnce(b *testing.B, program *djs.Program, slice int64) djs.Stats {
	sandbox, err := djs.New()
	if !assert.NoError(b, err) {
		return djs.Stats{}
	}
	defer func() { assert.NoError(b, sandbox.Close()) }()
	if slice == 0 {
		_, err = sandbox.Run(context.Background(), program)
	} else {
		var run *djs.Run
		run, err = sandbox.Start(context.Background(), program)
		for state := djs.Runnable; err == nil && state != djs.Done; {
			state, err = run.Slice(slice)
		}
	}
	assert.NoError(b, err)
	return sandbox.Stats()
}

func seconds(work func()) float64 {
	runtime.GC()
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}

// compareOnLibraries reports the geometric mean, over the libraries, of a ratio.
func compareOnLibraries(b *testing.B, unit string, ratio func(*djs.Program) float64) {
	libraries, err := loadBundles("libraries")
	require.NoError(b, err)
	ratios := make([][]float64, len(libraries))
	for b.Loop() {
		for i, w := range libraries {
			program, err := djs.Compile(w.name, w.source)
			require.NoError(b, err)
			ratios[i] = append(ratios[i], ratio(program))
		}
	}
	var logs float64
	for _, samples := range ratios {
		logs += math.Log(median(samples))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(math.Exp(logs/float64(len(ratios))), unit)
}

// together does work so many times in a row on each of so many goroutines.
func together(goroutines, times int, work func()) float64 {
	return seconds(func() {
		var all sync.WaitGroup
		for range goroutines {
			all.Go(func() {
				for range times {
					work()
				}
			})
		}
		all.Wait()
	})
}

// Go wakes an idle core at each hand-over between goroutines, so the two cases differ.
func BenchmarkSelfSlices(b *testing.B) {
	for _, c := range []struct {
		name      string
		sandboxes int
	}{{"alone", 1}, {"on-every-core", runtime.GOMAXPROCS(0)}} {
		b.Run(c.name, func(b *testing.B) {
			compareOnLibraries(b, "sliced/blocking", func(p *djs.Program) float64 {
				return together(c.sandboxes, 1, func() { runOnce(b, p, 10_000) }) / together(c.sandboxes, 1, func() { runOnce(b, p, 0) })
			})
		})
	}
}

func BenchmarkSelfTwoCores(b *testing.B) {
	const runs = 3
	compareOnLibraries(b, "throughput", func(p *djs.Program) float64 {
		work := func() { runOnce(b, p, 0) }
		return 2 * together(1, runs, work) / together(2, runs, work)
	})
}

// Ten small runs are timed beside each large one, because a single small run is over
// before Go collects its garbage.
func BenchmarkSelfTenTimes(b *testing.B) {
	for _, c := range []struct {
		name   string
		small  int
		source func(n int) string
	}{
		{"source", 2000, func(n int) string {
			var text strings.Builder
			for i := range n {
				fmt.Fprintf(&text, "function f%d(o) { return o.items.map(x => x.n + %d).join(`,`) } f%[1]d({items: [{n: 1}]});\n", i, i)
			}
			return text.String()
		}},
		{"data", 10_000, func(n int) string {
			return fmt.Sprintf(`const rows = JSON.parse(JSON.stringify(Array.from({length: %d}, (_, i) => ({id: i, name: "row " + i, tags: [i %% 7]}))));
				const byName = new Map(rows.map(r => [r.name, r]));
				rows.filter(r => r.id %% 2).map(r => byName.get(r.name).tags[0] + r.name).join().split(",").length`, n)
		}},
		{"heap", 100_000, func(n int) string {
			return fmt.Sprintf(`const tree = n => n < 2 ? {} : {left: tree(n >> 1), right: tree(n - (n >> 1))}, live = tree(%d);
				let last; for (let i = 0; i < 10 * %[1]d; i++) last = {i, pair: [i, i]}`, n)
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var times []float64
			var took [2]float64
			var peak [2]int64
			for b.Loop() {
				for i, n := range []int{c.small, 10 * c.small} {
					source, runs := c.source(n), 10*c.small/n
					took[i] = together(1, runs, func() {
						if program, err := djs.Compile(c.name, source); assert.NoError(b, err) {
							peak[i] = runOnce(b, program, 0).PeakHeap
						}
					}) / float64(runs)
				}
				times = append(times, took[1]/took[0])
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(times), "time")
			b.ReportMetric(float64(peak[1])/float64(peak[0]), "peak-heap")
		})
	}
}
