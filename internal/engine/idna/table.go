package idna

import (
	"bufio"
	"compress/flate"
	_ "embed"
	"encoding/binary"
	"sort"
	"strings"
	"sync"
)

// packed has the IDNA mapping table and some properties of Unicode 17.0, copyright
// Unicode, Inc., under the Unicode License v3. generate.mjs has its format.
//
//go:embed table.bin
var packed string

// properties is what the rules ask of a character. Only valid ones have any but the first two.
type properties uint16

const (
	valid properties = 1 << iota
	mapped
	mark
	virama
	joinsLeft
	joinsRight
	transparent
	// The bidirectional classes that a label may have.
	leftToRight
	rightToLeft
	arabicNumber
	europeanNumber
	nonspacing
	neutral
)

// A run is code points that are alike.
type run struct {
	end rune
	properties
	to string
}

var table struct {
	once sync.Once
	runs []run
}

func unpack() {
	data := bufio.NewReader(flate.NewReader(strings.NewReader(packed)))
	next := func() rune {
		n, _ := binary.ReadVarint(data) // zero at the end
		return rune(n)
	}
	for start, count := rune(0), next(); count > 0; start, count = start+count, next() {
		r := run{end: start + count, properties: properties(next())}
		for n, base := next(), start; n > 0; n, base = n-1, 0 {
			r.to += string(base + next())
		}
		table.runs = append(table.runs, r)
	}
}

func lookup(r rune) *run {
	table.once.Do(unpack)
	return &table.runs[sort.Search(len(table.runs), func(i int) bool { return table.runs[i].end > r })]
}

func has(r rune, some properties) bool { return lookup(r).properties&some != 0 }
