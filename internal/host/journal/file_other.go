//go:build !windows && (!unix || aix || solaris)

package journal

import (
	"errors"
	"os"
)

func lock(*os.File) error { return errors.New("this platform cannot lock a file") }

func syncFolder(string) error { return errors.ErrUnsupported }
