// Package test262 runs a checkout of the ECMAScript conformance suite in this
// process. Fuel is the only time-out.
package test262

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/internal/engine/meter"
)

// Folders is the parts of the suite that count, under test/.
var Folders = []string{"language", "built-ins", "annexB", "intl402"}

// A Suite is a checkout.
type Suite struct {
	files fs.FS
	// leftOut has the features whose tests do not count.
	leftOut []string
	harness sync.Map // from a file's name to its *bytecode.Program
}

// Open reads a checkout's list of features.
func Open(files fs.FS) (*Suite, error) {
	text, err := fs.ReadFile(files, "features.txt")
	if err != nil {
		return nil, fmt.Errorf("not a test262 checkout: %w", err)
	}
	s := &Suite{files: files, leftOut: []string{"tail-call-optimization", "IsHTMLDDA"}}
	proposals, _, found := strings.Cut(string(text), "## Standard language features")
	if !found {
		return nil, fmt.Errorf("features.txt does not say where its proposals end")
	}
	for line := range strings.Lines(proposals) {
		feature, _, _ := strings.Cut(line, "#")
		// The proposals for Intl count, since libraries and Temporal's calendars rely on them.
		if feature = strings.TrimSpace(feature); feature != "" && !strings.HasPrefix(feature, "Intl.") {
			s.leftOut = append(s.leftOut, feature)
		}
	}
	return s, nil
}

// List returns the tests whose paths under test/ start with one of the prefixes.
func (s *Suite) List(prefixes []string) ([]string, error) {
	var names []string
	for _, prefix := range prefixes {
		root := path.Join("test", prefix)
		if _, err := fs.Stat(s.files, root); err != nil {
			root = path.Dir(root)
		}
		err := fs.WalkDir(s.files, root, func(file string, _ fs.DirEntry, err error) error {
			name := strings.TrimPrefix(file, "test/")
			if strings.HasPrefix(name, path.Clean(prefix)) && strings.HasSuffix(name, ".js") && !strings.Contains(name, "_FIXTURE") {
				names = append(names, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// A test is one file and what its front matter asks for.
type test struct {
	name, source              string
	flags, features, includes []string
	// errorPhase and errorType are set if the test must fail.
	errorPhase, errorType string
}

var frontMatterField = regexp.MustCompile(`(?m)^(flags|features|includes| +phase| +type): *(\[[^\]]*\]|\w+|(?:\n +- .*)+)`)

func (s *Suite) read(name string) (*test, error) {
	source, err := fs.ReadFile(s.files, "test/"+name)
	if err != nil {
		return nil, err
	}
	t := &test{name: name, source: string(source)}
	_, matter, _ := strings.Cut(t.source, "/*---")
	matter, _, _ = strings.Cut(matter, "---*/")
	negative := strings.Contains(matter, "negative:")
	for _, field := range frontMatterField.FindAllStringSubmatch(strings.ReplaceAll(matter, "\r", "\n"), -1) {
		items := strings.FieldsFunc(field[2], func(r rune) bool { return strings.ContainsRune("[], \n", r) })
		switch key := strings.TrimSpace(field[1]); {
		case key == "flags":
			t.flags = items
		case key == "features":
			t.features = items
		case key == "includes":
			t.includes = slices.DeleteFunc(items, func(item string) bool { return item == "-" })
		case key == "phase" && negative:
			t.errorPhase = field[2]
		case key == "type" && negative:
			t.errorType = field[2]
		}
	}
	return t, nil
}

func (t *test) has(flag string) bool { return slices.Contains(t.flags, flag) }

// whyLeftOut names the feature that keeps a test out of the count, if one does.
func (s *Suite) whyLeftOut(t *test) string {
	for _, feature := range t.features {
		if slices.Contains(s.leftOut, feature) {
			return feature
		}
	}
	if t.has("CanBlockIsTrue") || strings.Contains(t.source, "$262.agent") || slices.Contains(t.includes, "atomicsHelper.js") {
		return "agents"
	}
	return ""
}

func (s *Suite) harnessFile(name string) (*bytecode.Program, error) {
	if program, ok := s.harness.Load(name); ok {
		return program.(*bytecode.Program), nil
	}
	text, err := fs.ReadFile(s.files, "harness/"+name)
	if err != nil {
		return nil, err
	}
	program, err := compiler.Compile(bytecode.Source{Name: name, Text: string(text), Goal: bytecode.GoalScript}, meter.Free{})
	if err == nil {
		s.harness.Store(name, program)
	}
	return program, err
}
