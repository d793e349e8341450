package test262

import (
	_ "embed"
	"strings"
)

//go:embed known-failures.txt
var knownFailures string

// KnownFailures maps each file that is known to fail to the cause.
func KnownFailures() map[string]string {
	known := map[string]string{}
	for line := range strings.Lines(knownFailures) {
		if name, cause, _ := strings.Cut(line, "#"); strings.TrimSpace(name) != "" {
			known[strings.TrimSpace(name)] = strings.TrimSpace(cause)
		}
	}
	return known
}
