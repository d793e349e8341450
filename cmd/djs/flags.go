package main

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/djs-go/djs"
)

// goalFlags say how a source is compiled.
type goalFlags struct{ script, module, typescript, snippet bool }

func (g *goalFlags) addTo(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().BoolVar(&g.script, "script", false, "compile as a standard script, with no top-level await or return")
	cmd.Flags().BoolVar(&g.module, "module", false, "compile as a module (the default for .mjs, or with import or export)")
	cmd.Flags().BoolVar(&g.typescript, "typescript", false, "read TypeScript, and drop its types (the default for .ts and .mts)")
	cmd.Flags().BoolVar(&g.snippet, "snippet", false, "run the text as a model means it: TypeScript, in a fence or not, perhaps a function")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if g.script && g.module {
			return errors.New("give --script or --module, not both")
		}
		if g.snippet && (g.script || g.module) {
			return errors.New("a snippet is neither a standard script nor a module, so --snippet takes no --script or --module")
		}
		return nil
	}
	return cmd
}

// limitFlags bound what a script may do.
type limitFlags struct {
	fuel, memory                      parsedFlag[int64]
	timeout                           parsedFlag[time.Duration]
	fatalOOM, exactTypes, linearRegex bool
}

type limitDefaults struct{ fuel, memory, timeout string }

func (f *limitFlags) addTo(set *pflag.FlagSet, defaults limitDefaults) {
	f.fuel = newFlag(parseFuel, "a whole number such as 50000000 or 5e7, or none", defaults.fuel)
	f.memory = newFlag(parseSize, "a size of 256KiB or more, such as 33554432, 32MiB or 32MB", defaults.memory)
	f.timeout = durationFlag(defaults.timeout)
	set.Var(&f.fuel, "fuel", "end the run after `N` units: 50000000, 5e7 or none")
	set.Var(&f.memory, "memory", "cap the heap at `SIZE`: 33554432, 32MiB or 32MB")
	set.BoolVar(&f.fatalOOM, "fatal-oom", false, "end the run at the cap, instead of throwing an error")
	set.Var(&f.timeout, "timeout", "end the run after a `DURATION` of real time: 500ms, 5s")
	set.BoolVar(&f.exactTypes, "exact-types", false, "throw instead of converting an object or a builtin's argument")
	set.BoolVar(&f.linearRegex, "linear-regex", false, "refuse backreferences and lookaround")
}

func (f *limitFlags) options() []djs.Option {
	opts := []djs.Option{djs.WithMaxFuel(f.fuel.value), djs.WithMaxHeap(f.memory.value)}
	if f.fatalOOM {
		opts = append(opts, djs.WithFatalOOM())
	}
	if f.exactTypes {
		opts = append(opts, djs.WithExactTypes())
	}
	if f.linearRegex {
		opts = append(opts, djs.WithLinearRegex())
	}
	return opts
}

// runFlags are those of run, eval and repl.
type runFlags struct {
	goalFlags
	limitFlags
	slice                                     parsedFlag[int64]
	seed                                      parsedFlag[uint64]
	now                                       parsedFlag[time.Time]
	input, tools, mcp, root, profile, journal string
	json, stats                               bool
}

func (f *runFlags) addTo(cmd *cobra.Command) *cobra.Command {
	f.slice = parsedFlag[int64]{parse: parseSlice, forms: "a whole number above 0, such as 10000 or 1e4", value: djs.Unlimited}
	f.seed = parsedFlag[uint64]{parse: parseSeed, forms: "a whole number from 0 to 2^64-1, such as 42", value: rand.Uint64()}
	f.now = parsedFlag[time.Time]{parse: parseTime, forms: "an RFC 3339 time such as 2026-01-01T00:00:00Z or 2026-01-01T09:00:00+09:00"}

	set := cmd.Flags()
	set.SortFlags = false
	f.limitFlags.addTo(set, limitDefaults{fuel: "1e10", memory: "256MiB"})
	set.StringVar(&f.input, "input", "", "bind the JSON in `FILE` as input; - is standard input")
	set.BoolVar(&f.json, "json", false, "print the result as JSON")
	set.StringVar(&f.tools, "tools", "", "give the script tools with the canned answers in `FILE`")
	set.StringVar(&f.mcp, "mcp", "", "give the script the tools of the MCP servers in `FILE`")
	set.StringVar(&f.journal, "journal", "", "record the run in `FILE`, and go on from there if it exists")
	set.StringVar(&f.root, "root", "", "allow imports from under `DIR`, instead of the script's folder")
	f.goalFlags.addTo(cmd)
	set.Var(&f.seed, "seed", "seed Math.random and crypto with `N`")
	set.Var(&f.now, "now", "start a virtual clock at `TIME`: 2026-01-01T00:00:00Z")
	set.Var(&f.slice, "slice", "drive the run in slices of `N` units of fuel")
	set.BoolVar(&f.stats, "stats", false, "end with a line of figures, as JSON on standard error")
	set.StringVar(&f.profile, "profile", "", "write where the fuel went to `FILE`, for go tool pprof")
	return cmd
}

// options returns the settings of the sandbox that need no file.
func (f *runFlags) options() []djs.Option {
	opts := append(f.limitFlags.options(), djs.WithSeed(f.seed.value), djs.WithEntropy(f.entropy()), djs.WithMaxConsole(djs.Unlimited), djs.WithMaxHostCalls(djs.Unlimited))
	if f.now.text != "" {
		return append(opts, djs.WithVirtualClock(f.now.value), djs.WithLocation(f.now.value.Location()))
	}
	return append(opts, djs.WithClock(time.Now), djs.WithLocation(localZone()))
}

// entropy is the system's, unless the run has to repeat.
func (f *runFlags) entropy() io.Reader {
	if f.seed.text == "" {
		return cryptorand.Reader
	}
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], f.seed.value)
	return rand.NewChaCha8(key)
}

// A parsedFlag is a pflag.Value whose error is the list of its accepted forms.
type parsedFlag[T any] struct {
	parse       func(string) (T, bool)
	forms, text string
	value       T
}

// newFlag returns a flag whose default is spelled text, or is zero if that is empty.
func newFlag[T any](parse func(string) (T, bool), forms, text string) parsedFlag[T] {
	value, _ := parse(text)
	return parsedFlag[T]{parse, forms, text, value}
}

func durationFlag(text string) parsedFlag[time.Duration] {
	return newFlag(parseTimeout, "a duration above 0, such as 500ms, 5s or 1m30s", text)
}

func (f *parsedFlag[T]) String() string { return f.text }
func (f *parsedFlag[T]) Type() string   { return "value" }

func (f *parsedFlag[T]) Set(text string) error {
	value, ok := f.parse(text)
	if !ok {
		return errors.New(f.forms)
	}
	f.text, f.value = text, value
	return nil
}

func parseCount(text string) (int64, bool) {
	n, err := strconv.ParseFloat(text, 64)
	return int64(n), err == nil && n >= 0 && n < math.MaxInt64 && n == math.Trunc(n)
}

func parseFuel(text string) (int64, bool) {
	if text == "none" {
		return djs.Unlimited, true
	}
	return parseCount(text)
}

func parseSlice(text string) (int64, bool) {
	n, ok := parseCount(text)
	return n, ok && n > 0
}

func parseSize(text string) (int64, bool) {
	const smallestCap = 256 << 10
	units := map[string]float64{"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30}
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	n *= units[strings.ToLower(text[len(number):])]
	return int64(n), err == nil && n >= smallestCap && n < math.MaxInt64
}

func parseTimeout(text string) (time.Duration, bool) {
	d, err := time.ParseDuration(text)
	return d, err == nil && d > 0
}

func parseSeed(text string) (uint64, bool) {
	n, err := strconv.ParseUint(text, 10, 64)
	return n, err == nil
}

// parseTime gives a fixed offset, where time.Parse would pick the machine's zone if it matched.
func parseTime(text string) (time.Time, bool) {
	t, err := time.ParseInLocation(time.RFC3339, text, time.UTC)
	return t, err == nil
}
