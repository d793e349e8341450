package running

import (
	"context"
	"io"
	"io/fs"
	"time"

	"github.com/djs-go/djs/internal/host/account"
	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/contract"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/source"
)

// LargestCopy keeps a copy's length within an int on every platform.
const LargestCopy = 1 << 30

// Settings is what the options of package djs set. That package documents and checks them.
type Settings struct {
	MaxFuel, MaxHeap, MaxCopy, MaxConsole int64
	MaxCalls, MaxConcurrent, MaxJournal   int64
	FatalOOM, ExactTypes, LinearRegex     bool
	FrozenBuiltins, ResultText            bool
	SchemaValidate                        bool

	Console, ErrorConsole io.Writer
	Logger                func(ctx context.Context, level string, text []byte, at failure.Frame)

	// Clock is nil for the virtual clock, which stands at VirtualNow.
	Clock      func() time.Time
	VirtualNow time.Time
	// DrivenClock is set if a sliced run leaves it to the host to look again when a timer is due.
	DrivenClock bool
	Location    *time.Location
	Grace       time.Duration

	Seed    uint64
	Entropy io.Reader
	Modules fs.FS
	Eval    source.Options

	Budget        *account.Budget
	Trace         func(calls.Trace)
	Input, Result *contract.Contract
	Profile       *Profile
	Journal       journal.Store
	Face          failure.Face
}

// Defaults returns the settings that no option has changed.
func Defaults(face failure.Face) Settings {
	return Settings{
		MaxFuel: 1e10, MaxHeap: 256 << 20, MaxCopy: 4 << 20, MaxConsole: 4 << 20,
		MaxCalls: 10_000, MaxConcurrent: 64, MaxJournal: 64 << 20,
		VirtualNow: time.Unix(0, 0), Grace: 3 * time.Second, Eval: source.Defaults(), Face: face,
	}
}
