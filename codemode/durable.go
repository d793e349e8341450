package codemode

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/sessions"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/runs"
)

// Resume goes on with a run whose status was [StatusWaiting], in this process or an earlier one. For a
// run that has ended it gives the result again, with no logs, and calls nothing.
func (h *Host) Resume(ctx context.Context, id string) Outcome {
	if h.state == "" {
		return h.failed(errors.New("no run is kept here, so none can be resumed"))
	}
	ctx, release := h.limit(ctx)
	defer release()
	found, err := h.state.Find(id)
	if err != nil {
		return h.failed(err)
	}
	return h.withJournal(ctx, found.Name, func(session *sessions.Session[workspace]) (run *djs.Run, err error) {
		h.sessions.Discard(session)
		// While this waited for its turn, the session may have gone on, or been removed.
		if _, err = h.state.Find(id); err == nil {
			session.State, run, err = h.reopen(ctx, found.Name)
		}
		return run, err
	})
}

func (h *Host) executeDurably(ctx context.Context, code, sessionName string) Outcome {
	name := runs.NewName()
	if sessionName != "" {
		name = runs.SessionName(clientOf(ctx), sessionName)
	}
	return h.withJournal(ctx, name, func(session *sessions.Session[workspace]) (_ *djs.Run, err error) {
		if session.State != nil {
			h.makeRoom()
		} else if session.State, err = h.restore(ctx, name); err != nil {
			return nil, err
		}
		return session.State.sandbox.StartEval(ctx, code)
	})
}

// withJournal drives the run that begin returns. The pool only saves a session its replay, and gives a
// journal one user at a time, so it need not know clients.
func (h *Host) withJournal(ctx context.Context, name runs.Name, begin func(*sessions.Session[workspace]) (*djs.Run, error)) Outcome {
	session, err := h.sessions.Acquire(ctx, sessions.Key{Name: string(name)})
	if err != nil {
		return h.failed(err)
	}
	defer h.sessions.Release(session)
	run, err := begin(session)
	if err != nil {
		h.sessions.Discard(session)
		outcome := h.failed(err)
		outcome.Logs = append(outcome.Logs, h.hints(err, outcome.Error)...)
		return outcome
	}
	awaited := h.drive(ctx, run)
	result, err := run.Wait()
	isCutOff, isBroken := errors.As(err, new(*djs.AbortError)), errors.Is(err, djs.ErrJournal) || errors.As(err, new(*djs.EngineError))
	if isCutOff || isBroken || !name.IsSession() {
		defer h.sessions.Discard(session)
	}
	if !isCutOff || isBroken {
		return h.outcomeOf(session.State, result, err)
	}
	stored, unread := h.state.Read(name)
	if unread != nil {
		return h.failed(unread)
	} else if awaited != "" {
		h.log.Info("a run waits", "run", stored.ID, "for", awaited)
		return Outcome{Status: StatusWaiting, Run: stored.ID, Logs: append(session.State.log.Drain(), "[the run waits for "+awaited+"; then call resume]")}
	}
	outcome := h.outcomeOf(session.State, result, err)
	outcome.Logs = append(outcome.Logs, "[resume with the run "+stored.ID+" goes on from here; running the script again would repeat its calls]")
	return outcome
}

// reopen replays a journal up to its last run, which is nil if the journal is new.
func (h *Host) reopen(ctx context.Context, name runs.Name) (*workspace, *djs.Run, error) {
	const patience = 5 * time.Second // for djs runs, or a server that is on its way out
	brief, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	file, err := runs.WhenFree(brief, func() (*djs.JournalFile, error) { return djs.OpenJournal(h.state.JournalPath(name)) })
	if err != nil {
		return nil, nil, err
	}
	w, err := h.newWorkspace(djs.WithJournal(file))
	if err != nil {
		return nil, nil, errors.Join(err, file.Close())
	}
	w.journal = file
	last, err := w.sandbox.Resume(ctx)
	return w, last, err
}

// restore readies a journal for a new script. A last run that was cut short is given up, unless a
// person has been asked about it.
func (h *Host) restore(ctx context.Context, name runs.Name) (*workspace, error) {
	stored, err := h.state.Read(name)
	switch {
	case errors.Is(err, runs.ErrNoRun):
	case err != nil:
		return nil, err
	case stored.Has(journal.Held, journal.Approved, journal.Rejected):
		return nil, fmt.Errorf("the run %s waits in this session; resume it first, or use another session", stored.ID)
	}
	w, last, err := h.reopen(ctx, name)
	if err != nil || last == nil {
		return w, err
	}
	if stored != nil && !stored.Ended {
		last.Abort(errors.New("a later script took its place"))
		w.remark = "[the script before this one in the session never ended, so it was given up, and its variables with it]"
	}
	if _, err := last.Wait(); errors.Is(err, djs.ErrJournal) {
		return w, err
	}
	w.unanswered = nil
	return w, nil
}
