package datefmt

// A Field is one thing that can be said of a moment.
type Field uint8

// The fields: those of the date, and then those of the time.
const (
	Era Field = iota
	Year
	Month
	Weekday
	Day
	DayPeriod
	Hour
	Minute
	Second
	Fraction
	Zone
	fieldCount
)

// Fields is a set of fields, with bit f for the Field f.
type Fields uint16

// The fields of a date, and of a time without its zone.
const (
	DateFields Fields = 1<<DayPeriod - 1
	TimeFields Fields = 1<<Zone - 1<<DayPeriod
)

// Has reports whether a field is in the set.
func (set Fields) Has(f Field) bool { return set&(1<<f) != 0 }

// A Symbol is a letter repeated Width times. The zero Symbol stands for nothing.
type Symbol struct {
	Letter byte
	Width  uint8
}

func (s Symbol) appendTo(dst []byte) []byte {
	for range s.Width {
		dst = append(dst, s.Letter)
	}
	return dst
}

// letters lists each field's letters. A letter's place is how far it is from the field's usual one.
var letters = [fieldCount]string{"G", "yYurU", "ML", "Eec", "d", "ab B", "hK        Hk", "m", "s", "S", "zOv"}

// field returns the field that a letter stands for. The generator lets no other letters into the data.
func (s Symbol) field() Field {
	switch s.Letter {
	case 'G':
		return Era
	case 'y', 'Y', 'u', 'r', 'U':
		return Year
	case 'M', 'L':
		return Month
	case 'E', 'e', 'c':
		return Weekday
	case 'd':
		return Day
	case 'a', 'b', 'B':
		return DayPeriod
	case 'h', 'K', 'H', 'k':
		return Hour
	case 'm':
		return Minute
	case 's':
		return Second
	case 'S':
		return Fraction
	}
	return Zone
}

// IsNumeric reports whether the symbol stands for digits rather than a name.
func (s Symbol) IsNumeric() bool {
	switch s.Letter {
	case 'M', 'L', 'e', 'c':
		return s.Width < 3
	case 'G', 'U', 'E', 'a', 'b', 'B', 'z', 'O', 'v':
		return false
	}
	return true
}

// rank places the symbols of one field on a line, so that the closer two are, the better one stands in for the other.
// Numbers are far from names, letters are nearer to each other, and widths are nearest.
func (s Symbol) rank() int16 {
	const perLetter, numeric, narrow, abbreviated, wide = 0x10, 0x100, -0x101, -0x103, -0x104
	var place int16
	for row := letters[s.field()]; int(place) < len(row) && row[place] != s.Letter && s.Letter != 'U'; {
		place++
	}
	switch {
	case s.IsNumeric():
		return numeric + place*perLetter + int16(s.Width)
	case s.Width == 4:
		return wide - place*perLetter
	case s.Width > 4:
		return narrow - place*perLetter
	}
	return abbreviated - place*perLetter
}

// A Skeleton has a Symbol for each field that is wanted.
type Skeleton [fieldCount]Symbol

// skeletonOf reads a pattern, or a skeleton that is written as one.
func skeletonOf(pattern string) (skeleton Skeleton) {
	for pattern != "" {
		length, s := nextToken(pattern)
		if s.Letter != 0 {
			skeleton[s.field()] = s
		}
		pattern = pattern[length:]
	}
	return skeleton
}

// Fields returns the fields that have a symbol.
func (s *Skeleton) Fields() (set Fields) {
	for f := range fieldCount {
		if s[f].Letter != 0 {
			set |= 1 << f
		}
	}
	return set
}

// Only returns the skeleton without the fields that are outside a set.
func (s Skeleton) Only(set Fields) Skeleton {
	for f := range fieldCount {
		if !set.Has(f) {
			s[f] = Symbol{}
		}
	}
	return s
}

// complete adds what some fields imply. Hours have a day period if they count half a day, and only then.
func (s Skeleton) complete() Skeleton {
	if s[Minute].Letter != 0 && s[Fraction].Letter != 0 && s[Second].Letter == 0 {
		s[Second] = Symbol{'s', 1}
	}
	switch hours := HourCycle(s[Hour].Letter); {
	case hours == H23 || hours == H24:
		s[DayPeriod] = Symbol{}
	case hours.IsHalfDay() && s[DayPeriod].Letter == 0:
		s[DayPeriod] = Symbol{'a', 1}
	}
	return s
}
