package terminal

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/nyaosorg/go-readline-ny"
	"github.com/nyaosorg/go-readline-ny/keys"
)

// A Completer returns what may replace the end of the text before the cursor, and how many bytes that end has.
type Completer func(before string) (replaced int, choices []string)

// An Editor is a Reader with history and completion.
type Editor struct {
	editor   readline.Editor
	keyboard *keyboard
	complete Completer
}

// NewEditor returns an editor whose Up, Down and Ctrl-R go through history.
func NewEditor(history readline.IHistory, complete Completer) *Editor {
	e := &Editor{complete: complete}
	e.keyboard = newKeyboard(func(key string) bool {
		_, isUnbound := e.editor.LookupCommand(key).(readline.SelfInserter)
		return !isUnbound || key == keys.Escape || key == keys.CtrlG // those two end a search
	})
	e.editor.Tty, e.editor.History, e.editor.Writer = e.keyboard, history, rawWriter{}
	e.editor.BindKey(keys.CtrlI, readline.AnonymousCommand(e.tab))
	e.editor.BindKey(pastedTab, readline.SelfInserter("\t"))
	for _, key := range []keys.Code{keys.Escape, keys.CtrlG} {
		e.editor.BindKey(key, readline.AnonymousCommand(func(context.Context, *readline.Buffer) readline.Result { return readline.CONTINUE }))
	}
	return e
}

// A rawWriter returns the carriage, which a raw terminal does not.
type rawWriter struct{}

func (rawWriter) Write(p []byte) (int, error) {
	_, err := os.Stdout.WriteString(strings.ReplaceAll(string(p), "\n", "\r\n"))
	return len(p), err
}

// ReadLine implements Reader.
func (e *Editor) ReadLine(prompt string) (string, error) {
	e.editor.PromptWriter = func(w io.Writer) (int, error) { return io.WriteString(w, prompt) }
	line, err := e.editor.ReadLine(context.Background())
	if errors.Is(err, readline.CtrlC) {
		err = ErrInterrupted
	}
	return line, err
}

// tab completes as far as the choices agree, and lists them if that is no further.
func (e *Editor) tab(_ context.Context, line *readline.Buffer) readline.Result {
	before := line.SubString(0, line.Cursor)
	replaced, choices := e.complete(before)
	if len(choices) == 0 {
		return readline.CONTINUE
	}
	shared := choices[0]
	for _, choice := range choices {
		for !strings.HasPrefix(choice, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	if len(shared) > replaced || len(choices) == 1 {
		line.InsertAndRepaint(shared[min(replaced, len(shared)):])
		return readline.CONTINUE
	}
	width, _, _ := e.keyboard.Size()
	_, _ = line.Out.WriteString("\n" + columns(choices, width)) // the next read reports it
	line.RepaintAll()
	return readline.CONTINUE
}

func columns(items []string, width int) string {
	widest := 0
	for _, item := range items {
		widest = max(widest, utf8.RuneCountInString(item)+2)
	}
	var text strings.Builder
	for i, item := range items {
		if text.WriteString(item); (i+1)%max(1, width/widest) == 0 || i == len(items)-1 {
			text.WriteString("\n")
		} else {
			text.WriteString(strings.Repeat(" ", widest-utf8.RuneCountInString(item)))
		}
	}
	return text.String()
}
