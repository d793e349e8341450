// Package process runs a command so that neither it nor what it starts outlives this
// process, however this process ends.
//
// The command and its descendants form a group, which is stopped as a whole. A descendant
// that leaves the group on purpose, as a daemon does, is out of reach.
package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// patience is how long a command has to exit after its input has closed, and again after a signal.
const patience = time.Second

// A Process is a command that has been started. Its output ends when its group has.
type Process struct {
	Stdin          io.WriteCloser
	Stdout, Stderr io.ReadCloser

	group  *group
	exited chan struct{}
	state  *os.ProcessState
	stop   sync.Once
}

// An EndError says that a command has ended, and what it last wrote to standard error.
type EndError struct {
	State     *os.ProcessState
	LastLines []string
}

func (e *EndError) Error() string {
	if len(e.LastLines) == 0 {
		return fmt.Sprintf("its process ended with %v", e.State)
	}
	return fmt.Sprintf("its process ended with %v, and last wrote %q", e.State, strings.Join(e.LastLines, " | "))
}

// Start starts a command that has no input or output set.
func Start(cmd *exec.Cmd) (*Process, error) {
	// The pipes of package exec close when the command exits, with its last words unread.
	var ours, theirs [3]*os.File
	var errs [3]error
	theirs[0], ours[0], errs[0] = os.Pipe()
	ours[1], theirs[1], errs[1] = os.Pipe()
	ours[2], theirs[2], errs[2] = os.Pipe()
	defer closeAll(theirs)
	p := &Process{Stdin: ours[0], Stdout: ours[1], Stderr: ours[2], exited: make(chan struct{})}
	err := errors.Join(errs[:]...)
	if err == nil {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = theirs[0], theirs[1], theirs[2]
		p.group, err = startInGroup(cmd)
	}
	if err != nil {
		closeAll(ours)
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // the state has it
		p.state = cmd.ProcessState
		p.group.kill()
		close(p.exited)
	}()
	return p, nil
}

func closeAll(files [3]*os.File) {
	for _, f := range files {
		_ = f.Close() // nothing is buffered
	}
}

// Stop closes the command's input, then asks its group to end, and then kills it. It returns how the command ended.
func (p *Process) Stop() *os.ProcessState {
	p.stop.Do(func() {
		_ = p.Stdin.Close() // nothing is buffered
		for _, insist := range []func(){p.group.terminate, p.group.kill} {
			select {
			case <-p.exited:
			case <-time.After(patience):
				insist()
			}
		}
	})
	<-p.exited
	return p.state
}
