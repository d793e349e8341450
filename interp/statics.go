package interp

import (
	"sync"

	"github.com/djs-go/djs/heap"
)

// The static cells are the first of every arena: the names and symbols that Go code
// refers to. Their handles are immediate, and valid in every VM.
var statics = newStatics()

const (
	// undefinedCell is a vector of one undefined, which the cache of a missing
	// property points into. No object has it as its shape, so caches also use it as
	// the shape of all strings.
	undefinedCell heap.Ref = 1
	// firstChar is the first of the 256 one-character strings.
	firstChar heap.Ref = 3
	charWords heap.Ref = heap.StringData + 1
)

type staticHeap struct {
	*heap.Heap
	symbols uint32
	sealed  bool
}

func newStatics() *staticHeap {
	s := &staticHeap{Heap: heap.New(nil, heap.Config{Cap: heap.MaxCap, Room: imageRoom / 4})}
	s.vector(heap.Undefined)
	for c := range 256 {
		s.atom(string([]byte{byte(c)}))
	}
	return s
}

// alloc never collects, since the static cells are far smaller than the least
// allowance.
func (s *staticHeap) alloc(words heap.Ref) heap.Ref {
	r, err := s.Alloc(int64(words))
	if err != nil || s.sealed {
		panic("interp: names and symbols are declared in package-level variables")
	}
	return r
}

func (s *staticHeap) vector(fields ...heap.Value) heap.Ref {
	r := s.alloc(1 + heap.Ref(len(fields)))
	s.Words[r] = heap.Header(heap.KindVector, uint32(len(fields)))
	copy(s.Vector(r), fields)
	return r
}

func (s *staticHeap) atom(latin1 string) heap.Value {
	hash := hashLatin1([]byte(latin1))
	r, _ := s.Atoms.Find(hash, func(r heap.Ref) bool { return string(s.Latin1(r)) == latin1 })
	if r == 0 {
		if _, err := s.Atoms.Reserve(s.Heap); err != nil {
			panic(err)
		}
		r = s.alloc(heap.StringWords(uint32(len(latin1)), false))
		s.Words[r] = heap.Header(heap.KindString, uint32(len(latin1))) | heap.FlagAtom
		s.Words[r+1] = heap.Pair(heap.Ref(hash), r)
		copy(s.Latin1(r), latin1)
		s.Atoms.Add(hash, r)
	}
	return heap.Box(heap.TagString, r)
}

var sealStatics = sync.OnceValue(func() *heap.Heap {
	statics.sealed = true
	statics.Pin()
	return statics.Heap
})

// Name declares a property key, in a package-level variable. It is ASCII and not
// an array index.
func Name(name string) Key { return Key{statics.atomValue(name)} }

// Literal declares an ASCII string, in a package-level variable.
func Literal(text string) Value { return statics.atomValue(text) }

func (s *staticHeap) atomValue(text string) Value { return Value{bits: s.atom(text)} }

func wellKnown(name string) Key {
	statics.symbols++
	hash := heap.Value(mixHash(^statics.symbols))
	r := statics.vector(hash, statics.atom("Symbol."+name), heap.Value(symbolPlain))
	return Key{Value{bits: heap.Box(heap.TagSymbol, r)}}
}

// Char returns the string of one Latin-1 character.
func Char(c byte) Value { return Value{bits: charString(c)} }

func charString(c byte) heap.Value {
	return heap.Value(heap.TagString)<<32 | heap.Value(firstChar+charWords*heap.Ref(c))
}

// EmptyString is "".
var EmptyString = Literal("")

// The well-known symbols.
var (
	SymbolAsyncDispose       = wellKnown("asyncDispose")
	SymbolAsyncIterator      = wellKnown("asyncIterator")
	SymbolDispose            = wellKnown("dispose")
	SymbolHasInstance        = wellKnown("hasInstance")
	SymbolIsConcatSpreadable = wellKnown("isConcatSpreadable")
	SymbolIterator           = wellKnown("iterator")
	SymbolMatch              = wellKnown("match")
	SymbolMatchAll           = wellKnown("matchAll")
	SymbolReplace            = wellKnown("replace")
	SymbolSearch             = wellKnown("search")
	SymbolSpecies            = wellKnown("species")
	SymbolSplit              = wellKnown("split")
	SymbolToPrimitive        = wellKnown("toPrimitive")
	SymbolToStringTag        = wellKnown("toStringTag")
	SymbolUnscopables        = wellKnown("unscopables")
)

// Names that many packages use.
var (
	KeyConstructor = Name("constructor")
	KeyDone        = Name("done")
	KeyLastIndex   = Name("lastIndex")
	KeyLength      = Name("length")
	KeyMessage     = Name("message")
	KeyName        = Name("name")
	KeyNext        = Name("next")
	KeyPrototype   = Name("prototype")
	KeyReturn      = Name("return")
	KeyStack       = Name("stack")
	KeyThen        = Name("then")
	KeyThrow       = Name("throw")
	KeyToString    = Name("toString")
	KeyValue       = Name("value")
	KeyValueOf     = Name("valueOf")
)
