package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/djs-go/djs"
)

const (
	maxToolsSize = 32 << 20
	toolsExample = `{"tools.search": {"answers": [{"args": ["tea"], "result": [1, 2]}, {"error": "not found"}]}}`
)

// A toolbox is the file of --tools: each tool under the dotted path that scripts call it by.
type toolbox map[string]tool

type tool struct {
	Sync    bool     `json:"sync"`
	Answers []answer `json:"answers"`
}

type answer struct {
	Args   []any           `json:"args"` // nil matches every call
	Result json.RawMessage `json:"result"`
	Error  *string         `json:"error"`
}

func bindTools(sandbox *djs.Sandbox, path string) (toolbox, error) {
	text, err := readJSON(path, maxToolsSize)
	if err != nil {
		return nil, err
	}
	var entries map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &entries); errors.As(err, new(*json.SyntaxError)) {
		return nil, jsonError(path, text, err)
	} else if err != nil || entries == nil {
		return nil, fileError(path, errors.New("it should be an object such as "+toolsExample))
	}
	tools := toolbox{}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if tools[name], err = parseTool(entries[name]); err != nil {
			return nil, fileError(path, fmt.Errorf("%q: %w\nThe form is %s", name, err, toolsExample))
		}
		if err := sandbox.Set(name, tools.hostFunc(name)); err != nil {
			return nil, fileError(path, err)
		}
	}
	return tools, nil
}

func parseTool(entry json.RawMessage) (t tool, err error) {
	decoder := json.NewDecoder(strings.NewReader(string(entry)))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&t)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return t, errors.New(strings.TrimSpace(wrong.Field + " cannot be a JSON " + wrong.Value))
	} else if err != nil {
		return t, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	if len(t.Answers) == 0 {
		return t, errors.New("it has no answers")
	}
	for i, a := range t.Answers {
		if (a.Result == nil) == (a.Error == nil) {
			return t, fmt.Errorf(`answer %d needs one of "result" and "error"`, i+1)
		}
	}
	return t, nil
}

func (tools toolbox) hostFunc(name string) *djs.HostFunc {
	if !tools[name].Sync {
		return djs.External()
	}
	return djs.Func(func(_ context.Context, args djs.Args) (json.RawMessage, error) { return tools.answer(name, args) })
}

func (tools toolbox) settle(calls []*djs.HostCall) {
	for _, call := range calls {
		_ = call.Settle(tools.answer(call.Name(), call.Args())) // the script gets the error too
	}
}

// answer returns the first answer that matches the arguments.
func (tools toolbox) answer(name string, args djs.Args) (json.RawMessage, error) {
	encoded, err := json.Marshal(append(djs.Args{}, args...))
	if err != nil {
		return nil, err
	}
	var given []any
	if err := json.Unmarshal(encoded, &given); err != nil {
		return nil, err
	}
	for _, a := range tools[name].Answers {
		if a.Args != nil && !reflect.DeepEqual(a.Args, given) {
			continue
		}
		if a.Error != nil {
			return nil, errors.New(*a.Error)
		}
		return a.Result, nil
	}
	return nil, fmt.Errorf("--tools has no answer for %s with the args %.500s", name, encoded)
}
