package str

import (
	"cmp"
	"slices"

	"github.com/djs-go/djs/internal/engine/unicodedata"
	"github.com/djs-go/djs/interp"
)

var normalizeMethods = interp.Table(
	interp.Builtin{Name: "normalize", Fn: normalize, Alloc: interp.AllocShallow, This: tString, Takes: interp.Takes(tString)},
)

const (
	// propertiesFuel is the price of looking a character up and moving it along.
	propertiesFuel = 3
	// composeFuel is the price of asking whether two characters compose.
	composeFuel = 10
	// shortSegment is the most characters that are ordered by comparing them.
	shortSegment = 32
	charBytes    = 8
)

// A classedChar is a decomposed character and its combining class.
type classedChar struct {
	r     rune
	class uint8
}

// A normalizer decomposes a text, orders each run of marks, and may compose the result.
type normalizer struct {
	vm                   *interp.VM
	out                  interp.Builder
	compatible, composes bool
	// segment has the characters that later ones may still reorder or compose with.
	segment []classedChar
}

func normalize(vm *interp.VM, c call) (value, error) {
	s, err := flatReceiver(vm, c)
	if err != nil {
		return value{}, err
	}
	form := "NFC"
	if !c.Arg(0).IsUndefined() {
		name, err := vm.ToString(c.Arg(0))
		if err != nil {
			return value{}, err
		}
		form = vm.Excerpt(name, 20)
	}
	compatible, composes := false, form == "NFC" || form == "NFKC"
	// No character below stable changes, or composes with another such.
	var stable uint16
	switch form {
	case "NFC":
		stable = 0x300
	case "NFD":
		stable = 0xC0
	case "NFKC", "NFKD":
		compatible, stable = true, 0xA0
	default:
		return value{}, vm.RangeError("the normalization form must be NFC, NFD, NFKC or NFKD, not '" + form + "'")
	}
	var highest uint16
	text := vm.View(s)
	err = vm.Bulk(text.Len(), 2*asciiCost, func(from, to int) {
		for i := from; i < to; i++ {
			highest = max(highest, text.At(i))
		}
	})
	if err != nil || highest < stable {
		return s, err
	}
	n := normalizer{vm: vm, out: vm.NewBuilder(), compatible: compatible, composes: composes}
	return n.run(s)
}

func (n *normalizer) run(s value) (value, error) {
	n.segment = make([]classedChar, 0, shortSegment)
	length := n.vm.StringLen(s)
	err := n.out.Grow(int64(length), false)
	for i := 0; i < length && err == nil; {
		r, size := n.vm.View(s).CodePointAt(i)
		err = n.decompose(r)
		i += size
	}
	if err == nil {
		err = n.flush()
	}
	if err != nil {
		return value{}, err
	}
	return n.out.String(), nil
}

func (n *normalizer) properties(r rune) unicodedata.Normalization {
	n.vm.Accrue(propertiesFuel)
	return unicodedata.NormalizationOf(r)
}

func (n *normalizer) decompose(r rune) error {
	if unicodedata.IsHangulSyllable(r) && !n.composes {
		jamo, count := unicodedata.Jamo(r)
		for _, part := range jamo[:count] {
			if err := n.add(part); err != nil {
				return err
			}
		}
		return nil
	}
	properties := n.properties(r)
	parts := properties.Canonical()
	if n.compatible {
		parts = properties.Compatible()
	}
	if parts == "" {
		return n.add(r)
	}
	for _, part := range parts {
		if err := n.add(part); err != nil {
			return err
		}
	}
	return nil
}

func (n *normalizer) add(r rune) error {
	properties := n.properties(r)
	if properties.Class() == 0 {
		if err := n.settle(); err != nil {
			return err
		}
		if n.composes && len(n.segment) == 1 && properties.ComposesBackward() && n.composeInto(&n.segment[0].r, r) {
			return n.vm.Charge(1)
		}
		if err := n.write(); err != nil {
			return err
		}
	}
	if len(n.segment) == cap(n.segment) {
		if err := n.vm.Lease(2 * charBytes * int64(len(n.segment))); err != nil {
			return err
		}
		old, grown := n.segment, make([]classedChar, len(n.segment), 2*len(n.segment))
		if err := n.vm.Bulk(len(old), charBytes, func(from, to int) { copy(grown[from:to], old[from:to]) }); err != nil {
			return err
		}
		n.segment = grown
	}
	n.segment = append(n.segment, classedChar{r, properties.Class()})
	return n.vm.Charge(1)
}

func (n *normalizer) flush() error {
	if err := n.settle(); err != nil {
		return err
	}
	return n.write()
}

func (n *normalizer) write() error {
	for _, char := range n.segment {
		if err := n.out.WriteCodePoint(char.r); err != nil {
			return err
		}
	}
	n.segment = n.segment[:0]
	return nil
}

// settle orders the segment's marks, and composes with its starter those that can be.
func (n *normalizer) settle() error {
	if len(n.segment) < 2 {
		return nil
	}
	if err := n.order(); err != nil || !n.composes || n.segment[0].class != 0 {
		return err
	}
	kept := n.segment[:1]
	for _, mark := range n.segment[1:] {
		if err := n.vm.Charge(1); err != nil {
			return err
		}
		if blocked := kept[len(kept)-1].class == mark.class; blocked || !n.composeInto(&kept[0].r, mark.r) {
			kept = append(kept, mark)
		}
	}
	n.segment = kept
	return nil
}

// order sorts the segment by class, stably. A long one takes a counting sort.
func (n *normalizer) order() error {
	chars := n.segment
	if len(chars) <= shortSegment {
		slices.SortStableFunc(chars, func(a, b classedChar) int { return cmp.Compare(a.class, b.class) })
		return n.vm.Charge(int64(len(chars) * len(chars)))
	}
	size := charBytes * int64(len(chars))
	if err := n.vm.Lease(size); err != nil {
		return err
	}
	defer n.vm.Release(size)
	var next [257]int
	unsorted := make([]classedChar, len(chars))
	err := n.vm.Bulk(len(chars), interp.BytesPerFuel, func(from, to int) {
		for i := from; i < to; i++ {
			unsorted[i] = chars[i]
			next[int(chars[i].class)+1]++
		}
	})
	if err != nil {
		return err
	}
	for class := 1; class < len(next); class++ {
		next[class] += next[class-1]
	}
	return n.vm.Bulk(len(chars), interp.BytesPerFuel, func(from, to int) {
		for _, char := range unsorted[from:to] {
			chars[next[char.class]] = char
			next[char.class]++
		}
	})
}

// composeInto replaces a starter with its composition with r, if there is one.
func (n *normalizer) composeInto(starter *rune, r rune) bool {
	n.vm.Accrue(composeFuel)
	composed, ok := unicodedata.Compose(*starter, r)
	if ok {
		*starter = composed
	}
	return ok
}
