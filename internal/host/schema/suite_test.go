package schema

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/host/plain"
)

// TestSuite runs json-schema-org/JSON-Schema-Test-Suite from the folder DJS_SCHEMA_SUITE.
// A group may be left out only because it needs a document from the suite's server.
func TestSuite(t *testing.T) {
	root := os.Getenv("DJS_SCHEMA_SUITE")
	if root == "" {
		t.Skip("DJS_SCHEMA_SUITE is not set")
	}
	var required, optional suiteRun
	for draft, uri := range map[string]string{
		"draft7": "http://json-schema.org/draft-07/schema#", "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
	} {
		files, err := filepath.Glob(filepath.Join(root, "tests", draft, "*.json"))
		require.NoError(t, err)
		for _, file := range files {
			required.file(t, file, uri, true)
		}
		files, err = filepath.Glob(filepath.Join(root, "tests", draft, "optional", "*.json"))
		require.NoError(t, err)
		for _, file := range files {
			// These two ask that annotations be asserted.
			if name := filepath.Base(file); name != "content.json" && name != "format-assertion.json" {
				optional.file(t, file, uri, false)
			}
		}
	}
	t.Logf("required: %d cases run, %d need a remote document; optional: %d and %d", required.run, required.remote, optional.run, optional.remote)
	assert.GreaterOrEqual(t, required.run, 2154)
}

type suiteRun struct{ run, remote int }

func (r *suiteRun) file(t *testing.T, file, uri string, asDoubles bool) {
	var groups []struct {
		Description string
		Schema      json.RawMessage
		Tests       []struct {
			Description string
			Data        json.RawMessage
			Valid       bool
		}
	}
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &groups))
	for _, g := range groups {
		s, err := Compile(inDraft(g.Schema, uri))
		if err != nil && strings.Contains(err.Error(), "nothing is fetched") && bytes.Contains(g.Schema, []byte("localhost:1234")) ||
			bytes.Contains(g.Schema, []byte(`"$schema": "http://localhost:1234`)) {
			r.remote += len(g.Tests)
			continue
		}
		if !assert.NoError(t, err, "%s: %s", file, g.Description) {
			continue
		}
		for _, c := range g.Tests {
			r.run++
			forms := []plain.Value{jsonData(string(c.Data))}
			if asDoubles {
				forms = append(forms, scriptData(t, string(c.Data)))
			}
			for _, data := range forms {
				problem := verdict(t, s, data, &ledger{})
				assert.Equal(t, c.Valid, problem == "", "%s: %s: %s: %s", file, g.Description, c.Description, problem)
			}
		}
	}
}

// inDraft names the draft, which the suite leaves to the folder. Of two equal keys the last counts.
func inDraft(schema []byte, uri string) []byte {
	rest, isObject := bytes.CutPrefix(schema, []byte("{"))
	if !isObject || bytes.HasPrefix(bytes.TrimSpace(rest), []byte("}")) {
		return schema
	}
	return append([]byte(`{"$schema": "`+uri+`",`), rest...)
}
