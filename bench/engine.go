package main

import (
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// An engine runs either in this process, through evaluate, or as a command.
type engine struct {
	name     string
	title    string // for reports, where the name would mislead
	evaluate func(workload) (output string, err error)
	command  []string // runs driver.js
	script   []string // runs a file, as a user would; nil if the engine has no command
	noTools  bool     // it cannot make a fresh global for each run
}

var (
	jitless = []string{"node", "--jitless"}
	node    = engine{name: "node", title: "node --jitless", command: jitless, script: jitless}
)

// knownEngines has QuickJS only if it is given a binary, since builds differ so much in speed.
func knownEngines(qjs string) []engine {
	engines := []engine{
		{name: "djs", evaluate: evaluateDJS, script: []string{djsCommand, "run"}},
		{name: "goja", evaluate: evaluateGoja},
		{name: "modernc", title: "modernc quickjs", evaluate: evaluateModernc},
		node,
	}
	if qjs == "" {
		return engines
	}
	return append(engines, engine{name: "qjs", command: []string{qjs, "--std"}, script: []string{qjs, "-I", "textencoder.js"}, noTools: true})
}

type sample struct {
	output     string
	elapsed    time.Duration // for one of the workload's repeats
	peakMemory int64         // in bytes; 0 if unknown
}

func selectEngines(names, qjs string) ([]engine, error) {
	allEngines := knownEngines(qjs)
	if _, err := exec.LookPath(qjs); qjs != "" && err != nil {
		return nil, err
	}
	if names == "" {
		return slices.DeleteFunc(allEngines, func(e engine) bool { return e.missing() != nil }), nil
	}
	var selected []engine
	for name := range strings.SplitSeq(names, ",") {
		i := slices.IndexFunc(allEngines, func(e engine) bool { return e.name == name })
		if i < 0 {
			return nil, fmt.Errorf("no engine is named %q; qjs needs -qjs", name)
		}
		if err := allEngines[i].missing(); err != nil {
			return nil, err
		}
		selected = append(selected, allEngines[i])
	}
	return selected, nil
}

func (e engine) label() string { return cmp.Or(e.title, e.name) }

func (e engine) missing() error {
	if e.command == nil {
		return nil
	}
	_, err := exec.LookPath(e.command[0])
	return err
}

func (e engine) supports(w workload) bool {
	return (w.tools == nil || !e.noTools) && (e.script != nil || !w.wholeProcess())
}

func (e engine) run(w workload) (sample, error) {
	if w.wholeProcess() {
		return e.runProcess(w)
	}
	if e.command != nil {
		return runCommand(e.command, w)
	}
	var first string
	start := time.Now()
	for i := range w.repeats {
		output, err := e.evaluate(w)
		switch {
		case err != nil:
			return sample{}, err
		case i == 0:
			first = output
		case output != first:
			return sample{}, fmt.Errorf("printed %.200q, then %.200q", first, output)
		}
	}
	return sample{output: first, elapsed: time.Since(start) / time.Duration(w.repeats)}, nil
}

func (e engine) runChecked(w workload) (sample, error) {
	s, err := e.run(w)
	if err != nil {
		return s, err
	}
	return s, w.check(s.output)
}
