package interp

import (
	"strconv"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// errorTrace is the field of an error that holds its trace.
const errorTrace = 0

// A trace is a cell: the index of the builtin that was running, and a template and an
// instruction index for each frame. The text is made when a script first reads it, so
// it has the name that a subclass's constructor gave, as in node.
const (
	traceBuiltin = iota
	traceFrames
)

const (
	// DefaultTraceFrames is the first value of Error.stackTraceLimit.
	DefaultTraceFrames = 10
	maxStackFrames     = 64
)

// KeyStackTraceLimit names the property of Error that says how many frames a trace has.
var KeyStackTraceLimit = Name("stackTraceLimit")

// A Location is a point in a function's source.
type Location struct {
	Func    string
	Program *bytecode.Program
	Offset  int32
}

func (vm *VM) location(template heap.Ref, pc int) Location {
	program, code := vm.compiled(template)
	name := vm.excerpt(vm.h.Words[template+templateName].Ref(), maxExcerpt)
	return Location{name, program, code.PositionAt(pc).Offset}
}

// Stack returns where the innermost frames are. It costs no fuel.
func (vm *VM) Stack() []Location {
	defer func(fuel int64) { vm.fuel = fuel }(vm.fuel)
	var stack []Location
	for i := vm.top; i > 0 && len(stack) < maxStackFrames; i-- {
		_, pc := vm.position(&vm.frames[i])
		stack = append(stack, vm.location(vm.templateOf(vm.stack[vm.frames[i].base]), pc))
	}
	return stack
}

// ErrorStack returns where an object of ClassError was made.
func (vm *VM) ErrorStack(e Value) []Location { return vm.traceLocations(vm.Field(e, errorTrace)) }

// A thrown value that is not an Error has no trace, so the latest one is kept with its
// place, until a catch clause takes it.
var rootThrown, rootThrownIn, rootThrownAt = NewRunRoot(), NewRunRoot(), NewRunRoot()

func (vm *VM) noteThrow(v Value) {
	if f := &vm.frames[vm.top]; !vm.Is(v, ClassError) {
		vm.roots[rootThrown], vm.roots[rootThrownIn] = vm.Raw(v), vm.h.Words[vm.stack[f.base].Ref()+closureTemplate]
		vm.roots[rootThrownAt] = heap.Value(f.pc - vm.codeStart(f) - 1)
	}
}

// ThrowSite returns where a value that is not an Error was thrown, if that is known.
func (vm *VM) ThrowSite(v Value) []Location {
	if !vm.roots[rootThrownIn].IsRef() || vm.roots[rootThrown] != vm.Raw(v) {
		return nil
	}
	return []Location{vm.location(vm.roots[rootThrownIn].Ref(), int(vm.roots[rootThrownAt].Int()))}
}

func (vm *VM) traceLocations(trace Value) []Location {
	if !trace.IsCell() {
		return nil
	}
	var stack []Location
	for frames := vm.Cell(trace)[traceFrames:]; len(frames) > 0; frames = frames[2:] {
		stack = append(stack, vm.location(frames[0].Ref(), int(frames[1].Int())))
	}
	return stack
}

// traceLimit reads Error.stackTraceLimit without running a script.
func (vm *VM) traceLimit() int {
	constructor := vm.intrinsic(ErrorConstructor)
	if !constructor.IsObject() {
		return DefaultTraceFrames
	}
	raw, _ := vm.peek(constructor.Ref(), KeyStackTraceLimit.v.bits)
	if limit := vm.Handle(raw); limit.IsNumber() && limit.Float() > 0 {
		return int(min(limit.Float(), maxStackFrames))
	}
	return 0
}

func (vm *VM) captureTrace(skip Value) (Value, error) {
	top, builtin, limit := vm.top, Undefined, vm.traceLimit()
	if b := vm.builtinOf(vm.stack[vm.callee]); b != nil && b.Name != "" && skip.IsUndefined() && limit > 0 {
		builtin = Int(b.index)
	}
	for i := vm.top; i > max(0, vm.top-DefaultTraceFrames) && skip.IsObject(); i-- {
		if vm.stack[vm.frames[i].base] == vm.Raw(skip) {
			top = i - 1
			break
		}
	}
	count := min(top, limit)
	vm.Accrue(int64(count+1) * fuelPerIteration)
	trace, err := vm.NewVector(heap.KindVector, traceFrames+2*int64(count), Undefined)
	if err != nil {
		return Value{}, err
	}
	cell := vm.Cell(trace)
	cell[traceBuiltin] = builtin.bits
	for i := range count {
		f := &vm.frames[top-i]
		cell[traceFrames+2*i] = vm.h.Words[vm.stack[f.base].Ref()+closureTemplate]
		cell[traceFrames+2*i+1] = heap.Value(max(f.pc-vm.codeStart(f), 1) - 1)
	}
	return trace, nil
}

// CaptureStack gives an object a stack property, as Error.captureStackTrace does.
func (vm *VM) CaptureStack(o, skip Value) error {
	trace, err := vm.captureTrace(skip)
	if err != nil {
		return err
	}
	if at, attrs := vm.findOwn(vm.Ref(o), KeyStack.v.bits); attrs == Hidden|attrComputed && vm.ClassOf(o) == ClassError {
		vm.h.Words[at] = heap.Lazy
		vm.SetField(o, errorTrace, trace)
		return nil
	}
	text, err := vm.traceText(o, trace)
	if err != nil {
		return err
	}
	return vm.DefineOrThrow(o, KeyStack, Data(text, Hidden))
}

// CopyTrace makes one error seem to have been made where another was.
func (vm *VM) CopyTrace(to, from Value) {
	if target, source := vm.Field(to, errorTrace), vm.Field(from, errorTrace); target.IsCell() && source.IsCell() {
		vm.SetField(to, errorTrace, source)
	}
}

func (vm *VM) formatTrace(e Value) (Value, error) { return vm.traceText(e, vm.Field(e, errorTrace)) }

var defaultErrorName = Literal("Error")

func (vm *VM) traceText(o, trace Value) (Value, error) {
	b := vm.NewBuilder()
	name, _ := vm.Peek(o, KeyName)
	message, _ := vm.Peek(o, KeyMessage)
	if !name.IsString() {
		name = defaultErrorName
	}
	err := b.Write(name)
	if err == nil && message.IsString() && vm.StringLen(message) > 0 {
		if err = b.WriteString(": "); err == nil {
			err = b.Write(message)
		}
	}
	if builtin := vm.CellGet(trace, traceBuiltin); err == nil && builtin.IsNumber() {
		err = b.WriteString("\n    at " + natives[builtin.Int64()].Name + " (native)")
	}
	for _, at := range vm.traceLocations(trace) {
		if err != nil {
			break
		}
		line, column := at.Program.LineColumn(at.Offset)
		vm.Accrue(16*fuelPerIteration + int64(column)/2)
		place := at.Program.Name + ":" + strconv.Itoa(line) + ":" + strconv.Itoa(column)
		if at.Func != "" {
			place = " (" + place + ")"
		}
		// A function's name may be long, so it is not copied on the way.
		for _, part := range [...]string{"\n    at ", at.Func, place} {
			if err == nil {
				err = b.WriteString(part)
			}
		}
	}
	if err != nil {
		return Value{}, err
	}
	return b.String(), nil
}
