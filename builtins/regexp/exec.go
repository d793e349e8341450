package regexp

import (
	"math"

	"github.com/djs-go/djs/heap"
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

const setupFuel = 4

// A search is a program and a subject, which stay the same whatever a script does to the RegExp.
type search struct {
	*machine
	program *regex.Program
	// cell is the program's, and subject is flat.
	cell, subject value
}

func newSearch(vm *interp.VM, cell, s value) search {
	m := interp.Local[machine](vm)
	m.VM = vm
	return search{m, programIn(vm, cell), cell, s}
}

func searchOf(vm *interp.VM, rx, s value) search {
	return newSearch(vm, vm.Field(rx, interp.RegExpProgram), s)
}

func (s search) has(flags regex.Flags) bool { return s.program.Flags().Has(flags) }

// run returns the spans of a match, which last until the next, or nil.
func (s search) run(start int, sticky bool) ([]int32, error) {
	m := s.machine
	m.Accrue(setupFuel)
	m.subject = s.subject
	chars, isNarrow := m.RawNarrow(m.Raw(s.subject))
	if !isNarrow {
		return m.matcher.Match(s.program, m, start, sticky)
	}
	start, fuel := s.program.NearestStart(chars, start, sticky)
	if m.Accrue(int64(fuel)); start < 0 {
		return nil, nil
	}
	return m.matcher.MatchLatin1(s.program, m, chars, start, sticky)
}

// find is run for a match that the legacy statics should tell of.
func (s search) find(start int, sticky bool) ([]int32, error) {
	spans, err := s.run(start, sticky)
	if spans != nil {
		noteMatch(s.VM, s.Raw(s.cell), s.Raw(s.subject), spans[0])
	}
	return spans, err
}

// lastIndexOf returns the raw lastIndex of an object of ClassRegExp. It cannot be deleted, so it
// is always the first slot.
func lastIndexOf(vm *interp.VM, rx value) *heap.Value {
	return &vm.Heap().Words[vm.Ref(rx)+heap.ObjectFields+interp.RegExpFields]
}

// findNext is find from a RegExp's lastIndex, which it updates.
func findNext(vm *interp.VM, rx, s value) ([]int32, error) {
	lastIndex := *lastIndexOf(vm, rx)
	start := int64(lastIndex.Int())
	if !lastIndex.IsInt() {
		var err error
		if start, err = vm.ToLength(vm.Handle(lastIndex)); err != nil {
			return nil, err
		}
	}
	program := programOf(vm, vm.Raw(rx))
	if !program.Flags().Has(regex.Global | regex.Sticky) {
		return findWith(vm, program, rx, s, 0)
	}
	spans, err := findWith(vm, program, rx, s, int(min(max(start, 0), math.MaxInt32)))
	switch {
	case err != nil:
		return nil, err
	case spans == nil:
		return nil, setLastIndex(vm, rx, 0)
	}
	return spans, setLastIndex(vm, rx, int64(spans[1]))
}

// findWith is find for one match of a RegExp, whose program the caller has at hand.
func findWith(vm *interp.VM, program *regex.Program, rx, s value, start int) (spans []int32, err error) {
	sticky := program.Flags().Has(regex.Sticky)
	chars, isNarrow := vm.RawNarrow(vm.Raw(s))
	if !isNarrow {
		return searchOf(vm, rx, s).find(start, sticky)
	}
	start, fuel := program.NearestStart(chars, start, sticky)
	if vm.Accrue(setupFuel + int64(fuel)); start < 0 {
		return nil, nil
	}
	m := interp.Local[machine](vm)
	m.VM, m.subject = vm, s
	if spans, err = m.matcher.MatchLatin1(program, m, chars, start, sticky); spans != nil {
		noteMatch(vm, vm.RawField(rx, interp.RegExpProgram), vm.Raw(s), spans[0])
	}
	return spans, err
}

// after returns where a global search goes on after a match.
func (s search) after(spans []int32) int {
	if spans[0] == spans[1] {
		return int(indexAfter(s.VM, s.subject, int64(spans[1]), s.program.Flags()))
	}
	return int(spans[1])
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
		*lastIndexOf(vm, rx) = vm.Raw(interp.Int(i))
		return nil
	}
	return vm.Set(rx, interp.KeyLastIndex, interp.Int(i))
}

func exec(vm *interp.VM, c call) (value, error) {
	rx := c.This()
	if !vm.RawIs(c.RawThis(), interp.ClassRegExp) {
		return value{}, c.WrongThis("RegExp")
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
	return newResult(vm, programOf(vm, vm.Raw(rx)), s, spans)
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
