package running

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/source"
	"github.com/djs-go/djs/interp"
)

// host returns all that the sandbox's scripts can reach outside it. Whatever comes in
// through it is recorded, and comes from the journal in a replay.
func (s *sandbox) host() interp.Host {
	host := interp.Host{
		Now:        func() time.Time { return s.run.now() },
		Print:      func(_ *interp.VM, level string, text []byte) error { return s.run.print(level, text) },
		Call:       func(_ *interp.VM, c interp.Call) (interp.Value, error) { return s.run.calls.Call(c) },
		FreshStack: func(work func()) { s.run.onFreshStack(work) },
	}
	if s.Entropy != nil {
		host.Entropy = func(into []byte) error { return s.run.readEntropy(into) }
	}
	if s.Modules != nil {
		host.ResolveModule = func(from *bytecode.Program, specifier string) (string, error) {
			return s.run.resolveModule(from, specifier)
		}
		host.ReadModule = func(name string) (string, error) { return s.run.readModule(name) }
	}
	return host
}

// readClock reads the host's clock, unless the run has ended.
func (r *run) readClock() (now time.Time, ok bool) {
	// The system's clock is none of the host's code, and not worth a change of goroutines.
	if reflect.ValueOf(r.box.Clock).Pointer() == systemClock {
		return time.Now(), !r.hasEnded()
	}
	return r.readHostClock()
}

var systemClock = reflect.ValueOf(time.Now).Pointer()

func (r *run) readHostClock() (now time.Time, ok bool) {
	err := r.Outside(func() { now = r.box.Clock() })
	return now, err == nil
}

// now is the time that the script sees. If the run ends here, that is seen at the next charge.
func (r *run) now() time.Time {
	switch {
	case r.box.Clock == nil:
		return r.box.VirtualNow
	case r.log.Replaying():
		return time.UnixMicro(r.log.RecordedClock())
	}
	now, ok := r.readClock()
	if r.log == nil || !ok {
		return now
	}
	_ = r.orEnd(r.log.AppendClock(now.UnixMicro()))
	return time.UnixMicro(now.UnixMicro())
}

func (r *run) print(level string, text []byte) error {
	s, w := r.box, r.box.Console
	if s.ErrorConsole != nil && (level == "warn" || level == "error") {
		w = s.ErrorConsole
	}
	if r.printed += int64(len(text)); r.printed > s.MaxConsole {
		return r.vm.End(&failure.Limit{Resource: failure.ConsoleBytes, Limit: s.MaxConsole, Used: r.printed})
	}
	var at failure.Frame
	if s.Logger != nil {
		at = r.calls.Position()
	}
	if r.log.Replaying() {
		r.log.TakeIf(journal.Printed)
		return nil
	} else if w == nil && s.Logger == nil {
		return nil
	}
	if err := cmp.Or(r.log.Append(journal.Record{Kind: journal.Printed}), r.log.Flush()); err != nil {
		return r.vm.End(err)
	}
	return r.Outside(func() {
		if s.Logger != nil {
			s.Logger(r.ctx, level, text, at)
		}
		if w == nil {
			return
		}
		if _, err := w.Write(text); err != nil {
			r.Fail(&failure.Abort{Cause: fmt.Errorf("writing to the console: %w", err)})
		}
	})
}

func (r *run) readEntropy(into []byte) error {
	if r.log.Peek() != 0 {
		record := r.log.Take()
		if record.Kind != journal.Entropy || len(record.Text) != len(into) {
			return r.vm.End(r.log.Diverged("asks for random bytes", record))
		}
		copy(into, record.Text)
		return nil
	}
	err := r.Outside(func() {
		if _, err := io.ReadFull(r.box.Entropy, into); err != nil {
			r.Fail(&failure.Abort{Cause: fmt.Errorf("reading entropy: %w", err)})
		}
	})
	if err != nil || r.log == nil {
		return err
	}
	return r.orEnd(r.log.Append(journal.Record{Kind: journal.Entropy, Text: string(into)}))
}

// fuelPerSearch pays for looking at the few files that an import from TypeScript may mean.
const fuelPerSearch = 4000

func (r *run) resolveModule(from *bytecode.Program, specifier string) (string, error) {
	name, err := source.Resolve(from.Name, specifier)
	if err != nil || !from.TypeScript {
		return name, err
	}
	if err := r.vm.Charge(fuelPerSearch); err != nil {
		return "", err
	}
	if r.log.Peek() != 0 {
		record := r.log.Take()
		if record.Kind != journal.Resolved {
			return "", r.vm.End(r.log.Diverged("imports "+name, record))
		}
		return strings.Clone(record.Name), nil
	}
	if err := r.Outside(func() { name = source.FindTypeScript(r.box.Modules, name) }); err != nil {
		return "", err
	}
	return name, r.orEnd(r.log.Append(journal.Record{Kind: journal.Resolved, Name: name}))
}

// fuelPerModuleByte is paid even for a file that turns out to be too long.
const fuelPerModuleByte = 1

func (r *run) readModule(name string) (string, error) {
	var file journal.Record
	if r.log.Peek() == 0 {
		var err error
		if file, err = r.readFile(name); err != nil {
			return "", err
		}
	} else if file = r.log.Take(); file.Kind != journal.Source && file.Kind != journal.NoSource || file.Name != name {
		return "", r.vm.End(r.log.Diverged("imports "+name, file))
	} else if file.Kind == journal.Source {
		if err := r.vm.Charge(int64(len(file.Text)) * fuelPerModuleByte); err != nil {
			return "", err
		}
		file.Text = strings.Clone(file.Text) // or it would keep all of the journal
	}
	if file.Kind == journal.NoSource {
		return "", errors.New(file.Text)
	}
	return file.Text, nil
}

// readFile records a module's source, or why there is none. It fails only if the run ends.
func (r *run) readFile(name string) (journal.Record, error) {
	file := journal.Record{Kind: journal.Source, Name: name}
	limit := min(source.DefaultMaxSize, r.box.MaxHeap)
	most := min(limit, r.vm.FuelLeft()/fuelPerModuleByte) + 1
	var why string
	ended := r.Outside(func() {
		var err error
		if file.Text, err = source.Read(r.box.Modules, name, most); err != nil {
			file.Kind, why = journal.NoSource, err.Error()
		}
	})
	if ended = cmp.Or(ended, r.vm.Charge(int64(len(file.Text))*fuelPerModuleByte)); ended != nil {
		return file, ended
	}
	if int64(len(file.Text)) > limit {
		file.Kind, why = journal.NoSource, fmt.Sprintf("it is longer than the limit of %d bytes", limit)
	}
	if file.Kind == journal.NoSource {
		file.Text = why
	}
	return file, r.orEnd(r.log.Append(file))
}
