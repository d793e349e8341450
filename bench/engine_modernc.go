package main

import (
	"errors"
	"fmt"
	"strings"

	"modernc.org/quickjs"
)

func evaluateModernc(w workload) (_ string, err error) {
	vm, err := quickjs.NewVM()
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, vm.Close()) }()
	var lines strings.Builder
	err = errors.Join(
		vm.RegisterFunc("hostLog", func(line string) { lines.WriteString(line + "\n") }, false),
		vm.RegisterFunc("hostTool", func(name string) string { return w.tools[name] }, false),
	)
	if err != nil {
		return "", err
	}
	prelude := `var console = { log: (...words) => hostLog(words.join(" ")) }, tools = {};`
	for name := range w.tools {
		prelude += fmt.Sprintf("tools.%s = () => JSON.parse(hostTool(%[1]q));", name)
	}
	if _, err := vm.Eval(prelude+"undefined", quickjs.EvalGlobal); err != nil {
		return "", err
	}
	result, err := vm.EvalValue(w.source, quickjs.EvalGlobal)
	if err != nil {
		return "", err
	}
	defer result.Free()
	if w.tools != nil {
		text, err := result.MarshalJSON()
		return string(text) + "\n", err
	}
	_, err = vm.ExecutePendingJobs()
	return lines.String(), err
}
