package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/cmd/djs/internal/terminal"
)

const historySize = 1000

// pipedLines reads with no prompt and no history.
type pipedLines struct{ *bufio.Scanner }

func newPipedLines() pipedLines {
	scanner := bufio.NewScanner(os.Stdin)
	scanner.Buffer(nil, maxScriptSize)
	return pipedLines{scanner}
}

func (p pipedLines) ReadLine(string) (string, error) {
	if p.Scan() {
		return p.Text(), nil
	}
	return "", cmp.Or(p.Err(), io.EOF)
}

// typedLines reads from a terminal, and keeps the history.
type typedLines struct {
	reader      terminal.Reader
	history     []string
	historyPath string // empty if none is kept
}

func newTypedLines(sandbox *djs.Sandbox) *typedLines {
	t := &typedLines{reader: terminal.NewPlain(maxScriptSize), historyPath: historyPath()}
	if terminal.TakesEscapeCodes() {
		t.reader = terminal.NewEditor(t, func(before string) (int, []string) { return complete(sandbox, before) })
	}
	if saved, err := os.ReadFile(t.historyPath); err == nil { // there is none at first
		for line := range strings.Lines(string(saved)) {
			t.remember(strings.TrimRight(line, "\r\n"))
		}
	}
	return t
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

func (t *typedLines) Len() int        { return len(t.history) }
func (t *typedLines) At(i int) string { return t.history[i] }

func (t *typedLines) ReadLine(prompt string) (string, error) {
	line, err := t.reader.ReadLine(prompt)
	if err == nil && t.remember(line) {
		t.saveHistory()
	}
	return line, err
}

func (t *typedLines) remember(line string) (isNew bool) {
	if strings.TrimSpace(line) == "" || len(t.history) > 0 && t.history[len(t.history)-1] == line {
		return false
	}
	t.history = append(t.history[max(0, len(t.history)+1-historySize):], line)
	return true
}

// saveHistory runs after each line, since a terminal may close without warning.
func (t *typedLines) saveHistory() {
	if t.historyPath == "" {
		return
	}
	if err := os.WriteFile(t.historyPath, []byte(strings.Join(t.history, "\n")+"\n"), 0o600); err != nil {
		report(fmt.Errorf("history is not saved: %w", fileError(t.historyPath, err)))
		t.historyPath = ""
	}
}

// complete offers what may replace the dotted path that ends the text before the cursor.
func complete(sandbox *djs.Sandbox, before string) (replaced int, choices []string) {
	if strings.TrimSpace(before) == "" {
		return 0, []string{"  "} // an indent
	}
	head := strings.TrimRightFunc(before, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_$.", r)
	})
	path := strings.TrimPrefix(before[len(head):], "...")
	choices, _ = sandbox.Complete(path) // with a full heap there is just no choice
	for i, choice := range choices {
		choices[i] = escapeControls(choice)
	}
	return len(path), choices
}
