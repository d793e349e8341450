//go:build amd64 || arm64

package heap

import (
	"reflect"

	"golang.org/x/sys/unix"
)

const guardedWords = 1<<32 + pageBytes/wordBytes

// addressSpace estimates how many addresses the process may use. The system hands them out
// from the top down.
func addressSpace() int {
	var limit unix.Rlimit
	page, err := reserve(pageBytes)
	if err != nil || unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil {
		return 0
	}
	return int(min(uint64(reflect.ValueOf(page).Pointer()), limit.Cur))
}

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

func revoke(pages []byte) error { return unix.Mprotect(pages, unix.PROT_NONE) }

// discard gives pages back to the system. They stay usable, and are zero.
func discard(pages []byte) {
	if unix.Madvise(pages, unix.MADV_DONTNEED) != nil { // as in a process that locks its memory
		clear(pages)
	}
}
