package main

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"runtime/debug"
	"strings"

	"golang.org/x/text/transform"

	"github.com/djs-go/djs"
)

const (
	maxScriptSize = 32 << 20
	// A script over largeScript bytes takes more to compile than the 4 MiB that Go's heap may hold anyway.
	largeScript        = 320 << 10
	compilingGCPercent = 800
)

// A script is source text, and its place among the modules that it may import.
type script struct {
	// name is the script's path in root, which is what its imports are relative to.
	name, text string
	root       string // the current folder if it is empty
}

func (s *script) isLarge() bool { return len(s.text) > largeScript }

// readScript leaves bytes that are not UTF-8 to the compiler, which shows their line.
func readScript(file string) (script, error) {
	text, err := readText(file, maxScriptSize, transform.Nop)
	return script{name: displayName(file), text: text}, err
}

// placeUnder makes root, or else the file's own folder, the root of the script's imports.
func (s *script) placeUnder(root, file string) error {
	switch {
	case file == stdinPath:
		s.root = root
	case root == "":
		s.root, s.name = filepath.Split(file)
	default:
		name, err := relativePath(root, file)
		if err != nil {
			return fmt.Errorf("--root: %w", err)
		}
		s.root, s.name = root, filepath.ToSlash(name)
	}
	return nil
}

func relativePath(root, file string) (string, error) {
	dir, err := realPath(filepath.Dir(file))
	if err != nil {
		return "", err
	}
	realRoot, err := realPath(root)
	if err != nil {
		return "", err
	}
	name, err := filepath.Rel(realRoot, filepath.Join(dir, filepath.Base(file)))
	if err != nil || !filepath.IsLocal(name) || name == "." {
		return "", fmt.Errorf("%s is not in a folder under %s", file, root)
	}
	return name, nil
}

func realPath(dir string) (string, error) {
	real, err := filepath.Abs(dir)
	if err == nil {
		real, err = filepath.EvalSymlinks(real)
	}
	if err != nil {
		return "", fileError(dir, err)
	}
	return real, nil
}

// compileOptions returns what the flags ask for.
func (g goalFlags) compileOptions() (opts []djs.CompileOption) {
	if g.script {
		opts = append(opts, djs.AsScript())
	}
	if g.typescript {
		opts = append(opts, djs.AsTypeScript())
	}
	if g.snippet {
		opts = append(opts, djs.AsSnippet())
	}
	return opts
}

func (g goalFlags) compile(s script) (*djs.Program, error) {
	if s.isLarge() {
		// Nearly all that the compiler allocates is live until it returns.
		defer debug.SetGCPercent(debug.SetGCPercent(compilingGCPercent))
	}
	extension := strings.ToLower(path.Ext(s.name))
	g.typescript = g.typescript || extension == ".ts" || extension == ".mts"
	opts := g.compileOptions()
	if g.script || g.snippet {
		return djs.Compile(s.name, s.text, opts...)
	}
	if !g.module && extension != ".mjs" && extension != ".mts" {
		if program, err := djs.Compile(s.name, s.text, opts...); !errors.Is(err, djs.ErrNeedsModule) {
			return program, err
		}
	}
	return djs.Compile(s.name, s.text, append(opts, djs.AsModule())...)
}

func (g goalFlags) compileFile(file string) (*djs.Program, error) {
	s, err := readScript(file)
	if err != nil {
		return nil, err
	}
	return g.compile(s)
}
