package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// No script is known to cause a fault, so this builds the command with one planted.
const plantedFault = `package main

import "github.com/djs-go/djs/interp"

func init() {
	for _, b := range interp.Builtins() {
		if b.Name == "keyFor" {
			b.Fn = func(*interp.VM, interp.Call) (interp.Value, error) { panic("planted") }
		}
	}
}
`

func TestAFaultInTheEngineExitsWith70(t *testing.T) {
	dir := files{"planted.go": plantedFault}.write(t)
	added, err := filepath.Abs("planted.go")
	require.NoError(t, err)
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {added: filepath.Join(dir, "planted.go")}})
	require.NoError(t, err)
	writeFile(t, filepath.Join(dir, "overlay.json"), string(overlay))
	out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-overlay", filepath.Join(dir, "overlay.json"), "-o", dir, ".").CombinedOutput()
	require.NoError(t, err, "%s", out)

	out, err = exec.Command(filepath.Join(dir, "djs"), "eval", "try { Symbol.keyFor() } catch {}").CombinedOutput()
	assert.Equal(t, 70, int(exitCodeOf(t, err)))
	assert.Regexp(t, "(?s)planted.*This is a bug in djs", string(out))
}
