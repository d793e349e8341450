package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/djs-go/djs"
)

var errStdinTwice = errors.New("standard input can be only one of the script, --input, --tools and --mcp")

func runFile(flags *runFlags, file string) error {
	if file == stdinPath && flags.stdinUses() > 0 {
		return errStdinTwice
	}
	s, err := readScript(file)
	if err == nil {
		err = s.placeUnder(flags.root, file)
	}
	if err != nil {
		return err
	}
	return runOnce(flags, s, noResult)
}

func (f *runFlags) stdinUses() (n int) {
	for _, path := range []string{f.input, f.tools, f.mcp} {
		if path == stdinPath {
			n++
		}
	}
	return n
}

// runOnce runs a script in a session of its own, and reports how it ended.
func runOnce(flags *runFlags, s script, style resultStyle) error {
	if os.Getenv("GOGC") == "" {
		// Most scripts then end before Go's first collection, which takes more memory than it would free.
		debug.SetGCPercent(200)
	}
	session, err := openSession(flags, s.root, style)
	if err != nil {
		return err
	}
	var used usage
	program, err := flags.compile(s)
	if err == nil {
		if s.isLarge() {
			go debug.FreeOSMemory() // the arena is not in Go's heap, so it cannot take the tree's place
		}
		used, err = session.run(program)
	}
	code := report(err)
	if limit, ok := errors.AsType[*djs.LimitError](err); ok && flags.journal != "" && (limit.Resource == djs.Fuel || limit.Resource == djs.Heap) {
		fmt.Fprintln(os.Stderr, "A run that has reached its limit does not go on, so that takes a new journal, and repeats its calls.")
	}
	if closing := report(session.close()); code == exitOK {
		code = closing
	}
	if flags.stats {
		used.print()
	}
	return exitWith(code)
}
