package cldr

import (
	"iter"
	"slices"
	"strings"
)

// A Table maps keys to strings: a locale's own entries, over those that it inherits.
type Table struct {
	block  *block
	parent *Table
}

// Get returns a key's value, or "" if it has none.
func (t *Table) Get(key string) string {
	value, _ := t.Lookup(key)
	return value
}

// Lookup returns a key's value and whether it has one.
func (t *Table) Lookup(key string) (string, bool) {
	var keys *keyList
	var number int32
	var known bool
	for ; t != nil && t.block != nil; t = t.parent {
		if t.block.keys != keys {
			keys = t.block.keys
			number, known = keys.numbers[key]
		}
		if !known {
			continue
		}
		if i, found := slices.BinarySearch(t.block.numbers, number); found {
			if t.block.values[i] == markRemoved {
				break
			}
			return t.block.values[i], true
		}
	}
	return "", false
}

// Under yields the entries whose keys start with a prefix, in the order of their keys
// and with the prefix cut off. It is slow: keep what comes of it in a [Cache].
func (t *Table) Under(prefix string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		var keys []string
		for level := t; level != nil && level.block != nil; level = level.parent {
			all := level.block.keys.names
			first, _ := slices.BinarySearch(all, prefix)
			for i := first; i < len(all) && strings.HasPrefix(all[i], prefix); i++ {
				keys = append(keys, all[i])
			}
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			if value, ok := t.Lookup(key); ok && !yield(key[len(prefix):], value) {
				return
			}
		}
	}
}
