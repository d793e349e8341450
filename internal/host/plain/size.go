package plain

import (
	"reflect"
	"sync"
)

const wordBytes = 8

// SizeOf returns what a Go value of a type takes where a pointer has 64 bits, so that
// what is charged for it is the same on every platform.
func SizeOf(t reflect.Type) int64 {
	switch t.Kind() {
	case reflect.String, reflect.Interface:
		return 2 * wordBytes
	case reflect.Slice:
		return 3 * wordBytes
	case reflect.Array:
		return int64(t.Len()) * SizeOf(t.Elem())
	case reflect.Struct:
		return structSize(t)
	case reflect.Int, reflect.Uint, reflect.Uintptr, reflect.Pointer, reflect.UnsafePointer, reflect.Map, reflect.Chan, reflect.Func:
		return wordBytes
	}
	return int64(t.Size())
}

// structSizes is by type. Each error of a host function is weighed, and listing fields is slow.
var structSizes sync.Map

func structSize(t reflect.Type) (size int64) {
	if known, ok := structSizes.Load(t); ok {
		return known.(int64)
	}
	for field := range t.Fields() {
		own := SizeOf(field.Type)
		if own >= wordBytes {
			size = aligned(size)
		}
		size += own
	}
	structSizes.Store(t, aligned(size))
	return aligned(size)
}

func aligned(bytes int64) int64 { return (bytes + wordBytes - 1) / wordBytes * wordBytes }
