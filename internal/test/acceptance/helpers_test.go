package acceptance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

const mebibyte = 1 << 20

// eachScript runs a parallel subtest for each script in a folder of testdata.
func eachScript(t *testing.T, folder string, test func(t *testing.T, path, source string)) {
	paths, err := filepath.Glob(filepath.Join("../../../testdata", folder, "*.js"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".js"), func(t *testing.T) {
			t.Parallel()
			test(t, path, read(t, path))
		})
	}
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func sandbox(t *testing.T, options ...djs.Option) *djs.Sandbox {
	box, err := djs.New(options...)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, box.Close()) })
	return box
}

func compile(t *testing.T, source string) *djs.Program {
	p, err := djs.Compile("test.js", source)
	require.NoError(t, err)
	return p
}

// eval returns a script's result or its error, as text.
func eval(t *testing.T, box *djs.Sandbox, source string) string {
	result, err := box.Eval(t.Context(), source)
	if err != nil {
		return err.Error()
	}
	return result.String()
}

func requireLimit(t *testing.T, err error, resource djs.Resource) {
	t.Helper()
	var limit *djs.LimitError
	require.ErrorAs(t, err, &limit)
	require.Equal(t, resource, limit.Resource)
}

func nest(open, core, closing string, depth int) string {
	return strings.Repeat(open, depth) + core + strings.Repeat(closing, depth)
}
