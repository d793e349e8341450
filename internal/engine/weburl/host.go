package weburl

import (
	"encoding/binary"
	"net/netip"
	"strconv"
	"strings"
	"unicode/utf8"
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
		host, valid = p.ipv6(text)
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
		return ipv4(numbers)
	}
	return name, true
}

// addressNumber reads a decimal, octal or hexadecimal number. One that is too large
// for an address stays so.
func addressNumber(text string) (n uint64, ok bool) {
	base := uint64(10)
	digits, isHexadecimal := strings.CutPrefix(text, "0x")
	if isHexadecimal {
		base = 16
	} else if strings.HasPrefix(text, "0") {
		base = 8
	}
	for i := range len(digits) {
		digit := strings.IndexByte("0123456789abcdef"[:base], digits[i])
		if digit < 0 {
			return 0, false
		}
		n = min(n*base+uint64(digit), 1<<32)
	}
	return n, text != ""
}

// ipv4 reads up to four numbers, of which the last fills the rest of the address.
func ipv4(text string) (host string, valid bool) {
	var address uint64
	for bits := 32; bits > 0; bits -= 8 {
		first, rest, more := strings.Cut(text, ".")
		n, ok := addressNumber(first)
		if !ok || n>>bits != 0 || more && n > 0xFF {
			break
		}
		if !more {
			return netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint32(nil, uint32(address|n)))).String(), true
		}
		address, text = address|n<<(bits-8), rest
	}
	return "", false
}

func (p *parser) ipv6(text string) (host string, valid bool) {
	const longest = len("[ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255]")
	if len(text) > longest || !strings.HasSuffix(text, "]") || !p.pay(fuelPerURL) {
		return "", false
	}
	address, err := netip.ParseAddr(text[1 : len(text)-1])
	if err != nil || !address.Is6() || address.Zone() != "" {
		return "", false
	}
	if address.Is4In6() { // which netip would write with dots
		b := address.As4()
		group := func(b []byte) string { return strconv.FormatUint(uint64(binary.BigEndian.Uint16(b)), 16) }
		return "[::ffff:" + group(b[:2]) + ":" + group(b[2:]) + "]", true
	}
	return "[" + address.String() + "]", true
}
