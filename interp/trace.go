package interp

import (
	"strconv"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/heap"
)

// errorTrace is the field of an error that holds its trace.
const errorTrace = 0

// A trace is a cell: the error's name and message as they were, the name of the
// builtin that was running, and a template and an instruction index for each frame.
// The text is made only if a script reads it.
const (
	traceName = iota
	traceMessage
	traceBuiltin
	traceFrames
)

const (
	maxTraceFrames = 10
	maxStackFrames = 64
)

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

func (vm *VM) captureTrace(o, skip Value) (Value, error) {
	top, builtin := vm.top, Undefined
	if b := vm.builtinOf(vm.stack[vm.callee]); b != nil && b.Name != "" && skip.IsUndefined() {
		builtin = b.name
	}
	for i := vm.top; i > max(0, vm.top-maxTraceFrames) && skip.IsObject(); i-- {
		if vm.stack[vm.frames[i].base] == vm.Raw(skip) {
			top = i - 1
			break
		}
	}
	count := min(top, maxTraceFrames)
	vm.Accrue(int64(count+1) * fuelPerIteration)
	trace, err := vm.NewVector(heap.KindVector, traceFrames+2*int64(count), Undefined)
	if err != nil {
		return Value{}, err
	}
	cell := vm.Cell(trace)
	cell[traceName], _ = vm.peek(vm.Ref(o), KeyName.v.bits)
	cell[traceMessage], _ = vm.peek(vm.Ref(o), KeyMessage.v.bits)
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
	trace, err := vm.captureTrace(o, skip)
	if err != nil {
		return err
	}
	if at, attrs := vm.findOwn(vm.Ref(o), KeyStack.v.bits); attrs == Hidden|attrComputed && vm.ClassOf(o) == ClassError {
		vm.h.Words[at] = heap.Lazy
		vm.SetField(o, errorTrace, trace)
		return nil
	}
	text, err := vm.traceText(trace)
	if err != nil {
		return err
	}
	return vm.DefineOrThrow(o, KeyStack, Data(text, Hidden))
}

// CopyTrace makes one error seem to have been made where another was.
func (vm *VM) CopyTrace(to, from Value) {
	if target, source := vm.Field(to, errorTrace), vm.Field(from, errorTrace); target.IsCell() && source.IsCell() {
		copy(vm.Cell(source), vm.Cell(target)[:traceBuiltin])
		vm.SetField(to, errorTrace, source)
	}
}

func (vm *VM) formatTrace(e Value) (Value, error) { return vm.traceText(vm.Field(e, errorTrace)) }

var defaultErrorName = Literal("Error")

func (vm *VM) traceText(trace Value) (Value, error) {
	b := vm.NewBuilder()
	name, message := vm.CellGet(trace, traceName), vm.CellGet(trace, traceMessage)
	if !name.IsString() {
		name = defaultErrorName
	}
	err := b.Write(name)
	if err == nil && message.IsString() && vm.StringLen(message) > 0 {
		if err = b.WriteString(": "); err == nil {
			err = b.Write(message)
		}
	}
	if builtin := vm.CellGet(trace, traceBuiltin); err == nil && builtin.IsString() {
		err = b.WriteString("\n    at " + vm.Excerpt(builtin, maxExcerpt) + " (native)")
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
