package interp

import (
	"errors"

	"github.com/djs-go/djs/bytecode"
)

// A fault in a module's source is at a place where no code runs. Since a trace holds
// only places in functions, it gets a stand-in: a program with the module's text and
// one function, never called, that starts at the fault.

const (
	standInBytes = 512 // apart from the text and its lines
	bytesPerLine = 4
)

// throwUncompiled throws a *bytecode.SyntaxError from a module's source, and returns any
// other error as it is.
func (vm *VM) throwUncompiled(source string, err error) error {
	fault, ok := errors.AsType[*bytecode.SyntaxError](err)
	if !ok {
		return err
	}
	if err := vm.Charge(int64(fault.Offset) / 2); err != nil {
		return err
	}
	standIn := newStandIn(fault.Name, source, fault.Offset)
	standIn.Bytes += int64(len(source)) + int64(fault.Line)*bytesPerLine
	script, err := vm.newScript(standIn, true)
	if err != nil {
		return err
	}
	standIn.Lines = make([]int32, 0, fault.Line)
	for start := range bytecode.LineStarts(source) {
		if standIn.Lines = append(standIn.Lines, start); len(standIn.Lines) == fault.Line {
			break
		}
	}
	return vm.throwSyntaxIn(script, fault.Message)
}

// throwUnlinked throws a SyntaxError at an offset of the module's source.
func (m module) throwUnlinked(offset int32, message string) error {
	program := m.program()
	standIn := newStandIn(program.Name, program.Source, offset)
	standIn.Lines = program.Lines
	script, err := m.vm.newScript(standIn, true)
	if err != nil {
		return err
	}
	// The module's own script stays alive, and so goes on counting for the shared text.
	m.vm.CellSet(script, scriptReferrer, m.get(moduleScript))
	return m.vm.throwSyntaxIn(script, message)
}

func newStandIn(name, source string, offset int32) *bytecode.Program {
	at := &bytecode.Function{Kind: bytecode.Method, Code: make([]bytecode.Instr, 1), Start: offset}
	return &bytecode.Program{Name: name, Source: source, Functions: []*bytecode.Function{at}, Bytes: standInBytes}
}

// throwSyntaxIn throws a SyntaxError whose one frame is a stand-in's function.
func (vm *VM) throwSyntaxIn(standIn Value, message string) error {
	template, err := vm.newTemplate(standIn, 0)
	if err != nil {
		return err
	}
	e, err := vm.NewError(SyntaxErrorPrototype, message)
	if err != nil {
		return err
	}
	trace, err := vm.NewCell(template, Int(0), EmptyString, Undefined)
	if err != nil {
		return err
	}
	vm.SetField(e, errorTrace, trace)
	return vm.Throw(e)
}
