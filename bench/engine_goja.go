package main

import (
	"errors"
	"strings"

	"github.com/dop251/goja"
)

func evaluateGoja(w workload) (string, error) {
	vm := goja.New()
	if w.tools != nil {
		return evaluateGojaWithTools(vm, w)
	}
	var lines strings.Builder
	console := vm.NewObject()
	log := func(words ...string) { lines.WriteString(strings.Join(words, " ") + "\n") }
	if err := errors.Join(console.Set("log", log), vm.Set("console", console)); err != nil {
		return "", err
	}
	_, err := vm.RunScript(w.name+".js", w.source)
	return lines.String(), err
}

func evaluateGojaWithTools(vm *goja.Runtime, w workload) (string, error) {
	parse, ok := goja.AssertFunction(vm.Get("JSON").ToObject(vm).Get("parse"))
	if !ok {
		return "", errors.New("JSON.parse is not a function")
	}
	tools := vm.NewObject()
	for name, reply := range w.tools {
		if err := tools.Set(name, func() (goja.Value, error) { return parse(nil, vm.ToValue(reply)) }); err != nil {
			return "", err
		}
	}
	if err := vm.Set("tools", tools); err != nil {
		return "", err
	}
	result, err := vm.RunScript(w.name+".js", w.source)
	if err != nil {
		return "", err
	}
	text, err := result.ToObject(vm).MarshalJSON()
	return string(text) + "\n", err
}
