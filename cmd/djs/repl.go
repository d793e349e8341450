package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"unicode"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/cmd/djs/internal/terminal"
)

const replHelp = `.fuel   show or hide each entry's fuel
.help   show this
.exit   leave, as Ctrl-D does

Tab completes a name. Ctrl-C ends the run, or drops the entry being typed.`

const replName = "[repl]"

type repl struct {
	*session
	lines    terminal.Reader
	showFuel bool
}

func runREPL(flags *runFlags) error {
	switch {
	case flags.stdinUses() > 0:
		return errors.New("the REPL reads standard input, so --input, --tools and --mcp need a file")
	case flags.journal != "":
		return errors.New("--journal records one run, so the REPL does not take it")
	case flags.module:
		return errors.New(`the REPL takes no --module, since a module's names end with it; use await import("./file.js")`)
	}
	session, err := openSession(flags, flags.root, quotedResult)
	if err != nil {
		return err
	}
	r := &repl{session: session, lines: newPipedLines()}
	if isTerminal(os.Stdin) && isTerminal(os.Stdout) {
		// A Ctrl-C that comes between a run and the next prompt must not end the process.
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
		fmt.Println(version() + "\nType .help for help.")
		r.lines = newTypedLines(session.sandbox)
	}
	return cmp.Or(r.loop(), session.close())
}

func (r *repl) loop() error {
	var entry string // the lines of an entry that is not complete yet
	for {
		prompt := "> "
		if entry != "" {
			prompt = "... "
		}
		line, err := r.lines.ReadLine(prompt)
		switch {
		case errors.Is(err, terminal.ErrInterrupted):
			entry = ""
			continue
		case errors.Is(err, io.EOF):
			_, err := r.compileEntry(entry)
			report(err)
			return nil
		case err != nil:
			return err
		case entry == "" && strings.TrimSpace(line) == "":
			continue
		case entry == "" && isREPLCommand(line):
			if leave := r.command(strings.TrimSpace(line)); leave {
				return nil
			}
			continue
		}
		entry += line + "\n"
		program, err := r.compileEntry(entry)
		if isIncomplete(entry, err) {
			continue
		}
		if entry = ""; err != nil {
			reportCompileError(err)
		} else if code := r.runEntry(program); code == exitFault || code == exitClosedPipe || code == exitUsage {
			return exitWith(code) // the sandbox or standard output is gone
		}
	}
}

// isREPLCommand tells .help from .5.
func isREPLCommand(line string) bool {
	name, dotted := strings.CutPrefix(strings.TrimSpace(line), ".")
	return dotted && strings.IndexFunc(name, unicode.IsLetter) == 0
}

func (r *repl) command(name string) (leave bool) {
	switch name {
	case ".exit":
		return true
	case ".fuel":
		r.showFuel = !r.showFuel
	case ".help":
		fmt.Println(replHelp)
	default:
		report(fmt.Errorf("%s is not a command; the commands are .fuel, .help and .exit", name))
	}
	return false
}

// compileEntry takes {…} for an object if it can be one, and only otherwise for a block.
func (r *repl) compileEntry(entry string) (*djs.Program, error) {
	opts := append(r.flags.compileOptions(), djs.AsEntry())
	if text := strings.TrimSpace(entry); strings.HasPrefix(text, "{") {
		if program, err := djs.Compile(replName, "("+text+"\n)", opts...); err == nil {
			return program, nil
		}
		// As a block, the start of an object may be wrong for good.
		if _, err := djs.Compile(replName, "("+entry, opts...); isIncomplete(entry, err) {
			return nil, err
		}
	}
	return djs.Compile(replName, entry, opts...)
}

// isIncomplete reports whether more lines could mend an entry, which ends in a newline.
func isIncomplete(entry string, err error) bool {
	syntax, ok := errors.AsType[*djs.SyntaxError](err)
	return ok && (syntax.At.Line > strings.Count(entry, "\n") ||
		strings.HasPrefix(syntax.Message, "unterminated template") || strings.HasPrefix(syntax.Message, "unterminated comment"))
}

func reportCompileError(err error) {
	if report(err); errors.Is(err, djs.ErrNeedsModule) {
		fmt.Fprintln(os.Stderr, `In the REPL, write const { name } = await import("./file.js").`)
	}
}

func (r *repl) runEntry(program *djs.Program) exitCode {
	used, err := r.run(program)
	code := report(err)
	if r.showFuel {
		fmt.Fprintf(os.Stderr, "fuel: %d\n", used.Fuel)
	}
	if r.flags.stats {
		used.print()
	}
	return code
}
