package journal

import (
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/plain"
)

// A Store keeps the bytes of one journal.
type Store interface {
	Load() ([]byte, error)
	// Append puts data at an offset, in place of whatever is there and after it.
	Append(offset int64, data []byte) error
	Sync() error
}

// flushBytes is the most that waits in memory, apart from one record.
const flushBytes = 64 << 10

// A Log is a journal in use by one sandbox: first replayed, then appended to. The nil
// Log replays nothing and records nothing. Its first failure is final.
type Log struct {
	store  Store
	limit  int64
	Header Header

	upcoming []Step
	// Steps counts those that have begun.
	Steps int64
	// events is what is left of the run that is being replayed, and end its last record.
	events    cursor
	end       Record
	stages    map[int64]Stage
	lastClock int64

	size     int64
	sum      uint32
	frame    []byte // after room for its head
	unsynced bool
	err      error
}

// Open reads a journal. If it is new, it gets this header.
func Open(store Store, limit int64, fresh Header) (*Log, error) {
	data, err := store.Load()
	if err != nil {
		return nil, errorf("reading it: %w", err)
	}
	contents, err := Parse(data)
	if err != nil {
		return nil, err
	}
	l := &Log{store: store, limit: limit, Header: contents.Header, upcoming: contents.Steps, size: contents.size, sum: contents.sum}
	if l.size == 0 {
		l.Header = fresh
	}
	return l, nil
}

// Err returns why the Log can no longer be used.
func (l *Log) Err() error {
	if l == nil {
		return nil
	}
	return l.err
}

// Fail makes the Log unusable.
func (l *Log) Fail(format string, args ...any) error {
	if l.err == nil {
		l.err = errorf(format, args...)
	}
	return l.err
}

// Upcoming returns the recorded steps that have not begun.
func (l *Log) Upcoming() []Step { return l.upcoming }

// Begin starts a step: the next recorded one, which must be the same, or else a new one.
func (l *Log) Begin(step Record) error {
	if l == nil || l.err != nil {
		return l.Err()
	}
	l.lastClock, l.events, l.end, l.stages = 0, cursor{}, Record{}, nil
	if len(l.upcoming) == 0 {
		if l.size == 0 && len(l.frame) == 0 {
			text, _ := json.Marshal(l.Header) // it has only numbers and text
			l.add(Record{Kind: header, Text: string(text)})
		}
		if err := l.Append(step); err != nil {
			return err
		}
		l.Steps++
		return nil
	}
	next := l.upcoming[0]
	if !next.Begin.sameStep(step) {
		return l.Fail("its step %d %s", l.Steps+1, next.Begin.difference(step))
	}
	l.events, l.end, l.stages, l.Steps = cursor{rest: next.events}, next.End, next.Stages, l.Steps+1
	if l.upcoming = l.upcoming[1:]; len(l.upcoming) == 0 {
		l.upcoming = nil
	}
	return nil
}

func (r Record) isSource() bool { return r.Kind == Eval || r.Kind == Program }

func (r Record) sameStep(other Record) bool {
	return (r.isSource() && other.isSource() || r.Kind == other.Kind && r.Name == other.Name) &&
		r.Number == other.Number && r.Text == other.Text && sameValues(r.Values, other.Values)
}

func sameValues(a, b []plain.Value) bool {
	return slices.EqualFunc(a, b, func(a, b plain.Value) bool { return a.Tape() == b.Tape() })
}

func (r Record) difference(other Record) string {
	switch {
	case r.isSource() && other.isSource() && r.Text == other.Text:
		return "ran this source with other options"
	case r.isSource() && other.isSource():
		return "ran other source"
	case r.isSource():
		return "ran " + failure.OneLine(r.Name)
	case r.Kind.isSetting() && r.Name == other.Name:
		return "set " + failure.OneLine(r.Name) + " to other data"
	case r.Kind.isSetting():
		return "set " + failure.OneLine(r.Name)
	}
	return "called another function, or gave it other arguments"
}

// Outcome returns the record that ends the run being replayed. It has no Kind if there is none.
func (l *Log) Outcome() Record {
	if l == nil {
		return Record{}
	}
	return l.end
}

// Replaying reports whether the run has more that is recorded.
func (l *Log) Replaying() bool { return l != nil && (l.events.rest != "" || l.end.Kind != 0) }

// Peek returns the kind of the next event, or zero if none is recorded. How often a script
// reads the clock or prints may change with the engine, so those records are passed over.
func (l *Log) Peek() Kind {
	if l == nil {
		return 0
	}
	for {
		switch l.events.peek() {
		case Clock:
			l.lastClock += l.events.record().Number
		case Printed:
			l.events.record()
		case 0:
			return l.end.Kind
		default:
			return l.events.peek()
		}
	}
}

// Take returns the event that Peek saw. At the end of the run it has no Kind.
func (l *Log) Take() Record {
	if l.events.rest == "" {
		return Record{}
	}
	r := l.events.record()
	if l.events.rest == "" {
		l.events = cursor{} // lets the journal's bytes go
	}
	return r
}

// TakeIf is Take, if the very next record is of this kind.
func (l *Log) TakeIf(k Kind) (Record, bool) {
	if l == nil || l.events.peek() != k {
		return Record{}, false
	}
	return l.Take(), true
}

// Diverged fails the Log because the script did something else than was recorded.
func (l *Log) Diverged(did string, recorded Record) error {
	was := "something else"
	switch recorded.Kind {
	case 0:
		was = "the end of the run"
	case Sent:
		was = "a call of " + recorded.Name
	case Source, NoSource, Resolved:
		was = "an import of " + recorded.Name
	}
	return l.Fail("in step %d the script %s, where the journal has %s", l.Steps, failure.OneLine(did), failure.OneLine(was))
}

// Send records a call, or reports that it was sent before.
func (l *Log) Send(call Record) (before bool, err error) {
	if l.Peek() == 0 {
		return false, l.Append(call)
	}
	switch r := l.Take(); {
	case r.Kind != Sent || r.Name != call.Name || r.Call != call.Call:
		return true, l.Diverged("calls "+call.Name, r)
	case !sameValues(r.Values, call.Values):
		return true, l.Diverged("gives other arguments to "+call.Name, r)
	}
	return true, nil
}

// RecordedClock returns the reading that a replay gets, in microseconds.
func (l *Log) RecordedClock() int64 {
	r, _ := l.TakeIf(Clock)
	l.lastClock += r.Number
	return l.lastClock
}

// AppendClock records a reading.
func (l *Log) AppendClock(micros int64) error {
	step := micros - l.lastClock
	l.lastClock = micros
	return l.Append(Record{Kind: Clock, Number: step})
}

// Append records something. It fails with a *failure.Limit when the journal is full.
func (l *Log) Append(r Record) error {
	if l == nil || l.err != nil {
		return l.Err()
	}
	before := len(l.frame)
	l.add(r)
	if size := l.size + int64(len(l.frame)); size > l.limit {
		l.frame = l.frame[:before]
		return &failure.Limit{Resource: failure.JournalSize, Limit: l.limit, Used: size}
	}
	if len(l.frame) > flushBytes {
		return l.Flush()
	}
	return nil
}

func (l *Log) add(r Record) {
	if len(l.frame) == 0 {
		l.frame = append(l.frame, make([]byte, frameHead)...)
	}
	l.frame = r.append(l.frame)
}

// End ends a run: as was recorded, or else with this record, for which there is always room.
func (l *Log) End(r Record) error {
	switch {
	case l == nil || l.err != nil:
		return l.Err()
	case l.Peek() == 0:
		l.add(r)
		return l.Commit()
	case l.Peek() != r.Kind:
		return l.Diverged("ends", l.Take())
	}
	l.end = Record{}
	return nil
}

// Skip passes over all that is left of the run being replayed.
func (l *Log) Skip() { l.events, l.end = cursor{}, Record{} }

// Flush hands the store what has been recorded, so that it outlives the process.
func (l *Log) Flush() error {
	if l == nil || l.err != nil || len(l.frame) == 0 {
		return l.Err()
	}
	frame, payload := l.frame, l.frame[frameHead:]
	binary.LittleEndian.PutUint32(frame, uint32(len(payload)))
	binary.LittleEndian.PutUint32(frame[4:], checksum(0, frame[:4]))
	l.sum = checksum(l.sum, payload)
	frame = binary.LittleEndian.AppendUint32(frame, l.sum)
	const keptBytes = 4 << 10
	if l.frame = frame[:0]; cap(frame) > keptBytes {
		l.frame = nil
	}
	if l.size == 0 {
		frame = append([]byte(firstLine), frame...)
	}
	if err := l.store.Append(l.size, frame); err != nil {
		return l.Fail("writing it: %w", err)
	}
	l.size, l.unsynced = l.size+int64(len(frame)), true
	return nil
}

// Commit is Flush, so that what has been recorded also outlives the machine.
func (l *Log) Commit() error {
	if err := l.Flush(); err != nil || l == nil || !l.unsynced {
		return err
	}
	if err := l.store.Sync(); err != nil {
		return l.Fail("writing it: %w", err)
	}
	l.unsynced = false
	return nil
}
