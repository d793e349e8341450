//go:build unix

package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestAPipeIsRefusedWhereItWouldBlockARun(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"pipe.js", "pipe.ts", "pipe.json"} {
		require.NoError(t, unix.Mkfifo(filepath.Join(dir, name), 0o600))
	}
	const refusal = "it is not a regular file"
	check(t, dir, []use{
		{args: "eval", eval: "import './pipe.js'", code: exitScript, stderr: refusal},
		{args: "eval", eval: "await import('./pipe.json', {with: {type: 'json'}})", code: exitScript, stderr: refusal},
		{args: "eval --typescript", eval: "import './pipe.js'", code: exitScript, stderr: refusal},
		{args: "eval --journal pipe.js 1", code: exitUsage, stderr: refusal},
		{args: "eval --input /dev/stdin input", stdin: "7", stdout: "7\n"},
	})
}
