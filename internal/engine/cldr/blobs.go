package cldr

import "sync"

// Blobs is a file of byte strings by name, for data that is no table of text. Declare it as a
// variable, with only its Name.
type Blobs struct {
	Name string

	once     sync.Once
	archives []*archive
}

// Read unpacks a blob, or returns "" if there is none. It is slow: keep what comes of it in a [Cache].
func (b *Blobs) Read(name string) string {
	b.once.Do(func() { b.archives = openArchives(b.Name) })
	for _, a := range b.archives {
		if member, ok := a.members[name]; ok {
			return a.inflate(member)
		}
	}
	return ""
}

// openArchives opens a file that is built in, and its like in package locales.
func openArchives(name string) []*archive {
	archives := []*archive{openArchive(&english, name)}
	if others != nil {
		archives = append(archives, openArchive(others, name))
	}
	return archives
}
