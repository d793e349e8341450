package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// Peak memory is the resident size of a process that ran only that workload,
// runtime included. Go's heap statistics would miss engines that map their own
// memory, and a child's rusage starts from the size of its parent.

// probeMemory runs an in-process engine again, in a copy of this program.
func probeMemory(e engine, w workload) (int64, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	cmd := exec.Command(self, "-probe", "-engines", e.name, "-sets", w.set,
		"-workloads", "^"+regexp.QuoteMeta(w.name)+"$")
	cmd.Stderr = os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return 0, fmt.Errorf("measuring memory: %w", err)
	}
	return strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
}

func printPeakMemory(e engine, w workload) error {
	if _, err := e.runChecked(w); err != nil {
		return err
	}
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return err
	}
	_, err = fmt.Println(peakResident(string(status)))
	return err
}

// peakResident reads the text of /proc/self/status. It returns 0 if the figure is not there.
func peakResident(status string) int64 {
	_, rest, _ := strings.Cut(status, "VmHWM:")
	var kilobytes int64
	if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
		return 0
	}
	return kilobytes << 10
}
