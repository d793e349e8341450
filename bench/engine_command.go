package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// runCommand has driver.js time a workload from inside another engine's process.
func runCommand(command []string, w workload) (sample, error) {
	request, err := json.Marshal(struct {
		Source  string            `json:"source"`
		Tools   map[string]string `json:"tools"`
		Repeats int               `json:"repeats"`
	}{w.source, w.tools, w.repeats})
	if err != nil {
		return sample{}, err
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Args = append(cmd.Args, "driver.js")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(request), os.Stderr
	cmd.Env = append(os.Environ(), "TZ=UTC")
	text, err := cmd.Output()
	if err != nil {
		return sample{}, err
	}
	var reply struct {
		Output, Status string
		Milliseconds   float64
	}
	if err := json.Unmarshal(text, &reply); err != nil {
		return sample{}, fmt.Errorf("reading the driver's reply: %w", err)
	}
	elapsed := time.Duration(reply.Milliseconds * float64(time.Millisecond))
	return sample{reply.Output, elapsed / time.Duration(w.repeats), peakResident(reply.Status)}, nil
}
