//go:build !unix && !windows

package process

import (
	"errors"
	"os/exec"
)

type group struct{}

func startInGroup(*exec.Cmd) (*group, error) { return nil, errors.ErrUnsupported }

func (*group) terminate() {}
func (*group) kill()      {}
