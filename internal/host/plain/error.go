package plain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// An Error says which part of some data could not be copied, and why.
type Error struct {
	// Problem completes a sentence whose subject is the part.
	Problem string
	// OverLimit is set if the data is too large or too deep, and not of a wrong type.
	OverLimit bool
	cause     error
	steps     []string // from the part outwards
}

// Errorf returns an Error about the node at hand.
func Errorf(format string, args ...any) error {
	cause := fmt.Errorf(format, args...)
	return &Error{Problem: cause.Error(), cause: cause}
}

// TooLarge returns the Error for a copy that passes its limit.
func TooLarge(limit int64) error {
	return &Error{Problem: fmt.Sprintf("takes the copy past its limit of %d bytes, which WithMaxCopy raises", limit), OverLimit: true}
}

// TooDeep returns the Error for nesting past MaxDepth.
func TooDeep() error {
	return &Error{Problem: fmt.Sprintf("is nested more than %d deep", MaxDepth), OverLimit: true}
}

func (e *Error) Error() string {
	const keptAtEachEnd = 8
	steps := slices.Clone(e.steps)
	slices.Reverse(steps)
	if len(steps) > 2*keptAtEachEnd {
		steps = slices.Replace(steps, keptAtEachEnd, len(steps)-keptAtEachEnd, "…")
	}
	return strings.Join(steps, "") + " " + e.Problem
}

func (e *Error) Unwrap() error { return e.cause }

// Within puts a name, such as "result", before the path of an *Error. Like AtIndex
// and AtKey, it returns any other error as it is.
func Within(err error, name string) error {
	if e, ok := err.(*Error); ok {
		e.steps = append(e.steps, name)
	}
	return err
}

// AtIndex says that an error arose in an array's element.
func AtIndex(err error, i int) error { return Within(err, "["+strconv.Itoa(i)+"]") }

// AtKey says that an error arose in an object's property.
func AtKey(err error, key string) error {
	if IsIdentifier(key) && len(key) <= maxQuoted {
		return Within(err, "."+key)
	}
	return Within(err, "["+quote(key)+"]")
}

// maxQuoted is the most of a script's text that a message repeats.
const maxQuoted = 60

func quote(text string) string {
	if len(text) > maxQuoted {
		text = strings.ToValidUTF8(text[:maxQuoted], "") + "…"
	}
	return strconv.Quote(text)
}

// IsIdentifier reports whether a name may follow a dot.
func IsIdentifier(name string) bool {
	for i, r := range name {
		if r != '_' && r != '$' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return name != ""
}
