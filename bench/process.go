package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// djsCommand is what buildCommand makes.
const djsCommand = "../bin/djs"

func buildCommand() error {
	cmd := exec.Command("go", "build", "-o", "bin/", "./cmd/djs")
	cmd.Dir, cmd.Stderr = "..", os.Stderr
	return cmd.Run()
}

func (e engine) process(w workload) *exec.Cmd {
	cmd := exec.Command(e.script[0], slices.Concat(e.script[1:], []string{w.file})...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "TZ=UTC"), os.Stderr
	return cmd
}

// runProcess times an engine's own command on a workload's file, from spawn to exit.
func (e engine) runProcess(w workload) (sample, error) {
	var output strings.Builder
	cmd := e.process(w)
	cmd.Stdout = &output
	start := time.Now()
	err := cmd.Run()
	return sample{output: output.String(), elapsed: time.Since(start)}, err
}

// watchMemory runs that command again, and reads its high-water mark until it exits.
func (e engine) watchMemory(w workload) (peak int64, err error) {
	cmd := e.process(w)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	for {
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		mark := peakResident(string(status))
		if err != nil || mark == 0 {
			return peak, cmd.Wait()
		}
		peak = mark
		time.Sleep(200 * time.Microsecond)
	}
}
