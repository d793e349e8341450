package test262

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed known/*.txt
var knownFiles embed.FS

// Known maps what is known to fail to the cause. A name that ends in a slash stands
// for a whole folder, whose files may pass or fail.
type Known map[string]string

// KnownFailures reads the lists in known/. A line is a name under test/, a # and the cause.
func KnownFailures() (Known, error) {
	known := Known{}
	err := fs.WalkDir(knownFiles, "known", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := knownFiles.ReadFile(file)
		for line := range strings.Lines(string(text)) {
			if name, cause, _ := strings.Cut(line, "#"); strings.TrimSpace(name) != "" {
				known[strings.TrimSpace(name)] = strings.TrimSpace(cause)
			}
		}
		return err
	})
	return known, err
}

// MustFail reports whether a file is listed by its own name.
func (k Known) MustFail(name string) bool {
	_, listed := k[name]
	return listed
}

// MayFail reports whether a file, or a folder around it, is listed.
func (k Known) MayFail(name string) bool {
	for i, c := range name {
		if c == '/' && k.MustFail(name[:i+1]) {
			return true
		}
	}
	return k.MustFail(name)
}
