package regexp

import (
	"github.com/djs-go/djs/interp"
	"github.com/djs-go/djs/regex"
)

// A machine is a sandbox's matcher and its host. A match runs no script, so one is
// enough, provided that the spans are read before any script does run.
type machine struct {
	*interp.VM
	subject value
	matcher regex.Matcher
}

func (*machine) IsScratch() {}

func (m *machine) Subject() ([]byte, []uint16) {
	if chars, ok := m.Narrow(m.subject); ok {
		return chars, nil
	}
	return nil, m.View(m.subject).UTF16()
}

// runProgram matches the program in a cell against a flat string. The spans are nil
// if there is no match, and last until the next call.
func runProgram(vm *interp.VM, program, s value, start int, sticky bool) (spans []int32, err error) {
	const setupFuel = 8
	vm.Accrue(setupFuel)
	m := interp.Local[machine](vm)
	m.VM, m.subject = vm, s
	return m.matcher.Match(programIn(vm, program), m, start, sticky)
}

// find is runProgram for a match that the legacy statics should tell of.
func find(vm *interp.VM, program, s value, start int, sticky bool) ([]int32, error) {
	spans, err := runProgram(vm, program, s, start, sticky)
	if spans != nil {
		noteMatch(vm, program, s, spans[0])
	}
	return spans, err
}

// findNext is find from a RegExp's lastIndex, which it updates.
func findNext(vm *interp.VM, rx, s value) (spans []int32, err error) {
	var start int64
	if lastIndex := vm.Handle(*vm.RecordSlot(rx, 0)); lastIndex.IsInt() {
		start = int64(max(0, lastIndex.Int()))
	} else if start, err = vm.ToLength(lastIndex); err != nil {
		return nil, err
	}
	program := vm.Field(rx, interp.RegExpProgram)
	flags := programIn(vm, program).Flags()
	if !flags.Has(regex.Global | regex.Sticky) {
		return find(vm, program, s, 0, false)
	}
	if start <= int64(vm.StringLen(s)) {
		if spans, err = find(vm, program, s, int(start), flags.Has(regex.Sticky)); err != nil {
			return nil, err
		}
	}
	if spans == nil {
		return nil, setLastIndex(vm, rx, 0)
	}
	return spans, setLastIndex(vm, rx, int64(spans[1]))
}

// findAll visits each match of an intact, global RegExp, in a Loop. It works from
// what the RegExp was at the start, so visit may run scripts.
func findAll(vm *interp.VM, rx, s value, visit func(program *regex.Program, spans []int32) error) error {
	cell := vm.Field(rx, interp.RegExpProgram)
	program := programIn(vm, cell)
	if err := setLastIndex(vm, rx, 0); err != nil {
		return err
	}
	loop := vm.Loop()
	for start := int64(0); ; {
		if err := loop.Next(); err != nil {
			return err
		}
		spans, err := find(vm, cell, s, int(start), program.Flags().Has(regex.Sticky))
		if spans == nil {
			return err
		}
		if start = int64(spans[1]); spans[0] == spans[1] {
			start = indexAfter(vm, s, start, program.Flags())
		}
		if err := visit(program, spans); err != nil {
			return err
		}
	}
}

// indexAfter returns the index of the next character.
func indexAfter(vm *interp.VM, s value, i int64, flags regex.Flags) int64 {
	if !flags.ByCodePoint() || i >= int64(vm.StringLen(s)) {
		return i + 1
	}
	_, size := vm.View(s).CodePointAt(int(i))
	return i + int64(size)
}

func getLastIndex(vm *interp.VM, rx value) (int64, error) {
	v, err := vm.Get(rx, interp.KeyLastIndex)
	if err != nil {
		return 0, err
	}
	return vm.ToLength(v)
}

func setLastIndex(vm *interp.VM, rx value, i int64) error {
	if vm.HasShapeOf(rx, interp.RegExpRecord) {
		*vm.RecordSlot(rx, 0) = vm.Raw(interp.Int(i))
		return nil
	}
	return vm.Set(rx, interp.KeyLastIndex, interp.Int(i))
}

func exec(vm *interp.VM, c call) (value, error) {
	rx, err := c.ThisOf(interp.ClassRegExp)
	if err != nil {
		return value{}, err
	}
	s, err := vm.ToFlatString(c.Arg(0))
	if err != nil {
		return value{}, err
	}
	return builtinExec(vm, rx, s)
}

func builtinExec(vm *interp.VM, rx, s value) (value, error) {
	spans, err := findNext(vm, rx, s)
	if err != nil || spans == nil {
		return interp.Null, err
	}
	return newResult(vm, programIn(vm, vm.Field(rx, interp.RegExpProgram)), s, spans)
}

var keyExec = interp.Name("exec")

// callExec matches by an object's exec method, and returns an object or null.
func callExec(vm *interp.VM, rx, s value) (value, error) {
	if isIntact(vm, rx, execSlots) {
		return builtinExec(vm, rx, s)
	}
	method, err := vm.Get(rx, keyExec)
	switch {
	case err != nil:
		return value{}, err
	case vm.IsCallable(method):
		result, err := vm.Call(method, rx, s)
		if err == nil && !result.IsObject() && !result.IsNull() {
			err = vm.TypeError("exec returned " + vm.Describe(result) + ", not an object or null")
		}
		return result, err
	case vm.Is(rx, interp.ClassRegExp):
		return builtinExec(vm, rx, s)
	}
	return value{}, vm.TypeError(vm.Describe(rx) + " is not a RegExp, and has no exec method")
}

// execGlobal is callExec for one of many matches: it steps over an empty one. Unless
// the result is null, it also returns the text that matched.
func execGlobal(vm *interp.VM, rx, s value, flags regex.Flags) (result, matched value, err error) {
	if result, err = callExec(vm, rx, s); err != nil || result.IsNull() {
		return result, matched, err
	}
	if matched, err = getString(vm, result, interp.Index(0)); err != nil || vm.StringLen(matched) > 0 {
		return result, matched, err
	}
	i, err := getLastIndex(vm, rx)
	if err == nil {
		err = setLastIndex(vm, rx, indexAfter(vm, s, i, flags))
	}
	return result, matched, err
}

// execAll lists the result of each match from the start, or just the text of each.
func execAll(vm *interp.VM, rx, s value, flags regex.Flags, onlyText bool) (value, error) {
	if err := setLastIndex(vm, rx, 0); err != nil {
		return value{}, err
	}
	list, err := vm.NewArray()
	for loop := vm.Loop(); err == nil; {
		if err := loop.Next(); err != nil {
			return value{}, err
		}
		var result, matched value
		if result, matched, err = execGlobal(vm, rx, s, flags); err != nil || result.IsNull() {
			break
		}
		if onlyText {
			result = matched
		}
		err = vm.Append(list, result)
	}
	return list, err
}
