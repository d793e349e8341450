package regexp

import (
	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/interp"
	"github.com/djs-go/djs/regex"
)

func replace(vm *interp.VM, c call) (value, error) {
	rx, s, err := operands(vm, c)
	if err != nil {
		return value{}, err
	}
	replacer, err := str.NewReplacer(vm, s, c.Arg(1))
	if err != nil {
		return value{}, err
	}
	if isIntact(vm, rx, allSlots) {
		err = replaceIntact(vm, &replacer, rx, s)
	} else {
		err = replaceByExec(vm, &replacer, rx, s, !vm.IsCallable(c.Arg(1)))
	}
	if err != nil {
		return value{}, err
	}
	return replacer.Finish()
}

func replaceIntact(vm *interp.VM, replacer *str.Replacer, rx, s value) error {
	visit := func(program *regex.Program, spans []int32) (err error) {
		m := str.Match{Position: int(spans[0]), Spans: spans, Groups: interp.Undefined}
		if !replacer.IsVerbatim() {
			if m.Groups, err = namedCaptures(vm, program, s, spans); err != nil {
				return err
			}
		}
		return replacer.Replace(&m)
	}
	if Flags(vm, rx).Has(regex.Global) {
		return findAll(vm, rx, s, visit)
	}
	spans, err := findNext(vm, rx, s)
	if err != nil || spans == nil {
		return err
	}
	return visit(programIn(vm, vm.Field(rx, interp.RegExpProgram)), spans)
}

func replaceByExec(vm *interp.VM, replacer *str.Replacer, rx, s value, isTemplate bool) error {
	_, flags, err := claimedFlags(vm, rx)
	if err != nil {
		return err
	}
	apply := func(result value) error {
		m, err := readMatch(vm, result, vm.StringLen(s))
		if err == nil && isTemplate && !m.Groups.IsUndefined() {
			m.Groups, err = vm.ToObject(m.Groups)
		}
		if err != nil {
			return err
		}
		return replacer.Replace(&m)
	}
	if !flags.Has(regex.Global) {
		result, err := callExec(vm, rx, s)
		if err != nil || result.IsNull() {
			return err
		}
		return apply(result)
	}
	results, err := execAll(vm, rx, s, flags, false)
	loop := vm.Loop()
	for i := int64(0); err == nil && i < vm.ArrayLen(results); i++ {
		if err = loop.Next(); err == nil {
			err = apply(vm.Element(results, i))
		}
	}
	return err
}

// readMatch converts whatever object an exec method returned.
func readMatch(vm *interp.VM, result value, subjectLength int) (m str.Match, err error) {
	count, err := vm.LengthOf(result)
	if err != nil {
		return m, err
	}
	matched, err := getString(vm, result, interp.Index(0))
	if err != nil {
		return m, err
	}
	index, err := vm.Get(result, keyIndex)
	if err != nil {
		return m, err
	}
	position, err := vm.ToClamped(index, 0, int64(subjectLength))
	if err != nil {
		return m, err
	}
	m.Position = int(position)
	if m.Captures, err = vm.NewArray(matched); err != nil {
		return m, err
	}
	if err := appendCaptures(vm, m.Captures, result, count, true); err != nil {
		return m, err
	}
	m.Groups, err = vm.Get(result, keyGroups)
	return m, err
}

// appendCaptures adds a result's elements from 1 up to end to a list. With asText,
// it converts those that are not undefined.
func appendCaptures(vm *interp.VM, list, result value, end int64, asText bool) error {
	loop := vm.Loop()
	for i := int64(1); i < end; i++ {
		if err := loop.Next(); err != nil {
			return err
		}
		capture, err := vm.GetIndex(result, i)
		if err == nil && asText && !capture.IsUndefined() {
			capture, err = vm.ToString(capture)
		}
		if err == nil {
			err = vm.Append(list, capture)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
