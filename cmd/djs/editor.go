package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/peterh/liner"

	"github.com/djs-go/djs"
)

// A lineReader gives the REPL its lines, and io.EOF after the last.
type lineReader interface {
	read(prompt string) (string, error)
	close() error
}

var errEntryDropped = liner.ErrPromptAborted

// pipedLines reads with no prompt and no history.
type pipedLines struct{ *bufio.Scanner }

func newPipedLines() pipedLines {
	scanner := bufio.NewScanner(os.Stdin)
	scanner.Buffer(nil, maxScriptSize)
	return pipedLines{scanner}
}

func (p pipedLines) read(string) (string, error) {
	if p.Scan() {
		return p.Text(), nil
	}
	return "", cmp.Or(p.Err(), io.EOF)
}

func (pipedLines) close() error { return nil }

// An editor reads from a terminal, with history and completion.
type editor struct {
	state       *liner.State
	historyPath string // empty if none is kept
}

func newEditor(sandbox *djs.Sandbox) *editor {
	e := &editor{liner.NewLiner(), historyPath()}
	e.state.SetCtrlCAborts(true)
	e.state.SetMultiLineMode(true)
	e.state.SetTabCompletionStyle(liner.TabPrints)
	e.state.SetWordCompleter(func(line string, cursor int) (string, []string, string) { return complete(sandbox, line, cursor) })
	if saved, err := os.ReadFile(e.historyPath); err == nil { // there is none at first
		for line := range strings.Lines(string(saved)) {
			e.state.AppendHistory(strings.TrimRight(line, "\r\n"))
		}
	}
	return e
}

func historyPath() string {
	if path, set := os.LookupEnv("DJS_HISTORY"); set {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return filepath.Join(home, ".djs_history")
}

func (e *editor) read(prompt string) (string, error) {
	line, err := e.state.Prompt(prompt)
	if errors.Is(err, io.EOF) {
		fmt.Println()
	}
	if err == nil && strings.TrimSpace(line) != "" {
		e.state.AppendHistory(line)
		e.saveHistory()
	}
	return line, err
}

// saveHistory runs after each line, since a terminal may close without warning.
func (e *editor) saveHistory() {
	if e.historyPath == "" {
		return
	}
	var lines bytes.Buffer
	_, err := e.state.WriteHistory(&lines)
	if err = cmp.Or(err, os.WriteFile(e.historyPath, lines.Bytes(), 0o600)); err != nil {
		report(fmt.Errorf("history is not saved: %w", fileError(e.historyPath, err)))
		e.historyPath = ""
	}
}

func (e *editor) close() error { return e.state.Close() }

// complete offers what may replace the dotted path before the cursor, which counts runes.
func complete(sandbox *djs.Sandbox, line string, cursor int) (head string, choices []string, tail string) {
	runes := []rune(line)
	before, tail := string(runes[:cursor]), string(runes[cursor:])
	if strings.TrimSpace(before) == "" {
		return before, []string{"  "}, tail // a tab in pasted code is an indent
	}
	head = strings.TrimRightFunc(before, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_$.", r)
	})
	if strings.HasPrefix(before[len(head):], "...") {
		head += "..."
	}
	choices, _ = sandbox.Complete(before[len(head):]) // with a full heap there is just no choice
	return head, choices, tail
}
