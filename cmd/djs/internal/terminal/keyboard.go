package terminal

import (
	"bufio"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"unicode"

	"github.com/nyaosorg/go-readline-ny/keys"
	"golang.org/x/term"
)

const (
	markPastes, unmarkPastes = "\x1b[?2004h", "\x1b[?2004l"
	pasteStart, pasteEnd     = "\x1b[200~", "\x1b[201~"
	showCursor               = "\x1b[?25h"
	// pastedTab is a key that no terminal sends.
	pastedTab = "pasted tab"
)

// synonyms are other terminals' codes for the keys that the editor knows.
var synonyms = map[string]string{
	"\n": keys.Enter, "\x1bOA": keys.Up, "\x1bOB": keys.Down, "\x1bOC": keys.Right, "\x1bOD": keys.Left,
	"\x1bOH": keys.Home, "\x1b[1~": keys.Home, "\x1b[7~": keys.Home, "\x1bOF": keys.End, "\x1b[4~": keys.End, "\x1b[8~": keys.End,
}

// A keyboard is the editor's terminal. The editor's own knows nothing of pastes or signals.
type keyboard struct {
	input    *bufio.Reader
	isKnown  func(key string) bool
	pasting  bool
	previous string

	mu     sync.Mutex
	cooked *term.State // nil unless the terminal is raw
}

func newKeyboard(isKnown func(string) bool) *keyboard {
	k := &keyboard{input: bufio.NewReaderSize(os.Stdin, 64<<10), isKnown: isKnown}
	fatal := make(chan os.Signal, 1)
	for _, s := range []os.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGABRT} {
		if !signal.Ignored(s) {
			signal.Notify(fatal, s)
		}
	}
	go func() {
		received := <-fatal
		k.mu.Lock()     // for good, so that the terminal stays as it is put back
		_ = k.restore() // it may be gone
		signal.Reset(received)
		if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(received) != nil {
			os.Exit(128 + int(received.(syscall.Signal)))
		}
	}()
	return k
}

func (k *keyboard) IsOpen() bool { return false }

func (k *keyboard) Open(func(width, height int)) (err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.cooked, err = term.MakeRaw(int(os.Stdin.Fd())); err == nil {
		_, err = os.Stdout.WriteString(markPastes)
	}
	return err
}

func (k *keyboard) Close() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.restore()
}

func (k *keyboard) restore() error {
	if k.cooked == nil {
		return nil
	}
	err := term.Restore(int(os.Stdin.Fd()), k.cooked)
	k.cooked = nil
	_, _ = os.Stdout.WriteString(unmarkPastes + showCursor) // the next write reports it
	return err
}

func (k *keyboard) Size() (width, height int, err error) {
	if width, height, err = term.GetSize(int(os.Stdout.Fd())); err != nil || width == 0 {
		return 80, 24, nil // a serial line has no size
	}
	return width, height, nil
}

// GetKey returns a character, or the code of a key that the editor knows.
func (k *keyboard) GetKey() (string, error) {
	for {
		key, err := k.next()
		previous := k.previous
		if k.previous = key; synonyms[key] != "" {
			key = synonyms[key]
		}
		switch isText := !strings.ContainsFunc(key, unicode.IsControl); {
		case err != nil:
			return "", err
		case key == pasteStart || key == pasteEnd:
			k.pasting = key == pasteStart
		case previous == "\r" && k.previous == "\n":
		case key == "\t" && (k.pasting || k.input.Buffered() > 0): // not every terminal marks a paste
			return pastedTab, nil
		case isText || key == keys.Enter || key == keys.CtrlC || !k.pasting && k.isKnown(key):
			k.pasting = k.pasting && key != keys.CtrlC // in case its end was lost
			return key, nil
		}
	}
}

// next reads a character, or an escape sequence to its final byte.
func (k *keyboard) next() (string, error) {
	r, _, err := k.input.ReadRune()
	key := string(r)
	for more := r == '\x1b' && k.input.Buffered() > 0; more && err == nil; {
		r, _, err = k.input.ReadRune()
		key += string(r)
		more = key == "\x1bO" || key == "\x1b[" || strings.HasPrefix(key, "\x1b[") && r >= ' ' && r < '@' && len(key) < 32
	}
	return key, err
}
