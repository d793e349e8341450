package codemode

import (
	"context"
	"errors"
	"fmt"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/sessions"
)

const longestSessionName = 256

// Execute runs a script as a model means it: see [djs.AsSnippet]. If session is empty the script has
// a fresh sandbox. Otherwise its globals last, and it waits for earlier scripts of that session.
func (h *Host) Execute(ctx context.Context, code, session string) Outcome {
	ctx, release := h.limit(ctx)
	defer release()
	switch {
	case h.ctx.Err() != nil:
		return h.failed(context.Cause(h.ctx))
	case len(session) > longestSessionName:
		return h.failed(fmt.Errorf("a session's name has at most %d bytes", longestSessionName))
	case h.state != "":
		return h.executeDurably(ctx, code, session)
	case session != "":
		return h.executeInSession(ctx, code, session)
	}
	w, err := h.newWorkspace()
	if err != nil {
		return h.failed(err)
	}
	defer w.close()
	result, err := w.sandbox.Eval(ctx, code)
	return h.outcomeOf(w, result, err)
}

// limit returns a context that also ends with the time for a script, and with the host.
func (h *Host) limit(ctx context.Context) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	detach := context.AfterFunc(h.ctx, func() { cancel(context.Cause(h.ctx)) })
	ctx, stop := context.WithTimeoutCause(ctx, h.timeout, fmt.Errorf("out of time after %v", h.timeout))
	return ctx, func() {
		stop()
		detach()
		cancel(nil)
	}
}

func (h *Host) executeInSession(ctx context.Context, code, name string) Outcome {
	session, err := h.sessions.Acquire(ctx, sessions.Key{Client: clientOf(ctx), Name: name})
	if err != nil {
		return h.failed(err)
	}
	defer h.sessions.Release(session)
	isNew := session.State == nil
	if !isNew {
		h.makeRoom()
	} else if session.State, err = h.newWorkspace(); err != nil {
		return h.failed(err)
	}
	result, err := session.State.sandbox.Eval(ctx, code)
	outcome := h.outcomeOf(session.State, result, err)
	if isNew && isReferenceError(err) {
		outcome.Logs = append(outcome.Logs, fmt.Sprintf("[the session %q began with this script; one ends after %v unused, or to make room]", name, h.idle))
	}
	if errors.As(err, new(*djs.EngineError)) {
		h.sessions.Discard(session)
	}
	return outcome
}
