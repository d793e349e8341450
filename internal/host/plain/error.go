package plain

import (
	"errors"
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
	// steps goes from the part outwards. The middle of a long path is dropped.
	steps []string
}

const (
	maxProblem    = 1024
	keptAtEachEnd = 8
	elided        = "…"
)

// Errorf returns an Error about the node at hand.
func Errorf(format string, args ...any) error {
	whole := fmt.Errorf(format, args...)
	problem := whole.Error()
	if len(problem) > maxProblem {
		problem = strings.ToValidUTF8(problem[:maxProblem], "") + elided
	}
	if _, several := whole.(interface{ Unwrap() []error }); !several {
		whole = errors.Unwrap(whole)
	}
	return &Error{Problem: problem, cause: whole}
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
	steps := slices.Clone(e.steps)
	slices.Reverse(steps)
	return strings.Join(steps, "") + " " + e.Problem
}

func (e *Error) Unwrap() error { return e.cause }

// Within puts a name, such as "result", before the path of an *Error. Like AtIndex
// and AtKey, it returns any other error as it is.
func Within(err error, name string) error {
	if e, ok := err.(*Error); ok {
		switch e.steps = append(e.steps, name); len(e.steps) {
		case 2*keptAtEachEnd + 1:
			e.steps[keptAtEachEnd] = elided
		case 2*keptAtEachEnd + 2:
			e.steps = slices.Delete(e.steps, keptAtEachEnd+1, keptAtEachEnd+2)
		}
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
