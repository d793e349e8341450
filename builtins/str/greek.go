package str

import (
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/unicodedata"
	"github.com/djs-go/djs/interp"
)

// A spelling says how a letter has a mark: not at all, within its character, or after it.
type spelling uint8

const (
	absent spelling = iota
	composed
	combining
)

// A greekLetter is a letter's capital, and those of its marks that matter to capitals.
type greekLetter struct {
	capital           rune
	accent, dialytika spelling
	iotas             int // subscript, which become letters
	end               int // the index after the marks
}

// upperGreek writes capitals as modern Greek does: without accents and breathings.
func upperGreek(vm *interp.VM, s value) (value, error) {
	length, out := vm.StringLen(s), vm.NewBuilder()
	err := out.Grow(int64(length), vm.View(s).Wide())
	var previous greekLetter
	for i := 0; i < length && err == nil; i = previous.end {
		vm.Accrue(3)
		var letter greekLetter
		switch letter, err = readGreekLetter(vm, vm.View(s), i); {
		case err != nil:
		case letter.capital == 0:
			r, _ := vm.View(s).CodePointAt(i)
			err = upper.writeMapped(vm, &out, s, i, r)
		default:
			// The accent showed that two vowels are no diphthong, which a dialytika must do now.
			if previous.isAccentedVowel() && (letter.capital == 'Ι' || letter.capital == 'Υ') && letter.dialytika != composed {
				letter.dialytika = previous.accent
			}
			err = letter.write(vm, &out, s, i)
		}
		previous = letter
	}
	if err != nil {
		return value{}, err
	}
	return out.String(), nil
}

// readGreekLetter reads the character at i. Unless that is a Greek letter, the capital is zero.
func readGreekLetter(vm *interp.VM, text interp.Text, i int) (greekLetter, error) {
	r, size := text.CodePointAt(i)
	letter := greekLetter{end: i + size}
	if isGreek := r >= 'Ͱ' && r < 'Ϣ' || r >= 'ϰ' && r <= 'Ͽ' || r >= 'ἀ' && r <= 'ῼ' || r == '\u2126'; !isGreek {
		return letter, nil
	}
	vm.Accrue(2 * lookupFuel)
	if !unicodedata.IsCased(r) {
		return letter, nil
	}
	if parts := unicodedata.NormalizationOf(r).Canonical(); parts != "" {
		r, size = utf8.DecodeRuneInString(parts)
		for _, mark := range parts[size:] {
			letter.absorb(mark, composed)
		}
	}
	capitals, _ := unicodedata.ToUpper(r)
	letter.capital = capitals[0]
	for ; letter.end < text.Len() && letter.absorb(rune(text.At(letter.end)), combining); letter.end++ {
		if err := vm.Charge(2); err != nil {
			return letter, err
		}
	}
	return letter, nil
}

// absorb takes note of a mark, and reports whether it is one that Greek has.
func (l *greekLetter) absorb(mark rune, how spelling) bool {
	accent, dialytika := false, false
	switch mark {
	case '\u0300', '\u0301', '\u0302', '\u0303', '\u0311', '\u0342':
		accent = true
	case '\u0308':
		dialytika = true
	case '\u0344':
		accent, dialytika = true, true
	case '\u0345':
		l.iotas++
	case '\u0304', '\u0306', '\u0313', '\u0314', '\u0343':
	default:
		return false
	}
	if accent && l.accent == absent {
		l.accent = how
	}
	if dialytika && l.dialytika == absent {
		l.dialytika = how
	}
	return true
}

func (l greekLetter) isAccentedVowel() bool {
	switch l.capital {
	case 'Α', 'Ε', 'Η', 'Ι', 'Ο', 'Υ', 'Ω':
		return l.accent != absent && l.dialytika != composed
	}
	return false
}

// write writes the letter, which starts at i in s.
func (l greekLetter) write(vm *interp.VM, out *interp.Builder, s value, i int) error {
	isOr, err := l.isWordOr(vm, vm.View(s), i)
	if err != nil {
		return err
	}
	runes := append(make([]rune, 0, 3), l.capital)
	switch {
	case isOr && l.accent == composed:
		runes[0], isOr = 'Ή', false
	case l.dialytika == composed && l.capital == 'Ι':
		runes[0], l.dialytika = 'Ϊ', absent
	case l.dialytika == composed && l.capital == 'Υ':
		runes[0], l.dialytika = 'Ϋ', absent
	}
	if l.dialytika != absent {
		runes = append(runes, '\u0308')
	}
	if isOr {
		runes = append(runes, '\u0301')
	}
	err = writeRunes(out, runes...)
	for ; l.iotas > 0 && err == nil; l.iotas-- {
		err = out.WriteCodePoint('Ι')
	}
	return err
}

// isWordOr reports whether the letter is the word ή, which keeps its accent to differ from the article.
func (l greekLetter) isWordOr(vm *interp.VM, text interp.Text, i int) (bool, error) {
	if l.capital != 'Η' || l.accent == absent || l.iotas > 0 {
		return false, nil
	}
	if before, err := meetsCased(vm, text, i, -1); before || err != nil {
		return false, err
	}
	after, err := meetsCased(vm, text, l.end-1, +1)
	return !after, err
}
