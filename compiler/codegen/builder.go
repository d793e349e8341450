package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/ast"
	"github.com/djs-go/djs/compiler/internal/slab"
	"github.com/djs-go/djs/compiler/scope"
)

// A builder builds the functions of a unit.
type builder struct {
	unit
	state
}

// state starts afresh for each function.
type state struct {
	job job
	fn  *bytecode.Function
	registers

	scope      *scope.Scope
	innermost  scopeHome
	outerDepth int32

	// dead is set while no path leads to the next instruction.
	dead bool
	// joined is the last pc that has a label. Instructions do not merge across it.
	joined  int
	handler handlerID

	breakTo, continueTo exit
	labelled            map[string]*labelExits
	assigning           assignment
	completion          reg
	resources           reg
	strict              bool // also in the classes of a sloppy function
	thisReady           bool
	fields              int
	fieldsCounted       bool
	// properties are the parameters that are also fields.
	properties []*ast.Ident
}

// buffers are emptied and reused for each function.
type buffers struct {
	code      []bytecode.Instr
	notes     []instrNote
	constants []bytecode.Constant
	positions []bytecode.Position
	labels    []labelState
	handlers  []handler
	cleanups  []cleanup
	resumes   []resume
	links     []ast.Expr
	tests     []pendingTest
	placing   []*scope.Binding
}

// storage has the parts of the finished functions.
type storage struct {
	functions slab.Of[bytecode.Function]
	code      slab.Of[bytecode.Instr]
	live      slab.Of[uint8]
	constants slab.Of[bytecode.Constant]
	positions slab.Of[uint16]
	keys      slab.Of[string]
	strings   slab.Of[bytecode.String]
}

type instrNote struct {
	handler handlerID
	live    uint8
	strict  bool
}

// A label is a place to jump to. The zero label is none.
type label int32

type labelState struct {
	pc   int32
	used bool
}

// A handlerID is an index into buffers.handlers. Zero is none.
type handlerID int32

type handler struct {
	entry label
	reg   reg
	outer handlerID
}

// How many instructions are paid for at a time, when they are emitted and when they are finished.
const instrBatch, finishBatch = 16, 1024

// maxThreading bounds the jumps followed from one jump, since they may form a loop.
const maxThreading = 8

// expect makes room for the functions of a source, by what is usual for its size. That
// only matters while it is short.
func (s *storage) expect(p slab.Payer, functions, tokens int) {
	tokens = min(tokens, 512)
	s.functions.Expect(p, min(functions, 32))
	s.code.Expect(p, tokens*5/8)
	s.live.Expect(p, tokens*5/8)
	s.constants.Expect(p, tokens/5)
	s.positions.Expect(p, tokens*5/4)
	s.strings.Expect(p, tokens/8)
}

func (f *builder) reset(j job, fn *bytecode.Function) {
	f.ledger.Work(functionFuel)
	f.stamp++
	f.state, *fn = state{}, bytecode.Function{}
	f.job, f.fn, f.scope, f.strict = j, fn, j.info.Params.Parent, j.info.Strict
	f.innermost.reg, f.completion, f.resources = none, none, none
	f.fn.Name, f.fn.Strict, f.fn.Start, f.fn.End = j.name, j.info.Strict, j.span.Start, j.span.End
	f.fn.Arrow = j.info.Role == scope.Arrow
	if j.inferred {
		f.fn.Name, f.fn.InferredName = "", j.name
	}
	if j.info.Role == scope.Module {
		f.scope = j.info.Params
	}
	if f.scope != nil {
		f.outerDepth = f.scope.Depth
	}
	f.code, f.notes, f.constants, f.positions = f.code[:0], f.notes[:0], f.constants[:0], f.positions[:0]
	f.labels, f.handlers = append(f.labels[:0], labelState{}), append(f.handlers[:0], handler{})
	f.resumes = f.resumes[:0]
}

func (f *builder) put(in bytecode.Instr) {
	f.emit(in.Op(), reg(in.A()), reg(in.B()), reg(in.C()), in.D())
}

// endsPath has the instructions after which control does not go on.
var endsPath = [256]bool{
	bytecode.Jump: true, bytecode.Return: true, bytecode.ReturnUndefined: true, bytecode.Throw: true, bytecode.ThrowError: true,
}

func (f *builder) emit(op bytecode.Op, a, b, c reg, d int32) {
	if f.dead {
		return
	}
	in := bytecode.Make(op, uint8(a), uint8(b), uint8(c), d)
	if f.prepaid == 0 {
		f.prepay()
	}
	f.prepaid--
	pc := len(f.code)
	f.code, f.notes = f.code[:pc+1], f.notes[:pc+1]
	f.code[pc], f.notes[pc] = in, instrNote{f.handler, uint8(f.top), f.strict}
	if f.handler != 0 {
		f.labels[f.handlers[f.handler].entry].used = true
	}
	f.dead = endsPath[in.Op()]
}

// prepay pays for the next few instructions, and makes room for them.
func (f *builder) prepay() {
	if f.instrsLeft == 0 {
		f.ledger.Fail(f.offset(), "stack overflow: the code is nested too deeply for its size")
	}
	count := min(instrBatch, f.instrsLeft)
	f.ledger.Work(instrFuel * count)
	f.code, f.notes = slab.Grow(f.ledger, f.code, int(count)), slab.Grow(f.ledger, f.notes, int(count))
	f.prepaid, f.instrsLeft = count, f.instrsLeft-count
}

func (f *builder) op0(op bytecode.Op)              { f.emit(op, 0, 0, 0, 0) }
func (f *builder) op1(op bytecode.Op, a reg)       { f.emit(op, a, 0, 0, 0) }
func (f *builder) op2(op bytecode.Op, a, b reg)    { f.emit(op, a, b, 0, 0) }
func (f *builder) op3(op bytecode.Op, a, b, c reg) { f.emit(op, a, b, c, 0) }

// opName emits an instruction whose D is a string.
func (f *builder) opName(op bytecode.Op, a, b reg, name string) { f.emit(op, a, b, 0, f.text(name)) }

func (f *builder) loadInt(dst reg, n int) { f.emit(bytecode.LoadInt, dst, 0, 0, int32(n)) }

// move copies src, unless dst is none. Two moves in a row become one instruction.
func (f *builder) move(dst, src reg) {
	if dst == src || dst == none || f.dead {
		return
	}
	if last := len(f.code) - 1; last >= f.joined && f.code[last].Op() == bytecode.Move && reg(f.code[last].A()) != src {
		f.code[last] = bytecode.Make(bytecode.Move2, f.code[last].A(), f.code[last].B(), uint8(dst), int32(src))
		f.notes[last].live = max(f.notes[last].live, uint8(f.top))
		return
	}
	f.op2(bytecode.Move, dst, src)
}

func (f *builder) throwError(kind reg, message ...string) {
	text := slab.Concat(f.ledger, message...)
	if f.pooledText(text).stamp == 0 {
		f.lasting.Bytes += slab.Rounded(int64(len(text)))
	}
	f.opName(bytecode.ThrowError, 0, kind, text)
}

// at places the next instruction in the source.
func (f *builder) at(offset int32) { f.about(offset, ast.Span{}) }

// about is at, with the text that an error should name.
func (f *builder) about(offset int32, subject ast.Span) {
	if f.dead {
		return
	}
	p := bytecode.Position{PC: int32(len(f.code)), Offset: offset, SubjectStart: subject.Start, SubjectEnd: subject.End}
	if last := len(f.positions) - 1; last >= 0 && f.positions[last].PC == p.PC {
		f.positions[last] = p
		return
	}
	f.positions = slab.Append(f.ledger, f.positions, p)
}

// naming is about, for an error that points at its subject.
func (f *builder) naming(subject ast.Span) { f.about(subject.Start, subject) }

// offset is roughly where the walk has got to.
func (f *builder) offset() int32 {
	if len(f.positions) == 0 {
		return f.job.span.Start
	}
	return f.positions[len(f.positions)-1].Offset
}

func (f *builder) newLabel() label {
	f.labels = slab.Append(f.ledger, f.labels, labelState{})
	return label(len(f.labels) - 1)
}

func (f *builder) bind(l label) {
	if last := len(f.code) - 1; last >= f.joined && f.code[last].Op() == bytecode.Jump && label(f.code[last].D()) == l {
		f.code, f.notes, f.dead = f.code[:last], f.notes[:last], false
	}
	f.labels[l].pc = int32(len(f.code))
	if f.labels[l].used || !f.dead {
		f.dead, f.joined = false, len(f.code)
	}
}

// expect declares that code further on will lead to l, if this point is reached.
func (f *builder) expect(l label) {
	f.labels[l].used = f.labels[l].used || !f.dead
}

// jumpIf emits any instruction whose D is a jump.
func (f *builder) jumpIf(op bytecode.Op, a, b reg, l label) {
	f.expect(l)
	f.emit(op, a, b, 0, int32(l))
}

func (f *builder) jump(l label) { f.jumpIf(bytecode.Jump, 0, 0, l) }

func (f *builder) jumpIfInt(op bytecode.Op, a reg, n int, l label) {
	f.expect(l)
	f.put(bytecode.MakeShort(op, uint8(a), int16(n), int32(l)))
}

func (f *builder) newHandler() handlerID {
	f.ledger.Work(entryFuel)
	f.handlers = slab.Append(f.ledger, f.handlers, handler{entry: f.newLabel(), outer: f.handler})
	return handlerID(len(f.handlers) - 1)
}

// guard makes a new handler the current one.
func (f *builder) guard() handlerID {
	f.handler = f.newHandler()
	return f.handler
}

// catch starts the code of a handler, with the exception in r.
func (f *builder) catch(h handlerID, r reg) {
	f.handler, f.handlers[h].reg = f.handlers[h].outer, r
	f.bind(f.handlers[h].entry)
}

// finish resolves the labels and copies the function out of the buffers.
func (f *builder) finish() {
	fn := f.fn
	if f.spillSize > 0 {
		f.code[f.spillPC] = f.code[f.spillPC].WithD(f.spillSize)
	}
	fn.Code, fn.Live = f.kept.code.List(f.lasting, len(f.code)), f.kept.live.List(f.lasting, len(f.code))
	notes, code, live := f.notes[:len(f.code)], fn.Code[:len(f.code)], fn.Live[:len(f.code)]
	tableEnd := 0
	for pc, in := range f.code {
		if pc%finishBatch == 0 {
			f.ledger.Work(int64(min(finishBatch, len(code)-pc)))
		}
		note := notes[pc]
		if in.Op() == bytecode.Switch {
			tableEnd = pc + 1 + int(in.BC())
		}
		if in.Op().Info().D == bytecode.Offset {
			target := f.follow(in)
			next := f.code[target].Op()
			if in.Op() == bytecode.Jump && pc >= tableEnd && (next == bytecode.Return || next == bytecode.ReturnUndefined) {
				in, note = f.code[target], f.notes[target]
			} else {
				in = in.WithD(target - int32(pc) - 1)
			}
		}
		code[pc], live[pc] = in, note.live
		if note.handler != 0 {
			f.cover(int32(pc), f.handlers[note.handler])
		}
		if note.strict && !fn.Strict {
			f.markStrict(int32(pc))
		}
	}
	f.ledger.Work(int64(len(f.constants)))
	fn.Constants = f.kept.constants.Clone(f.lasting, f.constants)
	f.ledger.Work(2 * int64(len(f.positions)))
	fn.SetPositions(f.positions, func(words int) []uint16 { return f.kept.positions.List(f.lasting, words) })
	fn.Registers = uint8(f.peak)
}

// follow returns where a jump ends up.
func (f *builder) follow(in bytecode.Instr) int32 {
	target := f.labels[in.D()].pc
	for range maxThreading {
		if f.code[target].Op() != bytecode.Jump {
			break
		}
		target = f.labels[f.code[target].D()].pc
	}
	return target
}

func (f *builder) markStrict(pc int32) {
	ranges := f.fn.StrictRanges
	if last := len(ranges) - 1; last >= 0 && ranges[last].End == pc {
		ranges[last].End++
		return
	}
	f.fn.StrictRanges = slab.Append(f.lasting, ranges, bytecode.Range{Start: pc, End: pc + 1})
}

func (f *builder) cover(pc int32, h handler) {
	ranges, target := f.fn.Handlers, f.labels[h.entry].pc
	if last := len(ranges) - 1; last >= 0 && ranges[last].End == pc && ranges[last].Target == target {
		ranges[last].End++
		return
	}
	f.fn.Handlers = slab.Append(f.lasting, ranges, bytecode.Handler{Start: pc, End: pc + 1, Target: target, Register: uint8(h.reg)})
}
