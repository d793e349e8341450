package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/djs-go/djs"
)

const (
	stdinPath = "-"
	stdinName = "[stdin]"
)

var errTooLong = errors.New("it is longer than the limit")

func displayName(path string) string {
	if path == stdinPath {
		return stdinName
	}
	return path
}

// readText returns a file as UTF-8 with no BOM, once it has passed through check.
func readText(path string, limit int64, check transform.Transformer) (string, error) {
	file := os.Stdin
	if path != stdinPath {
		var err error
		if file, err = os.Open(path); err != nil {
			return "", fileError(path, err)
		}
		defer func() { _ = file.Close() }() // it was only read
	}
	var text strings.Builder
	if info, err := file.Stat(); err == nil {
		text.Grow(int(min(info.Size(), limit))) // growing by steps would leave four times as much garbage
	}
	decoded := transform.NewReader(file, transform.Chain(unicode.BOMOverride(transform.Nop), check))
	size, err := io.Copy(&text, io.LimitReader(decoded, limit+1))
	switch {
	case size > limit:
		return "", fileError(path, fmt.Errorf("%w of %d bytes", errTooLong, limit))
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return "", errorAfter(path, text.String(), errors.New("the text is not valid UTF-8; save it as UTF-8"))
	case err != nil:
		return "", fileError(path, err)
	}
	return text.String(), nil
}

// readJSON leaves the syntax to whoever parses the text, and to jsonError.
func readJSON(path string, limit int64) (string, error) {
	text, err := readText(path, limit, encoding.UTF8Validator)
	if err == nil && strings.TrimSpace(text) == "" {
		err = fileError(path, errors.New("it is empty, and should be JSON"))
	}
	return text, err
}

// jsonError names the file of an error in reading JSON, and the place if it is one of syntax.
func jsonError(path, text string, err error) error {
	// The space makes an early end of the text a fault in a byte after it, like any other.
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text+" "), new(json.RawMessage)))
	if ok && !errors.As(err, new(*djs.LimitError)) {
		before, rest := text[:syntax.Offset-1], text[syntax.Offset-1:]
		return errorAfter(path, before, fmt.Errorf("%w%s", err, jsonAdvice(before, rest)))
	}
	return fileError(path, err)
}

// jsonAdvice names the habits that editors' settings files allow, and JSON does not.
func jsonAdvice(before, rest string) string {
	switch {
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
		return "; JSON has no comments"
	case strings.HasSuffix(strings.TrimSpace(before), ",") && strings.IndexAny(rest, "]}") == 0:
		return "; JSON has no comma after the last item"
	case strings.HasPrefix(rest, "```"):
		return "; take the Markdown fence away"
	}
	return ""
}

func fileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", displayName(path), err)
}

// errorAfter places an error at the end of the text that came before it.
func errorAfter(path, before string, err error) error {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return fmt.Errorf("%s:%d:%d: %w", displayName(path), strings.Count(before, "\n")+1, utf8.RuneCountInString(line)+1, err)
}
