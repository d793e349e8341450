package djs

import (
	"errors"
	"strings"

	"github.com/djs-go/djs/internal/host/failure"
)

// Explain describes an error for a person or a model: the message, the line of source
// with a caret under the place, the stack, and an exception's own properties and causes.
// Control characters are escaped, so the text is safe on a terminal. It has no final newline.
func Explain(err error) string {
	type reporter interface {
		error
		report() failure.Report
	}
	if err == nil {
		return ""
	}
	found, ok := errors.AsType[reporter](err)
	if !ok {
		return failure.EscapeControls(err.Error(), "\n")
	}
	r := found.report()
	if wrapping, ok := strings.CutSuffix(err.Error(), found.Error()); ok {
		r.Headline = wrapping + r.Headline
	}
	return r.Full()
}

func reportAt(headline string, stack []Frame, excerpt failure.Excerpt) failure.Report {
	frames := each(stack, func(f Frame) failure.Frame { return failure.Frame(f) })
	return failure.Report{Headline: headline, Place: failure.Place{Stack: frames, Excerpt: excerpt}}
}
