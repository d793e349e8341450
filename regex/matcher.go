package regex

import (
	"errors"
	"slices"

	"github.com/djs-go/djs/internal/engine/meter"
)

// A Host pays for a match and holds its subject.
type Host interface {
	meter.Meter
	// Subject returns the text in one of the two forms, and nil for the other.
	// It is called again after every Lease.
	Subject() (latin1 []byte, utf16 []uint16)
}

const (
	// chunkUnits is how far a scan goes between looks at the fuel.
	chunkUnits = 2048
	// unitsPerFuel is how many code units a tight scan passes for a unit of fuel.
	unitsPerFuel = 2
	// matchFuel is the price of setting a match up.
	matchFuel = 8

	// The backtracker may spend, for each instruction of the expanded pattern,
	// setupAllowance and then unitAllowance for each code unit that it has reached.
	// That is about what the Pike VM would take to be compiled and to get as far.
	setupAllowance = 512
	unitAllowance  = 2
	// maxLinearFrames is the stack past which the Pike VM, which needs none, takes over.
	maxLinearFrames = 1 << 18
)

// errHandOver stops the backtracker for the Pike VM. It never leaves Match.
var errHandOver = errors.New("regex: the backtracker's allowance is spent")

// A Matcher is scratch space for one match at a time. Its zero value is ready.
type Matcher struct {
	operation
	fewRegisters  [128]int32
	fewFrames     [256]frame
	moreRegisters *[1024]int32
}

// An operation is the state of one Match.
type operation struct {
	program     *Program
	host        Host
	registers   []int32
	stack       []frame
	err         error
	byCodePoint bool
	mayHandOver bool
	// fuel counts down from fuelBatch, and is charged when it goes below zero.
	fuel          int
	spent, leased int64
	// origin is where the search began, attempt where the current attempt did,
	// and reach the furthest position seen while charging.
	origin, attempt, reach int
}

// Match finds the first match that begins at start or, unless sticky, after it.
// It returns nil if there is none, and otherwise the start and end of each
// group, both -1 for a group that took no part. The offsets are valid until the
// next call. The program's own g and y flags play no part.
func (m *Matcher) Match(p *Program, host Host, start int, sticky bool) ([]int32, error) {
	latin1, utf16 := host.Subject()
	if len(utf16) > 0 {
		m.begin(p, host)
		return m.end(match(m, utf16, start, sticky))
	}
	start, fuel := p.NearestStart(latin1, start, sticky)
	if err := host.Charge(int64(fuel)); err != nil || start == noStart {
		return nil, err
	}
	return m.MatchLatin1(p, host, latin1, start, sticky)
}

// MatchLatin1 is Match for a caller that has the host's subject at hand, and has asked
// NearestStart. A pattern that needs no choices is answered before a match is set up.
func (m *Matcher) MatchLatin1(p *Program, host Host, subject []byte, start int, sticky bool) ([]int32, error) {
	if run := p.search.soleRun; run != nil {
		if taken := countLatin1(run, subject[start:], min(p.search.longestRun, chunkUnits)); taken > 0 && taken < chunkUnits {
			m.fewRegisters[0], m.fewRegisters[1] = int32(start), int32(start+taken)
			if err := host.Charge(int64(matchFuel/2 + taken/unitsPerFuel)); err != nil {
				return nil, err
			}
			return m.fewRegisters[:2], nil
		}
	}
	m.begin(p, host)
	return m.end(match(m, subject, start, sticky))
}

func (m *Matcher) begin(p *Program, host Host) {
	m.program, m.host = p, host
	m.stack = m.fewFrames[:]
	m.byCodePoint, m.mayHandOver = p.flags.ByCodePoint(), p.expandedSize > 0
	m.fuel, m.spent = fuelBatch-matchFuel, 0
}

func (m *Matcher) end(found bool) (captures []int32, err error) {
	if err = m.err; err == nil {
		err = m.host.Charge(int64(fuelBatch - m.fuel))
	}
	if found && err == nil {
		captures = m.registers[:2*m.program.groups]
	}
	if m.leased > 0 {
		m.release(m.leased)
		m.registers, m.stack = nil, nil
	}
	m.program, m.err = nil, nil
	return captures, err
}

func match[U unit](m *Matcher, subject []U, start int, sticky bool) bool {
	p := m.program
	if start < 0 || start > len(subject) {
		return false
	}
	if m.byCodePoint && splitsPair(subject, start) {
		start--
	}
	if p.search.anchored && start > 0 {
		return false
	}
	m.origin, m.attempt, m.reach = start, start, start
	if sticky = sticky || p.search.anchored; sticky && !p.entry.first.has(keyAt(subject, start)) {
		return false
	}

	if int(p.registers) <= len(m.fewRegisters) {
		m.registers = m.fewRegisters[:p.registers]
	} else if m.lease(registerBytes * int64(p.registers)) {
		m.registers, subject = m.manyRegisters(int(p.registers)), fetchSubject[U](m.host)
	} else {
		return false
	}
	if p.groups > 1 {
		m.fuel -= p.groups / 4
		for spans := m.registers[:2*p.groups]; len(spans) > 0; {
			spans = spans[copy(spans, unsetSpans[:]):]
		}
	}

	found := backtrack(m, subject, start, sticky)
	if m.err == errHandOver {
		m.err = nil
		return runPike[U](m, m.attempt, sticky)
	}
	return found
}

// unsetSpans is never written.
var unsetSpans = [64]int32(slices.Repeat([]int32{-1}, 64))

// manyRegisters keeps a slice of a fixed size, which serves a lexer's hundreds of groups.
func (m *Matcher) manyRegisters(n int) []int32 {
	if n > len(m.moreRegisters) {
		return make([]int32, n)
	} else if m.moreRegisters == nil {
		m.moreRegisters = new([1024]int32)
	}
	return m.moreRegisters[:n]
}

func fetchSubject[U unit](host Host) (subject []U) {
	latin1, utf16 := host.Subject()
	switch target := any(&subject).(type) {
	case *[]byte:
		*target = latin1
	case *[]uint16:
		*target = utf16
	}
	return subject
}

// spend counts fuel at a position, and reports whether the match may go on.
func (m *Matcher) spend(fuel, pos int) bool {
	m.fuel -= fuel
	return m.fuel >= 0 || m.charge(pos)
}

// charge passes the counted fuel on to the host. After an error it leaves fuel
// below zero, so that a caller who misses the error meets it at its next look.
func (m *Matcher) charge(pos int) bool {
	if m.err != nil {
		return false
	}
	units := int64(fuelBatch - m.fuel)
	if m.err = m.host.Charge(units); m.err != nil {
		return false
	}
	m.fuel = fuelBatch
	m.spent += units
	m.reach = max(m.reach, pos)
	if m.mayHandOver && m.spent > m.allowance() {
		m.err = errHandOver
		m.fuel = -1
	}
	return m.err == nil
}

func (m *Matcher) allowance() int64 {
	size := int64(m.program.expandedSize) + 8
	parsing := 4 * fuelPerStep * int64(len(m.program.pattern))
	return parsing + size*(setupAllowance+unitAllowance*int64(m.reach-m.origin))
}

// lease pays for memory that the operation is about to allocate. The caller must
// fetch the subject again.
func (m *Matcher) lease(bytes int64) bool {
	if m.err == nil {
		m.err = m.host.Charge(bytes / 16)
	}
	if m.err == nil {
		m.err = m.host.Lease(bytes)
	}
	if m.err != nil {
		m.fuel = -1
		return false
	}
	m.leased += bytes
	return true
}

func (m *Matcher) release(bytes int64) {
	m.leased -= bytes
	m.host.Release(bytes)
}

// growStack doubles the stack. The caller must fetch the subject again.
func (m *Matcher) growStack() bool {
	if m.mayHandOver && len(m.stack) >= maxLinearFrames {
		m.err = errHandOver
		return false
	}
	if !m.lease(2 * frameBytes * int64(len(m.stack))) {
		return false
	}
	grown := make([]frame, 2*len(m.stack))
	const piece = 2048
	for from := 0; from < len(m.stack); from += piece {
		moved := copy(grown[from:], m.stack[from:min(from+piece, len(m.stack))])
		if m.err = m.host.Charge(int64(moved) / 2); m.err != nil {
			m.release(frameBytes * int64(len(grown)))
			m.fuel = -1
			return false
		}
	}
	m.dropStack()
	m.stack = grown
	return true
}

func (m *Matcher) dropStack() {
	if len(m.stack) > len(m.fewFrames) {
		m.release(frameBytes * int64(len(m.stack)))
	}
	m.stack = m.fewFrames[:]
}
