package regexp

import (
	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/interp"
	"github.com/djs-go/djs/regex"
)

// A splitter cuts a subject into pieces.
type splitter struct {
	vm              *interp.VM
	subject, pieces value
	flags           regex.Flags
	limit           int64
	// from is where the next piece starts.
	from int
}

func split(vm *interp.VM, c call) (value, error) {
	rx, s, err := operands(vm, c)
	if err != nil {
		return value{}, err
	}
	species, err := vm.SpeciesConstructor(rx, str.RegExpConstructor)
	if err != nil {
		return value{}, err
	}
	sp := splitter{vm: vm, subject: s}
	// Converting a limit that is an object could change the RegExp.
	intact := !c.Arg(1).IsObject() && copiesUnseen(vm, species, rx)
	if intact {
		sp.flags = Flags(vm, rx)
	} else if rx, sp.flags, err = stickyCopy(vm, species, rx); err != nil {
		return value{}, err
	}
	if sp.limit, err = str.SplitLimit(vm, c.Arg(1)); err != nil {
		return value{}, err
	}
	if sp.pieces, err = vm.NewArray(); err != nil || sp.limit == 0 {
		return sp.pieces, err
	}
	if intact {
		return sp.pieces, sp.splitByProgram(searchOf(vm, rx, s))
	}
	return sp.pieces, sp.splitByExec(rx)
}

func stickyCopy(vm *interp.VM, species, rx value) (duplicate value, flags regex.Flags, err error) {
	letters, flags, err := claimedFlags(vm, rx)
	if err == nil && !flags.Has(regex.Sticky) {
		letters, err = vm.Concat(letters, interp.Char('y'))
	}
	if err == nil {
		duplicate, err = vm.Construct(species, species, rx, letters)
	}
	return duplicate, flags, err
}

// room returns how many more pieces the limit allows.
func (sp *splitter) room() int64 { return sp.limit - sp.vm.ArrayLen(sp.pieces) }

// cut ends a piece at one index, if there is room for it, and starts the next at another.
func (sp *splitter) cut(end, next int) error {
	from := sp.from
	if sp.from = next; sp.room() == 0 {
		return nil
	}
	return str.AppendSubstring(sp.vm, sp.pieces, sp.subject, from, end)
}

// splitByProgram searches for each separator, where splitByExec must try each index.
func (sp *splitter) splitByProgram(search search) error {
	vm, length := sp.vm, sp.vm.StringLen(sp.subject)
	if length == 0 {
		if spans, err := search.find(0, true); err != nil || spans != nil {
			return err
		}
	}
	loop := vm.Loop()
	for at := 0; at < length && sp.room() > 0; {
		if err := loop.Next(); err != nil {
			return err
		}
		spans, err := search.find(at, false)
		if err != nil {
			return err
		}
		if spans == nil || int(spans[0]) == length {
			break
		}
		if int(spans[1]) == sp.from {
			at = int(indexAfter(vm, sp.subject, int64(at), sp.flags))
			continue
		}
		at = int(spans[1])
		err = sp.cut(int(spans[0]), at)
		for i := 1; err == nil && i < len(spans)/2 && sp.room() > 0; i++ {
			var capture value
			if err = loop.Next(); err == nil {
				capture, err = str.Capture(vm, sp.subject, spans, i)
			}
			if err == nil {
				err = vm.Append(sp.pieces, capture)
			}
		}
		if err != nil {
			return err
		}
	}
	return sp.cut(length, length)
}

func (sp *splitter) splitByExec(rx value) error {
	vm, length := sp.vm, sp.vm.StringLen(sp.subject)
	if length == 0 {
		if result, err := callExec(vm, rx, sp.subject); err != nil || !result.IsNull() {
			return err
		}
	}
	loop := vm.Loop()
	for at := 0; at < length && sp.room() > 0; {
		err := loop.Next()
		if err == nil {
			at, err = sp.trySeparator(rx, at)
		}
		if err != nil {
			return err
		}
	}
	return sp.cut(length, length)
}

// trySeparator cuts the subject if a separator is at an index, and returns the next to try.
func (sp *splitter) trySeparator(rx value, at int) (next int, err error) {
	vm := sp.vm
	if err := setLastIndex(vm, rx, int64(at)); err != nil {
		return 0, err
	}
	result, err := callExec(vm, rx, sp.subject)
	end := int64(sp.from)
	if err == nil && !result.IsNull() {
		end, err = getLastIndex(vm, rx)
	}
	if next = int(min(end, int64(vm.StringLen(sp.subject)))); err != nil || next == sp.from {
		return int(indexAfter(vm, sp.subject, int64(at), sp.flags)), err
	}
	if err := sp.cut(at, next); err != nil || sp.room() == 0 {
		return next, err
	}
	count, err := vm.LengthOf(result)
	if err != nil {
		return 0, err
	}
	return next, appendCaptures(vm, sp.pieces, result, min(count, 1+sp.room()), false)
}
