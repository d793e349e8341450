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
	"syscall"

	_ "github.com/djs-go/djs/cmd/djs/internal/mainstack"
)

func main() {
	// A closed pipe becomes an error from Write, so that --stats and --profile still finish.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(int(report(newRootCommand(os.Args[1:]).Execute())))
}
