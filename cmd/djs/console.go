package main

import (
	"bufio"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/term"
)

// flushDelay is the longest that output waits in the buffer.
const flushDelay = 10 * time.Millisecond

// A console is where a script's output goes. It buffers a file or a pipe, without
// changing the order of standard output and standard error.
type console struct {
	stdout, stderr io.Writer
	// held is what both wait for before they write.
	held sync.WaitGroup

	mu     sync.Mutex
	buffer *bufio.Writer // keeps its first error, so the next write reports a late flush's
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func newConsole() *console {
	c := &console{buffer: bufio.NewWriterSize(os.Stdout, 32<<10)}
	stderr := textOnly(os.Stderr)
	c.stdout = c.whenReleased(c.write)
	c.stderr = c.whenReleased(func(p []byte) (int, error) {
		if err := c.flush(); err != nil {
			return 0, err
		}
		return stderr.Write(p)
	})
	if isTerminal(os.Stdout) {
		c.stdout = c.whenReleased(textOnly(os.Stdout).Write)
	}
	return c
}

func (c *console) whenReleased(write writerFunc) writerFunc {
	return func(p []byte) (int, error) {
		c.held.Wait()
		return write(p)
	}
}

func (c *console) write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.buffer.Buffered() == 0 {
		time.AfterFunc(flushDelay, func() { _ = c.flush() })
	}
	return c.buffer.Write(p)
}

func (c *console) flush() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.buffer.Flush()
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// textOnly keeps a script from driving a terminal. A file or a pipe gets the exact bytes.
func textOnly(f *os.File) io.Writer {
	if !isTerminal(f) {
		return f
	}
	return writerFunc(func(p []byte) (int, error) {
		if _, err := f.WriteString(escapeControls(string(p))); err != nil {
			return 0, err
		}
		return len(p), nil
	})
}

func escapeControls(text string) string {
	var escaped strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			escaped.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
