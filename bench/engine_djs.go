package main

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/djs-go/djs"
)

// evaluateDJS runs under the default limits, so fuel and the heap cap are on.
func evaluateDJS(w workload) (_ string, err error) {
	var console strings.Builder
	sandbox, err := djs.New(djs.WithConsole(&console))
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, sandbox.Close()) }()
	for name, reply := range w.tools {
		tool := djs.Func(func(context.Context, djs.Args) (json.RawMessage, error) { return json.RawMessage(reply), nil })
		if err := sandbox.Set("tools."+name, tool); err != nil {
			return "", err
		}
	}
	program, err := djs.Compile(w.name+".js", w.source)
	if err != nil {
		return "", err
	}
	result, err := sandbox.Run(context.Background(), program)
	if err != nil || w.tools == nil {
		return console.String(), err
	}
	text, err := result.MarshalJSON()
	return string(text) + "\n", err
}
