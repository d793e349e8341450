package calls

import (
	"context"
	"slices"
	"time"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/host/account"
	"github.com/djs-go/djs/internal/host/plain"
)

// A message is an answer to a call, or else a request of the call's to call back or to be staged.
type message struct {
	call    *Call
	answer  answer
	request *request
	staging *staging
	parked  int64
}

// post queues a call's answer. It reports whether the host had not answered before, and
// why the result was dropped if there was no room for it to wait.
func (t *Table) post(c *Call, a answer) (first bool, refusal error) {
	size := a.result.Size()
	if a.err != nil {
		size += account.Weigh(a.err).Bytes
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed || c.answered {
		return t.closed && !c.answered || c.cutShort, nil
	}
	m := message{call: c, answer: a, parked: size}
	if err := t.memory.Park(m.parked); err != nil {
		if err == heap.ErrPool {
			t.driver.Fail(err)
		}
		refusal = plain.Within(&plain.Error{Problem: "does not fit under the cap, beside the other results that wait for the script", OverLimit: true}, "result")
		m.answer, m.parked = answer{err: refusal}, 0
	}
	if m.answer.charged, c.promised = c.promised, 0; t.Trace != nil && c.stream == nil {
		m.answer.took = time.Since(c.traced.began)
	}
	if c.stream == nil || m.answer.err != nil || m.answer.finished {
		t.closeCall(c, a.err == errTimedOut)
	}
	t.messages = append(t.messages, m)
	t.driver.Wake()
	return true, refusal
}

// closeCall makes a call take no more answers. A late one is then dropped if it was cut
// short, and is otherwise the host's mistake. The caller holds mu.
func (t *Table) closeCall(c *Call, cutShort bool) {
	c.answered, c.cutShort = true, cutShort
	if c.deadline != nil {
		c.deadline.Stop()
	}
	if i := slices.Index(t.pending, c); i >= 0 {
		t.pending = slices.Delete(t.pending, i, i+1)
	}
}

// withdraw closes a call that the script no longer waits for.
func (t *Table) withdraw(c *Call) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !c.answered {
		t.closeCall(c, true)
	}
}

// Pending returns the calls of External functions that wait for an answer, oldest first.
// Any goroutine may call it.
func (t *Table) Pending() []*Call {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.pending)
}

// NextMessage returns the event for the oldest message, or nil if there is none.
func (t *Table) NextMessage() func() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for len(t.messages) > 0 {
		m := t.messages[0]
		if t.messages[0] = (message{}); len(t.messages) == 1 {
			t.messages = t.messages[:0]
		} else {
			t.messages = t.messages[1:]
		}
		t.memory.Unpark(m.parked)
		if !m.call.settled {
			t.hand.message = m
			return t.hand.deliver
		}
	}
	return nil
}

func (t *Table) deliver(m message) error {
	switch {
	case m.request != nil:
		return t.callRequested(m.call, m.request)
	case m.staging != nil:
		return t.recordStage(m.call, m.staging)
	}
	if err := t.accept(m.call, &m.answer); err != nil {
		return err
	}
	return t.answerOpen(m.call, &m.answer)
}

// Close forgets the calls of a run that is over, and keeps those that the trace has yet
// to see. It does not touch the VM.
func (t *Table) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, m := range t.messages {
		t.memory.Unpark(m.parked)
	}
	t.closed, t.pending, t.messages = true, nil, nil
	if len(t.byID) > 0 {
		for _, call := range t.inOrder() {
			call.stopStream()
			if t.unanswered = append(t.unanswered, call); call.deadline != nil {
				call.deadline.Stop()
			}
		}
	}
	for _, call := range t.unanswered {
		for _, id := range call.callbacks {
			t.Callbacks.Release(t.Callbacks.token(id))
		}
	}
	if t.Trace == nil || t.Log.Replaying() {
		t.unanswered = nil
	}
	t.hand = nil
	t.byID, t.queued, t.unstarted, t.free, t.memo, t.leaders, t.requests, t.positions = nil, nil, nil, nil, nil, nil, nil, nil
}

// decodingAgain returns work that decodes a call's arguments first.
func (t *Table) decodingAgain(call *Call) Work {
	return func(ctx context.Context) (any, error) {
		copied := Call{f: call.f, args: call.args}
		if err := t.decode(&copied, new(plain.Decoding)); err != nil {
			return nil, err
		}
		return copied.work(ctx)
	}
}
