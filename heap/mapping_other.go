//go:build !linux || !(amd64 || arm64)

package heap

import "errors"

// Here every arena is in Go's heap, and grows by copying.

func reserve(int) ([]byte, error) { return nil, errors.ErrUnsupported }
func commit([]byte) error         { return errors.ErrUnsupported }
func discard([]byte)              {}
