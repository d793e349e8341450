package url_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// TestWebPlatformTests runs the URL data of web-platform-tests, from the folder DJS_URL_SUITE.
func TestWebPlatformTests(t *testing.T) {
	folder := os.Getenv("DJS_URL_SUITE")
	if folder == "" {
		t.Skip("DJS_URL_SUITE is not set")
	}
	runner, err := os.ReadFile("testdata/suite.js")
	require.NoError(t, err)
	for file, check := range map[string]string{
		"urltestdata.json": "parsing", "urltestdata-javascript-only.json": "parsing",
		"setters_tests.json": "setters", "toascii.json": "hosts", "percent-encoding.json": "escapes",
	} {
		data, err := os.ReadFile(filepath.Join(folder, file))
		require.NoError(t, err)
		report := jstest.Eval(jstest.New(t, interp.Config{}), string(runner)+"report("+check+", "+string(data)+")")
		assert.Regexp(t, `^[1-9]\d* cases$`, report, file)
		t.Log(file, report)
	}
}
