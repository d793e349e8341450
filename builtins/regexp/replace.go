package regexp

import (
	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
	"github.com/djs-go/djs/regex"
)

func replace(vm *interp.VM, c call) (value, error) {
	rx, s, err := operands(vm, c)
	if err != nil {
		return value{}, err
	}
	with := c.Arg(1)
	if !vm.IsCallable(with) {
		if with, err = vm.ToString(with); err != nil {
			return value{}, err
		}
	}
	if isIntact(vm, rx, flagSlots) {
		return replaceIntact(vm, rx, s, with)
	}
	var replacer str.Replacer
	if err = replacer.Start(vm, s, with); err == nil {
		err = replaceByExec(vm, &replacer, rx, s, with.IsString())
	}
	if err != nil {
		return value{}, err
	}
	return replacer.Finish()
}

// replaceIntact works from what the RegExp was at the start, whatever a function does to it.
func replaceIntact(vm *interp.VM, rx, s, with value) (_ value, err error) {
	var spans []int32
	program := programOf(vm, vm.Raw(rx))
	all := program.Flags().Has(regex.Global)
	if all {
		*lastIndexOf(vm, rx) = heap.Int(0)
		spans, err = findWith(vm, program, rx, s, 0)
	} else {
		spans, err = findNext(vm, rx, s)
	}
	if spans == nil || err != nil {
		return s, err
	}
	return searchOf(vm, rx, s).replaceFrom(spans, with, all)
}

// replaceFrom replaces a match, and with all the later ones too.
func (s search) replaceFrom(spans []int32, with value, all bool) (value, error) {
	vm := s.VM
	var replacer str.Replacer
	err := replacer.Start(vm, s.subject, with)
	for loop := vm.Loop(); spans != nil && err == nil; {
		if err = loop.Next(); err != nil {
			break
		}
		next := s.after(spans)
		if replacer.IsVerbatim() {
			err = replacer.ReplaceVerbatim(int(spans[0]), int(spans[1]))
		} else {
			m := str.Match{Position: int(spans[0]), Spans: spans}
			if m.Groups, err = namedCaptures(vm, s.program, s.subject, spans); err == nil {
				err = replacer.Replace(&m)
			}
		}
		if spans = nil; all && err == nil {
			spans, err = s.find(next, s.has(regex.Sticky))
		}
	}
	if err != nil {
		return value{}, err
	}
	return replacer.Finish()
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
