//go:build amd64 || arm64

package heap

import "golang.org/x/sys/unix"

// reserve returns addresses that take no memory, and cannot be used yet.
func reserve(bytes int) ([]byte, error) {
	region, err := unix.Mmap(-1, 0, bytes, unix.PROT_NONE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	// An arena fills from its start, so a large one takes far fewer faults with large pages.
	const smallPagesUpTo = 8 << 20
	if err == nil && bytes > smallPagesUpTo {
		_ = unix.Madvise(region[smallPagesUpTo:], unix.MADV_HUGEPAGE) // it is only advice
	}
	return region, err
}

func commit(pages []byte) error { return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_WRITE) }

// discard gives pages back to the system. They stay usable, and are zero.
func discard(pages []byte) {
	if unix.Madvise(pages, unix.MADV_DONTNEED) != nil { // as in a process that locks its memory
		clear(pages)
	}
}
