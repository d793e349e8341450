package calls

import (
	"context"

	"github.com/djs-go/djs/internal/host/journal"
)

// A staging is a call's request to have its stage recorded.
type staging struct {
	stage  journal.Stage
	onDisk chan struct{}
}

// Stage returns how far the call's approval had come when its run was resumed.
func (c *Call) Stage() journal.Stage { return c.stage }

// SetStage returns when the stage is on disk, which takes a slice of the run. It fails if the
// call is over first, as it is when the journal cannot be written.
func (c *Call) SetStage(stage journal.Stage) error {
	t, s := c.table, &staging{stage, make(chan struct{})}
	t.mu.Lock()
	if !t.closed {
		t.messages = append(t.messages, message{call: c, staging: s})
		t.driver.Wake()
	}
	t.mu.Unlock()
	select {
	case <-s.onDisk:
		return nil
	case <-c.Context().Done():
		return context.Cause(c.Context())
	}
}

func (t *Table) recordStage(call *Call, s *staging) error {
	if err := t.Log.Stage(s.stage, call.id); err != nil {
		return t.vm.End(err)
	}
	close(s.onDisk)
	return nil
}
