package tz

import (
	_ "embed"
	"encoding/binary"
	"sync"
)

// encoded is what gen writes. A number is a signed varint, a text is its length and its
// bytes, and a list is its length and its items:
//
//	file    = list of history as a text, list of entry
//	history = list of (offset, is DST, abbreviation), list of change, POSIX rule
//	change  = the step from the change before, index of the setting
//	entry   = name, index of the primary entry, index of the history
//
// A step is twice a number of quarter hours, or one more than twice a number of seconds.
//
//go:embed zones.bin
var encoded string

// An entry is a name of the database.
type entry struct {
	name    string
	primary int32
	history func() *history
}

var database = sync.OnceValue(func() []entry {
	d := decoder{encoded}
	histories := make([]func() *history, d.number())
	for i := range histories {
		histories[i] = sync.OnceValue((&decoder{d.text()}).history)
	}
	entries := make([]entry, d.number())
	for i := range entries {
		entries[i] = entry{d.text(), int32(d.number()), histories[d.number()]}
	}
	return entries
})

type decoder struct{ rest string }

func (d *decoder) history() *history {
	h := new(history)
	h.settings = make([]Setting, d.number())
	for i := range h.settings {
		h.settings[i] = Setting{int(d.number()), d.number() == 1, d.text()}
	}
	count := d.number()
	h.changes, h.changeTo = make([]int64, count), make([]uint8, count)
	var instant int64
	for i := range count {
		if step := d.number(); step&1 == 0 {
			instant += step >> 1 * 900
		} else {
			instant += step >> 1
		}
		h.changes[i], h.changeTo[i] = instant, uint8(d.number())
	}
	h.ruleText = d.text()
	h.rule = parseRule(h.ruleText)
	return h
}

func (d *decoder) number() int64 {
	n, size := binary.Varint([]byte(d.rest[:min(len(d.rest), binary.MaxVarintLen64)]))
	d.rest = d.rest[size:]
	return n
}

func (d *decoder) text() (text string) {
	length := d.number()
	text, d.rest = d.rest[:length], d.rest[length:]
	return text
}
