package weburl

import (
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/engine/meter"
)

// Prices, in fuel.
const (
	fuelPerURL     = 100
	fuelPerSegment = 8
	// stretch is the most that is charged at once.
	stretch = 1024
)

// A parser works on one URL. After an error its methods do no more costly work.
type parser struct {
	URL
	meter meter.Meter
	err   error
}

func (p *parser) ok(err error) bool {
	if p.err == nil {
		p.err = err
	}
	return p.err == nil
}

func (p *parser) pay(units int) bool {
	for ; units > 0 && p.err == nil; units -= stretch {
		p.err = p.meter.Charge(int64(min(units, stretch)))
	}
	return p.err == nil
}

func (p *parser) lease(bytes int) bool { return p.err == nil && p.ok(p.meter.Lease(int64(bytes))) }

// Parse parses a URL, which may be relative if there is a base.
func Parse(m meter.Meter, text string, base *URL) (URL, error) {
	p := parser{meter: m}
	if p.admit(text) {
		p.parse(withoutBreaks(strings.TrimFunc(text, func(r rune) bool { return r <= ' ' })), base)
	}
	return p.URL, p.err
}

// admit pays for the searches through a text, and for plain copies of it.
func (p *parser) admit(text string) bool {
	return p.lease(2*len(text)) && p.pay(fuelPerURL+len(text))
}

// withoutBreaks drops the tabs and line breaks, which mean nothing in a URL.
func withoutBreaks(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' || r == '\n' || r == '\r' {
			return -1
		}
		return r
	}, text)
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// schemeLength returns how much of the start of a text could be a scheme's name.
func schemeLength(text string) (n int) {
	for ; n < len(text); n++ {
		if c := text[n]; !isLetter(c) && (n == 0 || !isDigit(c) && c != '+' && c != '-' && c != '.') {
			break
		}
	}
	return n
}

func (p *parser) parse(text string, base *URL) {
	switch n := schemeLength(text); {
	case n > 0 && strings.HasPrefix(text[n:], ":"):
		p.Part[Scheme], text = strings.ToLower(text[:n+1]), text[n+1:]
		if base != nil && (!p.isSpecial() || base.Part[Scheme] != p.Part[Scheme]) {
			base = nil
		}
	case base == nil, base.isOpaque() && !strings.HasPrefix(text, "#"):
		p.ok(ErrInvalid)
		return
	default:
		p.Part[Scheme] = base.Part[Scheme]
	}
	text, fragment := cutBefore(text, "#")
	text, query := cutBefore(text, "?")
	switch slashes := p.leadingSlashes(text); {
	case base != nil && slashes < 2:
		p.resolve(text, base)
	case p.isFile():
		p.file(text, slashes)
	case p.isSpecial():
		p.authorityAndPath(text[slashes:])
	case slashes >= 2:
		p.authorityAndPath(text[2:])
	case slashes == 1:
		p.setPath(text)
	default:
		p.opaquePath(text, query != "" || fragment != "")
	}
	if query != "" {
		p.setQuery(query[1:])
	}
	if fragment != "" {
		p.setFragment(fragment[1:])
	}
}

// resolve parses a path that takes its host, and perhaps more, from a base.
func (p *parser) resolve(path string, base *URL) {
	p.URL = *base
	if p.Part[Fragment] = ""; path == "" {
		return
	}
	p.Part[Query] = ""
	folder := base.Part[Path]
	if !p.pay(len(folder) / 8) {
		return
	}
	if p.leadingSlashes(path) == 0 {
		folder = folder[:p.parentLength([]byte(folder))]
	} else if path = path[1:]; p.isFile() && startsWithDrive(folder[1:]) {
		folder = folder[:len("/C:")]
	} else {
		folder = ""
	}
	if p.isFile() && startsWithDrive(path) {
		folder = ""
	}
	p.joinPath(folder, path)
}

func (p *parser) file(text string, slashes int) {
	if p.HasHost = true; slashes >= 2 {
		if text = text[2:]; !startsWithDrive(text) {
			var host string
			host, text = cutBefore(text, p.slashes())
			p.setHost(host)
		}
	}
	p.setPath(text)
}

func (p *parser) authorityAndPath(text string) {
	authority, path := cutBefore(text, p.slashes())
	at := strings.LastIndexByte(authority, '@')
	if at >= 0 {
		username, password, _ := strings.Cut(authority[:at], ":")
		p.Part[Username], p.Part[Password] = p.escape(username, inUserinfo), p.escape(password, inUserinfo)
	}
	host, port, hasPort := cutPort(authority[at+1:])
	if host == "" && (at >= 0 || hasPort) || leadingDigits(port) != port {
		p.ok(ErrInvalid)
	}
	p.setHost(host)
	p.setPort(port)
	p.setPath(path)
}

// cutPort splits at the first colon that is not part of an IPv6 address.
func cutPort(text string) (host, port string, found bool) {
	bracketed := false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '[' || c == ']':
			bracketed = c == '['
		case c == ':' && !bracketed:
			return text[:i], text[i+1:], true
		}
	}
	return text, "", false
}

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}

// setPort changes nothing if there are no digits.
func (p *parser) setPort(digits string) {
	if digits == "" || p.err != nil {
		return
	}
	n, err := strconv.ParseUint(digits, 10, 16)
	if err != nil {
		p.ok(ErrInvalid)
	} else if p.Part[Port] = strconv.FormatUint(n, 10); p.Part[Port] == defaultPort(p.Part[Scheme]) {
		p.Part[Port] = ""
	}
}

func (p *parser) setQuery(text string) {
	set := inQuery
	if p.isSpecial() {
		set = inSpecialQuery
	}
	if text = p.escape(text, set); p.lease(len(text)) {
		p.Part[Query] = "?" + text
	}
}

func (p *parser) setFragment(text string) {
	if text = p.escape(text, inFragment); p.lease(len(text)) {
		p.Part[Fragment] = "#" + text
	}
}
