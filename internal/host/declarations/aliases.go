package declarations

import (
	"reflect"
	"strconv"

	"github.com/djs-go/djs/internal/host/schema"
)

// An origin is what an alias stands for: a Go type or a subschema.
type origin struct {
	goType reflect.Type
	schema *schema.Schema
}

// aliases are the named types. What an attempt adds can be taken back.
type aliases struct {
	// names has "" for an alias that is being written and has not been referred to.
	names map[origin]string
	// byText has the name for a base, a comment and a type, since tools repeat their definitions.
	byText map[[3]string]string
	taken  map[string]bool
	uses   map[string]int // of each base

	written   []string
	committed int
	undo      []func()
}

func newAliases() aliases {
	return aliases{names: map[origin]string{}, byText: map[[3]string]string{}, taken: map[string]bool{}, uses: map[string]int{}}
}

func put[K comparable, V any](a *aliases, table map[K]V, key K, value V) {
	old, had := table[key]
	table[key] = value
	a.undo = append(a.undo, func() {
		if table[key] = old; !had {
			delete(table, key)
		}
	})
}

func (a *aliases) pendingBytes() (n int) {
	for _, text := range a.written[a.committed:] {
		n += len(text)
	}
	return n
}

func (a *aliases) commit() { a.committed, a.undo = len(a.written), nil }

func (a *aliases) rollBack() {
	for i := len(a.undo) - 1; i >= 0; i-- {
		a.undo[i]()
	}
	a.written, a.undo = a.written[:a.committed], nil
}

func (a *aliases) freshName(base string) string {
	for n := a.uses[base] + 1; ; n++ {
		name := base
		if n > 1 {
			name += strconv.Itoa(n)
		}
		if !a.taken[name] && !inLibrary(name) {
			put(a, a.uses, base, n)
			put(a, a.taken, name, true)
			return name
		}
	}
}

// alias returns the name for a type, and declares it the first time. That also ends recursion.
func (a *aliases) alias(of origin, hint string, describe func() (comment, typ string)) string {
	base := typeName(hint)
	name, known := a.names[of]
	if !known {
		put(a, a.names, of, "")
		comment, typ := describe()
		text := [3]string{base, comment, typ}
		if name = a.names[of]; name == "" && a.byText[text] != "" {
			name = a.byText[text]
		} else {
			if name == "" {
				name = a.freshName(base)
			}
			put(a, a.byText, text, name)
			a.written = append(a.written, comment+"type "+name+" = "+typ+";\n")
		}
	} else if name == "" {
		name = a.freshName(base)
	}
	put(a, a.names, of, name)
	return name
}
