package regexp

import (
	"strconv"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// RegExp.$1 and its kin tell of the run's last match. A match only notes where it
// was; a getter, which is rare, repeats it to learn the captures.
var (
	lastProgram = interp.NewRunRoot()
	lastSubject = interp.NewRunRoot()
	lastStart   = interp.NewRunRoot()
	// lastInput is lastSubject, unless a script has assigned to it.
	lastInput = interp.NewRunRoot()
)

func noteMatch(vm *interp.VM, program, s heap.Value, start int32) {
	roots := vm.RawRoots(lastProgram)
	roots[3], roots[2], roots[1], roots[0] = s, heap.Int(start), s, program
}

// A matchPart picks a range of a subject of some length, given a match in it.
type matchPart func(spans []int32, length int32) (from, to int32)

var legacyStatics = func() []interp.Builtin {
	var table []interp.Builtin
	add := func(getter native, names ...string) {
		for _, name := range names {
			table = append(table, interp.Builtin{Name: "get " + name, Fn: getter, Alloc: interp.AllocProduct})
		}
	}
	for _, name := range []string{"input", "$_"} {
		add(getInput, name)
		table = append(table, interp.Builtin{Name: "set " + name, Length: 1, Fn: setInput, Alloc: interp.AllocNone, Takes: takesString})
	}
	add(group(0).get, "lastMatch", "$&")
	add(matchPart(lastGroup).get, "lastParen", "$+")
	add(matchPart(func(spans []int32, _ int32) (int32, int32) { return 0, spans[0] }).get, "leftContext", "$`")
	add(matchPart(func(spans []int32, length int32) (int32, int32) { return spans[1], length }).get, "rightContext", "$'")
	for i := 1; i <= 9; i++ {
		add(group(i).get, "$"+strconv.Itoa(i))
	}
	return interp.Table(table...)
}()

func group(i int) matchPart {
	return func(spans []int32, _ int32) (int32, int32) {
		if 2*i >= len(spans) {
			return 0, 0
		}
		return spans[2*i], spans[2*i+1]
	}
}

func lastGroup(spans []int32, length int32) (int32, int32) {
	return group(max(1, len(spans)/2-1))(spans, length)
}

func (part matchPart) get(vm *interp.VM, _ call) (value, error) {
	s := vm.Root(lastSubject)
	if s.IsUndefined() {
		return interp.EmptyString, nil
	}
	spans, err := newSearch(vm, vm.Root(lastProgram), s).run(vm.Root(lastStart).Int(), true)
	if err != nil {
		return value{}, err
	}
	from, to := part(spans, int32(vm.StringLen(s)))
	return vm.Substring(s, int(max(0, from)), int(max(0, to)))
}

func getInput(vm *interp.VM, _ call) (value, error) {
	if input := vm.Root(lastInput); input.IsString() {
		return input, nil
	}
	return interp.EmptyString, nil
}

func setInput(vm *interp.VM, c call) (value, error) {
	input, err := vm.ToString(c.Arg(0))
	if err == nil {
		vm.SetRoot(lastInput, input)
	}
	return interp.Undefined, err
}
