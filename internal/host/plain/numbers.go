package plain

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"strconv"
	"strings"
)

// CheckNumbers refuses JSON text with a number that parsing would change: an integer
// that would be rounded, or a number past the range of a double. A fraction is taken to be
// approximate. Text that is not JSON is left for the parser to refuse.
func CheckNumbers[T string | []byte](text T) error {
	if !mayHaveLargeNumber(text) {
		return nil
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case c >= '0' && c <= '9':
			start, exponent := i, false
			for ; i < len(text) && strings.IndexByte("0123456789.eE+-", text[i]) >= 0; i++ {
				exponent = exponent || text[i]|0x20 == 'e'
			}
			const digitsAlwaysExact = 15
			if (exponent || i-start > digitsAlwaysExact) && changedNumber(string(text[start:i])) != nil {
				return locateNumber([]byte(text))
			}
			i--
		}
	}
	return nil
}

// mayHaveLargeNumber looks for an e after a digit, or a word of digits, eight bytes at a time.
// An integer that is long enough to be rounded fills at least one such word.
func mayHaveLargeNumber[T string | []byte](text T) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	var digitsBefore uint64
	for at := 0; at < len(text); at += 8 {
		var word uint64
		if at+8 <= len(text) {
			word = binary.LittleEndian.Uint64([]byte(text[at : at+8]))
		} else {
			var last [8]byte
			copy(last[:], text[at:])
			word = binary.LittleEndian.Uint64(last[:])
		}
		// With each top bit set, no subtraction borrows, and that bit stays set unless its byte was less.
		digits := ^((word ^ '0'*ones | tops) - 10*ones) & tops
		es := ^(((word | 0x20*ones) ^ 'e'*ones | tops) - ones) & tops
		if digits == tops || es&(digits<<8|digitsBefore>>56) != 0 {
			return true
		}
		digitsBefore = digits
	}
	return false
}

func changedNumber(number string) error {
	f, _ := strconv.ParseFloat(number, 64) // out of range, it gives an infinity
	if math.IsInf(f, 0) {
		return Errorf("is %s, which is too large for a number", quote(number))
	}
	if !strings.ContainsAny(number, ".eE") && strconv.FormatFloat(f, 'f', -1, 64) != number {
		return inexact(number)
	}
	return nil
}

// locateNumber finds the first such number again, with its path.
func locateNumber(text []byte) error {
	if !json.Valid(text) {
		return nil
	}
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	return firstChangedNumber(tokens)
}

func firstChangedNumber(tokens *json.Decoder) error {
	token, _ := tokens.Token() // the text is valid
	if number, ok := token.(json.Number); ok {
		return changedNumber(string(number))
	}
	if _, opens := token.(json.Delim); !opens {
		return nil
	}
	for i := 0; tokens.More(); i++ {
		if token == json.Delim('[') {
			if err := firstChangedNumber(tokens); err != nil {
				return AtIndex(err, i)
			}
			continue
		}
		key, _ := tokens.Token()
		if err := firstChangedNumber(tokens); err != nil {
			return AtKey(err, key.(string))
		}
	}
	_, _ = tokens.Token()
	return nil
}
