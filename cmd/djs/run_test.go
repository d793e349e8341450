package main

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestHowRunsEnd(t *testing.T) {
	const hoard = "const all = []; for (;;) all.push([all.length])"
	check(t, files{"throw.js": "function f() {\n  throw new RangeError('no');\n}\nf();"}.write(t), []use{
		{args: "throw.js", code: exitScript, stderr: `^RangeError: no\n  2 \|   throw new.*\^\n    at f \(throw.js:2:\d+\)\n    at throw.js:4:`},
		{args: "eval", eval: "Promise.reject(new Error('late')); 1", code: exitScript, stderr: "^Error: late"},
		{args: "eval", eval: "await new Promise(() => {})", code: exitScript, stderr: "nothing can settle"},
		{args: "eval --fuel 1e4", eval: "console.log(1); for (;;);", code: exitFuel, stdout: "1\n", stderr: `^out of fuel.*\[eval\]:1:.*--fuel`},
		{args: "eval --memory 1MiB", eval: hoard, code: exitScript, stderr: `^InternalError: out of memory.*\[eval\]:1:.*--memory`},
		{args: "eval --memory 1MiB --fatal-oom", eval: hoard, code: exitLimit, stderr: `^out of memory.*\[eval\]:1:.*--memory`},
		{args: "eval --fuel none --timeout 20ms", eval: "for (;;);", code: exitLimit, stderr: "out of time after 20ms.*--timeout"},
		{args: "eval --timeout 20ms --slice 100", eval: "setTimeout(() => {}, 1e9)", code: exitLimit, stderr: "out of time"},
		{args: "eval --stats", eval: "(", code: exitScript, stderr: `^SyntaxError.*\n\{"fuel":0,[^\n]*\n$`},
		{args: "eval --stats --fuel 1e4", eval: "for (;;);", code: exitFuel, stderr: `\n\{"fuel":\d{5},[^\n]*\n$`},
		{args: "eval --exact-types", eval: "[2] * 3", code: exitScript, stderr: "^TypeError"},
		{args: "eval --linear-regex", eval: `/(a)\1/`, code: exitScript, stderr: "^SyntaxError"},
		{
			args: "eval --now 2026-01-01T09:00:00+09:00", stdout: "[ 10, '2026-01-01T01:00:00.000Z' ]\n",
			eval: "await new Promise(go => setTimeout(go, 3600e3)); [new Date().getHours(), new Date().toISOString()]",
		},
	})
}

// No script is known to cause a fault, so this is the one exit code that is not driven from outside.
func TestFaultInTheEngine(t *testing.T) {
	code, advice := classify(&djs.EngineError{Message: "broken", GoStack: "goroutine 1"})
	assert.Equal(t, 70, int(code))
	assert.Contains(t, advice, "goroutine 1")
}

func TestSeed(t *testing.T) {
	for _, code := range []string{"Math.random()", "crypto.randomUUID()"} {
		draw := func(flags ...string) string {
			return execute(t, "", "", append([]string{"eval", code}, flags...)...).stdout
		}
		assert.Equal(t, draw("--seed=1"), draw("--seed=1"), code)
		assert.NotEqual(t, draw("--seed=1"), draw("--seed=2"), code)
		assert.NotEqual(t, draw(), draw(), code)
	}
}

func TestSlicesChangeOnlyTheirCount(t *testing.T) {
	stats := func(flags ...string) (figures map[string]int64) {
		got := execute(t, "", "", append([]string{"eval", "--stats", "let n = 0; while (n < 1000) n++"}, flags...)...)
		require.NoError(t, json.Unmarshal([]byte(got.stderr), &figures))
		return figures
	}
	whole, sliced := stats(), stats("--slice=97")
	assert.EqualValues(t, 1, whole["slices"])
	assert.Greater(t, sliced["slices"], int64(10))
	sliced["slices"] = 1
	assert.Equal(t, whole, sliced)
}

func TestProfileIsWrittenWhenFuelRunsOut(t *testing.T) {
	dir := t.TempDir()
	got := execute(t, dir, "", "eval", "--fuel=1e5", "--profile=fuel.prof", "function spinning() { for (;;); } spinning()")
	require.Equal(t, exitFuel, got.code)
	saved, err := os.ReadFile(filepath.Join(dir, "fuel.prof"))
	require.NoError(t, err)
	unzipped, err := gzip.NewReader(strings.NewReader(string(saved)))
	require.NoError(t, err)
	profile, err := io.ReadAll(unzipped)
	require.NoError(t, err)
	assert.Contains(t, string(profile), "spinning")
}

func TestOutputKeepsItsOrder(t *testing.T) {
	both, err := command("", "eval", "console.log(1); console.error(2); console.log(3); throw 4").CombinedOutput()
	assert.Equal(t, exitScript, exitCodeOf(t, err))
	assert.Regexp(t, "^1\n2\n3\nUncaught: 4\n", string(both))
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	var stderr strings.Builder
	cmd := command("", "eval", "for (;;) console.log('y')")
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	require.NoError(t, stdout.Close())
	assert.Equal(t, exitClosedPipe, exitCodeOf(t, cmd.Wait()))
	assert.Empty(t, stderr.String())
}

// interrupt sends Ctrl-C once the command has printed a line.
func interrupt(t *testing.T, stdin string, args ...string) outcome {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send Ctrl-C to one process")
	}
	var stderr strings.Builder
	cmd := command("", args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	pipe, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	stdout := bufio.NewReader(pipe)
	_, err = stdout.ReadString('\n')
	require.NoError(t, err)
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	rest, err := io.ReadAll(stdout)
	require.NoError(t, err)
	code := exitCodeOf(t, cmd.Wait())
	return outcome{code, string(rest), stderr.String()}
}

func TestInterruptSaysWhereTheScriptWas(t *testing.T) {
	got := interrupt(t, "console.log('started');\nfor (;;);", "-")
	assert.Equal(t, exitInterrupted, got.code)
	assert.Contains(t, got.stderr, "at [stdin]:")
}

func TestTerminalText(t *testing.T) {
	assert.Equal(t, "é\t\\x1b[2J\\u009b\\r!\n", escapeControls("é\t\x1b[2J\u009b\r!\r\n"))
	assert.Equal(t, "\x1b[1;31mError\x1b[0m\n  1 | a ^\n    |   \x1b[1;31m^\x1b[0m\n\x1b[2m    at f\x1b[0m", colour("Error\n  1 | a ^\n    |   ^\n    at f"))
}
