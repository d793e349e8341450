package intldiff_test

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
	_ "github.com/djs-go/djs/locales"
)

var (
	count = flag.Int("cases", 2000, "how many cases to draw of each kind")
	seed  = flag.Int("seed", 1, "what the cases are drawn from")
	show  = flag.Int("show", 3, "how many differences to print of each kind")
)

const leastAgreement = 0.99

type testCase struct{ Source, Want string }

func TestAgreesWithNode(t *testing.T) {
	node := os.Getenv("DJS_NODE26")
	if node == "" {
		t.Skip("DJS_NODE26 is not set")
	}
	files, err := filepath.Glob("testdata/*.js")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".js"), func(t *testing.T) {
			kinds := draw(t, node, file)
			for _, kind := range slices.Sorted(maps.Keys(kinds)) {
				t.Run(kind, func(t *testing.T) { compare(t, kinds[kind]) })
			}
		})
	}
}

func draw(t *testing.T, node, file string) (kinds map[string][]testCase) {
	cmd := exec.CommandContext(t.Context(), node, "draw.js", file, strconv.Itoa(*seed), strconv.Itoa(*count))
	cmd.Env, cmd.Stderr = append(os.Environ(), "TZ=UTC", "LC_ALL=en_US.UTF-8"), os.Stderr
	output, err := cmd.Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(output, &kinds))
	require.NotEmpty(t, kinds)
	return kinds
}

func compare(t *testing.T, cases []testCase) {
	vm, differing, refused := jstest.New(t, interp.Config{}), 0, 0
	for _, c := range cases {
		if strings.HasPrefix(c.Want, "throws") {
			refused++
		}
		if got := jstest.Eval(vm, c.Source); got != c.Want {
			if differing++; differing <= *show {
				_, expression, _ := strings.Cut(c.Source, "JSON.stringify(")
				t.Logf("%s\nnode %s\ndjs  %s", expression[:strings.LastIndex(expression, ") ??")], c.Want, got)
			}
		}
	}
	agreement := 1 - float64(differing)/float64(len(cases))
	t.Logf("%s: %d of %d differ, %.2f%% agree; node throws in %d", t.Name(), differing, len(cases), 100*agreement, refused)
	assert.GreaterOrEqual(t, agreement, leastAgreement)
	assert.Less(t, refused, len(cases)/2, "most cases should have an answer")
}
