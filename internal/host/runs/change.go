package runs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/djs-go/djs/internal/host/journal"
)

// WhenFree calls open until it no longer finds its journal locked, or ctx has ended.
func WhenFree[File any](ctx context.Context, open func() (File, error)) (File, error) {
	const pause = 20 * time.Millisecond
	for {
		file, err := open()
		if !errors.Is(err, journal.ErrLocked) {
			return file, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return file, err
		}
	}
}

// Decide approves or rejects the held call with a number, or all of them for 0, and returns
// them. It answers only calls that were held when it began, and waits while a server has the run.
func (f Folder) Decide(ctx context.Context, id string, number int64, stage journal.Stage) (decided []Call, err error) {
	run, err := f.Find(id)
	if err != nil {
		return nil, err
	}
	decided = slices.DeleteFunc(run.Open, func(c Call) bool { return c.Stage != journal.Held || number != 0 && c.Number != number })
	if len(decided) == 0 && number != 0 {
		return nil, fmt.Errorf("%s has no call %d that waits for approval", id, number)
	} else if len(decided) == 0 {
		return nil, fmt.Errorf("%s has no call that waits for approval", id)
	}
	file, err := WhenFree(ctx, func() (*journal.File, error) { return journal.OpenFile(f.JournalPath(run.Name)) })
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if run, err = f.Find(id); err != nil {
		return nil, err
	}
	var numbers []int64
	for _, call := range decided {
		if !slices.ContainsFunc(run.Open, func(c Call) bool { return c.Number == call.Number && c.Stage == journal.Held }) {
			return nil, fmt.Errorf("call %d no longer waits for approval, so nothing was changed", call.Number)
		}
		numbers = append(numbers, call.Number)
	}
	log, err := journal.Open(file, journal.MaxSize, journal.Header{})
	if err != nil {
		return nil, err
	}
	return decided, log.Stage(stage, numbers...)
}

// Remove deletes a run's journal, unless a server has it open or it has calls that are yet to be made.
func (f Folder) Remove(id string) error {
	run, err := f.Find(id)
	if err != nil {
		return err
	}
	path := f.JournalPath(run.Name)
	file, err := journal.OpenFile(path)
	if errors.Is(err, journal.ErrLocked) {
		return fmt.Errorf("%s is open in a server, which keeps a session until its idle time has passed", id)
	} else if err != nil {
		return err
	}
	if run, err = f.Find(id); err == nil && run.Has(journal.Held, journal.Approved) {
		err = fmt.Errorf("%s has calls that are yet to be made; reject them, or resume the run", id)
	}
	if err != nil {
		return errors.Join(err, file.Close())
	}
	// It goes while it is locked, but for Windows, which deletes no open file.
	removed := os.Remove(path)
	if err = file.Close(); removed != nil {
		removed = os.Remove(path)
	}
	return errors.Join(err, removed)
}
