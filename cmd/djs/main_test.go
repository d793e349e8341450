package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// binDir holds the built command.
var binDir string

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "djs"); err != nil {
		log.Fatal(err)
	}
	code := 1
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", binDir, ".").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "building the command: %v\n%s", err, out)
	} else {
		code = m.Run()
	}
	if err := os.RemoveAll(binDir); err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

// files maps paths to their contents.
type files map[string]string

func (f files) write(t *testing.T) (dir string) {
	dir = t.TempDir()
	for name, contents := range f {
		writeFile(t, filepath.Join(dir, name), contents)
	}
	return dir
}

func writeFile(t *testing.T, path, contents string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(contents), 0o600))
}

func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(binDir, "djs"), args...)
	cmd.Dir = dir
	return cmd
}

func exitCodeOf(t *testing.T, err error) exitCode {
	if exited, ok := errors.AsType[*exec.ExitError](err); ok {
		return exitCode(exited.ExitCode())
	}
	require.NoError(t, err)
	return exitOK
}

type outcome struct {
	code           exitCode
	stdout, stderr string
}

func execute(t *testing.T, dir, stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	cmd := command(dir, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	code := exitCodeOf(t, cmd.Run())
	return outcome{code, stdout.String(), stderr.String()}
}

// A use is one use of the command, and what it should give.
type use struct {
	args   string // split at spaces
	eval   string // one more argument, if it is not empty
	stdin  string
	code   exitCode
	stdout string
	stderr string // a regular expression; if it is empty, so is standard error
}

func check(t *testing.T, dir string, uses []use) {
	for _, u := range uses {
		args := strings.Fields(u.args)
		if u.eval != "" {
			args = append(args, u.eval)
		}
		t.Run(strings.Join(args, " "), func(t *testing.T) {
			got := execute(t, dir, u.stdin, args...)
			assert.Equal(t, int(u.code), int(got.code), got.stderr)
			assert.Equal(t, u.stdout, got.stdout)
			if u.stderr == "" {
				assert.Empty(t, got.stderr)
			} else {
				assert.Regexp(t, "(?s)"+u.stderr, got.stderr)
			}
		})
	}
}
