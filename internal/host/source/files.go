package source

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Resolve returns the name of the file that a specifier means in the source referrer.
func Resolve(referrer, specifier string) (string, error) {
	dir := "."
	if relative := strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../"); relative && fs.ValidPath(path.Clean(referrer)) {
		dir = path.Dir(referrer)
	}
	name := path.Join(dir, specifier)
	if !fs.ValidPath(name) || strings.Contains(name, `\`) {
		return "", errors.New("it is outside the modules' root")
	}
	return name, nil
}

// FindTypeScript returns the file that a name means in TypeScript, where an import
// names what its source would be compiled to, or leaves the ending out.
func FindTypeScript(root fs.FS, name string) string {
	var candidates []string
	switch ending := path.Ext(name); ending {
	case ".js", ".mjs":
		candidates = []string{strings.TrimSuffix(name, "js") + "ts"}
	case ".ts", ".mts", ".json":
	default:
		candidates = []string{name + ".ts", name + ".js", path.Join(name, "index.ts")}
	}
	for _, candidate := range candidates {
		if info, err := fs.Stat(root, candidate); err == nil && info.Mode().IsRegular() {
			return candidate
		}
	}
	return name
}

// Read returns the start of a file, at most this many bytes of UTF-8. Its error has no
// path of the host's in it.
func Read(root fs.FS, name string, most int64) (string, error) {
	text, err := read(root, name, most)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return text, err
}

func read(root fs.FS, name string, most int64) (string, error) {
	// Opening a pipe or a device can block past any deadline.
	if root, ok := root.(fs.StatFS); ok {
		if info, err := root.Stat(name); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			return "", errors.New("it is not a regular file")
		}
	}
	file, err := root.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	var text strings.Builder
	_, err = io.Copy(&text, io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), most))
	return text.String(), err
}
