// Package regex compiles and matches ECMAScript regular expressions under a meter.
//
// Only the signatures are here so far: Compile checks nothing and Match fails.
package regex

import (
	"errors"

	"github.com/djs-go/djs/internal/meter"
)

// A SyntaxError refuses a pattern or its flags. Any other error is the meter's.
type SyntaxError struct {
	Reason string
	// Offset is where in the pattern, or the flags, the fault was found.
	Offset int
}

func (e *SyntaxError) Error() string { return "Invalid regular expression: " + e.Reason }

// Options adjust Compile.
type Options struct {
	// Linear makes backreferences and lookaround syntax errors.
	Linear bool
	// Budget, if not nil, is drawn on besides the limit for one pattern.
	Budget *Budget
}

// A Budget is the compile steps that the literals of one source share.
type Budget struct{ steps int64 }

// NewBudget returns the budget for a source of the given length.
func NewBudget(sourceLength int) *Budget { return &Budget{int64(sourceLength)} }

// A GroupName is a name and the groups that have it, of which a match sets one at most.
type GroupName struct {
	Name   string
	Groups []int
}

// A Program is a compiled pattern. It is immutable, so goroutines may share it.
type Program struct{ flags Flags }

// Compile compiles a pattern, which must not be a slice of the arena since
// Compile takes leases. It has released them all when it returns.
func Compile(pattern []uint16, flags Flags, opts Options, m meter.Meter) (*Program, error) {
	return &Program{flags}, nil
}

// Size is the bytes that the holder of the program should lease for it.
func (p *Program) Size() int64 { return 0 }

// Flags returns the flags that the program was compiled with.
func (p *Program) Flags() Flags { return p.flags }

// NumCaptures counts the groups, with the whole match as group 0.
func (p *Program) NumCaptures() int { return 1 }

// GroupNames returns the distinct names in order of first appearance, or nil.
func (p *Program) GroupNames() []GroupName { return nil }

// A Host pays for a match and holds its subject.
type Host interface {
	meter.Meter
	// Subject returns the text in one of the two forms, and nil for the other.
	// It is called again after every Lease.
	Subject() (latin1 []byte, utf16 []uint16)
}

// A Matcher is scratch space for one match at a time. Its zero value is ready.
type Matcher struct{}

// Match finds the first match that begins at start or, unless sticky, after it.
// It returns nil if there is none, and otherwise the start and end of each
// group, both -1 for a group that took no part. The offsets are valid until the
// next call. The program's own g and y flags play no part.
func (m *Matcher) Match(p *Program, host Host, start int, sticky bool) ([]int32, error) {
	return nil, errors.New("regex: the matchers are not written yet")
}
