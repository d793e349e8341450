package datefmt

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/cldr"
)

// number writes n in the printer's digits, with at least width of them.
func (p *Printer) number(n int, width uint8) string { return p.numberIn(p.digits, n, width) }

func (p *Printer) numberIn(digits string, n int, width uint8) string {
	if n < 0 {
		return p.minus + p.numberIn(digits, -n, width)
	}
	text := strconv.Itoa(n)
	for len(text) < int(width) {
		text = "0" + text
	}
	if digits == "" {
		return text
	}
	local := make([]byte, 0, 32)
	for i := range len(text) {
		local = append(local, nthRune(digits, int(text[i]-'0'))...)
	}
	return string(local)
}

// nthRune takes text whose characters are all as long as its first, as a system's digits are.
func nthRune(text string, n int) string {
	_, size := utf8.DecodeRuneInString(text)
	return text[n*size:][:size]
}

// dateNumber is number for a year, month or day, which some styles write in numerals of their own.
func (w *writer) dateNumber(n int, s Symbol) string {
	system := w.numerals
	if letter, only, found := strings.Cut(system, "="); found && letter[0] == s.Letter {
		system = only
	}
	switch {
	case system == "hanidec":
		return w.numberIn(cldr.Digits(system), n, s.Width)
	case system == "hanidays":
		return chineseDay(n)
	case system == "romanlow":
		return row("i\tii\tiii\tiv\tv\tvi\tvii\tviii\tix\tx\txi\txii\txiii").at(n - 1)
	case system == "hebr" && 0 < n && n < 10_000 && n%1000 != 0:
		return hebrewNumber(n)
	}
	return w.number(n, s.Width)
}

func chineseDay(day int) string {
	switch day {
	case 20:
		return "二十"
	case 30:
		return "三十"
	}
	return nthRune("初十廿", (day-1)/10) + nthRune("一二三四五六七八九十", (day-1)%10)
}

// hebrewNumber adds up letters, and marks them as a number. The thousands of the present millennium go unsaid.
func hebrewNumber(n int) string {
	const units, tens, hundreds = "אבגדהוזחטי", "יכלמנסעפצ", "קרשת"
	const geresh, gershayim, letterSize = "׳", "״", 2
	var thousands, text string
	if n > 1000 && n/1000 != 5 {
		thousands = nthRune(units, n/1000-1) + geresh
	}
	for n %= 1000; n >= 100; {
		step := min(n/100, 4)
		text, n = text+nthRune(hundreds, step-1), n-100*step
	}
	switch {
	case n == 15 || n == 16:
		// Ten and five or six would spell a name of God.
		text += nthRune(units, 8) + nthRune(units, n-10)
	case n == 80 && text != "":
		text += "ף"
	default:
		if n >= 10 {
			text += nthRune(tens, n/10-1)
		}
		if n%10 > 0 {
			text += nthRune(units, n%10-1)
		}
	}
	if last := len(text) - letterSize; last > 0 {
		return thousands + text[:last] + gershayim + text[last:]
	}
	return thousands + text + geresh
}
