package str

import (
	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/unicodedata"
	"github.com/djs-go/djs/interp"
)

// A caseRule returns what a language maps the character at i to, if that is not what all others do.
type caseRule func(vm *interp.VM, text interp.Text, i int) (mapped string, applies bool, err error)

const dotAbove = '\u0307'

func (to letterCase) localeMethod(vm *interp.VM, c call) (value, error) {
	s, err := flatReceiver(vm, c)
	if err != nil {
		return value{}, err
	}
	requested, err := service.Locales(vm, c.Arg(0))
	if err != nil {
		return value{}, err
	}
	if len(requested) == 0 {
		return to.convert(vm, s)
	}
	switch language := requested[0].Language; {
	case (language == "tr" || language == "az") && to == lower:
		return to.convertUnicode(vm, s, lowerTurkic)
	case language == "tr" || language == "az":
		return to.convertUnicode(vm, s, upperTurkic)
	case language == "lt" && to == lower:
		return to.convertUnicode(vm, s, lowerLithuanian)
	case language == "lt":
		return to.convertUnicode(vm, s, upperLithuanian)
	case language == "el" && to == upper:
		return upperGreek(vm, s)
	}
	return to.convert(vm, s)
}

func isMarkAbove(r rune) bool {
	return unicodedata.NormalizationOf(r).Class() == unicodedata.NormalizationOf(dotAbove).Class()
}

func isMarkElsewhere(r rune) bool {
	return unicodedata.NormalizationOf(r).Class() != 0 && !isMarkAbove(r)
}

func upperTurkic(_ *interp.VM, text interp.Text, i int) (string, bool, error) {
	return "İ", text.At(i) == 'i', nil
}

// lowerTurkic keeps a dot only where the capital has one, of its own or as a mark.
func lowerTurkic(vm *interp.VM, text interp.Text, i int) (string, bool, error) {
	switch text.At(i) {
	case 'İ':
		return "i", true, nil
	case 'I':
		next, err := nearest(vm, text, i, +1, isMarkElsewhere)
		return "ı", next != dotAbove, err
	case dotAbove:
		letter, err := nearest(vm, text, i, -1, isMarkElsewhere)
		return "", letter == 'I', err
	}
	return "", false, nil
}

// lowerLithuanian writes out the dot of an i or a j that has an accent above it.
func lowerLithuanian(vm *interp.VM, text interp.Text, i int) (string, bool, error) {
	var dotted string
	switch text.At(i) {
	case 'Ì':
		return "i\u0307\u0300", true, nil
	case 'Í':
		return "i\u0307\u0301", true, nil
	case 'Ĩ':
		return "i\u0307\u0303", true, nil
	case 'I':
		dotted = "i\u0307"
	case 'J':
		dotted = "j\u0307"
	case 'Į':
		dotted = "į\u0307"
	default:
		return "", false, nil
	}
	next, err := nearest(vm, text, i, +1, isMarkElsewhere)
	return dotted, isMarkAbove(next), err
}

// upperLithuanian takes such a dot away again.
func upperLithuanian(vm *interp.VM, text interp.Text, i int) (string, bool, error) {
	if text.At(i) != dotAbove {
		return "", false, nil
	}
	letter, err := nearest(vm, text, i, -1, isMarkElsewhere)
	return "", unicodedata.IsSoftDotted(letter), err
}
