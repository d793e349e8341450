package gojapage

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

var (
	goBlock = regexp.MustCompile("(?s)\n```go\n(.*?)\n```")
	printed = regexp.MustCompile(`(?m)\) // (.*)$`)
	// setsErr is a statement that sets err, up to the end of a function literal in it.
	setsErr = regexp.MustCompile(`(?m)^(\w+, )?err :?= (.*\{\n(\t.*\n)*)?.*$`)
)

// The blocks come in pairs, goja's first, and both of a pair print what their comment says.
func TestBlocksPrintWhatTheySay(t *testing.T) {
	page, err := os.ReadFile("../../docs/goja.md")
	require.NoError(t, err)
	prelude, err := os.ReadFile("testdata/prelude.go")
	require.NoError(t, err)
	blocks := goBlock.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1)
	require.NotEmpty(t, blocks)
	require.Zero(t, len(blocks)%2)

	engines := []struct{ label, opening string }{
		{"// goja\n", "withGoja(func(vm *goja.Runtime, err error) {"},
		{"// djs\n", "withDjs(func(sandbox *djs.Sandbox, err error) {"},
	}
	var main, want strings.Builder
	for i, block := range blocks {
		engine, said := engines[i%2], printed.FindStringSubmatch(blocks[i-i%2][1])
		require.True(t, strings.HasPrefix(block[1], engine.label), block[1])
		require.NotNil(t, said, block[1])
		require.Contains(t, block[1], said[0])
		fmt.Fprintf(&main, "%s\n%s\n})\n", engine.opening, setsErr.ReplaceAllString(block[1], "${0}\ncheck(err)"))
		fmt.Fprintln(&want, said[1])
	}

	file := filepath.Join(t.TempDir(), "main.go")
	require.NoError(t, os.WriteFile(file, fmt.Appendf(prelude, "\nfunc main() {\n%s}\n", &main), 0o600))
	output, err := exec.CommandContext(t.Context(), "go", "run", file).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Equal(t, want.String(), string(output))
}
