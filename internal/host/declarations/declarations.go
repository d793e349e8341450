// Package declarations describes host functions as TypeScript declarations.
//
// Each function's types are written within a number of bytes, in less and less detail
// until they fit. Named Go types and the subschemas that references lead to become
// aliases, which the functions share. The signatures are then placed by their paths.
//
// Invariants:
//   - The text passes tsc --strict, beside TypeScript's own libraries, whatever the input.
//   - Text from the input appears only in comments, string literals and checked identifiers.
//   - What a type cannot say, or has no room for, makes it wider.
//   - The same functions give the same text, in whatever order their paths come.
package declarations

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/schema"
)

// A Function is what a script needs to know of a host function.
type Function struct {
	// Module is the name that it is imported from. If it is empty, Path begins with a global.
	Module string
	// Path has one name or more, of any spelling. It may also begin another function's.
	Path   []string
	Doc    string
	Params []Param
	Result Type
	// Async makes the result a promise, and Void says that there is no Result.
	Async, Void bool
}

// A Param is a parameter. One that is Rest stands for any number more.
type Param struct {
	Type
	Name           string // "argument" if empty
	Optional, Rest bool
}

// A Type describes data by a Go type, a schema or both. With neither, it is any data.
type Type struct {
	Go     reflect.Type
	Schema *schema.Schema
	// Callback makes it a function, whose Module, Path and Doc play no part.
	Callback *Function
	// Stream makes it an AsyncIterable of what the rest describes.
	Stream bool
}

// defaultBytes is Declare's bound for each function.
const defaultBytes = 64 << 10

// Declare returns the declarations, in the order of their paths.
func Declare(functions []Function) string { return DeclareWithin(functions, defaultBytes) }

// DeclareWithin is Declare with a bound on what each function adds, with its comments
// and aliases. Its path comes on top, and a bare signature is written however low the bound is.
func DeclareWithin(functions []Function, bytesEach int) string {
	functions = slices.Clone(functions)
	for i := range functions {
		functions[i].Module = ambientName(functions[i].Module)
	}
	slices.SortStableFunc(functions, func(a, b Function) int {
		return cmp.Or(strings.Compare(a.Module, b.Module), slices.Compare(a.Path, b.Path))
	})
	w, entries := newWriter(), make([]entry, len(functions))
	for i := range functions {
		entries[i] = w.fit(&functions[i], bytesEach)
	}
	return w.layOut(entries)
}

// An entry is a function in words.
type entry struct {
	module             string
	path               []string
	comment, signature string
}

// A detail is how much is said of a function.
type detail struct {
	// depth is how many objects and arrays are looked into. Below zero, all data is unknown.
	depth int
	// These cut the function's own description, and each of the others.
	docBytes, noteBytes int
}

// maxLevels bounds recursion, here and in tsc.
const maxLevels = 200

// A writer has the aliases so far, and the state of an attempt at one function.
type writer struct {
	aliases
	hasStreams bool
	widths     map[*schema.Schema]int

	detail detail
	// room is what the attempt has left. Every step takes some, so it bounds the work too.
	room         int
	depth, level int
	// subject is the name for a type that has none of its own.
	subject string
}

func newWriter() *writer {
	return &writer{aliases: newAliases(), widths: map[*schema.Schema]int{}}
}

func (w *writer) fit(f *Function, bytes int) entry {
	const short, indentation = 100, 2
	details := []detail{
		{maxLevels, bytes, bytes}, {maxLevels, bytes / 2, short}, {maxLevels, bytes / 4, 0},
		{4, bytes / 4, 0}, {2, bytes / 4, 0}, {1, bytes / 8, 0}, {-1, bytes / 4, 0}, {-1, 0, 0},
	}
	for i := 0; ; i++ {
		w.detail, w.room, w.subject = details[i], bytes, f.Path[len(f.Path)-1]
		e := entry{f.Module, f.Path, w.functionComment(f), w.signature(f, ": ")}
		text := e.comment + e.signature
		size := len(text) + (len(f.Path)+1)*indentation*strings.Count(text, "\n") + w.pendingBytes()
		if w.room >= 0 && size <= bytes || i == len(details)-1 {
			w.commit()
			return e
		}
		w.rollBack()
	}
}

// spend takes room for a text, and returns it.
func (w *writer) spend(text string) string {
	w.room -= len(text)
	return text
}

// enter reports whether the attempt may go a level deeper. If so, leave must follow.
func (w *writer) enter() bool {
	if w.room--; w.room < 0 || w.level == maxLevels || w.detail.depth < 0 {
		return false
	}
	w.level++
	return true
}

func (w *writer) leave() { w.level-- }

// inside returns the type of a member of an object or an array, if the detail goes that deep.
func (w *writer) inside(member func() string) string {
	if w.depth == w.detail.depth {
		return unknown
	}
	w.depth++
	defer func() { w.depth-- }()
	return member()
}

func (w *writer) functionComment(f *Function) string {
	lines := []string{clip(f.Doc, w.detail.docBytes)}
	describe := func(tag string, s *schema.Schema) {
		if s != nil && s.Text("description") != f.Doc {
			if text := clip(s.Text("description"), w.detail.noteBytes); text != "" {
				lines = append(lines, tag+" "+text)
			}
		}
	}
	for i, name := range paramNames(f.Params) {
		describe("@param "+name, f.Params[i].Schema)
	}
	describe("@returns", f.Result.Schema)
	return w.spend(comment(strings.Join(lines, "\n")))
}

func paramNames(params []Param) []string {
	names := make([]string, len(params))
	for i, p := range params {
		base := p.Name
		if !isBindable(base) {
			if base = "argument"; p.Rest {
				base = "args"
			}
		}
		names[i] = base
		for n := 2; slices.Contains(names[:i], names[i]); n++ {
			names[i] = base + strconv.Itoa(n)
		}
	}
	return names
}

// signature puts arrow between the parameters and the result.
func (w *writer) signature(f *Function, arrow string) string {
	params := f.Params
	if len(params) == 1 && params[0].Go == reflect.TypeFor[struct{}]() && !params[0].Stream {
		params = nil
	}
	texts := paramNames(params)
	for i, p := range params {
		// A struct says more than the schema inferred from it, such as where a Date goes.
		if p.Go != nil && p.Go.Kind() == reflect.Struct && plain.PlanOf(p.Go).In != plain.AsValue {
			p.Schema = nil
		}
		switch typ := w.typeOf(p.Type); {
		case p.Rest && i == len(params)-1:
			texts[i] = "..." + texts[i] + ": " + arrayOf(typ)
		case !slices.ContainsFunc(params[i:], func(p Param) bool { return !p.Optional && !p.Rest }):
			texts[i] += "?: " + typ
		case p.Optional:
			texts[i] += ": " + union([]string{typ, "undefined"})
		default:
			texts[i] += ": " + typ
		}
	}
	result := "void"
	if !f.Void {
		result = w.typeOf(f.Result)
	}
	if f.Async {
		result = "Promise<" + result + ">"
	}
	return "(" + strings.Join(texts, ", ") + ")" + arrow + result
}

func (w *writer) typeOf(t Type) string {
	text := unknown
	switch {
	case t.Callback != nil:
		if w.enter() {
			text = "(" + w.signature(t.Callback, " => ") + ")"
			w.leave()
		}
	case t.Schema != nil:
		text = w.schemaType(t.Schema, schema.AnyType)
	case t.Go != nil:
		text = w.goType(plain.PlanOf(t.Go))
	}
	if t.Stream {
		w.hasStreams = true
		return "AsyncIterable<" + text + ">"
	}
	return text
}
