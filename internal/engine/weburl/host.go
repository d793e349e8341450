package weburl

import (
	"strings"
	"unicode/utf8"

	"github.com/djs-go/djs/internal/engine/idna"
)

// notInHost is the printable characters that no host has. A domain has no "%" either.
const notInHost = ` #/:<>?@[\]^|`

// setHost changes nothing if the host is not valid.
func (p *parser) setHost(text string) {
	if p.err != nil {
		return
	}
	host, valid := "", true
	switch {
	case strings.HasPrefix(text, "["):
		p.pay(fuelPerURL)
		host, valid = ipv6(text)
	case !p.isSpecial():
		host, valid = p.escape(text, inOpaque), !strings.ContainsAny(text, notInHost+"\x00")
	case text != "" || !p.isFile():
		host, valid = p.domain(p.unescape(text))
	}
	if !valid {
		p.ok(ErrInvalid)
	}
	if p.isFile() && host == "localhost" {
		host = ""
	}
	if p.err == nil {
		p.Part[Host], p.HasHost = host, true
	}
}

func (p *parser) domain(name string) (host string, valid bool) {
	if !p.pay(len(name)) {
		return "", false
	}
	if strings.ContainsFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) {
		name = p.international(name)
	}
	if name == "" || strings.ContainsAny(name, notInHost+"%") || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' }) {
		return "", false
	}
	name = strings.ToLower(name)
	numbers := strings.TrimSuffix(name, ".")
	last := numbers[strings.LastIndexByte(numbers, '.')+1:]
	if _, isNumber := addressNumber(last); isNumber || last != "" && leadingDigits(last) == last {
		p.pay(fuelPerURL / 2)
		return ipv4(numbers)
	}
	return name, true
}

// maxInternational bounds the work of Punycode, which is quadratic. DNS takes 253 bytes.
const maxInternational = 1024

// international returns the ASCII form of a domain, or nothing if it has none.
func (p *parser) international(name string) string {
	n := len(name)
	if n > maxInternational {
		p.ok(ErrLongHost)
	}
	if p.lease(64*n) && p.pay(fuelPerURL+80*n+n*n/4) {
		if ascii, ok := idna.ToASCII(name); ok {
			return ascii
		}
	}
	return ""
}
