package weburl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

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
			address |= n
			return fmt.Sprintf("%d.%d.%d.%d", address>>24, byte(address>>16), byte(address>>8), byte(address)), true
		}
		address, text = address|n<<(bits-8), rest
	}
	return "", false
}

const groupsInAddress = 8

// ipv6 reads an address in its brackets.
func ipv6(text string) (host string, valid bool) {
	const longest = len("[ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255]")
	if len(text) > longest || !strings.HasSuffix(text, "]") {
		return "", false
	}
	before, after, shortened := strings.Cut(text[1:len(text)-1], "::")
	head, headValid := readGroups(before, !shortened)
	tail, tailValid := readGroups(after, true)
	missing := groupsInAddress - len(head) - len(tail)
	if !headValid || !tailValid || missing < 0 || shortened != (missing > 0) {
		return "", false
	}
	groups := slices.Concat(head, slices.Repeat([]string{"0"}, missing), tail)
	// The first of the longest runs of zeros is left out, if it has more than one.
	from, to := 0, 0
	for start, end := 0, 1; end <= groupsInAddress; end++ {
		if groups[end-1] != "0" {
			start = end
		} else if end-start > max(1, to-from) {
			from, to = start, end
		}
	}
	if from == to {
		return "[" + strings.Join(groups, ":") + "]", true
	}
	return "[" + strings.Join(groups[:from], ":") + "::" + strings.Join(groups[to:], ":") + "]", true
}

// readGroups returns groups of 16 bits in their shortest form. At the end of the address
// two may be written as an IPv4 address is.
func readGroups(text string, atEnd bool) (groups []string, valid bool) {
	if text == "" {
		return nil, true
	}
	groups = strings.Split(text, ":")
	last := groups[len(groups)-1]
	if dotted, _ := ipv4(last); atEnd && dotted == last && last != "" {
		groups = groups[:len(groups)-1]
		var n uint64
		for part := range strings.SplitSeq(last, ".") {
			b, _ := addressNumber(part)
			n = n<<8 | b
		}
		groups = append(groups, strconv.FormatUint(n>>16, 16), strconv.FormatUint(n&0xFFFF, 16))
	}
	for i, group := range groups {
		n, err := strconv.ParseUint(group, 16, 16)
		if err != nil || len(group) > 4 {
			return nil, false
		}
		groups[i] = strconv.FormatUint(n, 16)
	}
	return groups, true
}
