package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const root = "../../.."

var (
	code      = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	link      = regexp.MustCompile(`[^\\]\[[^\[\]]*\]\(([^):]+)\)`) // a colon would make it a URL
	heading   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug = regexp.MustCompile(`[^\w -]`)
)

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// anchors returns the fragments that lead to a page's headings.
func anchors(page string) (slugs []string) {
	for _, h := range heading.FindAllStringSubmatch(page, -1) {
		slugs = append(slugs, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return slugs
}

func TestLinksResolve(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	require.NoError(t, err)
	readme, linked := filepath.Join(root, "README.md"), map[string]bool{}
	for _, page := range append(pages, readme) {
		for _, l := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			path, fragment, _ := strings.Cut(l[1], "#")
			target := page
			if path != "" {
				target = filepath.Join(filepath.Dir(page), path)
			}
			if _, err := os.Stat(target); assert.NoError(t, err, "a link in %s", page) && fragment != "" {
				assert.Contains(t, anchors(read(t, target)), fragment, "%s links to %s", page, l[1])
			}
			linked[target] = linked[target] || page == readme
		}
	}
	require.NotEmpty(t, pages)
	for _, page := range pages {
		assert.True(t, linked[page], "the README does not link to %s", page)
	}
}
