package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
)

// results has a row for each workload, and in it a cell for each engine. The first engine is the subject.
type results struct {
	engines []engine
	rows    []row
}

type row struct {
	workload workload
	cells    []cell
}

type cell struct {
	seconds    []float64 // by round; empty after a failure, or for an unsupported workload
	peakMemory int64
	err        error
}

func measure(engines []engine, workloads []workload, c config) results {
	r := results{engines: engines}
	for _, w := range workloads {
		fmt.Fprintln(os.Stderr, w)
		cells := make([]cell, len(engines))
		for round := range c.rounds {
			for turn := range engines {
				i := (round + turn) % len(engines) // no engine always goes first
				cells[i].addSample(engines[i], w)
			}
		}
		for i, e := range engines {
			switch {
			case !c.memory || runtime.GOOS != "linux" || len(cells[i].seconds) == 0:
			case w.wholeProcess():
				cells[i].peakMemory, cells[i].err = e.watchMemory(w)
			case e.command == nil:
				cells[i].peakMemory, cells[i].err = probeMemory(e, w)
			}
		}
		r.rows = append(r.rows, row{w, cells})
	}
	return r
}

func (c *cell) addSample(e engine, w workload) {
	if c.err != nil || !e.supports(w) {
		return
	}
	runtime.GC() // so that no engine pays for the garbage of the one before
	s, err := e.runChecked(w)
	if err != nil {
		*c = cell{err: err}
		return
	}
	c.seconds = append(c.seconds, s.elapsed.Seconds())
	c.peakMemory = max(c.peakMemory, s.peakMemory)
}

func (r results) failures() error {
	var errs []error
	for _, row := range r.rows {
		for i, c := range row.cells {
			if c.err != nil {
				errs = append(errs, fmt.Errorf("%v on %s: %w", row.workload, r.engines[i].name, c.err))
			}
		}
	}
	return errors.Join(errs...)
}

// sets splits the rows by set.
func (r results) sets() (groups [][]row) {
	for _, set := range allSets {
		if rows := slices.DeleteFunc(slices.Clone(r.rows), func(r row) bool { return r.workload.set != set }); len(rows) > 0 {
			groups = append(groups, rows)
		}
	}
	return groups
}

// speedups returns, for each round, the geometric mean over rows of an
// engine's time divided by the subject's. It is nil if either lacks a row.
func speedups(rows []row, engine int) []float64 {
	means := make([]float64, len(rows[0].cells[0].seconds))
	for _, r := range rows {
		subject, other := r.cells[0].seconds, r.cells[engine].seconds
		if len(subject) == 0 || len(other) == 0 {
			return nil
		}
		for round := range means {
			means[round] += math.Log(other[round]/subject[round]) / float64(len(rows))
		}
	}
	for round, mean := range means {
		means[round] = math.Exp(mean)
	}
	return means
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
