package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// An example is a command after "$ " in a console block, and the output below it.
type example struct {
	line            int
	command, output string
}

// TestDocs runs the console blocks of the manual. A page's examples share a folder that
// starts empty, but for bin/djs, which is also on the PATH. `$ cat FILE` of a file that
// is not there yet makes it from the lines below. A block that must not run is marked sh.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	ran := 0
	for _, pattern := range []string{"../../README.md", "../../docs/*.md"} {
		pages, err := filepath.Glob(pattern)
		require.NoError(t, err)
		for _, page := range pages {
			t.Run(filepath.Base(page), func(t *testing.T) {
				examples := readExamples(t, page)
				runExamples(t, examples)
				ran += len(examples)
			})
		}
	}
	assert.Positive(t, ran)
}

func readExamples(t *testing.T, page string) (examples []example) {
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	inBlock, first := false, 0
	for i, line := range strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n") {
		last := len(examples) - 1
		switch {
		case strings.HasPrefix(line, "```"):
			inBlock, first = line == "```console", len(examples)
		case !inBlock:
		case strings.HasPrefix(line, "$ "):
			examples = append(examples, example{line: i + 1, command: line[len("$ "):]})
		case last < first:
			require.FailNow(t, "a console block starts with a command", "line %d", i+1)
		case strings.HasSuffix(examples[last].command, `\`):
			examples[last].command += "\n" + line
		default:
			examples[last].output += line + "\n"
		}
	}
	return examples
}

var showsFile = regexp.MustCompile(`^cat ([\w./-]+)$`)

func runExamples(t *testing.T, examples []example) {
	dir, status := t.TempDir(), exitOK
	require.NoError(t, os.Symlink(binDir, filepath.Join(dir, "bin")))
	for _, e := range examples {
		if shown := showsFile.FindStringSubmatch(e.command); shown != nil {
			if _, err := os.Stat(filepath.Join(dir, shown[1])); err != nil {
				writeFile(t, filepath.Join(dir, shown[1]), e.output)
				continue
			}
		}
		shell := exec.Command("sh", "-c", fmt.Sprintf("(exit %d); %s", int(status), e.command)) // for echo $?
		shell.Dir = dir
		shell.Env = append(os.Environ(), "TZ=UTC", "PATH="+binDir+string(filepath.ListSeparator)+os.Getenv("PATH"))
		output, err := shell.CombinedOutput()
		status = exitCodeOf(t, err)
		assert.Equal(t, e.output, string(output), "line %d: %s", e.line, e.command)
	}
}
