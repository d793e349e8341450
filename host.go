package djs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/djs-go/djs/interp"
)

// host returns all that the sandbox's scripts can reach outside it.
func (s *sandbox) host() interp.Host {
	host := interp.Host{
		Now: s.now, Print: s.print,
		Call: func(_ *interp.VM, c interp.Call) (interp.Value, error) { return s.run.callHost(c) },
	}
	if s.modules != nil {
		host.ResolveModule, host.ReadModule = resolveModule, s.readModule
	}
	return host
}

func (s *sandbox) now() time.Time {
	now := s.virtualNow
	if s.clock != nil {
		_ = s.run.outside(func() { now = s.clock() }) // an ending is seen at the next charge
	}
	return now
}

func (s *sandbox) print(vm *interp.VM, level string, text []byte) error {
	w, r := s.console, s.run
	if s.errorConsole != nil && (level == "warn" || level == "error") {
		w = s.errorConsole
	}
	if r.printed += int64(len(text)); r.printed > s.maxConsole {
		return vm.End(&LimitError{Resource: ConsoleBytes, Limit: s.maxConsole, Used: r.printed})
	}
	if w == nil {
		return nil
	}
	return r.outside(func() {
		if _, err := w.Write(text); err != nil {
			r.fail(&AbortError{Cause: fmt.Errorf("writing to the console: %w", err)})
		}
	})
}

func resolveModule(referrer, specifier string) (string, error) {
	dir := "."
	if relative := strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../"); relative && fs.ValidPath(path.Clean(referrer)) {
		dir = path.Dir(referrer)
	}
	name := path.Join(dir, specifier)
	if !fs.ValidPath(name) || strings.Contains(name, `\`) {
		return "", errors.New("it is outside the modules' root")
	}
	return name, nil
}

// fuelPerModuleByte is paid even for a file that turns out to be too long.
const fuelPerModuleByte = 1

func (s *sandbox) readModule(name string) (source string, err error) {
	limit := min(defaultMaxSource, s.maxHeap)
	most := min(limit, s.vm.FuelLeft()/fuelPerModuleByte) + 1
	ended := s.run.outside(func() { source, err = readSource(s.modules, name, most) })
	if ended = cmp.Or(ended, s.vm.Charge(int64(len(source))*fuelPerModuleByte)); ended != nil {
		return "", ended
	}
	if int64(len(source)) > limit {
		return "", fmt.Errorf("it is longer than the limit of %d bytes", limit)
	}
	// A file system's own message may have the host's paths in it.
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return source, err
}

// readSource returns the start of a file, at most this many bytes of UTF-8.
func readSource(root fs.FS, name string, most int64) (_ string, err error) {
	file, err := root.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // it was only read
	var source strings.Builder
	_, err = io.Copy(&source, io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), most))
	return source.String(), err
}
