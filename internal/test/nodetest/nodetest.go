// Package nodetest lets a test use node as its oracle. Values cross as JSON,
// one process serves each call, and the test is skipped where node is missing.
package nodetest

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

// Map applies a JavaScript function to each input. Each env entry is NAME=value.
func Map[Out, In any](t *testing.T, function string, inputs []In, env ...string) []Out {
	t.Helper()
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("node is not installed")
	}
	request, err := json.Marshal(inputs)
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), node, "-p",
		`JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(`+function+`))`)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(request), os.Stderr
	reply, err := cmd.Output()
	require.NoError(t, err)
	var outputs []Out
	require.NoError(t, json.Unmarshal(reply, &outputs))
	require.Len(t, outputs, len(inputs))
	return outputs
}
