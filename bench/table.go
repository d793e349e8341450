package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// table renders each set as a Markdown table.
func (r results) table() string {
	subject := r.engines[0].name
	text := fmt.Sprintf("Each cell: median time, peak resident memory, and how many times as fast %s is: median (least–most).\n", subject)
	for _, rows := range r.sets() {
		// An engine that cannot run a set gets no column.
		var engines []int
		header := []string{rows[0].workload.set}
		for i, e := range r.engines {
			if e.supports(rows[0].workload) {
				engines, header = append(engines, i), append(header, e.label())
			}
		}
		lines := [][]string{header}
		for i, row := range rows {
			line := []string{row.workload.name}
			if row.workload.half == heldOutHalf {
				line[0] += " †"
			}
			for _, engine := range engines {
				line = append(line, row.cells[engine].String()+describeSpeedups(rows[i:i+1], engine))
			}
			lines = append(lines, line)
		}
		for _, half := range []string{tunedHalf, heldOutHalf} {
			if part := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.workload.half != half }); len(part) > 0 {
				lines = append(lines, meanLine("geometric mean, "+half, part, engines))
			}
		}
		text += "\n" + markdownTable(append(lines, meanLine("geometric mean", rows, engines)))
	}
	return text
}

func meanLine(label string, rows []row, engines []int) []string {
	line := []string{label}
	for _, engine := range engines {
		line = append(line, describeSpeedups(rows, engine))
	}
	return line
}

func (c cell) String() string {
	switch {
	case c.err != nil:
		return "FAILED"
	case len(c.seconds) == 0:
		return "not run"
	case c.peakMemory == 0:
		return fmt.Sprintf("%.2f ms", 1000*median(c.seconds))
	}
	return fmt.Sprintf("%.2f ms %3d MiB", 1000*median(c.seconds), c.peakMemory>>20)
}

func describeSpeedups(rows []row, engine int) string {
	ratios := speedups(rows, engine)
	if engine == 0 || ratios == nil {
		return ""
	}
	return fmt.Sprintf(" %5.2f× (%.2f–%.2f)", median(ratios), slices.Min(ratios), slices.Max(ratios))
}

// markdownTable aligns the first column left and the rest right.
func markdownTable(lines [][]string) string {
	widths := make([]int, len(lines[0]))
	for _, line := range lines {
		for i, text := range line {
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
		}
	}
	var b strings.Builder
	for n, line := range lines {
		fmt.Fprintf(&b, "| %-*s |", widths[0], line[0])
		for i := 1; i < len(line); i++ {
			fmt.Fprintf(&b, " %*s |", widths[i], line[i])
		}
		if n == 0 {
			fmt.Fprintf(&b, "\n|%s|", strings.Repeat("-", widths[0]+2))
			for _, width := range widths[1:] {
				fmt.Fprintf(&b, "%s:|", strings.Repeat("-", width+1))
			}
		}
		b.WriteByte('\n')
	}
	return b.String()
}
