// Package mainstack makes Go enlarge the main goroutine's stack once, while it has few frames.
// Moving a deep one reads the tables of all its functions, which are pages of the binary that
// a short run never needs. The package imports nothing, so it is among the first to initialise.
package mainstack

func init() { reserve(false) }

// reserve touches none of its frame unless it reads.
//
//go:noinline
func reserve(read bool) byte {
	if !read {
		return 0
	}
	var frame [40 << 10]byte
	return last(frame[:])
}

//go:noinline
func last(frame []byte) byte { return frame[len(frame)-1] }
