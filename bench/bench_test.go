package main

import (
	"encoding/xml"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var enginesFlag = flag.String("engines", "djs", "the Go engines to benchmark, of djs,goja,modernc")

func BenchmarkEcosystem(b *testing.B) { benchmarkSet(b, "ecosystem") }
func BenchmarkSlow(b *testing.B)      { benchmarkSet(b, "slow") }
func BenchmarkLibraries(b *testing.B) { benchmarkSet(b, "libraries") }
func BenchmarkKernels(b *testing.B)   { benchmarkSet(b, "kernels") }
func BenchmarkTools(b *testing.B)     { benchmarkSet(b, "tools") }

// benchmarkSet names its entries so that `benchstat -col /engine` compares engines.
func benchmarkSet(b *testing.B, set string) {
	engines, err := selectEngines(*enginesFlag, "")
	require.NoError(b, err)
	workloads, err := loadWorkloads([]string{set}, "")
	require.NoError(b, err)
	for _, w := range workloads {
		for _, e := range engines {
			b.Run(w.name+"/engine="+e.name, func(b *testing.B) {
				require.NotNil(b, e.evaluate, "%s does not run in this process", e.name)
				b.ReportAllocs()
				var output string
				for b.Loop() {
					output, err = e.evaluate(w)
					require.NoError(b, err)
				}
				require.NoError(b, w.check(output))
			})
		}
	}
}

func TestEnginesRunJobsAndCallTools(t *testing.T) {
	workloads, err := loadWorkloads([]string{"tools"}, "1KB")
	require.NoError(t, err)
	engines, err := selectEngines("", "")
	require.NoError(t, err)
	for _, e := range engines {
		t.Run(e.name, func(t *testing.T) {
			s, err := e.run(workload{source: `Promise.resolve(2).then((n) => console.log("é", n)); console.log(1)`, repeats: 1})
			require.NoError(t, err)
			assert.Equal(t, "1\né 2\n", s.output)
			for _, w := range workloads {
				if w.repeats = 2; e.supports(w) {
					_, err := e.runChecked(w)
					assert.NoError(t, err, w)
				}
			}
		})
	}
}

func TestWrongOutputGetsNoTime(t *testing.T) {
	w := workload{set: "kernels", name: "sum", repeats: 1, expectedFile: filepath.Join(t.TempDir(), "sum.out")}
	require.NoError(t, os.WriteFile(w.expectedFile, []byte("3\n"), 0o644))
	printing := func(name, output string) engine {
		return engine{name: name, evaluate: func(workload) (string, error) { return output, nil }}
	}
	r := measure([]engine{printing("right", "3\n"), printing("wrong", "4\n")}, []workload{w}, config{rounds: 2})
	assert.Len(t, r.rows[0].cells[0].seconds, 2)
	assert.Empty(t, r.rows[0].cells[1].seconds)
	assert.ErrorContains(t, r.failures(), `kernels/sum on wrong: printed "4\n"`)
	assert.Contains(t, r.table(), "FAILED")
}

func TestReports(t *testing.T) {
	r := results{
		engines: []engine{{name: "a"}, {name: "b"}, {name: "c"}},
		rows: []row{
			{workload{set: "kernels", name: "x"}, []cell{{seconds: []float64{1, 2, 1}}, {seconds: []float64{2, 4, 8}}, {seconds: []float64{1, 1, 1}}}},
			{workload{set: "kernels", name: "y"}, []cell{{seconds: []float64{1, 1, 1}}, {seconds: []float64{8, 2, 8}}, {err: errors.New("crashed")}}},
		},
	}
	assert.Regexp(t, `geometric mean \| +\| +4.00× \(2.00–8.00\) \| +\|`, r.table())
	var svg struct {
		Labels []string `xml:"text"`
	}
	require.NoError(t, xml.Unmarshal([]byte(r.chart()), &svg))
	assert.Equal(t, []string{"kernels (2)", "a", "1.00", "b", "0.25"}, svg.Labels[1:])
}

func TestTheHalvesOfTheEcosystemHaveTheirOwnMeans(t *testing.T) {
	command := []string{"engine"}
	timed := func(half string, seconds float64) row {
		return row{workload{set: "ecosystem", name: "x", half: half}, []cell{{seconds: []float64{1}}, {seconds: []float64{seconds}}, {}}}
	}
	table := results{
		engines: []engine{{name: "a", script: command}, {name: "b", script: command}, {name: "library"}},
		rows:    []row{timed(tunedHalf, 8), timed(heldOutHalf, 2)},
	}.table()
	assert.Regexp(t, `(?s)x † .*tuned on +\| +\| +8.00×.*held out \(†\) \| +\| +2.00×.*mean +\| +\| +4.00×`, table)
	assert.NotContains(t, table, "library")
}

func TestAPageKeepsAllButItsTables(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.md")
	require.NoError(t, os.WriteFile(path, []byte("before\n"+tablesStart+"old\n"+tablesEnd+"after\n"), 0o644))
	require.NoError(t, updatePage(path, "new\n"))
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "before\n"+tablesStart+"\nnew\n\n"+tablesEnd+"after\n", string(page))

	require.NoError(t, os.WriteFile(path, []byte("before\n"), 0o644))
	assert.ErrorContains(t, updatePage(path, "new\n"), "lacks the lines")
}
