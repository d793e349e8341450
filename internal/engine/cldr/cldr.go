// Package cldr holds tables from the Unicode Common Locale Data Repository, version 48.
//
// The data is divided into sections, a topic each, and a section has a [Table] of
// strings for every locale. English is embedded here. Package locales offers the
// other languages, if the host imports it.
//
// Nothing is decoded until it is asked for. What has been decoded never changes, is
// shared by all sandboxes, and is bounded by the size of the data: caches are keyed
// by available locales only. Callers charge the same whether or not it was loaded.
//
// The scripts in generate/ write the data, and generate/frame.mjs gives its layout.
package cldr

import (
	"embed"
	"strings"
	"sync"
)

// Root is the locale that all others inherit from. Tables that are the same in every
// language belong to it.
const Root = "und"

// FuelPerLookup is the price of one [Table.Get], with building its key.
const FuelPerLookup = 15

var (
	//go:embed data
	english embed.FS
	others  *embed.FS
)

// Offer adds the other languages. Package locales calls it while it initialises.
func Offer(files *embed.FS) { others = files }

// Offered reports whether the host has imported the other languages.
func Offered() bool { return others != nil }

// parents maps each locale to the one that it inherits from.
var parents = sync.OnceValue(func() *Table { return &Table{block: openArchive(&english, "locales").block(Root)} })

// Available reports whether there is data for a canonical tag without extensions.
func Available(locale string) bool {
	if others == nil && locale != "en" && !strings.HasPrefix(locale, "en-") {
		return false
	}
	return Parent(locale) != ""
}

// Parent returns the locale that another inherits from, or "" for Root and for one that is unknown.
func Parent(locale string) string { return parents().Get(locale) }

// A Cache keeps one immutable value for each key, of which there must be a fixed
// number. The zero value is ready.
type Cache[K comparable, V any] struct{ values sync.Map }

// Get returns the value for a key, which it builds if need be.
func (c *Cache[K, V]) Get(key K, build func(K) V) V {
	value, ok := c.values.Load(key)
	if !ok {
		value, _ = c.values.LoadOrStore(key, build(key))
	}
	return value.(V)
}

// A Section is one topic's tables. Declare it as a variable, with only its Name.
type Section struct {
	Name string

	once     sync.Once
	archives []*archive
	tables   Cache[string, *Table]
}

// Table returns the table of Root or of a locale that is Available.
func (s *Section) Table(locale string) *Table { return s.tables.Get(locale, s.load) }

func (s *Section) load(locale string) *Table {
	s.once.Do(func() { s.archives = openArchives(s.Name) })
	inherited := &Table{}
	if locale != Root {
		parent := Parent(locale)
		if parent == "" {
			panic("cldr: no locale " + locale)
		}
		inherited = s.Table(parent)
	}
	for _, a := range s.archives {
		if b := a.block(locale); b != nil {
			return &Table{b, inherited}
		}
	}
	return inherited
}
