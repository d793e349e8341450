package probe

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/djs-go/djs/interp"
)

const (
	maxArgs = 3
	// absent stands for no argument, or for the receiver on which a builtin was found.
	absent = -1
)

// A tuple is the operands of a call, by index: the receiver, then the arguments.
type tuple [1 + maxArgs]int

// A call is one way to call a builtin.
type call struct {
	*subject
	operands  tuple
	construct bool
}

func (r *realm) describe(c call, scale int) string {
	var names []string
	for _, i := range c.operands[1:] {
		if i != absent {
			names = append(names, r.operands[i].Name)
		}
	}
	text := fmt.Sprintf("%s(%s)", c.Path, strings.Join(names, ", "))
	if c.construct {
		text = "new " + text
	}
	if c.operands[0] != absent {
		text += " on " + r.operands[c.operands[0]].Name
	}
	return fmt.Sprintf("%s, n=%d", text, scale)
}

// plainArgument returns what a parameter gets while another is being varied.
func (r *realm) plainArgument(types interp.Types, first bool) int {
	names := []string{"1", "'b'", "array", "callback", "bigint", "true", "symbol"}
	if first {
		names = append([]string{"array", "long string"}, names...)
	}
	for _, name := range names {
		if i := slices.IndexFunc(r.operands, func(o operand) bool { return o.Name == name }); r.operands[i].fits(types) {
			return i
		}
	}
	return absent
}

// callsOf derives a builtin's calls from where it was found and what it declares.
// Each operand that fits goes in each parameter alone, and then in all at once.
func (r *realm) callsOf(s *subject) (calls []call) {
	params := slices.Clone(s.entry.Takes)
	if s.entry.Rest != 0 {
		params = append(params, s.entry.Rest, s.entry.Rest)
	}
	params = params[:min(len(params), maxArgs)]
	meant := make([]bool, len(r.operands))
	for i, o := range r.operands {
		meant[i] = o.For == "" || regexp.MustCompile(o.For).MatchString(s.Path)
	}
	plain := func(receiver, count int) tuple {
		t := tuple{receiver, absent, absent, absent}
		for i := range min(max(count, int(s.entry.Length)), len(params)) {
			t[1+i] = r.plainArgument(params[i], i == 0 && receiver == absent)
		}
		return t
	}
	vary := func(receiver int, construct, all bool) {
		add := func(t tuple) {
			if c := (call{s, t, construct}); !slices.Contains(calls, c) {
				calls = append(calls, c)
			}
		}
		add(plain(receiver, 0))
		for index, o := range r.operands {
			everywhere := plain(receiver, 0)
			for i, types := range params {
				if o.fits(types) && meant[index] && (all || o.Core && i == 0) {
					t := plain(receiver, i+1)
					t[1+i] = index
					add(t)
					if i < 2 {
						everywhere[1+i] = index
					}
				}
			}
			add(everywhere)
		}
	}
	if s.entry.Constructor {
		vary(absent, true, true)
	}
	if len(s.Receivers) == 0 || s.entry.Constructor {
		vary(absent, false, !s.entry.Constructor)
		return calls
	}
	for i, receiver := range s.Receivers {
		vary(receiver, false, i == 0)
	}
	return calls
}

// groups yields the calls that have the same operands, which are slow to make.
func (r *realm) groups(subjects []*subject) iter.Seq2[tuple, []call] {
	var order []tuple
	byOperands := map[tuple][]call{}
	for _, s := range subjects {
		for _, c := range r.callsOf(s) {
			if byOperands[c.operands] == nil {
				order = append(order, c.operands)
			}
			byOperands[c.operands] = append(byOperands[c.operands], c)
		}
	}
	return func(yield func(tuple, []call) bool) {
		for _, t := range order {
			if !yield(t, byOperands[t]) {
				return
			}
		}
	}
}

// stage returns an image in which the global `made` holds the operands. The marked
// ones have their mark at that fraction of their length.
func (r *realm) stage(t tuple, scale int, mark float64) *interp.Image {
	vm := must(r.image.New(config(probeCap)))
	defer vm.Close()
	vm.Begin(interp.NoLimit, nil)
	eval(r.tb, vm, fmt.Sprintf("var made = [%d, %d, %d, %d].map(i => operands[i]?.make(%d, %v)); hooks = conversions = 0",
		t[0], t[1], t[2], t[3], scale, mark))
	vm.Finish()
	return must(vm.Snapshot())
}

// handles returns the function, receiver and arguments of a call in a staged VM.
func (c call) handles(vm *interp.VM) (f, this interp.Value, args []interp.Value) {
	made := global(vm, "made")
	f, this = vm.Element(global(vm, "found"), int64(c.index)), vm.Element(made, 0)
	if c.operands[0] == absent {
		this = vm.Element(global(vm, "holders"), int64(c.index))
	}
	for i, index := range c.operands[1:] {
		if index != absent {
			args = append(args, vm.Element(made, int64(1+i)))
		}
	}
	return f, this, args
}
