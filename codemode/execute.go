package codemode

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/clip"
	"github.com/djs-go/djs/codemode/internal/sessions"
)

const longestSessionName = 256

// A Status says how a script ended.
type Status string

// The statuses.
const (
	StatusOK    Status = "ok"
	StatusError Status = "error"
)

// An Outcome is the answer of execute. Its JSON is what the model reads.
type Outcome struct {
	Status Status `json:"status"`
	// Result is nil for undefined. A result that is too long becomes a string, with the start of its JSON and a remark.
	Result json.RawMessage `json:"result,omitempty"`
	// Logs is the lines that the script printed, and then the host's remarks, in brackets.
	Logs []string `json:"logs"`
	// Error is as [djs.Explain] words it.
	Error string `json:"error,omitempty"`
}

// Execute runs a script as a model means it: see [djs.AsSnippet]. If session is empty the script has
// a fresh sandbox. Otherwise its globals last, and it waits for earlier scripts of that session.
func (h *Host) Execute(ctx context.Context, code, session string) Outcome {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(h.ctx, func() { cancel(context.Cause(h.ctx)) })()
	ctx, stop := context.WithTimeoutCause(ctx, h.timeout, fmt.Errorf("out of time after %v", h.timeout))
	defer stop()

	switch {
	case h.ctx.Err() != nil:
		return h.failed(context.Cause(h.ctx))
	case len(session) > longestSessionName:
		return h.failed(fmt.Errorf("a session's name has at most %d bytes", longestSessionName))
	case session != "":
		return h.executeInSession(ctx, code, session)
	}
	h.makeRoom()
	w, err := h.newWorkspace()
	if err != nil {
		return h.failed(err)
	}
	defer w.close()
	outcome, _ := h.run(ctx, w, code)
	return outcome
}

func (h *Host) executeInSession(ctx context.Context, code, name string) Outcome {
	session, err := h.sessions.Acquire(ctx, sessions.Key{Client: clientOf(ctx), Name: name})
	if err != nil {
		return h.failed(err)
	}
	defer h.sessions.Release(session)
	h.makeRoom()
	isNew := session.State == nil
	if isNew {
		if session.State, err = h.newWorkspace(); err != nil {
			return h.failed(err)
		}
	}
	outcome, err := h.run(ctx, session.State, code)
	if thrown, ok := errors.AsType[*djs.Exception](err); ok && isNew && thrown.Name == "ReferenceError" {
		outcome.Logs = append(outcome.Logs, fmt.Sprintf("[the session %q began with this script; one ends after %v unused, or to make room]", name, h.idle))
	}
	if errors.As(err, new(*djs.EngineError)) {
		session.State.close()
		session.State = nil
	}
	return outcome
}

// makeRoom keeps idle sessions from starving the scripts that run.
func (h *Host) makeRoom() {
	for h.budget.MemoryUsed() > h.memory-h.memory/4 {
		if !h.sessions.EvictLargest(func(w *workspace) int64 { return w.sandbox.Stats().Heap }) {
			return
		}
	}
}

// A workspace is a sandbox, and what it has said during the current run.
type workspace struct {
	sandbox    *djs.Sandbox
	log        clip.Log
	unanswered map[string]int // calls, by tool
}

func (h *Host) newWorkspace() (*workspace, error) {
	blank, err := h.blank()
	if err != nil {
		return nil, err
	}
	w := &workspace{log: clip.Log{Limit: h.maxOutput}}
	w.sandbox, err = blank.New(slices.Concat([]djs.Option{
		djs.WithMaxFuel(1e9), djs.WithMaxHeap(128 << 20), djs.WithMaxCopy(16 << 20), djs.WithMaxConsole(djs.Unlimited), djs.WithBudget(h.budget),
		djs.WithClock(time.Now), djs.WithSeed(rand.Uint64()),
	}, h.sandbox, []djs.Option{djs.WithConsole(&w.log), djs.WithErrorConsole(&w.log), djs.WithTrace(w.trace)})...)
	if err != nil {
		return nil, err
	}
	return w, nil
}

func (w *workspace) close() { _ = w.sandbox.Close() } // it is idle

func (w *workspace) trace(call djs.CallTrace) {
	if errors.Is(call.Err, djs.ErrCancelled) {
		if w.unanswered == nil {
			w.unanswered = map[string]int{}
		}
		w.unanswered[CalledTool(call)]++
	}
}

// drain returns the run's logs, and names the calls that it left without an answer.
func (w *workspace) drain() []string {
	logs := w.log.Drain()
	var calls []string
	for _, name := range slices.Sorted(maps.Keys(w.unanswered)) {
		calls = append(calls, fmt.Sprintf("%d of %s", w.unanswered[name], name))
	}
	if w.unanswered = nil; calls != nil {
		logs = append(logs, "[the script ended before these calls did, so they were cancelled, and may or may not have taken effect: "+
			clip.Text(strings.Join(calls, ", "), longestHint, "")+"]")
	}
	return logs
}

func (h *Host) run(ctx context.Context, w *workspace, code string) (outcome Outcome, err error) {
	result, err := w.sandbox.Eval(ctx, code)
	outcome.Status = StatusOK
	if err == nil && !result.IsUndefined() {
		outcome.Result, err = h.encodeResult(result)
	}
	if err != nil {
		outcome = h.failed(err)
	}
	outcome.Logs = w.drain()
	return outcome, err
}

func (h *Host) encodeResult(result djs.Value) (json.RawMessage, error) {
	encoded, err := result.MarshalJSON()
	if err != nil || len(encoded) <= h.maxOutput {
		return encoded, err
	}
	text := string(encoded)
	if encoded[0] == '"' {
		if text = result.String(); len(text) <= h.maxOutput {
			text = string(encoded) // its escapes are what is long
		}
	}
	return marshal(clip.Text(text, h.maxOutput, "; return less, or keep the data in a session and return it in parts")), nil
}

func (h *Host) failed(err error) Outcome {
	if errors.As(err, new(*djs.EngineError)) || errors.As(err, new(*djs.PanicError)) {
		h.log.Error("a fault ended a script", "error", err)
	}
	return Outcome{Status: StatusError, Logs: []string{}, Error: clip.Text(djs.Explain(err), h.maxOutput, "")}
}

// marshal leaves <, > and & as they are, for the model that reads them.
func marshal[T string | Outcome](v T) json.RawMessage {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return marshal(Outcome{Status: StatusError, Logs: []string{}, Error: err.Error()})
	}
	return json.RawMessage(strings.TrimSuffix(text.String(), "\n"))
}
