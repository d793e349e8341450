package encoding

import "github.com/djs-go/djs/interp"

// nibbles has the value of each Latin-1 character that is a hexadecimal digit.
var nibbles = func() (table [256]byte) {
	for c := range table {
		table[c] = invalid
	}
	for value := range byte(16) {
		table["0123456789abcdef"[value]], table["0123456789ABCDEF"[value]] = value, value
	}
	return table
}()

// DecodeHex is the Decoder of pairs of hexadecimal digits.
func DecodeHex(vm *interp.VM, to []byte, text interp.Text, limit int) (done Progress, err error) {
	if text.Len()%2 != 0 {
		return Progress{Fault: "the hex text has an odd number of characters"}, nil
	}
	var pace pacer
	for done.Read < text.Len() && done.Written < limit {
		if err := pace.reach(vm, done.Read); err != nil {
			return done, err
		}
		high, low := nibbles[min(text.At(done.Read), 0xFF)], nibbles[min(text.At(done.Read+1), 0xFF)]
		if high|low >= invalid {
			if high < invalid {
				done.Read++
			}
			done.Fault = unexpected(vm, "hex", text, done.Read)
			break
		}
		if to != nil {
			to[done.Written] = high<<4 | low
		}
		done.Read, done.Written = done.Read+2, done.Written+1
	}
	return done, nil
}
