package djs

import (
	"github.com/djs-go/djs/internal/host/plain"
)

// A Value is a copy of a script's data, which shares nothing with the sandbox. The
// zero Value is undefined. A Value may be passed back to any script, or be part of
// what is passed, and [Value.Decode] fills a field of this type with a part as it is.
type Value plain.Value

// Args, as the argument type of a host function, receives all the arguments by position.
type Args []Value

// Decode stores the data in what dst points to, under encoding/json's rules for
// structs and tags. A Date goes to a time.Time, a Uint8Array to a []byte and a BigInt
// to a *big.Int or an integer, and to those types in an empty interface too.
//
// It fails, with the path, for a wrong type or a number out of range. If a run's result
// was not data, such as a function, it says so.
func (v Value) Decode(dst any) error {
	if err := plain.Value(v).Err(); err != nil {
		return err
	}
	return plain.Within(plain.Value(v).Decode(dst, false), "value")
}

// IsUndefined reports whether the value is undefined.
func (v Value) IsUndefined() bool {
	return plain.Value(v).Err() == nil && plain.Value(v).Kind() == plain.Undefined
}

// String returns the text of a string, a number or undefined, and JSON for other
// data. For what was not data, it gives the reason in brackets.
func (v Value) String() string {
	if err := plain.Value(v).Err(); err != nil {
		return "[" + err.Error() + "]"
	}
	return plain.Value(v).String()
}

// Text returns a run's result as console.log shows it inside an array, whether or not
// it is data. That takes [WithResultText]; without it, Text is String.
func (v Value) Text() string {
	if text := plain.Value(v).Text(); text != "" {
		return text
	}
	return v.String()
}

// MarshalJSON returns the data as JSON.stringify would write it, except that undefined
// by itself is null, a BigInt is its digits and a Uint8Array is a string in base64.
func (v Value) MarshalJSON() ([]byte, error) {
	if err := plain.Value(v).Err(); err != nil {
		return nil, err
	}
	return plain.Value(v).AppendJSON(nil), nil
}

func offerValue(v plain.Value, err error) (Value, error) { return Value(v), err }

func offerArgs(args []plain.Value) Args {
	return each(args, func(v plain.Value) Value { return Value(v) })
}
