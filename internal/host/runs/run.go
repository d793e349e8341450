package runs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/plain"
)

// ErrNoRun matches the error for an id that names none.
var ErrNoRun = errors.New("there is no such run")

// A Run is the last script of a journal, as it was when it was read.
type Run struct {
	ID      string
	Name    Name
	Changed time.Time
	Source  string
	Ended   bool
	// Open is the calls that have no answer, oldest first. A run that has ended has none.
	Open []Call
}

// A Call is a call of a host function.
type Call struct {
	Number       int64
	Function     string
	Arguments    []plain.Value
	Line, Column int
	Stage        journal.Stage
}

// Has reports whether an open call is at one of these stages.
func (r *Run) Has(stages ...journal.Stage) bool {
	return slices.ContainsFunc(r.Open, func(c Call) bool { return slices.Contains(stages, c.Stage) })
}

// Find reads the run with an id, which may come from anyone.
func (f Folder) Find(id string) (run *Run, err error) {
	name, ok := nameIn(id)
	if ok {
		run, err = f.Read(name)
	}
	switch {
	case ok && !errors.Is(err, ErrNoRun) && (err != nil || run.ID == id):
		return run, err
	case ok && name.IsSession():
		return nil, fmt.Errorf("%w as %.50q; a session keeps only its latest", ErrNoRun, id)
	}
	return nil, fmt.Errorf("%w as %.50q", ErrNoRun, id)
}

// Read reads the last run of a journal, which a server may be driving.
func (f Folder) Read(name Name) (*Run, error) {
	info, err := os.Stat(f.JournalPath(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoRun
	} else if err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > 2*journal.MaxSize {
		return nil, fmt.Errorf("%s: it is not a journal", name)
	}
	data, err := os.ReadFile(f.JournalPath(name))
	if err != nil {
		return nil, err
	}
	contents, err := journal.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%w (%s)", err, name)
	} else if len(contents.Steps) == 0 {
		return nil, ErrNoRun
	}
	last := contents.Steps[len(contents.Steps)-1]
	run := &Run{ID: name.runID(contents.Header.ID, len(contents.Steps)), Name: name, Changed: info.ModTime(), Source: last.Begin.Text, Ended: last.End.Kind != 0}
	if run.Ended {
		return run, nil
	}
	for _, sent := range last.Unanswered() {
		run.Open = append(run.Open, Call{sent.Call, sent.Name, sent.Values, sent.At.Line, sent.At.Column, last.Stages[sent.Call]})
	}
	return run, nil
}
