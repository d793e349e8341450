package str

import (
	"cmp"
	"unicode/utf8"

	"github.com/djs-go/djs/builtins/locale"
	"github.com/djs-go/djs/interp"
)

var collateMethods = interp.Table(interp.Builtin{
	Name: "localeCompare", Length: 1, Fn: localeCompare, Alloc: interp.AllocNone,
	This: tString, Takes: interp.Takes(tString, tLocales, interp.TObject),
})

// A collation is the options of a comparison.
type collation struct{ numeric, accents, letterCase bool }

func localeCompare(vm *interp.VM, c call) (value, error) {
	a, b, err := searchOperands(vm, c, false)
	if err != nil {
		return value{}, err
	}
	how, err := readCollation(vm, c.Arg(1), c.Arg(2))
	if err != nil {
		return value{}, err
	}
	if !vm.Config().NoFastPaths {
		if order, decided, err := how.compareASCII(vm, vm.View(a), vm.View(b)); decided || err != nil {
			return interp.Int(order), err
		}
	}
	order, err := how.compareKeys(vm, vm.View(a), vm.View(b))
	return interp.Int(order), err
}

func readCollation(vm *interp.VM, locales, given value) (collation, error) {
	if given.IsUndefined() {
		return collation{accents: true, letterCase: true}, locale.Check(vm, locales)
	}
	options := locale.Read(vm, locales, given)
	options.Choice("usage", "sort")
	options.Choice("collation", "default")
	numeric, _ := options.Bool("numeric")
	options.Choice("caseFirst", "false", "lower")
	sensitivity := options.Choice("sensitivity", "base", "accent", "case", "variant")
	if ignore, _ := options.Bool("ignorePunctuation"); ignore {
		options.Unsupported("the option ignorePunctuation")
	}
	return collation{
		numeric:    numeric,
		accents:    sensitivity != "base" && sensitivity != "case",
		letterCase: sensitivity != "base" && sensitivity != "accent",
	}, options.Err()
}

// asciiRank is the primary order of ASCII in the root collation. It is zero for the
// control characters, which that ignores.
var asciiRank = func() (rank [utf8.RuneSelf]uint8) {
	for i, c := range []byte("\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz") {
		rank[c], rank[upper.mapASCII(c)] = uint8(i+1), uint8(i+1)
	}
	return rank
}()

// compareASCII decides the comparisons that plain ASCII settles.
func (how collation) compareASCII(vm *interp.VM, a, b interp.Text) (order int, decided bool, err error) {
	rank := func(text interp.Text, i int) (rank uint8, known bool) {
		if i == text.Len() {
			return 0, true
		}
		unit := text.At(i)
		if unit >= utf8.RuneSelf || how.numeric && isDigit(unit) {
			return 0, false
		}
		return asciiRank[unit], asciiRank[unit] != 0
	}
	for i := 0; ; i++ {
		x, knownX := rank(a, i)
		y, knownY := rank(b, i)
		switch err := vm.Charge(2); {
		case err != nil || !knownX || !knownY:
			return 0, false, err
		case x != y:
			return cmp.Compare(x, y), true, nil
		case x == 0:
			return order, true, nil
		case order == 0 && how.letterCase:
			order = cmp.Compare(b.At(i), a.At(i)) // lower case comes first
		}
	}
}
