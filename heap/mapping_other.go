//go:build !linux || !(amd64 || arm64)

package heap

import "errors"

// Here every arena is in Go's heap, and grows by copying.

const guardedWords = 1

func addressSpace() int           { return 0 }
func revoke([]byte) error         { return errors.ErrUnsupported }
func reserve(int) ([]byte, error) { return nil, errors.ErrUnsupported }
func commit([]byte) error         { return errors.ErrUnsupported }
func discard([]byte)              {}
