package journal

import (
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// lock takes a byte far past the end, since a lock here would also keep readers out.
func lock(file *os.File) error {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: math.MaxInt32})
	if err == windows.ERROR_LOCK_VIOLATION {
		return ErrLocked
	}
	return err
}

// syncFolder has nothing to do, since NTFS logs a file's name with the file.
func syncFolder(string) error { return nil }
