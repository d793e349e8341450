// Command djs runs JavaScript under a budget of fuel and a cap on memory.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/djs-go/djs"
)

const (
	exitScript = 1
	exitUsage  = 2
	exitFuel   = 3
	exitLimit  = 4
	exitFault  = 70
)

type runFlags struct {
	fuel, memory, now               string
	slice                           int64
	seed                            uint64
	timeout                         time.Duration
	fatalOOM, script, module, stats bool
}

func main() {
	var flags runFlags
	code := 0
	run := &cobra.Command{
		Use: "run [flags] FILE", Short: "Run a script", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if !cmd.Flags().Changed("seed") {
				flags.seed = rand.Uint64()
			}
			code, err = flags.run(args[0])
			return err
		},
	}
	f := run.Flags()
	f.StringVar(&flags.fuel, "fuel", "1e10", "the budget: 50000000, 5e7 or none")
	f.StringVar(&flags.memory, "memory", "256MiB", "the heap cap: 33554432, 32MiB or 32MB")
	f.BoolVar(&flags.fatalOOM, "fatal-oom", false, "end the run at the cap instead of throwing")
	f.Int64Var(&flags.slice, "slice", 0, "drive the run in slices of this much fuel")
	f.DurationVar(&flags.timeout, "timeout", 0, "a limit on wall-clock time")
	f.Uint64Var(&flags.seed, "seed", 0, "fix Math.random")
	f.StringVar(&flags.now, "now", "", "start a virtual clock at this RFC 3339 time")
	f.BoolVar(&flags.script, "script", false, "compile as a standard script")
	f.BoolVar(&flags.module, "module", false, "compile as a module")
	f.BoolVar(&flags.stats, "stats", false, "end with a line of figures on stderr")
	run.MarkFlagsMutuallyExclusive("script", "module")
	root := &cobra.Command{Use: "djs", Short: "Run JavaScript under fuel and a heap cap", SilenceUsage: true}
	root.AddCommand(run)
	if root.Execute() != nil {
		code = exitUsage
	}
	os.Exit(code)
}

// run returns the exit code, or an error for wrong usage.
func (f runFlags) run(file string) (int, error) {
	opts, err := f.options()
	if err != nil {
		return 0, err
	}
	saved, err := os.ReadFile(file)
	if err != nil {
		return 0, err
	}
	source, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err != nil {
		return 0, err
	}
	root, err := os.OpenRoot(filepath.Dir(file))
	if err != nil {
		return 0, err
	}
	stdout := bufio.NewWriter(os.Stdout)
	sandbox, err := djs.New(append(opts, djs.WithModules(root.FS()), djs.WithConsole(stdout), djs.WithErrorConsole(os.Stderr))...)
	if err != nil {
		return 0, err
	}
	slices, err := f.execute(sandbox, filepath.Base(file), string(source))
	if flushErr := stdout.Flush(); err == nil {
		err = flushErr
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, djs.Explain(err))
	}
	if stats := sandbox.Stats(); f.stats {
		fmt.Fprintf(os.Stderr, `{"fuel":%d,"peak_heap":%d,"slices":%d,"collections":%d}`+"\n", stats.Fuel, stats.PeakHeap, slices, stats.Collections)
	}
	return exitCode(err), nil
}

func (f runFlags) options() ([]djs.Option, error) {
	fuel, ok := parseAmount(f.fuel, 1)
	if f.fuel == "none" {
		fuel = djs.Unlimited
	} else if !ok {
		return nil, fmt.Errorf("--fuel takes 50000000, 5e7 or none, not %q", f.fuel)
	}
	digits := strings.TrimRight(f.memory, "KMGiB")
	units := map[string]float64{"": 1, "KB": 1e3, "MB": 1e6, "GB": 1e9, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}
	memory, ok := parseAmount(digits, units[f.memory[len(digits):]])
	if !ok || memory == 0 {
		return nil, fmt.Errorf("--memory takes 33554432, 32MiB or 32MB, not %q", f.memory)
	}
	opts := []djs.Option{
		djs.WithMaxFuel(fuel), djs.WithMaxHeap(memory), djs.WithMaxConsole(djs.Unlimited),
		djs.WithSeed(f.seed), djs.WithClock(time.Now), djs.WithLocation(time.Local),
	}
	if f.fatalOOM {
		opts = append(opts, djs.WithFatalOOM())
	}
	if f.now != "" {
		start, err := time.Parse(time.RFC3339, f.now)
		if err != nil {
			return nil, fmt.Errorf("--now takes a time such as 2026-01-01T00:00:00Z, not %q", f.now)
		}
		opts = append(opts, djs.WithVirtualClock(start))
	}
	return opts, nil
}

func parseAmount(text string, unit float64) (int64, bool) {
	n, err := strconv.ParseFloat(text, 64)
	return int64(n * unit), err == nil && n >= 0 && n*unit < math.MaxInt64
}

func (f runFlags) compile(name, source string) (*djs.Program, error) {
	if f.script {
		return djs.Compile(name, source, djs.AsScript())
	}
	if !f.module && filepath.Ext(name) != ".mjs" {
		if program, err := djs.Compile(name, source); !errors.Is(err, djs.ErrNeedsModule) {
			return program, err
		}
	}
	return djs.Compile(name, source, djs.AsModule())
}

func (f runFlags) execute(sandbox *djs.Sandbox, name, source string) (slices int64, err error) {
	program, err := f.compile(name, source)
	if err != nil {
		return 0, err
	}
	ctx := context.Background()
	if f.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, f.timeout)
		defer cancel()
	}
	if f.slice <= 0 {
		_, err = sandbox.Run(ctx, program)
		return 1, err
	}
	run, err := sandbox.Start(ctx, program)
	for state := djs.Runnable; err == nil && state != djs.Done; slices++ {
		if state, err = run.Slice(f.slice); state == djs.Waiting {
			<-run.Ready()
		}
	}
	return slices, err
}

func exitCode(err error) int {
	limit, isLimit := errors.AsType[*djs.LimitError](err)
	switch {
	case err == nil:
		return 0
	case isLimit && limit.Resource == djs.Fuel:
		return exitFuel
	case isLimit || errors.As(err, new(*djs.AbortError)):
		return exitLimit
	case errors.As(err, new(*djs.EngineError)):
		return exitFault
	}
	return exitScript
}
