package djs

import (
	"fmt"
	"io"
	"io/fs"
	"math"
	"time"

	"github.com/djs-go/djs/heap"
)

// Unlimited, given for a limit, turns it off or makes it as large as it can be.
const Unlimited int64 = math.MaxInt64

const (
	minHeap = 256 << 10
	// largestCopy keeps a copy's length within an int on every platform.
	largestCopy = 1 << 30
)

// An Option is a setting of a [Sandbox]. Of two that conflict, the later one holds.
type Option struct{ apply func(*settings) }

type settings struct {
	maxFuel, maxHeap, maxCopy, maxConsole int64
	maxCalls, maxConcurrentCalls          int64
	fatalOOM, exactTypes, linearRegex     bool
	frozenBuiltins, resultText            bool
	console, errorConsole                 io.Writer
	clock                                 func() time.Time // nil for the virtual clock
	virtualNow                            time.Time
	location                              *time.Location
	seed                                  uint64
	modules                               fs.FS
	budget                                *Budget
	trace                                 func(CallTrace)
	inputSchema, resultSchema             *Schema
	schemaValidate                        bool
	profile                               *Profile
}

func defaultSettings() settings {
	return settings{
		maxFuel: 1e10, maxHeap: 256 << 20, maxCopy: 4 << 20, maxConsole: 4 << 20,
		maxCalls: 10_000, maxConcurrentCalls: 64, virtualNow: time.Unix(0, 0),
	}
}

func (s settings) with(opts []Option) (settings, error) {
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&s)
		}
	}
	for _, limit := range [...]struct {
		option       string
		value, least int64
	}{
		{"WithMaxFuel", s.maxFuel, 0}, {"WithMaxHeap", s.maxHeap, minHeap}, {"WithMaxCopy", s.maxCopy, 1},
		{"WithMaxConsole", s.maxConsole, 0}, {"WithMaxHostCalls", s.maxCalls, 0},
		{"WithMaxConcurrentCalls", s.maxConcurrentCalls, 1},
	} {
		if limit.value < limit.least {
			return s, fmt.Errorf("djs: %s takes at least %d, not %d", limit.option, limit.least, limit.value)
		}
	}
	return s, nil
}

// WithMaxFuel sets the budget of each run. The default is 10^10. A unit is about one
// simple instruction.
func WithMaxFuel(perRun int64) Option { return Option{func(s *settings) { s.maxFuel = perRun }} }

// WithMaxHeap sets the cap on the sandbox's memory, from 256 KiB up to what the
// platform can address. The default is 256 MiB. A script that reaches it gets an
// InternalError, which it may catch.
func WithMaxHeap(bytes int64) Option {
	return Option{func(s *settings) { s.maxHeap = min(bytes, heap.MaxCap) }}
}

// WithFatalOOM makes the cap final: reaching it ends the run with a [*LimitError].
func WithFatalOOM() Option { return Option{func(s *settings) { s.fatalOOM = true }} }

// WithMaxCopy sets the most bytes in one copy between host and script, up to 1 GiB.
// Data takes about as many as it would in JSON. The default is 4 MiB.
func WithMaxCopy(bytes int64) Option {
	return Option{func(s *settings) { s.maxCopy = min(bytes, largestCopy) }}
}

// WithMaxHostCalls sets how many calls of host functions a run may make. The default is 10,000.
func WithMaxHostCalls(perRun int64) Option { return Option{func(s *settings) { s.maxCalls = perRun }} }

// WithMaxConcurrentCalls sets how many async and external calls a run may have under
// way. Further ones wait their turn. The default is 64.
func WithMaxConcurrentCalls(n int64) Option {
	return Option{func(s *settings) { s.maxConcurrentCalls = n }}
}

// WithConsole sends console output to w. By default it is dropped. A failed write ends the run.
func WithConsole(w io.Writer) Option { return Option{func(s *settings) { s.console = w }} }

// WithErrorConsole sends warnings and errors to w instead of the writer of [WithConsole].
func WithErrorConsole(w io.Writer) Option { return Option{func(s *settings) { s.errorConsole = w }} }

// WithMaxConsole sets how many bytes a run may print. The default is 4 MiB.
func WithMaxConsole(bytesPerRun int64) Option {
	return Option{func(s *settings) { s.maxConsole = bytesPerRun }}
}

// WithClock gives scripts a clock, such as time.Now, and makes timers take real time.
func WithClock(now func() time.Time) Option { return Option{func(s *settings) { s.clock = now }} }

// WithVirtualClock gives scripts a clock that stands at start until a run has nothing
// left to wait for but a timer, and then jumps to it. The default is one that starts
// at the Unix epoch.
func WithVirtualClock(start time.Time) Option {
	return Option{func(s *settings) { s.clock, s.virtualNow = nil, start }}
}

// WithLocation sets the local time zone. The default is UTC.
func WithLocation(loc *time.Location) Option { return Option{func(s *settings) { s.location = loc }} }

// WithSeed seeds Math.random. The default is 0, so every sandbox draws the same numbers.
func WithSeed(seed uint64) Option { return Option{func(s *settings) { s.seed = seed }} }

// WithModules lets scripts import the files of root. A specifier that starts with ./
// or ../ is relative to the importer, whose name is its path in root; any other is
// relative to root. No specifier leads out of root, but a symbolic link in an
// os.DirFS does, so use the FS of an os.Root for a folder on disk.
func WithModules(root fs.FS) Option { return Option{func(s *settings) { s.modules = root }} }

// WithExactTypes makes operators and builtins throw a TypeError for an operand that
// they would otherwise convert.
func WithExactTypes() Option { return Option{func(s *settings) { s.exactTypes = true }} }

// WithLinearRegex makes backreferences and lookaround a SyntaxError.
func WithLinearRegex() Option { return Option{func(s *settings) { s.linearRegex = true }} }

// WithResultText makes each run, out of its own fuel, describe its result for [Value.Text].
func WithResultText() Option { return Option{func(s *settings) { s.resultText = true }} }

// WithBudget makes the sandbox draw its fuel and memory from b, within its own limits.
func WithBudget(b *Budget) Option { return Option{func(s *settings) { s.budget = b }} }

// WithTrace calls hook once for each call of a host function: when the script gets the
// answer, or when the run ends without one.
func WithTrace(hook func(CallTrace)) Option { return Option{func(s *settings) { s.trace = hook }} }

// WithProfile records in p where the sandbox's runs spend their fuel.
func WithProfile(p *Profile) Option { return Option{func(s *settings) { s.profile = p }} }
