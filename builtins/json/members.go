package json

import (
	"encoding/binary"

	"github.com/djs-go/djs/heap"
)

// A part is what the text of an object has next.
type part uint8

const (
	aKey part = iota
	aValue
	aSeparator // a comma, or the closing bracket
)

// guessedMembers reads on for as long as the keys are those of the guessed shape, and the
// values short strings and integers. It moves no cell, and a shape has few keys to accrue for.
func (p *parser[U]) guessedMembers() part {
	shape := p.stack[p.base+frameGuess]
	if !shape.IsRef() {
		return aKey
	}
	keys, words, text := p.vm.ShapeKeys(shape), p.vm.Heap().Words, p.text
	for i := int(uint(p.top-p.base) / 2); i < keys.Len(); i++ {
		if p.peek() != '"' && p.token() != '"' {
			break
		}
		key := keys.At(i)
		length, from := uint(words[key.Ref()].Len()), uint(p.pos+1)
		end := from + length + uint(len(`":`))
		if end >= uint(len(text)) || text[end-2] != '"' || text[end-1] != ':' {
			break
		}
		p.vm.Accrue(fuelPerKey + int64(length/unitsPerFuel))
		if length-1 < 8 && from+8 <= uint(len(p.narrow)) {
			if (binary.LittleEndian.Uint64(p.narrow[from:from+8])^uint64(words[key.Ref()+heap.StringData]))<<(-(8*length)%64) != 0 {
				break
			}
		} else if !startsWith(text[from:], p.vm.Heap().Latin1(key.Ref())) {
			break
		}
		if p.push(key); text[end] == ' ' {
			end++
		}
		p.pos = int(end)
		var value heap.Value
		var ok bool
		switch c := p.peek(); {
		case p.origins:
		case c == '"':
			value, ok = p.shortString()
		case isDigit(c):
			value, ok = p.shortInteger()
		}
		if !ok {
			return aValue
		}
		if p.push(value); p.peek() != ',' || p.top+headroom > len(p.stack) {
			return aSeparator
		}
		p.pos++
		p.vm.Accrue(fuelPerValue)
	}
	return aKey
}
