package datetime

import "github.com/djs-go/djs/internal/engine/numtext"

var monthPrefixes = [...]string{"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}

// zoneWords are the zones of RFC 2822.
var zoneWords = [...]struct {
	name  string
	hours int
}{
	{"z", 0}, {"ut", 0}, {"utc", 0}, {"gmt", 0},
	{"edt", -4}, {"est", -5}, {"cdt", -5}, {"cst", -6}, {"mdt", -6}, {"mst", -7}, {"pdt", -7}, {"pst", -8},
}

// informal reads the rest of the text as numbers and words in any order.
// Before the first number it ignores what it does not know, such as a weekday;
// after it, only punctuation and comments.
func (p *parser[U]) informal() bool {
	for ok := true; ok; {
		switch c := p.peek(); {
		case c == endOfText:
			return true
		case isDigit(c):
			ok = p.informalNumber()
		case isLetter(c):
			ok = p.informalWord()
		case c == '(':
			p.comment()
		case isSign(c) && (p.clock.count > 0 || p.zone == zoneOffset{sign: 1}):
			ok = p.informalOffset()
		default:
			ok = !p.sawNumber() || !isSign(c) && c != ')'
			p.advance()
		}
	}
	return false
}

func (p *parts) sawNumber() bool { return p.date.count+p.clock.count > 0 }

func (p *parser[U]) informalNumber() bool {
	n, _ := p.number()
	if p.skip(':') {
		return !p.clockEnded && p.clock.push(n)
	}
	isMs := p.clock.count == 3 // as in 10:20:30:400
	endsClock := p.clock.count > 0 && !p.clockEnded && (n < 60 || isMs && n < 1000)
	switch hasPoint := p.skip('.'); {
	case n < 60 && p.zone.wantsMinutes:
		p.zone.minutes, p.zone.wantsMinutes = n, false
		return true
	case endsClock:
		if !p.clock.push(n) {
			p.ms = n
		}
		p.clockEnded = true
		if hasPoint {
			var ok bool
			p.ms, ok = p.milliseconds()
			return ok
		}
		c := p.peek()
		return c == endOfText || c == 'Z' || c == 'z' || isSign(c) || numtext.IsSpace(c)
	}
	p.skip('-')
	return p.date.push(n)
}

func (p *parser[U]) informalWord() bool {
	w := p.word()
	for i, prefix := range monthPrefixes {
		if w.startsWith(prefix) {
			p.namedMonth = i + 1
			p.skip('-')
			return true
		}
	}
	switch {
	case !p.sawNumber():
		return !isDigit(p.peek())
	case p.clock.count > 0 && w.is("am"):
		p.meridiem = am
		return true
	case p.clock.count > 0 && w.is("pm"):
		p.meridiem = pm
		return true
	}
	for _, z := range zoneWords {
		if w.is(z.name) {
			p.zone = zoneOffset{sign: 1, hours: z.hours}
			return true
		}
	}
	return false
}

// informalOffset reads ±h, ±hh, ±hmm or ±hhmm, or the hours of ±hh:mm.
func (p *parser[U]) informalOffset() bool {
	p.zone = zoneOffset{sign: p.sign()}
	n, digits := p.number()
	switch {
	case p.peek() == ':':
		p.zone.hours, p.zone.wantsMinutes = n, true
		return digits <= 2
	case digits <= 2:
		p.zone.hours = n
	default:
		p.zone.hours, p.zone.minutes = n/100, n%100
	}
	return 1 <= digits && digits <= 4
}
