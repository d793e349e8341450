// Package journal is the stored format of durable runs, and the log that a sandbox writes
// and replays. docs/journal-format.md has the format, which is kept for good.
//
// A journal is a header and then steps: something that the host did to the sandbox, and
// for a run all that entered it from outside, in order. It holds no bytecode and no figure
// of the engine's own, so any later engine can replay it.
//
// All of a journal is checked before any of it is used. Nothing is written to one until
// all that it holds has been replayed.
package journal

import (
	"encoding/binary"

	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/plain"
)

// A Kind says what a Record is about, and so which fields it uses.
type Kind byte

// The kinds. Their numbers are part of the format.
const (
	header Kind = 1 // Text: a Header in JSON

	// These are steps by themselves.
	Set     Kind = 8 // Name: the path; Values: the data
	SetJSON Kind = 9 // Name: the path; Text

	// These begin a run.
	Eval        Kind = 16 // Name, Text, and Number: the source.Mode
	Program     Kind = 17 // the same, compiled by the host
	CallPath    Kind = 18 // Name: the path; Values: the arguments
	IteratePath Kind = 19 // the same
	CallRef     Kind = 20 // Number: the callback; Values: the arguments

	// These are the events of a run.
	Clock      Kind = 32 // Number: microseconds since the run's last reading, or the epoch
	Entropy    Kind = 33 // Text: the bytes
	Printed    Kind = 34
	Resolved   Kind = 35 // Name: the file that an import from TypeScript meant
	Source     Kind = 36 // Name, and Text: the file's contents
	NoSource   Kind = 37 // Name, and Text: why it could not be read
	Timer      Kind = 38
	GraceOver  Kind = 39
	Sent       Kind = 40 // Call, Name: the function; Values: the arguments; At
	Answered   Kind = 41 // Call, Number: the fuel that the host charged; Values: the result
	Failed     Kind = 42 // Call, Number, Name and Text: the error's; Values: its properties
	Rethrown   Kind = 43 // Call, Number: it failed with the exception of its last callback
	Finished   Kind = 44 // Call, Number: a stream has no more items
	CalledBack Kind = 45 // Call, Number: the callback; Values: the arguments
	Released   Kind = 46 // Number: the callback
	NextItem   Kind = 47
	NoMore     Kind = 48
	Staged     Kind = 49 // Call, Number: its Stage

	// These end a run.
	Ended     Kind = 64
	Stopped   Kind = 65 // Call: the failure.Resource; Number: its limit; Name: the function; At
	Abandoned Kind = 66
)

func (k Kind) isSetting() bool { return k == Set || k == SetJSON }
func (k Kind) isEvent() bool   { return k >= Clock && k <= Staged }
func (k Kind) endsRun() bool   { return k >= Ended && k <= Abandoned }

// BeginsRun reports whether a step of this kind is a run.
func (k Kind) BeginsRun() bool { return k >= Eval && k <= CallRef }

// A Record is one entry of a journal.
type Record struct {
	Kind         Kind
	Call, Number int64
	Name, Text   string
	Values       []plain.Value
	At           failure.Frame // with no Func
}

// Value returns the first of the Values, or undefined.
func (r Record) Value() plain.Value {
	if len(r.Values) == 0 {
		return plain.Value{}
	}
	return r.Values[0]
}

// The bits that say which fields follow.
const (
	hasCall = 1 << iota
	hasNumber
	hasName
	hasText
	hasValues
	hasAt
	allFields = 1<<iota - 1
)

func appendText(out []byte, text string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}

func (r *Record) append(out []byte) []byte {
	out = append(out, byte(r.Kind), 0)
	fields := len(out) - 1
	has := func(bit byte, present bool) bool {
		if present {
			out[fields] |= bit
		}
		return present
	}
	if has(hasCall, r.Call != 0) {
		out = binary.AppendVarint(out, r.Call)
	}
	if has(hasNumber, r.Number != 0) {
		out = binary.AppendVarint(out, r.Number)
	}
	if has(hasName, r.Name != "") {
		out = appendText(out, r.Name)
	}
	if has(hasText, r.Text != "") {
		out = appendText(out, r.Text)
	}
	if has(hasValues, len(r.Values) > 0) {
		out = binary.AppendUvarint(out, uint64(len(r.Values)))
		for _, v := range r.Values {
			out = appendText(out, v.Tape())
		}
	}
	if has(hasAt, r.At.Line > 0) {
		out = binary.AppendUvarint(binary.AppendUvarint(appendText(out, r.At.File), uint64(r.At.Line)), uint64(r.At.Column))
	}
	return out
}

// A cursor reads records, whose texts share its memory. Once it is broken it reads zeros.
type cursor struct {
	rest   string
	broken bool
}

func (c *cursor) take(n uint64) (taken string) {
	if n > uint64(len(c.rest)) {
		c.rest, c.broken = "", true
		return ""
	}
	taken, c.rest = c.rest[:n], c.rest[n:]
	return taken
}

func (c *cursor) count() uint64 {
	n, size := binary.Uvarint([]byte(c.rest[:min(len(c.rest), binary.MaxVarintLen64)]))
	if size <= 0 {
		c.rest, c.broken = "", true
		return 0
	}
	c.rest = c.rest[size:]
	return n
}

func (c *cursor) number() int64 {
	n := c.count()
	return int64(n>>1) ^ -int64(n&1)
}

func (c *cursor) text() string { return c.take(c.count()) }

// peek returns the kind of the next record, or zero at the end.
func (c *cursor) peek() Kind {
	if c.rest == "" {
		return 0
	}
	return Kind(c.rest[0])
}

func (c *cursor) record() (r Record) {
	head := c.take(2)
	if c.broken = c.broken || head[1]&^allFields != 0; c.broken {
		return r
	}
	r.Kind = Kind(head[0])
	if head[1]&hasCall != 0 {
		r.Call = c.number()
	}
	if head[1]&hasNumber != 0 {
		r.Number = c.number()
	}
	if head[1]&hasName != 0 {
		r.Name = c.text()
	}
	if head[1]&hasText != 0 {
		r.Text = c.text()
	}
	if head[1]&hasValues != 0 {
		const mostArguments = 1 << 20
		count := c.count()
		for c.broken = c.broken || count > mostArguments; count > 0 && !c.broken; count-- {
			v, ok := plain.FromTape(c.text())
			r.Values, c.broken = append(r.Values, v), c.broken || !ok
		}
	}
	if head[1]&hasAt != 0 {
		r.At = failure.Frame{File: c.text(), Line: int(c.count()), Column: int(c.count())}
	}
	return r
}
