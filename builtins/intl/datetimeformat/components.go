package datetimeformat

import (
	"slices"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/datefmt"
)

// A component is the option for one field. Each of its words stands for a letter, repeated to a width.
type component struct {
	name    string
	field   datefmt.Field
	words   []string
	letters string
	widths  []uint8
}

var (
	nameWords, nameWidths     = []string{"narrow", "short", "long"}, []uint8{5, 1, 4}
	numberWords, numberWidths = []string{"2-digit", "numeric"}, []uint8{2, 1}
)

// components is in the order in which options are read and reported. The digits of a fraction are a number, not a word.
var components = [...]component{
	{"weekday", datefmt.Weekday, nameWords, "EEE", nameWidths},
	{"era", datefmt.Era, nameWords, "GGG", []uint8{5, 3, 4}},
	{"year", datefmt.Year, numberWords, "yy", numberWidths},
	{"month", datefmt.Month, []string{"2-digit", "numeric", "narrow", "short", "long"}, "MMMMM", []uint8{2, 1, 5, 3, 4}},
	{"day", datefmt.Day, numberWords, "dd", numberWidths},
	{"dayPeriod", datefmt.DayPeriod, nameWords, "BBB", nameWidths},
	{"hour", datefmt.Hour, numberWords, "HH", numberWidths},
	{"minute", datefmt.Minute, numberWords, "mm", numberWidths},
	{"second", datefmt.Second, numberWords, "ss", numberWidths},
	{name: "fractionalSecondDigits", field: datefmt.Fraction},
	{"timeZoneName", datefmt.Zone, []string{"short", "long", "shortOffset", "longOffset", "shortGeneric", "longGeneric"}, "zzOOvv", []uint8{1, 4, 1, 4, 1, 4}},
}

func (c *component) symbol(word string) datefmt.Symbol {
	if i := slices.Index(c.words, word); i >= 0 {
		return datefmt.Symbol{Letter: c.letters[i], Width: c.widths[i]}
	}
	return datefmt.Symbol{}
}

func (c *component) read(o *service.Options) datefmt.Symbol {
	if c.field != datefmt.Fraction {
		return c.symbol(o.Choice(c.name, "", c.words...))
	}
	if digits := o.Int(c.name, 1, 3, 0); digits > 0 {
		return datefmt.Symbol{Letter: 'S', Width: uint8(digits)}
	}
	return datefmt.Symbol{}
}

// word returns the option that comes closest to a pattern's symbol, or "".
func (c *component) word(s datefmt.Symbol) string {
	switch {
	case s.Letter == 0, s.Letter == 'a': // AM and PM belong to the hour
		return ""
	case c.field == datefmt.Zone:
		return c.words[slices.IndexFunc(c.words, func(word string) bool {
			known := c.symbol(word)
			return known.Letter == s.Letter && (known.Width == 4) == (s.Width == 4)
		})]
	case s.IsNumeric() && s.Width == 2:
		return "2-digit"
	case s.IsNumeric(), c.field == datefmt.Year:
		return "numeric"
	case s.Width == 4:
		return "long"
	case s.Width == 5:
		return "narrow"
	}
	return "short"
}

// styleWords is in the order of the styles, from datefmt.Full.
var styleWords = []string{"full", "long", "medium", "short"}

func readStyle(o *service.Options, name string) datefmt.Style {
	return datefmt.Style(1 + slices.Index(styleWords, o.Choice(name, "", styleWords...)))
}

func styleWord(s datefmt.Style) string {
	if s == datefmt.NoStyle {
		return ""
	}
	return styleWords[s-datefmt.Full]
}

var (
	hourCycleWords = []string{"h11", "h12", "h23", "h24"}
	hourCycles     = []datefmt.HourCycle{datefmt.H11, datefmt.H12, datefmt.H23, datefmt.H24}
)
