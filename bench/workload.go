package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var allSets = []string{"ecosystem", "slow", "libraries", "kernels", "tools"}

// A workload is a script. Its output is what it logs or, if it has tools, its result as JSON.
type workload struct {
	set, name    string
	half         string // of the ecosystem
	file, source string
	expectedFile string
	tools        map[string]string // the JSON that each function of the global `tools` returns
	repeats      int               // runs in one sample, for a script too quick to time alone
}

func (w workload) String() string { return w.set + "/" + w.name }

// wholeProcess reports whether a sample is a run of the engine's own command.
func (w workload) wholeProcess() bool { return w.set == "ecosystem" || w.set == "slow" }

func loadWorkloads(sets []string, pattern string) ([]workload, error) {
	filter, err := regexp.Compile(pattern)
	if err != nil {
		return nil, err
	}
	var all []workload
	for _, set := range sets {
		var list []workload
		switch set {
		case "ecosystem":
			list, err = loadEcosystem()
		case "libraries":
			list, err = loadBundles(set)
		case "kernels", "slow":
			list, err = loadScripts(set, set, set)
		case "tools":
			list, err = loadToolScripts(filter)
		default:
			err = fmt.Errorf("no set is named %q; there are %s", set, strings.Join(allSets, ", "))
		}
		if err != nil {
			return nil, err
		}
		all = append(all, list...)
	}
	all = slices.DeleteFunc(all, func(w workload) bool { return !filter.MatchString(w.name) })
	if len(all) == 0 {
		return nil, fmt.Errorf("no workload matches %q", pattern)
	}
	return all, nil
}

func loadScripts(set, sourceDir, expectedDir string) ([]workload, error) {
	entries, err := os.ReadDir(sourceDir)
	if err != nil {
		return nil, err
	}
	var list []workload
	for _, entry := range entries {
		name, isScript := strings.CutSuffix(entry.Name(), ".js")
		if !isScript {
			continue
		}
		file := filepath.Join(sourceDir, entry.Name())
		source, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		list = append(list, workload{
			set: set, name: name, file: file, source: string(source), repeats: 1,
			expectedFile: filepath.Join(expectedDir, name+".out"),
		})
	}
	return list, nil
}

func (w workload) check(output string) error {
	expected, err := os.ReadFile(w.expectedFile)
	if err != nil {
		return err
	}
	if want := strings.ReplaceAll(string(expected), "\r\n", "\n"); output != want {
		return fmt.Errorf("printed %.200q, but %s has %.200q", output, w.expectedFile, want)
	}
	return nil
}

func updateExpected(workloads []workload) error {
	for _, w := range workloads {
		s, err := node.run(w)
		if err != nil {
			return fmt.Errorf("%v: %w", w, err)
		}
		if err := os.WriteFile(w.expectedFile, []byte(s.output), 0o644); err != nil {
			return err
		}
	}
	return nil
}
