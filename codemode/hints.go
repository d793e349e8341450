package codemode

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/internal/host/plain"
)

type habit struct {
	err  *regexp.Regexp
	hint string
}

// habits are what models bring from node, browsers and MCP clients, each under the error that it ends in.
var habits = sync.OnceValue(func() []habit {
	return []habit{
		{
			regexp.MustCompile(`^ReferenceError: (require|module|exports|process|fetch|XMLHttpRequest|window|document|Deno|Bun|__dirname) is not|^TypeError: cannot import`),
			"[this is not node or a browser: a script has only the standard builtins, console, timers and the global tools]",
		},
		{
			regexp.MustCompile(`^SyntaxError: .* in JSON .*\[object Object\]`),
			"[a tool's JSON arrives parsed, so it needs no JSON.parse]",
		},
		{
			regexp.MustCompile(`^TypeError: \S*\b(content|structuredContent) is undefined`),
			"[a call gives the tool's data or its text, with no content list around it; log the result to see its form]",
		},
		{
			regexp.MustCompile(`^TypeError: (tools is undefined|the value is undefined, so 'tools')`),
			"[tools is a global, and a function that is the script gets no argument]",
		},
	}
})

// hints says what to change, for an error whose cause the model may not see.
func (h *Host) hints(err error, explained string) []string {
	for _, habit := range habits() {
		if habit.err.MatchString(explained) {
			return []string{habit.hint}
		}
	}
	if limit, ok := errors.AsType[*djs.LimitError](err); ok && limit.Resource == djs.JournalSize {
		return []string{"[a journal has all that a script or a session ever got from its tools; fetch less, or use a new session]"}
	}
	if !isReferenceError(err) {
		return nil
	}
	// tools.my-server.get-page is a subtraction.
	for _, t := range h.knownCatalog().tools {
		if !(plain.IsIdentifier(t.Server) && plain.IsIdentifier(t.Name)) && strings.Contains(explained, "."+t.Server+"."+t.Name+"(") {
			return []string{"[write " + t.Path() + ", since the name is not an identifier]"}
		}
	}
	return nil
}

func isReferenceError(err error) bool {
	thrown, ok := errors.AsType[*djs.Exception](err)
	return ok && thrown.Name == "ReferenceError"
}
