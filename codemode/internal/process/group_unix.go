//go:build unix

package process

import (
	"io"
	"os/exec"
	"sync"
	"syscall"
)

// keeperScript kills its group when its input ends, which the system sees to even if this
// process is killed. While the keeper is unreaped, no other group can get the group's number.
const keeperScript = `trap '' TERM INT HUP; read line; kill -KILL 0`

type group struct {
	id       int
	keeper   *exec.Cmd
	lifeline io.Closer // nil on a system with no shell, where the command leads its group

	mu     sync.Mutex
	killed bool
}

func startInGroup(cmd *exec.Cmd) (*group, error) {
	g := &group{keeper: exec.Command("/bin/sh", "-c", keeperScript)}
	g.keeper.SysProcAttr, g.keeper.Env = &syscall.SysProcAttr{Setpgid: true}, []string{}
	if lifeline, err := g.keeper.StdinPipe(); err == nil && g.keeper.Start() == nil {
		g.id, g.lifeline = g.keeper.Process.Pid, lifeline
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id}
	if err := cmd.Start(); err != nil {
		g.kill()
		return nil, err
	}
	if g.id == 0 {
		g.id = cmd.Process.Pid
	}
	return g, nil
}

func (g *group) terminate() { g.signal(syscall.SIGTERM) }
func (g *group) kill()      { g.signal(syscall.SIGKILL) }

func (g *group) signal(signal syscall.Signal) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.killed || g.id == 0 {
		return
	}
	_ = syscall.Kill(-g.id, signal) // it fails if all have exited
	if g.killed = signal == syscall.SIGKILL; g.killed && g.lifeline != nil {
		_ = g.keeper.Wait() // it was just killed
	}
}
