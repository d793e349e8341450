package str

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// A Match is what a Replacer replaces. Its captures start with the whole match, and
// are either Spans or Captures.
type Match struct {
	Position int
	// Spans has the start and end of each capture in the subject, or -1 twice.
	Spans []int32
	// Captures is a list of strings and undefined, for a match that a script made up.
	Captures value
	// Groups has the named captures, or is undefined.
	Groups value
}

func (m *Match) count(vm *interp.VM) int64 {
	if m.Spans != nil {
		return int64(len(m.Spans) / 2)
	}
	return vm.ArrayLen(m.Captures)
}

func (m *Match) end(vm *interp.VM) int {
	if m.Spans != nil {
		return int(m.Spans[1])
	}
	return m.Position + vm.StringLen(vm.Element(m.Captures, 0))
}

// Capture returns capture i of a subject, or undefined if it took no part.
func Capture(vm *interp.VM, subject value, spans []int32, i int) (value, error) {
	if spans[2*i] < 0 {
		return interp.Undefined, nil
	}
	return vm.Substring(subject, int(spans[2*i]), int(spans[2*i+1]))
}

// CaptureAll fills the start of a list with the captures of a subject.
func CaptureAll(vm *interp.VM, list, subject value, spans []int32) error {
	// In a pattern with many groups, most take no part.
	elements := vm.Elements(list)[:len(spans)/2]
	if err := vm.Bulk(len(elements), interp.BytesPerFuel/2, func(from, to int) { heap.Fill(elements[from:to], heap.Undefined) }); err != nil {
		return err
	}
	loop := vm.Loop()
	for i := range len(elements) {
		if spans[2*i] < 0 {
			continue
		}
		if err := loop.Next(); err != nil {
			return err
		}
		capture, err := Capture(vm, subject, spans, i)
		if err != nil {
			return err
		}
		vm.SetElement(list, int64(i), capture)
	}
	return nil
}

// A Replacer builds the result of replacing matches in a subject, from left to right.
type Replacer struct {
	vm      *interp.VM
	out     interp.Builder
	subject value
	// with is a function or a flat template.
	with value
	// verbatim is true of a template with no $.
	verbatim bool
	// copied is how much of the subject has been dealt with.
	copied int
}

// Start converts a replacement, for a flat subject. Call it before the Loop that uses r.
func (r *Replacer) Start(vm *interp.VM, subject, with value) (err error) {
	r.vm, r.out, r.subject, r.with = vm, vm.NewBuilder(), subject, with
	if vm.IsCallable(with) {
		return nil
	}
	if r.with, err = vm.ToFlatString(with); err != nil {
		return err
	}
	dollar, err := IndexUnit(vm, r.with, '$', 0)
	r.verbatim = dollar < 0
	return err
}

// ReplaceVerbatim is Replace, if IsVerbatim, for a match that is not before the last.
func (r *Replacer) ReplaceVerbatim(from, to int) error {
	r.vm.Accrue(scanFuel)
	if err := r.copyUpTo(from); err != nil {
		return err
	}
	r.copied = to
	return r.out.Write(r.with)
}

// copyUpTo writes the text before a match. Most results are about as long as their subjects,
// so the first write makes that much room.
func (r *Replacer) copyUpTo(position int) error {
	const slack, mostGuessed = 16, 1024
	if r.out.Len() == 0 {
		if chars, narrow := r.vm.RawNarrow(r.vm.Raw(r.subject)); narrow {
			if err := r.out.Grow(int64(min(len(chars)-r.copied+slack, mostGuessed)), false); err != nil {
				return err
			}
		}
	}
	if position <= r.copied {
		return nil
	}
	return r.out.WriteRange(r.subject, r.copied, position)
}

// IsVerbatim reports whether the replacement is the same for every match.
func (r *Replacer) IsVerbatim() bool { return r.verbatim }

// Replace writes the text before a match, and then its replacement. It has finished
// with the match's Spans before it calls a function.
func (r *Replacer) Replace(m *Match) (err error) {
	vm := r.vm
	vm.Accrue(2 * scanFuel)
	end, kept := m.end(vm), r.out.Len()
	if err := r.copyUpTo(m.Position); err != nil {
		return err
	}
	switch {
	case r.verbatim:
		err = r.out.Write(r.with)
	case r.with.IsString():
		err = r.expand(m)
	default:
		var result value
		if result, err = r.callFunction(m); err == nil {
			err = writeConverted(vm, &r.out, result)
		}
	}
	// A script's own exec may go backwards. Such a match is worked out, and ignored.
	if m.Position < r.copied {
		r.out.Truncate(kept)
	} else {
		r.copied = end
	}
	return err
}

// Finish returns the result.
func (r *Replacer) Finish() (value, error) {
	length := r.vm.StringLen(r.subject)
	from := min(r.copied, length)
	if r.out.Len() == 0 {
		return r.vm.Substring(r.subject, from, length)
	}
	if err := r.out.WriteRange(r.subject, from, length); err != nil {
		return value{}, err
	}
	return r.out.String(), nil
}

func (r *Replacer) callFunction(m *Match) (_ value, err error) {
	const fewCaptures = 8
	vm := r.vm
	rest := []value{interp.Int(m.Position), r.subject, m.Groups}
	if m.Groups.IsUndefined() {
		rest = rest[:2]
	}
	if count := len(m.Spans) / 2; count > 0 && count <= fewCaptures {
		var args [fewCaptures + 3]value
		for i := range count {
			if args[i], err = Capture(vm, r.subject, m.Spans, i); err != nil {
				return value{}, err
			}
		}
		return vm.Call(r.with, interp.Undefined, append(args[:count], rest...)...)
	}
	list := m.Captures
	if m.Spans != nil {
		if list, err = vm.NewArrayOfLength(m.count(vm)); err == nil {
			err = CaptureAll(vm, list, r.subject, m.Spans)
		}
	}
	for i := 0; err == nil && i < len(rest); i++ {
		err = vm.Append(list, rest[i])
	}
	if err != nil {
		return value{}, err
	}
	args := vm.BeginCall(r.with, interp.Undefined)
	if err := args.PushList(list); err != nil {
		return value{}, err
	}
	return args.Call()
}

// expand writes the template, with each $ form replaced.
func (r *Replacer) expand(m *Match) error {
	vm := r.vm
	var room [128]byte
	if text, ok := r.expandShort(room[:0], m.Spans); ok {
		return r.out.WriteLatin1(text)
	}
	length := vm.StringLen(r.with)
	if err := r.reserve(m); err != nil {
		return err
	}
	// With no > left, looking for one again at each $< would be quadratic.
	mayName := !m.Groups.IsUndefined()
	loop := vm.Loop()
	for from := 0; from < length; {
		if err := loop.Next(); err != nil {
			return err
		}
		dollar, err := IndexUnit(vm, r.with, '$', from)
		if err != nil {
			return err
		}
		if dollar < 0 || dollar == length-1 {
			return r.out.WriteRange(r.with, from, length)
		}
		if dollar > from {
			if err := r.out.WriteRange(r.with, from, dollar); err != nil {
				return err
			}
		}
		from = dollar + 2
		switch form, size := vm.UnitAt(r.with, dollar+1), vm.StringLen(r.subject); {
		case form == '$':
			err = r.out.WriteByte('$')
		case form == '&':
			err = r.writeCapture(m, 0)
		case form == '`':
			err = r.out.WriteRange(r.subject, 0, m.Position)
		case form == '\'':
			err = r.out.WriteRange(r.subject, min(m.end(vm), size), size)
		case isDigit(form):
			from, err = r.writeNumbered(m, dollar)
		case form == '<' && mayName:
			from, mayName, err = r.writeNamed(m, dollar)
		default:
			err = r.out.WriteRange(r.with, dollar, from)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// expandShort is expand into a small buffer, for narrow strings and the forms $& and $1 to $9.
func (r *Replacer) expandShort(text []byte, spans []int32) ([]byte, bool) {
	vm := r.vm
	template, narrowTemplate := vm.RawNarrow(vm.Raw(r.with))
	subject, narrowSubject := vm.RawNarrow(vm.Raw(r.subject))
	if !narrowTemplate || !narrowSubject || len(template) > cap(text)/2 || len(spans) == 0 || len(spans) > 2*10 {
		return nil, false
	}
	vm.Accrue(scanFuel + 2*int64(len(template)))
	for i := 0; i < len(template); i++ {
		if template[i] != '$' || i+1 == len(template) {
			text = append(text, template[i])
			continue
		}
		i++
		n := int(template[i] - '0')
		if template[i] == '&' {
			n = 0
		} else if n == 0 || 2*n >= len(spans) {
			return nil, false
		}
		if from, to := spans[2*n], spans[2*n+1]; int(to-from) > cap(text)-len(text)-len(template) {
			return nil, false
		} else if from >= 0 {
			text = append(text, subject[from:to]...)
		}
	}
	return text, true
}

// reserve makes room for the parts of the subject that a template copies, so that
// one which multiplies the subject is refused before any of that is written.
func (r *Replacer) reserve(m *Match) error {
	const shortTemplate, smallProduct = 16, 1 << 16
	vm := r.vm
	length, size := vm.StringLen(r.with), vm.StringLen(r.subject)
	if length <= shortTemplate || int64(length)*int64(size) <= smallProduct {
		return nil
	}
	var total int64
	for from := 0; ; {
		dollar, err := IndexUnit(vm, r.with, '$', from)
		if err == nil {
			err = vm.Charge(scanFuel)
		}
		if err != nil {
			return err
		}
		// What follows $< may be a group's name.
		if dollar < 0 || dollar == length-1 || vm.UnitAt(r.with, dollar+1) == '<' {
			return r.out.Grow(total, total > 0 && vm.View(r.subject).Wide())
		}
		from = dollar + 2
		switch form := vm.UnitAt(r.with, dollar+1); {
		case form == '&':
			total += int64(m.end(vm) - m.Position)
		case form == '`':
			total += int64(m.Position)
		case form == '\'':
			total += int64(max(0, size-m.end(vm)))
		case isDigit(form) && m.Spans != nil:
			if n, _ := r.numbered(m, dollar); n > 0 {
				total += int64(m.Spans[2*n+1] - m.Spans[2*n])
			}
		}
	}
}

func isDigit(unit uint16) bool { return unit-'0' <= 9 }

// numbered reads $n or $nn. It returns the capture, or zero if there is none, and
// where the template goes on.
func (r *Replacer) numbered(m *Match, dollar int) (n int64, next int) {
	vm, count := r.vm, m.count(r.vm)
	n, next = int64(vm.UnitAt(r.with, dollar+1)-'0'), dollar+2
	if next < vm.StringLen(r.with) && isDigit(vm.UnitAt(r.with, next)) {
		if both := 10*n + int64(vm.UnitAt(r.with, next)-'0'); both < count {
			n, next = both, next+1
		}
	}
	if n >= count {
		return 0, next
	}
	return n, next
}

// writeNumbered expands $n or $nn, and returns where the template goes on.
func (r *Replacer) writeNumbered(m *Match, dollar int) (next int, err error) {
	n, next := r.numbered(m, dollar)
	if n == 0 {
		return next, r.out.WriteRange(r.with, dollar, next)
	}
	return next, r.writeCapture(m, n)
}

// writeNamed expands $<name>, and returns where the template goes on.
func (r *Replacer) writeNamed(m *Match, dollar int) (next int, closed bool, err error) {
	vm := r.vm
	closing, err := IndexUnit(vm, r.with, '>', dollar+2)
	if err != nil {
		return 0, false, err
	}
	if closing < 0 {
		return dollar + 2, false, r.out.WriteRange(r.with, dollar, dollar+2)
	}
	key, err := vm.SubstringKey(r.with, dollar+2, closing)
	if err != nil {
		return 0, false, err
	}
	capture, err := vm.Get(m.Groups, key)
	if err == nil && !capture.IsUndefined() {
		err = writeConverted(vm, &r.out, capture)
	}
	return closing + 1, true, err
}

func (r *Replacer) writeCapture(m *Match, i int64) error {
	if m.Spans == nil {
		if capture := r.vm.Element(m.Captures, i); capture.IsString() {
			return r.out.Write(capture)
		}
	} else if m.Spans[2*i] >= 0 {
		return r.out.WriteRange(r.subject, int(m.Spans[2*i]), int(m.Spans[2*i+1]))
	}
	return nil
}
