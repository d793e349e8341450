package manual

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

// snippets has an entry for each Go block of a page, in order: an expression to print after
// the block, which uses the variables that the block leaves, and what it must print.
var snippets = []struct{ page, show, want string }{
	{"README.md", `total`, "42.5"},
	{"docs/embedding.md", `total`, "6.5"},
	{"docs/embedding.md", `strings.Contains(prompt, "Searches the wiki."), eval(sandbox, "tools.search({text: 'fuel'})")`, `true [{"title":"fuel"}]`},
	{"docs/embedding.md", `result`, "12"},
	{"docs/embedding.md", `lengths`, "[3 4 2 1 4]"},
	{"docs/embedding.md", `result`, "HELLO!"},
	{"docs/embedding.md", `eval(sandbox, "_.sum([1, 2])")`, "3"},
	{"docs/embedding.md", `eval(sandbox, "1 + 1")`, "2"},
	{"docs/embedding.md", `result`, "100000"},
	{"docs/durable.md", `result`, "2"},
	{"docs/durable.md", `result`, "approved"},
}

var goBlock = regexp.MustCompile("(?s)\n```go\n(.*?)\n```")

// TestSnippetsRun makes one program of the Go blocks and testdata/prelude.go, which has what they assume.
func TestSnippetsRun(t *testing.T) {
	var program, want strings.Builder
	program.WriteString(read(t, "testdata/prelude.go") + "\nfunc main() {\n")
	rest := snippets
	for _, page := range []string{"README.md", "docs/embedding.md", "docs/durable.md"} {
		for _, block := range goBlock.FindAllStringSubmatch(read(t, filepath.Join(root, page)), -1) {
			require.True(t, len(rest) > 0 && rest[0].page == page, "a block of %s has no entry in snippets", page)
			fmt.Fprintf(&program, "func() {\n%s\nfmt.Println(%s)\n}()\n", complete(block[1]), rest[0].show)
			fmt.Fprintln(&want, rest[0].want)
			rest = rest[1:]
		}
	}
	require.Empty(t, rest, "entries without a block")
	program.WriteString("}\n")

	file := filepath.Join(t.TempDir(), "main.go")
	require.NoError(t, os.WriteFile(file, []byte(program.String()), 0o600))
	output, err := exec.CommandContext(t.Context(), "go", "run", file, t.TempDir()).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Equal(t, want.String(), string(output))
}

var setsErr = regexp.MustCompile("(?m)^(\\w+, )?err :?= ([^`\n]|`[^`]*`)*$")

// complete puts back what the manual leaves out: the error checks, and the body of its search tool.
func complete(block string) string {
	return strings.ReplaceAll(setsErr.ReplaceAllString(block, "${0}\ncheck(err)"), "{ … }", "{ return []Hit{{q.Text}}, nil }")
}
