package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for path, want := range map[string][]byte{"../../op.go": constants(), "../../../docs/opcodes.md": reference()} {
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, string(want), string(got), "run go generate ./bytecode")
	}
}
