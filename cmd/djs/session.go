package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"time"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode"
)

// A session is a sandbox with all that the flags put around it.
type session struct {
	flags   *runFlags
	style   resultStyle
	sandbox *djs.Sandbox
	console *console
	tools   toolbox
	servers *codemode.Host
	modules *os.Root
	journal *djs.JournalFile

	profile     djs.Profile
	profileFile *os.File
}

// openSession leaves what it has opened to the process's exit if it fails.
func openSession(flags *runFlags, root string, style resultStyle) (_ *session, err error) {
	if flags.stdinUses() > 1 {
		return nil, errStdinTwice
	}
	if flags.json {
		style = jsonResult
	}
	s := &session{flags: flags, style: style, console: newConsole()}
	root = cmp.Or(root, ".")
	if s.modules, err = os.OpenRoot(root); err != nil {
		return nil, fmt.Errorf("the folder for imports (--root): %w", fileError(root, err))
	}
	if flags.mcp != "" {
		if s.servers, err = openCodeMode("--mcp", flags.mcp, slog.LevelError); err != nil {
			return nil, err
		}
	}
	if flags.journal == stdinPath {
		return nil, errors.New("--journal needs a file")
	} else if flags.journal != "" {
		if s.journal, err = djs.OpenJournal(flags.journal); err != nil {
			return nil, err
		}
	}
	if s.sandbox, err = s.newSandbox(); err != nil {
		return nil, err
	}
	if flags.input != "" {
		if err := s.bindInput(flags.input); errors.Is(err, djs.ErrJournal) {
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("--input: %w", err)
		}
	}
	if flags.tools != "" {
		if s.tools, err = bindTools(s.sandbox, flags.tools); err != nil {
			return nil, fmt.Errorf("--tools: %w", err)
		}
	}
	if flags.profile != "" {
		if s.profileFile, err = os.Create(flags.profile); err != nil {
			return nil, fmt.Errorf("--profile: %w", fileError(flags.profile, err))
		}
	}
	return s, nil
}

// newSandbox binds the servers' tools beforehand, so that no limit, profile or journal sees that run.
func (s *session) newSandbox() (*djs.Sandbox, error) {
	if s.servers == nil {
		return djs.New(s.options()...)
	}
	loader, err := djs.New()
	if err == nil {
		err = s.servers.Bind(context.Background(), loader)
	}
	if err != nil {
		return nil, err
	}
	loaded, err := loader.Snapshot()
	if err = cmp.Or(err, loader.Close()); err != nil {
		return nil, err
	}
	return loaded.New(s.options()...)
}

func (s *session) options() []djs.Option {
	opts := append(s.flags.options(), djs.WithModules(s.modules.FS()),
		djs.WithConsole(s.console.stdout), djs.WithErrorConsole(s.console.stderr))
	if s.style == plainResult || s.style == jsonResult || s.flags.tools != "" || s.flags.mcp != "" {
		opts = append(opts, djs.WithMaxCopy(s.flags.memory.value))
	}
	if s.style == plainResult || s.style == quotedResult {
		opts = append(opts, djs.WithResultText())
	}
	if s.flags.profile != "" {
		opts = append(opts, djs.WithProfile(&s.profile))
	}
	if s.flags.snippet {
		opts = append(opts, djs.WithTrace(s.reportCancelled))
	}
	if s.journal != nil {
		opts = append(opts, djs.WithJournal(s.journal), djs.WithMaxJournal(djs.Unlimited))
	}
	return opts
}

func (s *session) reportCancelled(call djs.CallTrace) {
	if errors.Is(call.Err, djs.ErrCancelled) {
		// The run's own last flush reports a failure.
		_, _ = fmt.Fprintf(s.console.stderr, "djs: the call of %s at line %d was cancelled before it had an answer\n", codemode.CalledTool(call), call.At.Line)
	}
}

func (s *session) bindInput(path string) error {
	text, err := readJSON(path, s.flags.memory.value)
	if errors.Is(err, errTooLong) {
		return fileError(path, &djs.LimitError{Resource: djs.Heap, Limit: s.flags.memory.value})
	} else if err != nil {
		return err
	}
	if err := s.sandbox.SetJSON("input", text); errors.Is(err, djs.ErrJournal) {
		return err
	} else if err != nil {
		return jsonError(path, text, cmp.Or(errors.Unwrap(err), err)) // the flag says what was being set
	}
	return nil
}

// usage is what --stats prints.
type usage struct {
	djs.Stats
	slices int64
}

func (u usage) print() {
	fmt.Fprintf(os.Stderr, `{"fuel":%d,"peak_heap":%d,"slices":%d,"collections":%d}`+"\n", u.Fuel, u.PeakHeap, u.slices, u.Collections)
}

// run runs a program until it ends or is interrupted, and prints its result.
func (s *session) run(program *djs.Program) (usage, error) {
	limitGoMemory(s.flags.memory.value)
	ctx, stop := s.interruptible()
	defer stop(nil)
	if timeout := s.flags.timeout.value; timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf("out of time after %v", timeout))
		defer cancel()
	}
	run, err := s.sandbox.Start(ctx, program)
	if err != nil {
		return usage{}, err
	}
	ended := exitIfStuck(ctx)
	slices := s.drive(run)
	result, err := run.Wait()
	ended()
	if err == nil {
		err = s.style.print(s.console.stdout, result)
	}
	return usage{run.Stats(), slices}, cmp.Or(err, s.console.flush())
}

// interruptible returns a context that Ctrl-C ends. Listening takes two more threads, which
// a short script need not wait for: only its output does, so whoever sees that can interrupt it.
func (s *session) interruptible() (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(context.Background())
	s.console.held.Add(1)
	go func() {
		signalled, stop := signal.NotifyContext(ctx, os.Interrupt)
		s.console.held.Done()
		<-signalled.Done()
		stop() // a run that is stuck in a write cannot end, so a second Ctrl-C has its usual effect
		cancel(context.Cause(signalled))
	}()
	return ctx, cancel
}

// exitIfStuck keeps --timeout when the run cannot end, since nobody reads what it is writing.
func exitIfStuck(ctx context.Context) (ended func()) {
	const patience = 2 * time.Second
	deadline, has := ctx.Deadline()
	if !has {
		return func() {}
	}
	timer := time.AfterFunc(time.Until(deadline.Add(patience)), func() {
		time.AfterFunc(patience, func() { os.Exit(int(exitLimit)) }) // standard error may be stuck too
		fmt.Fprintf(os.Stderr, "%v, while the script's output was not being read\n", context.Cause(ctx))
		os.Exit(int(exitLimit))
	})
	return func() { timer.Stop() }
}

// drive answers tools only when the run waits, so that --slice cannot change their order.
func (s *session) drive(run *djs.Run) (slices int64) {
	for {
		state, err := run.Slice(s.flags.slice.value)
		if slices++; state == djs.Done || err != nil {
			return slices
		}
		if state == djs.Waiting {
			s.tools.settle(run.Pending())
			<-run.Ready()
		}
	}
}

// limitGoMemory makes Go hand back the arenas that the heap has outgrown. While the heap
// moves there are two of them.
func limitGoMemory(heapCap int64) {
	const forTheRest = 16 << 20
	if os.Getenv("GOMEMLIMIT") == "" && heapCap < djs.Unlimited/4 {
		debug.SetMemoryLimit(2*heapCap + forTheRest)
	}
}

func (s *session) close() error {
	if s.servers != nil {
		s.servers.Close()
	}
	if s.profileFile != nil {
		_, err := s.profile.WriteTo(s.profileFile)
		if err = cmp.Or(err, s.profileFile.Close()); err != nil {
			return fmt.Errorf("--profile: %w", fileError(s.flags.profile, err))
		}
	}
	err := cmp.Or(s.sandbox.Close(), s.modules.Close())
	if s.journal != nil {
		err = cmp.Or(err, s.journal.Close())
	}
	return err
}
