package config

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/djs-go/djs/codemode/internal/clip"
	"github.com/djs-go/djs/codemode/internal/process"
	"github.com/djs-go/djs/codemode/internal/secrets"
)

const (
	// An error has this many of the last lines of a command's standard error, cut to this size.
	lastLines, longestLine = 12, 300
	// drainTime bounds the wait for output that a process outside the group holds open.
	drainTime = 200 * time.Millisecond
)

// A commandTransport differs from the SDK's in that it stops the command's descendants too, bears
// with a server that logs to standard output, and says why one has ended.
type commandTransport struct {
	server Server
	log    *slog.Logger
	hidden secrets.Set

	process *process.Process
	logged  chan struct{} // closed at the end of standard error
	last    []string      // may be read after that
	ended   func() error
}

func (t *commandTransport) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	cmd := exec.Command(string(t.server.Command))
	for _, arg := range t.server.Args {
		cmd.Args = append(cmd.Args, string(arg))
	}
	cmd.Dir = string(t.server.Cwd)
	cmd.Env = cmd.Environ()
	for name, v := range t.server.Env {
		cmd.Env = append(cmd.Env, name+"="+string(v))
	}
	cmd.Env = append(cmd.Env, ancestorsVariable+"="+t.server.ancestors)
	if _, err := os.Stat(cmd.Dir); cmd.Dir != "" && err != nil {
		return nil, fmt.Errorf("its cwd: %w", err) // starting would blame the command
	}
	if t.process, err = process.Start(cmd); err != nil {
		return nil, err
	}
	t.logged, t.ended = make(chan struct{}), sync.OnceValue(t.stop)
	messages, sink := io.Pipe()
	go t.logErrors()
	go func() { sink.CloseWithError(t.passMessages(sink)) }()
	return (&mcp.IOTransport{Reader: messages, Writer: t, MaxLineLength: -1}).Connect(ctx)
}

func (t *commandTransport) Write(p []byte) (int, error) {
	n, err := t.process.Stdin.Write(p)
	if err != nil {
		err = t.ended()
	}
	return n, err
}

func (t *commandTransport) Close() error {
	_ = t.ended()                // requests get the reason
	_ = t.process.Stdout.Close() // it was only read
	return nil
}

// stop ends the command, and describes its end.
func (t *commandTransport) stop() error {
	state := t.process.Stop()
	abandon := time.AfterFunc(drainTime, func() { _ = t.process.Stderr.Close() }) // it was only read
	defer abandon.Stop()
	<-t.logged
	return &process.EndError{State: state, LastLines: t.last}
}

func (t *commandTransport) passMessages(sink io.Writer) error {
	lines := bufio.NewScanner(t.process.Stdout)
	lines.Buffer(nil, maxMessageSize)
	for lines.Scan() {
		line := bytes.TrimSpace(lines.Bytes())
		if !bytes.Contains(line, []byte(`"jsonrpc"`)) || !json.Valid(line) {
			t.logLine(line)
		} else if _, err := sink.Write(append(bytes.Clone(line), '\n')); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("it sent a message of more than %d MiB", maxMessageSize>>20)
	}
	return t.ended()
}

func (t *commandTransport) logErrors() {
	defer close(t.logged)
	defer func() { _ = t.process.Stderr.Close() }() // it was only read
	lines := bufio.NewReaderSize(t.process.Stderr, 32<<10)
	for continued := false; ; {
		line, isPart, err := lines.ReadLine()
		if err != nil {
			return
		}
		if !continued { // the rest of a long line may start inside a secret
			if text := t.logLine(line); text != "" && !strings.HasPrefix(text, "at ") { // a frame of a stack
				t.last = append(t.last[max(0, len(t.last)+1-lastLines):], clip.Text(text, longestLine, ""))
			}
		}
		continued = isPart
	}
}

func (t *commandTransport) logLine(line []byte) string {
	text := clip.Text(strings.TrimSpace(t.hidden.Hide(string(line))), 8*longestLine, "")
	if text != "" {
		t.log.Info("the server wrote", "text", text)
	}
	return text
}
