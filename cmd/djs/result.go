package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/djs-go/djs"
)

// A resultStyle is a way to print what a run returns.
type resultStyle int

const (
	noResult     resultStyle = iota
	plainResult              // as console.log would, and nothing for undefined
	quotedResult             // the same, with a string in quotes
	jsonResult
)

var errNotJSON = errors.New("--json")

func (style resultStyle) print(w io.Writer, result djs.Value) (err error) {
	switch style {
	case jsonResult:
		var encoded []byte
		if encoded, err = result.MarshalJSON(); err != nil {
			return fmt.Errorf("%w: %w", errNotJSON, err)
		}
		_, err = w.Write(append(encoded, '\n'))
	case quotedResult:
		_, err = fmt.Fprintln(w, result.Text())
	case plainResult:
		if isString(result) {
			_, err = fmt.Fprintln(w, result.String())
		} else if !result.IsUndefined() {
			_, err = fmt.Fprintln(w, result.Text())
		}
	}
	return err
}

// isString asks the text too, since an object whose toJSON gives a string is copied as one.
func isString(result djs.Value) bool {
	text := result.Text()
	quoted := text != "" && (text[0] == '\'' || text[0] == '"' || text[0] == '`')
	return quoted && result.Decode(new(string)) == nil
}
