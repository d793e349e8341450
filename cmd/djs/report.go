package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/cmd/djs/internal/terminal"
)

type exitCode int

const (
	exitOK     exitCode = 0
	exitScript exitCode = 1
	exitUsage  exitCode = 2
	exitFuel   exitCode = 3
	exitLimit  exitCode = 4
	exitFault  exitCode = 70
	// These two are what a shell gives for the signals.
	exitInterrupted exitCode = 130
	exitClosedPipe  exitCode = 141
)

// exitWith is the error of a subcommand that has already said what went wrong, if anything did.
type exitWith exitCode

func (c exitWith) Error() string { return "exit code " + strconv.Itoa(int(c)) }

// report describes an error on standard error, and returns its exit code.
func report(err error) exitCode {
	if code, reported := errors.AsType[exitWith](err); reported || err == nil {
		return exitCode(code)
	}
	if isClosedPipe(err) {
		return exitClosedPipe
	}
	code, advice := classify(err)
	text := djs.Explain(err)
	if code == exitUsage || errors.Is(err, errNotJSON) {
		text = "djs: " + strings.TrimPrefix(text, "djs: ")
	}
	if wantsColour(os.Stderr) {
		text = colour(text)
	}
	fmt.Fprintln(os.Stderr, strings.TrimSuffix(text+"\n"+advice, "\n"))
	return code
}

func classify(err error) (code exitCode, advice string) {
	const moreMemory = "Raise the limit with --memory."
	if thrown, ok := errors.AsType[*djs.Exception](err); ok {
		if thrown.Name == "InternalError" && thrown.Message == "out of memory" {
			advice = moreMemory
		}
		return exitScript, advice
	}
	if limit, ok := errors.AsType[*djs.LimitError](err); ok {
		switch limit.Resource {
		case djs.Fuel:
			return exitFuel, "Raise the limit with --fuel, or lift it with --fuel none."
		case djs.Heap:
			advice = moreMemory
		}
		return exitLimit, advice
	}
	if fault, ok := errors.AsType[*djs.EngineError](err); ok {
		return exitFault, "This is a bug in " + version() + ". Please report it, with the script and this stack:\n" + fault.GoStack
	}
	if fault, ok := errors.AsType[*djs.PanicError](err); ok {
		return exitFault, fault.GoStack
	}
	switch {
	case errors.As(err, new(*os.PathError)): // a failed write also cancels the run
		return exitUsage, ""
	case errors.Is(err, context.DeadlineExceeded):
		return exitLimit, "Raise the limit with --timeout."
	case errors.Is(err, context.Canceled):
		return exitInterrupted, ""
	case errors.As(err, new(*djs.SyntaxError)), errors.Is(err, djs.ErrStalled), errors.Is(err, errNotJSON):
		return exitScript, ""
	}
	return exitUsage, ""
}

func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, pipeClosing))
}

func wantsColour(f *os.File) bool {
	return isTerminal(f) && os.Getenv("NO_COLOR") == "" && terminal.TakesEscapeCodes()
}

// colour marks the headline and the caret of what djs.Explain wrote, and dims the stack.
func colour(explained string) string {
	const red, dim, reset = "\x1b[1;31m", "\x1b[2m", "\x1b[0m"
	lines := strings.Split(explained, "\n")
	for i, line := range lines {
		switch {
		case i == 0:
			lines[i] = red + line + reset
		case strings.ReplaceAll(line, " ", "") == "|^":
			lines[i] = strings.TrimSuffix(line, "^") + red + "^" + reset
		case strings.HasPrefix(line, "    at "):
			lines[i] = dim + line + reset
		}
	}
	return strings.Join(lines, "\n")
}
