package encoding

import "github.com/djs-go/djs/interp"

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
		var pair uint16
		for i := done.Read; i < done.Read+2; i++ {
			switch c := text.At(i); {
			case c-'0' < 10:
				pair = pair<<4 | (c - '0')
			case (c|0x20)-'a' < 6:
				pair = pair<<4 | ((c | 0x20) - 'a' + 10)
			default:
				done.Fault = unexpected("hex", text, i)
				return done, nil
			}
		}
		done.emit(to, uint32(pair)<<16, 1, done.Read+2)
	}
	return done, nil
}
