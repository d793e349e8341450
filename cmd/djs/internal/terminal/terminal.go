// Package terminal reads lines from a person: with an editor where the terminal can show one,
// and as the system gives them where it cannot.
//
// The terminal is raw only while a line is being read, and is put back before a signal ends
// the process. What is pasted is text, so a tab in it completes nothing.
package terminal

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
)

// ErrInterrupted says that Ctrl-C dropped the line.
var ErrInterrupted = errors.New("interrupted")

// A Reader returns a line at a time, and io.EOF after the last.
type Reader interface {
	ReadLine(prompt string) (string, error)
}

// TakesEscapeCodes reports whether the terminal moves its cursor and shows colours.
func TakesEscapeCodes() bool {
	kind := os.Getenv("TERM")
	if runtime.GOOS == "windows" {
		return kind != "dumb" && enableEscapeCodes()
	}
	return kind != "" && kind != "dumb" && kind != "unknown"
}

// A Plain reader writes no escape codes, and leaves editing to the system.
type Plain struct {
	lines      *bufio.Scanner
	pending    chan bool // the result of a Scan that Ctrl-C gave up on
	interrupts chan os.Signal
}

// NewPlain returns a reader of standard input.
func NewPlain(longestLine int) *Plain {
	p := &Plain{lines: bufio.NewScanner(os.Stdin), interrupts: make(chan os.Signal, 1)}
	p.lines.Buffer(nil, longestLine)
	return p
}

// ReadLine implements Reader.
func (p *Plain) ReadLine(prompt string) (string, error) {
	signal.Notify(p.interrupts, os.Interrupt)
	defer signal.Stop(p.interrupts)
	fmt.Print(prompt)
	if p.pending == nil {
		scanned := make(chan bool, 1)
		p.pending = scanned
		go func() { scanned <- p.lines.Scan() }()
	}
	select {
	case <-p.interrupts:
		fmt.Println()
		return "", ErrInterrupted
	case ok := <-p.pending:
		if p.pending = nil; ok {
			return p.lines.Text(), nil
		}
		fmt.Println()
		return "", cmp.Or(p.lines.Err(), io.EOF)
	}
}
