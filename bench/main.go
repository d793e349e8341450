// Command bench measures djs beside other JavaScript engines. Run it from its
// own directory; -h lists the flags.
//
// A sample is the time to make an engine, compile a workload, run it and close
// the engine. For an engine in another process it leaves out the start of that
// process. In the sets ecosystem and slow, a sample is instead a whole process
// of the engine's own command. Within a round the engines take turns at a
// workload, and ratios are taken round by round, so that a busy machine slows
// both sides of each. A sample counts only if its output is the one that node gives.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
)

type config struct {
	sets, workloads, engines string
	qjs, chart, page         string
	rounds                   int
	memory, update, probe    bool
}

func main() {
	var c config
	flag.StringVar(&c.sets, "sets", strings.Join(allSets, ","), "the sets of workloads to run")
	flag.StringVar(&c.workloads, "workloads", "", "run only the workloads whose names match this `regexp`")
	flag.StringVar(&c.engines, "engines", "", "the engines to run, of djs,goja,modernc,node,qjs; the first is compared with the rest (default: all that are installed)")
	flag.IntVar(&c.rounds, "rounds", 5, "samples of each workload on each engine")
	flag.StringVar(&c.qjs, "qjs", "", "the absolute `path` of a QuickJS binary, best one built with -O2 (default: leave QuickJS out)")
	flag.StringVar(&c.chart, "svg", "", "write a chart to this `file`")
	flag.StringVar(&c.page, "page", "", "replace the tables in this Markdown `file`")
	flag.BoolVar(&c.memory, "memory", true, "measure peak memory, which takes one more run (Linux only)")
	flag.BoolVar(&c.update, "update", false, "write the workloads' .out files from node, and measure nothing")
	flag.BoolVar(&c.probe, "probe", false, "run one workload on one engine and print this process's peak memory in bytes")
	flag.Parse()
	if err := run(c); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(c config) error {
	if c.rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	engines, err := selectEngines(c.engines, c.qjs)
	if err != nil {
		return err
	}
	workloads, err := loadWorkloads(strings.Split(c.sets, ","), c.workloads)
	switch {
	case err != nil:
		return err
	case c.update:
		return updateExpected(workloads)
	case c.probe:
		return printPeakMemory(engines[0], workloads[0])
	}
	if slices.ContainsFunc(workloads, workload.wholeProcess) {
		if err := buildCommand(); err != nil {
			return err
		}
	}
	results := measure(engines, workloads, c)
	if _, err := fmt.Print(results.table()); err != nil {
		return err
	}
	if err = results.failures(); err == nil && c.page != "" {
		err = updatePage(c.page, results.table())
	}
	if err == nil && c.chart != "" {
		err = os.WriteFile(c.chart, []byte(results.chart()), 0o644)
	}
	return err
}
