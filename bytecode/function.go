package bytecode

import (
	"math/big"
	"sort"
)

// MaxRegisters is the size of the largest frame.
const MaxRegisters = 255

// MaxRecordKeys is the most keys that NewRecord takes.
const MaxRecordKeys = 32

// A Kind says how a function may be called.
type Kind uint8

// The kinds of function.
const (
	Ordinary           Kind = iota // also a constructor, with a prototype property
	Method                         // also arrows, accessors, initialisers and top-level code
	BaseConstructor                // NewClass gives it its prototype property
	DerivedConstructor             // the same, and R1 starts as the hole
	Generator
	Async
	AsyncGenerator
)

// A Function is compiled code.
type Function struct {
	Name string
	// InferredName is for stacks alone. If Name is empty, it may be the end of what the
	// function was assigned to: a.b, also for a.prototype.b, or b for this.b.
	InferredName string
	Kind         Kind
	// Arrow is set if the function ignores the this that it is called with.
	Arrow  bool
	Strict bool
	// SimpleParams is false if there is a default, a pattern or a rest parameter.
	SimpleParams bool
	// Params is how many registers from R2 up hold arguments on entry.
	Params    uint8
	Registers uint8
	// Fields estimates how many properties a constructor gives its instance.
	Fields        uint8
	widePositions bool
	Length        int32 // the length property
	// Start and End are the function's text in the source.
	Start, End int32

	Code []Instr
	// Live has, for each instruction, a count of registers from R0 that covers
	// its inputs and all that is read later. The collector clears the rest, and
	// a suspended coroutine does not keep them.
	Live      []uint8
	Constants []Constant
	// Handlers lists inner ranges before the ranges around them.
	Handlers []Handler
	// StrictRanges is the code of a sloppy function that is strict all the same: the
	// heritage and the computed keys of its classes. It is in order.
	StrictRanges []Range
	// positions has the fields of each Position, in order of PC: their low halves, and then
	// the high ones if widePositions is set. Offsets count from Start.
	positions []uint16
	// Globals is what DeclareGlobals declares.
	Globals *Globals
}

// A Range is the instructions from Start up to End.
type Range struct{ Start, End int32 }

// StrictAt reports whether the instruction at pc is strict code.
func (f *Function) StrictAt(pc int) bool {
	i := sort.Search(len(f.StrictRanges), func(i int) bool { return int(f.StrictRanges[i].End) > pc })
	return f.Strict || i < len(f.StrictRanges) && int(f.StrictRanges[i].Start) <= pc
}

// A Handler catches what the instructions from Start up to End throw: the value
// goes to Register and the code goes on at Target.
type Handler struct {
	Start, End, Target int32
	Register           uint8
}

// Globals lists the names that a script, or an eval, declares globally.
type Globals struct {
	Vars, Functions, Lets, Consts []string
	// BlockFunctions become vars only where nothing forbids it (Annex B).
	BlockFunctions []string
	// Deletable is set for eval code.
	Deletable bool
	// Redeclare replaces what has these names already. Lets and Consts are then created
	// by InitGlobal, so that code which fails before that leaves their names as they were.
	Redeclare bool
}

// A Constant is one of the types below.
type Constant interface{ isConstant() }

type (
	// Number is a number.
	Number float64
	// String is a string or a property name.
	String string
	// BigInt is a BigInt.
	BigInt struct{ Value *big.Int }
	// FunctionIndex is an index into Program.Functions.
	FunctionIndex int32
	// Keys is NewRecord's property names: distinct, and none an array index.
	Keys []string
	// Slots has MapArguments' slot for each parameter, or -1 for none.
	Slots []int32
	// Template is the strings of a tagged template.
	Template struct{ Parts []TemplatePart }
	// RegExp is a regular expression literal.
	RegExp struct {
		Pattern, Flags string
		Program        Sized // a *regex.Program
	}
	// EvalScope is what the compiler needs to compile a direct eval later.
	EvalScope struct{ Scope Sized }
)

// A TemplatePart is one string of a tagged template.
type TemplatePart struct {
	Cooked, Raw string
	Invalid     bool // a bad escape leaves no cooked text
}

// Sized is an immutable value of another stage, which knows how many bytes it
// counts for against a heap cap.
type Sized interface{ Size() int64 }

func (Number) isConstant()        {}
func (*String) isConstant()       {}
func (BigInt) isConstant()        {}
func (FunctionIndex) isConstant() {}
func (Keys) isConstant()          {}
func (Slots) isConstant()         {}
func (*Template) isConstant()     {}
func (*RegExp) isConstant()       {}
func (EvalScope) isConstant()     {}
