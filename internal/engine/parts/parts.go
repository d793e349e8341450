// Package parts is formatted text in labelled pieces, as Intl's formatToParts methods give it.
package parts

import "strings"

// Literal is the type of text that stands for no field.
const Literal = "literal"

// The sources of a range's parts.
const (
	Start  = "startRange"
	End    = "endRange"
	Shared = "shared"
)

// A Part is a piece of text. Source and Unit may be empty.
type Part struct{ Type, Value, Source, Unit string }

// A List is the pieces of one text. None is empty.
type List []Part

// Add appends a part that has only a type and a value.
func (l *List) Add(kind, value string) { l.Append(Part{Type: kind, Value: value}) }

// Append appends parts. It drops those that are empty and joins literals that meet.
func (l *List) Append(more ...Part) {
	for _, p := range more {
		last := len(*l) - 1
		switch {
		case p.Value == "":
		case p.Type == Literal && last >= 0 && (*l)[last] == Part{Literal, (*l)[last].Value, p.Source, p.Unit}:
			(*l)[last].Value += p.Value
		default:
			*l = append(*l, p)
		}
	}
}

// WithUnit gives every part a unit, and returns the list.
func (l List) WithUnit(unit string) List {
	for i := range l {
		l[i].Unit = unit
	}
	return l
}

// Size returns the length of the whole text in bytes.
func (l List) Size() (n int) {
	for i := range l {
		n += len(l[i].Value)
	}
	return n
}

func (l List) String() string {
	var b strings.Builder
	b.Grow(l.Size())
	for i := range l {
		b.WriteString(l[i].Value)
	}
	return b.String()
}
