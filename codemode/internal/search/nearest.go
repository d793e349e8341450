package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/djs-go/djs/codemode/internal/tool"
)

// longestName bounds the work of comparing two names.
const longestName = 64

// NearestFuel is what Nearest costs a run for each tool.
const NearestFuel = 2000

// Nearest returns up to limit tools whose names are most like one that does not exist.
func Nearest(tools []*tool.Tool, server, name string, limit int) []*tool.Tool {
	type candidate struct {
		*tool.Tool
		distance int
	}
	server, name = fold(server), fold(name)
	candidates := make([]candidate, len(tools))
	for i, t := range tools {
		theirs := fold(t.Name)
		d := distance(name, theirs)
		if strings.Contains(theirs, name) || strings.Contains(name, theirs) {
			d = (d + 1) / 2
		}
		candidates[i] = candidate{t, 2*d + min(distance(server, fold(t.Server)), 5)}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	nearest := make([]*tool.Tool, min(len(tools), limit))
	for i := range nearest {
		nearest[i] = candidates[i].Tool
	}
	return nearest
}

// fold makes readFile, read_file and read-file one name.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name[:min(len(name), longestName)])
}

// distance counts the bytes to add, drop, change or swap with a neighbour to turn a into b.
func distance(a, b string) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, last, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			row[j] = min(last[j]+1, row[j-1]+1, last[j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
