package regex

// An opcode says what an instruction does before it goes on to next. R is the
// registers: the start and end of each group, then the state of loops and
// lookarounds. To set one is undone by backtracking; to store one is not.
type opcode uint8

const (
	opUnit          opcode = iota // consume a Latin-1 unit that is in first
	opClass                       // consume a character of class
	opText                        // consume text
	opAnyCaseText                 // consume text, with some letters in either case
	opWords                       // consume the first word of list that is next; alt tries the later ones
	opMoreWords                   // resume opWords
	opFork                        // try next, then alt
	opSpan                        // consume min to max characters of class; alt, if any, gives them back
	opGiveBack                    // resume a span with fewer characters
	opLazySpan                    // consume nothing yet, and let alt take up to max characters
	opTakeMore                    // resume a lazy span with more characters of class
	opStore                       // store R[register] = position
	opSet                         // set R[register] = position
	opClear                       // set R[min:max] = -1
	opAssert                      // require assertion
	opBeginOptional               // set R[register] = position, where an iteration that may not be empty begins
	opEndOptional                 // require R[register] != position
	opResetCount                  // set R[register] = 0
	opCount                       // set R[register]++, then go to the body, the exit or, if both are allowed, their fork in next
	opLook                        // store the stack's height and the position from R[register] on; alt is the continuation
	opLookEnd                     // drop the choices made since opLook, then go back there or, if negated, fail
	opBackreference               // consume the text from R[register] to R[register+1] again
	opClassBehind                 // opClass, backwards
	opTextBehind                  // opAnyCaseText, backwards
	opMatch                       // succeed
)

// An inst is a vertex of the graph that the matchers walk.
type inst struct {
	op        opcode
	assertion assertion
	folding   folding
	lazy      bool // opCount: the fork prefers the exit
	nullable  bool // opCount: R[register+1] is where the iteration began
	negated   bool // opLook, opLookEnd
	backward  bool // opBackreference
	hasGroups bool // opLookEnd
	id        int32
	register  int32
	min, max  int32
	next, alt *inst
	class     *class
	// first holds whatever can be next in the subject if a match is to be reached
	// from here. It lets the matchers skip starts, alternatives and retries. Most instructions
	// share theirs with a successor, a class or a table; see ownsFirst.
	first *unitSet
	// ahead is next.first, which choices look at.
	ahead *unitSet
}

// A graph is a compiled pattern.
type graph struct {
	entry *inst
	// insts is indexed by id.
	insts []*inst
	// An instruction that consumes a text, or one of a list of words, has its index in register.
	texts     []word
	lists     [][]word
	registers int32
}

// ownsFirst reports whether first is a set of the instruction's own, made from its successors'.
func (in *inst) ownsFirst() bool {
	switch in.op {
	case opSpan, opLazySpan:
		return in.min == 0
	case opAssert:
		return in.assertion == atEnd || in.assertion == atLineEnd
	case opLook:
		return !in.negated
	}
	return in.op == opFork
}

// sharedFirst returns first for any other instruction.
func (in *inst) sharedFirst() *unitSet {
	switch in.op {
	case opUnit, opText, opAnyCaseText, opWords:
		return in.first
	case opClass, opSpan, opLazySpan:
		return &in.class.units
	case opLook:
		return in.alt.first
	case opLookEnd, opBackreference, opClassBehind, opTextBehind, opMatch:
		return &anyUnit
	}
	return in.next.first
}

// widenFirst adds to a set of the instruction's own what the successors' sets now allow.
func (in *inst) widenFirst() {
	switch {
	case !in.ownsFirst():
	case in.op == opFork:
		for _, branch := range [...]*inst{in.next, in.alt} {
			if branch != nil {
				in.first.addAll(branch.first)
			}
		}
	case in.op == opAssert:
		*in.first = in.assertion.allowedNext()
		in.first.keepOnly(in.next.first)
	case in.op == opLook:
		*in.first = *in.alt.first
		in.first.keepOnly(in.next.first)
	default:
		*in.first = in.class.units
		in.first.addAll(in.next.first)
	}
}

// An assertion is a condition on the code units on both sides of a position.
type assertion uint8

const (
	atStart assertion = iota
	atEnd
	atLineStart
	atLineEnd
	atWordBoundary
	atNoWordBoundary
)

// noUnit is what lies before and after the subject.
const noUnit = -1

func unitAt[U unit](subject []U, pos int) rune {
	if uint(pos) < uint(len(subject)) {
		return rune(subject[pos])
	}
	return noUnit
}

func (a assertion) holds(before, after rune, folding folding) bool {
	switch a {
	case atStart:
		return before == noUnit
	case atEnd:
		return after == noUnit
	case atLineStart:
		return endsLine(before)
	case atLineEnd:
		return endsLine(after)
	}
	return (isWord(before, folding) != isWord(after, folding)) == (a == atWordBoundary)
}

// allowedNext is for atEnd and atLineEnd. The others allow anything.
func (a assertion) allowedNext() (next unitSet) {
	if next.add(keyEnd); a == atLineEnd {
		next.add('\n')
		next.add('\r')
		next.add(keyWide)
	}
	return next
}

func endsLine(r rune) bool { return r == noUnit || r == '\n' || r == '\r' || r|1 == 0x2029 }

func isWord(r rune, folding folding) bool {
	return isLetter(r) || isDigit(r) || r == '_' || folding == unicodeCase && (r == 0x17F || r == 0x212A)
}
