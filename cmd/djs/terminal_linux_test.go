package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// A screen is the REPL on a pseudo-terminal.
type screen struct {
	t              *testing.T
	cmd            *exec.Cmd
	keyboard, line *os.File
	shown          string
	seen           int
}

func openScreen(t *testing.T, env ...string) *screen {
	s := &screen{t: t, cmd: command(t.TempDir(), "repl")}
	var err error
	s.keyboard, err = os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	require.NoError(t, err)
	require.NoError(t, unix.IoctlSetPointerInt(int(s.keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetUint32(int(s.keyboard.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	s.line, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	require.NoError(t, err)
	s.cmd.Env = append([]string{"DJS_HISTORY="}, env...)
	s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr = s.line, s.line, s.line
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(t, s.cmd.Start())
	giveUp := time.AfterFunc(30*time.Second, func() { _, _ = s.cmd.Process.Kill(), s.line.Close() }) // await then shows the screen
	t.Cleanup(func() {
		giveUp.Stop()
		_, _, _, _ = s.cmd.Process.Kill(), s.cmd.Wait(), s.keyboard.Close(), s.line.Close()
	})
	s.await("> ")
	return s
}

// await reads until the pattern has been shown, and returns its last group.
func (s *screen) await(pattern string) string {
	for expected, buffer := regexp.MustCompile("(?s)"+pattern), make([]byte, 4096); ; {
		if at := expected.FindStringSubmatchIndex(s.shown[s.seen:]); at != nil {
			defer func() { s.seen += at[1] }()
			return s.shown[s.seen:][at[len(at)-2]:at[len(at)-1]]
		}
		n, err := s.keyboard.Read(buffer)
		require.NoError(s.t, err, "%q", s.shown)
		s.shown += string(buffer[:n])
	}
}

func (s *screen) press(keys string) {
	_, err := s.keyboard.WriteString(keys)
	require.NoError(s.t, err)
}

// enter returns the line that is printed before the next prompt.
func (s *screen) enter(keys string) string {
	s.press(keys)
	return s.await(`([^\r\nu]*)\r\n(?:\x1b\[\?2004h)?> `)
}

func TestTheEditor(t *testing.T) {
	history := filepath.Join(t.TempDir(), "history")
	s := openScreen(t, "TERM=xterm", "DJS_HISTORY="+history)
	assert.Equal(t, `'Ma\tb'`, s.enter("'Ma\tb'\r"), "a paste that is not marked")
	s.press("\x1b[200~[1,\r\n\t'Math.ab\t")
	s.await(`Math\.ab`)
	assert.Equal(t, `[ 1, 'Math.ab\t' ]`, s.enter("']\x1b[201~\r"))

	s.press("Math.ab\t")
	s.await(`Math\.abs`)
	assert.Equal(t, "2", s.enter("(-2)\r"))
	assert.Equal(t, "23", s.enter("\x1b[A\x1bOD\x1b[15~3\r"), "Up, Left and an unknown key")
	s.press("Math.a\t")
	s.await(`Math\.abs +Math\.acos .*> `)
	s.press("\x03")
	s.await(`\r\n.*> `)
	assert.Equal(t, `'Ma\tb'`, s.enter("\x12b'\r\r"), "Ctrl-R")
	s.press("\x04")
	assert.NoError(t, s.cmd.Wait())
	saved, err := os.ReadFile(history)
	require.NoError(t, err)
	assert.True(t, strings.HasSuffix(string(saved), "Math.abs(-2)\nMath.abs(-23)\n'Ma\tb'\n"), "%q", saved)
}

func TestASignalLeavesTheTerminalAsItWas(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		s := openScreen(t, "TERM=xterm")
		echoes := func() bool {
			state, err := unix.IoctlGetTermios(int(s.keyboard.Fd()), unix.TCGETS)
			require.NoError(t, err)
			return state.Lflag&unix.ECHO != 0
		}
		require.False(t, echoes())
		require.NoError(t, s.cmd.Process.Signal(signal))
		s.await(`\x1b\[\?2004l`)
		assert.Error(t, s.cmd.Wait())
		assert.True(t, echoes(), signal)
	}
}

func TestADumbTerminalGetsNoEscapeCodes(t *testing.T) {
	s := openScreen(t, "TERM=dumb", "WT_SESSION=1")
	s.press("[1,\n")
	s.await(`\.\.\. `)
	s.enter("\x03")
	assert.Equal(t, "42", s.enter("6 *\t7\n"))
	s.enter("null.x\n")
	assert.Contains(t, s.shown, "TypeError")
	assert.NotContains(t, s.shown, "\x1b")
}

func TestTheTimeoutHoldsWhenNobodyReadsTheOutput(t *testing.T) {
	t.Parallel()
	cmd := command(t.TempDir(), "eval", "--timeout", "500ms", "for (;;) console.log('x'.repeat(1e5))")
	_, err := cmd.StdoutPipe()
	require.NoError(t, err)
	assert.Equal(t, exitLimit, exitCodeOf(t, cmd.Run()))
}

func TestAnUnknownZoneIsNamed(t *testing.T) {
	t.Setenv("TZ", "Mars/Olympus")
	check(t, t.TempDir(), []use{{args: "eval", eval: "new Date(0).getHours()", stdout: "0\n", stderr: `^djs: TZ is "Mars/Olympus"`}})
}
