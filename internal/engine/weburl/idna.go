package weburl

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"
	"golang.org/x/text/unicode/norm"
)

// maxInternational bounds the work of Punycode, which is quadratic. DNS takes 253 bytes.
const maxInternational = 1024

var profile = sync.OnceValue(func() *idna.Profile {
	return idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))
})

// international returns the ASCII form of a domain, or nothing if it has none.
func (p *parser) international(name string) string {
	n := len(name)
	if n > maxInternational {
		p.ok(ErrLongHost)
	}
	if !utf8.ValidString(name) || !p.lease(64*n) || !p.pay(2*fuelPerURL+50*n+n*n/8) {
		return ""
	}
	ascii, err := profile().ToASCII(strings.Map(revised, name))
	if err != nil {
		return ""
	}
	return ascii
}

// revised maps the characters that UTS #46 has treated differently since Unicode 15.0,
// which is the version of x/net's tables under Go 1.26.
func revised(r rune) rune {
	switch {
	case r == 0x1E9E, r == 0x04C0, r == 0x2132, r == 0x2183, r >= 0x10A0 && r <= 0x10C5:
		return unicode.ToLower(r)
	case r >= 0x2F800 && r <= 0x2FA1D:
		r, _ = utf8.DecodeRuneInString(norm.NFC.String(string(r)))
	case r == 0x115F, r == 0x1160, r == 0x17B4, r == 0x17B5, r == 0x180E, r == 0x3164, r == 0xFFA0,
		r >= 0x2061 && r <= 0x2063, r >= 0x206A && r <= 0x206F, r >= 0x1D173 && r <= 0x1D17A:
		return -1
	}
	return r
}
