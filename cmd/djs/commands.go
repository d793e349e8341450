package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var subcommands = []struct {
	name string
	make func() *cobra.Command
}{
	{"run", newRunCommand}, {"eval", newEvalCommand}, {"check", newCheckCommand}, {"disasm", newDisasmCommand},
	{"repl", newREPLCommand}, {"mcp", newMCPCommand}, {"runs", newRunsCommand}, {"version", newVersionCommand},
}

// newRootCommand makes only the subcommand that the arguments start with, if they start with one.
func newRootCommand(args []string) *cobra.Command {
	var flags runFlags
	var wantsVersion bool
	root := &cobra.Command{
		Use: "djs [flags] [FILE]",
		Long: `djs runs JavaScript under a budget of fuel and a cap on memory.

"djs FILE" is "djs run FILE". With no FILE, djs starts the REPL on a terminal,
and otherwise runs standard input.`,
		Example: `  djs script.js
  djs run --fuel 5e7 --memory 32MiB script.js
  djs eval --input data.json --json 'input.items.length'`,
		Args: func(cmd *cobra.Command, args []string) error {
			if wantsVersion {
				return nil
			}
			return fileOrCommand(cmd, args)
		},
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case wantsVersion:
				return printVersion()
			case len(args) == 1:
				return runFile(&flags, args[0])
			case isTerminal(os.Stdin):
				return runREPL(&flags)
			}
			return runFile(&flags, stdinPath)
		},
		SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.SetArgs(args)
	root.SetFlagErrorFunc(explainFlagError)
	cobra.MousetrapHelpText = "" // started from Explorer, djs is a REPL
	for _, sub := range subcommands {
		if len(args) > 0 && args[0] == sub.name {
			root.AddCommand(sub.make())
			return root
		}
	}
	flags.addTo(root)
	root.InitDefaultHelpFlag()
	// Cobra's own flag takes a template, with which the linker must keep every exported method.
	root.Flags().BoolVarP(&wantsVersion, "version", "v", false, "version for djs")
	for _, sub := range subcommands {
		root.AddCommand(sub.make())
	}
	return root
}

func newRunCommand() *cobra.Command {
	var flags runFlags
	return flags.addTo(&cobra.Command{
		Use:   "run [flags] FILE",
		Short: "Run a script, or standard input for -",
		Example: `  djs run --fuel 5e7 --memory 32MiB script.js
  djs run script.js --input data.json --tools tools.json --json`,
		Args: oneOperand("FILE"),
		RunE: func(_ *cobra.Command, args []string) error { return runFile(&flags, args[0]) },
	})
}

func newEvalCommand() *cobra.Command {
	var flags runFlags
	return flags.addTo(&cobra.Command{
		Use:   "eval [flags] CODE",
		Short: "Run code from the command line, and print its result",
		Example: `  djs eval '6 * 7'
  cat data.json | djs eval --input - --json 'input.items.length'
  djs eval -- '-1 / 0'`,
		Args: oneOperand("CODE"),
		RunE: func(_ *cobra.Command, args []string) error {
			return runOnce(&flags, script{name: "[eval]", text: args[0], root: flags.root}, plainResult)
		},
	})
}

func newCheckCommand() *cobra.Command {
	var goal goalFlags
	return goal.addTo(&cobra.Command{
		Use:     "check [flags] FILE...",
		Short:   "Compile scripts without running them, and report syntax errors",
		Example: "  djs check main.js lib/*.js",
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return wrongUsage(cmd, "a FILE is missing")
			}
			worst := exitOK
			for _, path := range paths {
				_, err := goal.compileFile(path)
				worst = max(worst, report(err))
			}
			return exitWith(worst)
		},
	})
}

func newDisasmCommand() *cobra.Command {
	var goal goalFlags
	return goal.addTo(&cobra.Command{
		Use:     "disasm [flags] FILE",
		Short:   "List the instructions that a script compiles to",
		Example: "  echo 'const twice = x => x * 2' | djs disasm -",
		Args:    oneOperand("FILE"),
		RunE: func(_ *cobra.Command, args []string) error {
			program, err := goal.compileFile(args[0])
			if err == nil {
				_, err = fmt.Print(program.Disassemble())
			}
			return err
		},
	})
}

func newREPLCommand() *cobra.Command {
	var flags runFlags
	return flags.addTo(&cobra.Command{
		Use:     "repl [flags]",
		Short:   "Run entries one at a time, in one sandbox",
		Long:    "Run entries one at a time, in one sandbox. Each gets the whole of --fuel and --timeout.\n\n" + replHelp,
		Example: "  djs repl --input data.json --fuel 1e8",
		Args:    noOperand,
		RunE:    func(*cobra.Command, []string) error { return runREPL(&flags) },
	})
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  djs version",
		Args:    noOperand,
		RunE:    func(*cobra.Command, []string) error { return printVersion() },
	}
}

func printVersion() error {
	_, err := fmt.Println(version())
	return err
}

func version() string {
	module := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		module = info.Main.Version
	}
	return fmt.Sprintf("djs %s %s %s/%s", module, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func wrongUsage(cmd *cobra.Command, problem string) error {
	return fmt.Errorf("%s (see %s --help)", problem, cmd.CommandPath())
}

func oneOperand(name string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch len(args) {
		case 0:
			return wrongUsage(cmd, name+" is missing")
		case 1:
			return nil
		}
		return wrongUsage(cmd, fmt.Sprintf("unexpected %q: there is only one %s, in quotes if it has spaces", args[1], name))
	}
}

func noOperand(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return wrongUsage(cmd, fmt.Sprintf("unexpected %q", args[0]))
	}
	return nil
}

// fileOrCommand tells a mistyped command from a missing file.
func fileOrCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if similar := root.SuggestionsFor(args[0]); len(similar) > 0 {
		if _, err := os.Stat(args[0]); errors.Is(err, fs.ErrNotExist) {
			return wrongUsage(root, fmt.Sprintf("%q is neither a file nor a command; did you mean %s?", args[0], strings.Join(similar, " or ")))
		}
	}
	return oneOperand("FILE")(root, args)
}

func explainFlagError(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		forms := invalid.Unwrap().Error()
		if invalid.GetFlag().Value.Type() == "bool" {
			forms = "no value, true or false"
		}
		return fmt.Errorf("--%s takes %s, not %q", invalid.GetFlag().Name, forms, invalid.GetValue())
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && cmd.Name() == "eval" && unknown.GetSpecifiedShortnames() != "" {
		return wrongUsage(cmd, err.Error()+"; put -- before CODE that starts with a dash")
	}
	return wrongUsage(cmd, err.Error())
}
