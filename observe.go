package djs

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/failure"
)

// ErrCancelled is the Err of a [CallTrace] whose call the script got no answer to: the run
// ended first, or the call's AbortSignal was aborted.
var ErrCancelled = calls.ErrCancelled

// A CallTrace is what [WithTrace] sees of one call.
type CallTrace struct {
	// Name is the path that the function was set under.
	Name   string
	Args   Args
	Result Value
	Err    error
	// Fuel is what the call cost the run: its copies, its options and what it charged.
	Fuel int64
	// Memoized is set if the answer came from [FuncMemo].
	Memoized bool

	// Context is the call's, or the run's if the host was not called. It may have ended.
	Context context.Context
	// ID is the number of the call in its run.
	ID int64
	// Start and Duration are when the host had the call, in real time.
	Start    time.Time
	Duration time.Duration
	// At is where the script made the call, with no Func.
	At Frame
}

// WithTrace calls hook once for each call of a host function: when the script gets the
// answer, or when the run ends without one. A stream is one call, which ends with its last item.
func WithTrace(hook func(CallTrace)) Option {
	return Option{func(s *settings) {
		if s.Trace = nil; hook != nil {
			s.Trace = func(t calls.Trace) {
				hook(CallTrace{t.Name, offerArgs(t.Args), Value(t.Result), t.Err, t.Fuel, t.Memoized, t.Context, t.ID, t.Start, t.Duration, Frame(t.At)})
			}
		}
	}}
}

// WithLogger sends console output to a logger too, with the run's context. A record has the
// level of the console's method, and the attributes file, line and column.
func WithLogger(logger *slog.Logger) Option {
	return Option{func(s *settings) {
		if s.Logger = nil; logger != nil {
			s.Logger = func(ctx context.Context, level string, text []byte, at failure.Frame) {
				logger.LogAttrs(ctx, logLevel(level), strings.TrimSuffix(string(text), "\n"),
					slog.String("file", at.File), slog.Int("line", at.Line), slog.Int("column", at.Column))
			}
		}
	}}
}

func logLevel(console string) slog.Level {
	switch console {
	case "debug":
		return slog.LevelDebug
	case "warn":
		return slog.LevelWarn
	case "error":
		return slog.LevelError
	}
	return slog.LevelInfo
}
