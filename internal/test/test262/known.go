package test262

import (
	_ "embed"
	"strings"
)

//go:embed known.txt
var knownList string

// KnownFailures returns the names of the files that known.txt lists.
func KnownFailures() map[string]bool {
	known := map[string]bool{}
	for line := range strings.Lines(knownList) {
		if name, _, _ := strings.Cut(line, "#"); strings.TrimSpace(name) != "" {
			known[strings.TrimSpace(name)] = true
		}
	}
	return known
}
