package journal

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// MaxSize is the most that a journal may be allowed to hold.
const MaxSize = 1 << 30

// ErrLocked matches the error for a file that is open already.
var ErrLocked = errors.New("it is in use by another process or sandbox")

// A File is a Store on disk, which only one holder has open at a time.
type File struct {
	file *os.File
	size int64
	// listed is set once the file's name is known to be on disk too.
	listed bool
}

// OpenFile opens and locks a file, and makes one that only its owner can read if there is none.
func OpenFile(path string) (*File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, errorf("%w", err)
	}
	var info os.FileInfo
	if err = lock(file); err == nil {
		info, err = file.Stat()
	}
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a regular file")
	}
	if err != nil {
		return nil, errors.Join(errorf("%s: %w", path, err), file.Close())
	}
	return &File{file: file, size: info.Size()}, nil
}

// Load returns the file's contents.
func (f *File) Load() ([]byte, error) {
	const lastRecord = 1 << 20
	if f.size > MaxSize+lastRecord {
		return nil, fmt.Errorf("it is longer than the limit of %d bytes", MaxSize)
	}
	data := make([]byte, f.size)
	_, err := io.ReadFull(io.NewSectionReader(f.file, 0, f.size), data)
	return data, err
}

// Append puts data at an offset, and ends the file there.
func (f *File) Append(offset int64, data []byte) error {
	if offset == 0 {
		// The file may have been made, empty, by someone else.
		if err := f.file.Chmod(0o600); err != nil {
			return err
		}
	}
	if f.size > offset {
		if err := f.file.Truncate(offset); err != nil {
			return err
		}
	}
	n, err := f.file.WriteAt(data, offset)
	f.size = offset + int64(n)
	return err
}

// Sync waits until the file is on disk.
func (f *File) Sync() error {
	if err := f.file.Sync(); err != nil || f.listed {
		return err
	}
	f.listed = true
	return syncFolder(filepath.Dir(f.file.Name()))
}

// Close lets the file go.
func (f *File) Close() error { return f.file.Close() }
