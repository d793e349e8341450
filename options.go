package djs

import (
	"fmt"
	"io"
	"io/fs"
	"math"
	"time"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/host/running"
)

// Unlimited, given for a limit, turns it off or makes it as large as it can be.
const Unlimited int64 = math.MaxInt64

const minHeap = 256 << 10

// An Option is a setting of a [Sandbox]. Of two that conflict, the later one holds.
type Option struct{ apply func(*settings) }

type settings = running.Settings

func applyOptions(s *settings, opts []Option) error {
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(s)
		}
	}
	for _, limit := range [...]struct {
		option       string
		value, least int64
	}{
		{"WithMaxFuel", s.MaxFuel, 0}, {"WithMaxHeap", s.MaxHeap, minHeap}, {"WithMaxCopy", s.MaxCopy, 1},
		{"WithMaxConsole", s.MaxConsole, 0}, {"WithMaxHostCalls", s.MaxCalls, 0},
		{"WithMaxConcurrentCalls", s.MaxConcurrent, 1}, {"WithMaxJournal", s.MaxJournal, 1}, {"WithGracePeriod", int64(s.Grace), 0},
	} {
		if limit.value < limit.least {
			return fmt.Errorf("djs: %s takes at least %d, not %d", limit.option, limit.least, limit.value)
		}
	}
	return nil
}

// WithMaxFuel sets the budget of each run. The default is 10^10. A unit is about one
// simple instruction.
func WithMaxFuel(perRun int64) Option { return Option{func(s *settings) { s.MaxFuel = perRun }} }

// WithMaxHeap sets the cap on the sandbox's memory, from 256 KiB up to what the
// platform can address. The default is 256 MiB. A script that reaches it gets an
// InternalError, which it may catch.
func WithMaxHeap(bytes int64) Option {
	return Option{func(s *settings) { s.MaxHeap = min(bytes, heap.MaxCap) }}
}

// WithFatalOOM makes the cap final: reaching it ends the run with a [*LimitError].
func WithFatalOOM() Option { return Option{func(s *settings) { s.FatalOOM = true }} }

// WithMaxCopy sets the most bytes in one copy between host and script, up to 1 GiB.
// Data takes about as many as it would in JSON. The default is 4 MiB.
func WithMaxCopy(bytes int64) Option {
	return Option{func(s *settings) { s.MaxCopy = min(bytes, running.LargestCopy) }}
}

// WithMaxHostCalls sets how many calls of host functions a run may make. The default is 10,000.
func WithMaxHostCalls(perRun int64) Option { return Option{func(s *settings) { s.MaxCalls = perRun }} }

// WithMaxConcurrentCalls sets how many async and external calls a run may have under
// way. Further ones wait their turn, but for one while all the others wait for a [Callback].
// As many streams may be open. The default is 64.
func WithMaxConcurrentCalls(n int64) Option {
	return Option{func(s *settings) { s.MaxConcurrent = n }}
}

// WithConsole sends console output to w. By default it is dropped. A failed write ends the run.
func WithConsole(w io.Writer) Option { return Option{func(s *settings) { s.Console = w }} }

// WithErrorConsole sends warnings and errors to w instead of the writer of [WithConsole].
func WithErrorConsole(w io.Writer) Option { return Option{func(s *settings) { s.ErrorConsole = w }} }

// WithMaxConsole sets how many bytes a run may print. The default is 4 MiB.
func WithMaxConsole(bytesPerRun int64) Option {
	return Option{func(s *settings) { s.MaxConsole = bytesPerRun }}
}

// WithClock gives scripts a clock, such as time.Now, and makes timers take real time.
func WithClock(now func() time.Time) Option {
	return Option{func(s *settings) { s.Clock, s.DrivenClock = now, false }}
}

// WithDrivenClock is [WithClock] for a clock that real time does not move, such as a workflow
// engine's. A run that waits for a timer goes on only in a slice that finds the clock at
// [Run.Due], and [Run.Ready] does not signal that. The blocking calls still use real time.
func WithDrivenClock(now func() time.Time) Option {
	return Option{func(s *settings) { s.Clock, s.DrivenClock = now, now != nil }}
}

// WithVirtualClock gives scripts a clock that stands at start until a run has nothing
// left to wait for but a timer, and then jumps to it. The default is one that starts
// at the Unix epoch.
func WithVirtualClock(start time.Time) Option {
	return Option{func(s *settings) { s.Clock, s.DrivenClock, s.VirtualNow = nil, false, start }}
}

// WithLocation sets the local time zone. The default is UTC.
func WithLocation(loc *time.Location) Option { return Option{func(s *settings) { s.Location = loc }} }

// WithSeed seeds Math.random. The default is 0, so every sandbox draws the same numbers.
func WithSeed(seed uint64) Option { return Option{func(s *settings) { s.Seed = seed }} }

// WithEntropy gives crypto its random bytes, such as those of crypto/rand.Reader. Without
// it, whatever needs them throws. A failed read ends the run.
func WithEntropy(r io.Reader) Option { return Option{func(s *settings) { s.Entropy = r }} }

// WithModules lets scripts import the files of root. A specifier that starts with ./
// or ../ is relative to the importer, whose name is its path in root; any other is
// relative to root. No specifier leads out of root, but a symbolic link in an
// os.DirFS does, so use the FS of an os.Root for a folder on disk.
func WithModules(root fs.FS) Option { return Option{func(s *settings) { s.Modules = root }} }

// WithExactTypes makes operators and builtins throw a TypeError for an operand that
// they would otherwise convert.
func WithExactTypes() Option { return Option{func(s *settings) { s.ExactTypes = true }} }

// WithLinearRegex makes backreferences and lookaround a SyntaxError.
func WithLinearRegex() Option { return Option{func(s *settings) { s.LinearRegex = true }} }

// WithFrozenBuiltins freezes the builtins and all that they lead to, and makes their
// global names read-only, so that no script changes them for a library or a later run.
// Given to [Snapshot.New], it also freezes what was added to them before the snapshot.
// An object that inherits from a builtin can still be assigned its own name or toString.
func WithFrozenBuiltins() Option { return Option{func(s *settings) { s.FrozenBuiltins = true }} }

// WithEval makes [Sandbox.Eval] compile with these options, such as [AsSnippet].
func WithEval(opts ...CompileOption) Option {
	return Option{func(s *settings) { s.Eval = compileOptions(opts) }}
}

// WithGracePeriod sets how long a snippet's calls that nobody awaited may go on after its
// result has settled. The default is 3 seconds. [WithTrace] sees those that are then cancelled.
func WithGracePeriod(d time.Duration) Option { return Option{func(s *settings) { s.Grace = d }} }

// WithResultText makes each run, out of its own fuel, describe its result for [Value.Text].
func WithResultText() Option { return Option{func(s *settings) { s.ResultText = true }} }

// WithBudget makes the sandbox draw its fuel and memory from b, within its own limits.
func WithBudget(b *Budget) Option {
	return Option{func(s *settings) {
		if s.Budget = nil; b != nil {
			s.Budget = &b.inner
		}
	}}
}

// WithProfile records in p where the sandbox's runs spend their fuel.
func WithProfile(p *Profile) Option {
	return Option{func(s *settings) { s.Profile = (*running.Profile)(p) }}
}
