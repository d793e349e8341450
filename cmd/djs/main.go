// Command djs runs JavaScript under a budget of fuel and a cap on memory.
//
// It is a host like any other, built on package djs alone. Each subcommand turns its
// flags into a session, which is one sandbox with its input, tools and modules, and
// runs programs in it. Standard output carries only what the script prints and its
// result; all that the command has to say goes to standard error. docs/command.md is
// the manual.
package main

import (
	"os"
	"os/signal"
	"runtime"
	"syscall"
)

func main() {
	// A closed pipe becomes an error from Write, so that --stats and --profile still finish.
	signal.Ignore(syscall.SIGPIPE)
	growStack(false)
	os.Exit(int(report(newRootCommand(os.Args[1:]).Execute())))
}

// growStack makes Go enlarge the stack while it has few frames. Moving a deep one reads the
// tables of all its functions, which are pages of the binary that a short run never needs.
//
//go:noinline
func growStack(use bool) {
	if use {
		var frame [40 << 10]byte
		runtime.KeepAlive(&frame)
	}
}
