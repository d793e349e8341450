package cldr

import (
	"compress/flate"
	"embed"
	"errors"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"sync"
)

// Bytes that UTF-8 never has.
const (
	markEnd     = "\xff"
	markRemoved = "\xfe"
	markEmpty   = "\xfd"
)

// An archive is one section's file: compressed members, of which the first lists the
// others, one has the keys, and the rest are named after their locales.
type archive struct {
	file    io.ReaderAt
	members map[string]span
	keys    func() *keyList
}

type span struct{ offset, length int64 }

// A keyList numbers the keys of an archive, in their order.
type keyList struct {
	names   []string
	numbers map[string]int32
}

// A block is the entries in which a locale differs from its parent.
type block struct {
	keys    *keyList
	numbers []int32
	values  []string
}

// must is for reading embedded data, which fails only if the build is damaged.
func must[T any](value T, err error) T {
	if err != nil {
		panic("cldr: " + err.Error())
	}
	return value
}

// openArchive reads a file's list of members. A missing file has none.
func openArchive(files *embed.FS, section string) *archive {
	a := &archive{members: map[string]span{}}
	file, err := files.Open("data/" + section + ".bin")
	if errors.Is(err, fs.ErrNotExist) && files != &english {
		return a
	}
	a.file = must(file, err).(io.ReaderAt)
	var size [2]byte
	must(a.file.ReadAt(size[:], 0))
	last := span{int64(len(size)), int64(size[0]) | int64(size[1])<<8}
	for member := range strings.FieldsSeq(a.inflate(last)) {
		name, length, _ := strings.Cut(member, ":")
		last = span{last.offset + last.length, must(strconv.ParseInt(length, 10, 64))}
		a.members[name] = last
	}
	a.keys = sync.OnceValue(a.readKeys)
	return a
}

func (a *archive) inflate(s span) string {
	reader := inflaters.Get().(inflater)
	defer inflaters.Put(reader)
	return string(must(io.ReadAll(must(reader, reader.Reset(io.NewSectionReader(a.file, s.offset, s.length), nil)))))
}

type inflater interface {
	io.Reader
	flate.Resetter
}

// A first use of Intl reads a dozen sections, and a new reader is larger than most of them.
var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

func (a *archive) readKeys() *keyList {
	names := strings.Split(a.inflate(a.members["keys"]), markEnd)
	keys := &keyList{names, make(map[string]int32, len(names))}
	for i, name := range names {
		keys.numbers[name] = int32(i)
	}
	return keys
}

// block decodes a locale's own entries, or returns nil if it has none.
func (a *archive) block(locale string) *block {
	member, ok := a.members[locale]
	if !ok {
		return nil
	}
	b, number := &block{keys: a.keys()}, int32(0)
	for value := range strings.SplitSeq(a.inflate(member), markEnd) {
		if value != "" {
			b.numbers, b.values = append(b.numbers, number), append(b.values, strings.TrimPrefix(value, markEmpty))
		}
		number++
	}
	return b
}
