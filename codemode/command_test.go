//go:build unix

package codemode_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/codemode"
)

const roleVariable = "CODEMODE_TEST_ROLE"

// TestMain lets the test binary be the command of a config.
func TestMain(m *testing.M) {
	if role := os.Getenv(roleVariable); role != "" {
		play(role)
		return
	}
	m.Run()
}

func play(role string) {
	switch role {
	case "broken":
		fmt.Fprintln(os.Stderr, "cannot log in with", os.Getenv("API_KEY"))
		os.Exit(3)
	case "silent":
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	case "stubborn":
		// It and its child hold a FIFO open until they are killed.
		signal.Ignore(syscall.SIGTERM)
		child := exec.Command("sleep", "600")
		if child.Stdout, _ = os.OpenFile(os.Getenv("FIFO"), os.O_WRONLY, 0); child.Start() != nil {
			return
		}
		defer time.Sleep(10 * time.Minute)
	case "host":
		if _, err := codemode.New(codemode.WithConfig([]byte(os.Getenv("CONFIG")))); err == nil {
			time.Sleep(10 * time.Minute)
		}
	}
	fmt.Println("[info] a banner on standard output")
	server := newServer(nil)
	for name, do := range map[string]func() string{
		"pid":    func() string { return strconv.Itoa(os.Getpid()) },
		"env":    func() string { return os.Getenv("API_KEY") + " " + os.Getenv("MODE") + " " + os.Getenv("PORT") },
		"die":    func() string { fmt.Fprintln(os.Stderr, "out of luck"); os.Exit(7); return "" },
		"freeze": func() string { _ = syscall.Kill(os.Getpid(), syscall.SIGSTOP); select {} },
	} {
		addTool(server, name, "", anyObject, func(context.Context, string) *mcp.CallToolResult { return text(do()) })
	}
	_ = server.Run(context.Background(), &mcp.StdioTransport{})
}

func commandFor(role string, env object) object {
	env[roleVariable] = role
	return object{"command": os.Args[0], "env": env}
}

func TestAServerThatFailsCostsOnlyItsOwnCalls(t *testing.T) {
	t.Parallel()
	var log logBuffer
	host := newHost(t, log.option(), withConfig(t, object{
		"good":    commandFor("server", object{"API_KEY": "hunter22", "MODE": "${NO_SUCH_VARIABLE:-production}", "PORT": 80}),
		"broken":  commandFor("broken", object{"API_KEY": "swordfish"}),
		"missing": object{"command": filepath.Join(t.TempDir(), "nothing")},
	}))
	assert.Equal(t, `"[secret] production 80"`, resultOf(t, host, `tools.good.env()`))
	assert.Regexp(t, `"broken" is not available: .*exit status 3.*cannot log in with \[secret\]`, errorOf(t, host, `tools.broken.any()`))
	assert.Regexp(t, `"missing" is not available: .*no such file`, errorOf(t, host, `tools.missing.any()`))
	assert.Regexp(t, `(?s)// tools.broken is not available.*pid\(`, host.Search(t.Context(), "pid"))

	assert.Regexp(t, `^\["tools.good.die: .*exit status 7.*out of luck.*",true\]$`, resultOf(t, host, `
		const before = await tools.good.pid();
		return [await tools.good.die().catch(e => e.message), await tools.good.pid() != before]`))
	assert.Contains(t, log.String(), "a banner")
	assert.NotRegexp(t, "hunter22|swordfish", log.String())
}

func TestAServerThatHangsIsStartedAgain(t *testing.T) {
	t.Parallel()
	host := newHost(t, codemode.WithCallTimeout(2*time.Second), withConfig(t, object{"s": commandFor("server", object{}), "silent": commandFor("silent", object{})}))
	assert.Regexp(t, `^\[".*no answer in 2s.*",".*no answer in 2s.*",".*silent.* is not available: it gave no answer in 2s.*",true\]$`, resultOf(t, host, `
		const why = call => call.catch(e => e.message), before = await tools.s.pid();
		const frozen = why(tools.s.freeze()), neverStarted = why(tools.silent.any());
		await new Promise(go => setTimeout(go, 500));
		const unread = why(tools.s.pid({more: "than a pipe holds".repeat(1e4)}));
		return [await frozen, await unread, await neverStarted, await tools.s.pid() != before]`))
}

func TestNoProcessOutlivesTheHost(t *testing.T) {
	t.Parallel()
	// expectAllToExit reads to the end of the FIFO, which comes when its last writer has exited.
	expectAllToExit := func(t *testing.T, start func(server object) (end func())) {
		t.Parallel()
		path := filepath.Join(t.TempDir(), "fifo")
		require.NoError(t, syscall.Mkfifo(path, 0o600))
		end := start(commandFor("stubborn", object{"FIFO": path}))
		fifo, err := os.Open(path)
		require.NoError(t, err)
		defer func() { assert.NoError(t, fifo.Close()) }()
		end()
		_, err = io.ReadAll(fifo)
		assert.NoError(t, err)
	}
	t.Run("closed", func(t *testing.T) {
		expectAllToExit(t, func(server object) func() {
			host := newHost(t, withConfig(t, object{"s": server}))
			return func() {
				resultOf(t, host, `tools.s.pid()`)
				host.Close()
			}
		})
	})
	t.Run("killed", func(t *testing.T) {
		expectAllToExit(t, func(server object) func() {
			host := exec.Command(os.Args[0])
			host.Env = append(os.Environ(), roleVariable+"=host", "CONFIG="+string(configOf(t, object{"s": server})))
			require.NoError(t, host.Start())
			return func() {
				require.NoError(t, host.Process.Kill())
				assert.Error(t, host.Wait())
			}
		})
	})
}
