package slab

import (
	"math/bits"
	"reflect"
	"sync"
)

// What Go's allocator does, in bytes.
const (
	minBlockBytes = 32
	// Objects up to this size come in steps of 16, and larger ones in steps of under a fifth.
	fineBytes = 256
	// An object with pointers that is larger than this has a header.
	bareBytes, headerBytes = 512, 8
	// An object that is larger than this takes whole pages.
	smallBytes, pageBytes = 32 << 10, 8 << 10

	// A map starts with one group of slots. Later it may be under half full, and has left
	// as much again in garbage.
	mapBytes, mapGroup, mapGrowth = 48, 8, 5
)

// Rounded returns the most that Go takes for an allocation of this size.
func Rounded(bytes int64) int64 {
	switch {
	case bytes <= minBlockBytes:
		return (bytes + 7) &^ 7
	case bytes <= fineBytes:
		return (bytes + 15) &^ 15
	case bytes <= smallBytes:
		return bytes + bytes/5 + headerBytes
	}
	return (bytes + pageBytes - 1) &^ (pageBytes - 1)
}

// room returns how much of a block is left for values.
func room(bytes int64) int64 {
	if bytes <= bareBytes || bytes > smallBytes {
		return bytes
	}
	return bytes - headerBytes
}

// wideSizes remembers wideLayout's sizes, by type.
var wideSizes sync.Map

// sizeOf returns the size of T on a 64-bit platform, so that all platforms pay the same.
func sizeOf[T any]() int64 {
	t := reflect.TypeFor[T]()
	if bits.UintSize == 64 {
		return int64(t.Size())
	}
	size, known := wideSizes.Load(t)
	if !known {
		size, _ = wideLayout(t)
		wideSizes.Store(t, size)
	}
	return size.(int64)
}

func wideLayout(t reflect.Type) (size, align int64) {
	switch t.Kind() {
	case reflect.Int, reflect.Uint, reflect.Pointer, reflect.Map, reflect.Func:
		return 8, 8
	case reflect.String, reflect.Interface:
		return 16, 8
	case reflect.Slice:
		return 24, 8
	case reflect.Array:
		size, align = wideLayout(t.Elem())
		return size * int64(t.Len()), align
	case reflect.Struct:
		align = 1
		for field := range t.Fields() {
			fieldSize, fieldAlign := wideLayout(field.Type)
			size, align = (size+fieldAlign-1)&^(fieldAlign-1)+fieldSize, max(align, fieldAlign)
		}
		return (size + align - 1) &^ (align - 1), align
	}
	return int64(t.Size()), int64(t.Size())
}
