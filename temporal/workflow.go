package temporal

import (
	"encoding/json"
	"slices"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

const (
	// By default a server terminates a workflow at 51,200 events or 50 MiB, and lets local
	// activities prolong a workflow task for half an hour.
	maxHistoryEvents = 50_000
	maxHistoryBytes  = 40 << 20
	maxTurnTime      = 30 * time.Minute
)

// An execution is the state of a workflow, all of which comes from its history.
type execution struct {
	script Script
	next   news
	open   []*openCall // oldest first

	due         time.Time // zero if there is no timer
	timer       workflow.Future
	cancelTimer workflow.CancelFunc
}

// An openCall is one whose answer the script has yet to get.
type openCall struct {
	request
	decision *Decision
	activity workflow.Future // nil until it is scheduled
	cancel   workflow.CancelFunc
}

func (c *openCall) awaitsApproval() bool { return c.NeedsApproval && c.decision == nil }
func (c *openCall) rejected() bool       { return c.decision != nil && !c.decision.Approve }
func (c *openCall) canStart() bool       { return c.activity == nil && !c.awaitsApproval() && !c.rejected() }
func (c *openCall) answered() bool       { return c.rejected() || c.activity != nil && c.activity.IsReady() }

// runScript is the workflow.
func (h *host) runScript(ctx workflow.Context, script Script) (json.RawMessage, error) {
	s := newSession(h, script)
	// The SDK runs this when it evicts the workflow too. Closing can fail only while a turn runs.
	defer func() { _ = s.close() }()
	e := &execution{script: script}
	if err := e.serveApprovals(ctx); err != nil {
		return nil, err
	}
	for {
		t, err := e.takeTurn(ctx, s)
		switch info := workflow.GetInfo(ctx); {
		case err != nil:
			return nil, err
		case t.Result != nil:
			return t.Result, nil
		case t.Failure != nil:
			return nil, fail(t.Failure.Name, t.Failure.Message)
		case info.GetCurrentHistoryLength() > maxHistoryEvents || info.GetCurrentHistorySize() > maxHistoryBytes:
			return nil, fail(limitType, "the script's calls and timers have filled the workflow's history")
		}
		e.follow(ctx, &t)
		if err := e.awaitNews(ctx); err != nil {
			return nil, err
		}
	}
}

// fail forbids a retry, which would make the script's calls again under other keys.
func fail(kind, message string) error {
	return temporal.NewNonRetryableApplicationError(message, kind, nil)
}

// takeTurn fails only if the workflow is cancelled.
func (e *execution) takeTurn(ctx workflow.Context, s *session) (t turn, err error) {
	e.moveClockTo(workflow.Now(ctx))
	options := workflow.LocalActivityOptions{StartToCloseTimeout: maxTurnTime, RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 1}}
	err = workflow.ExecuteLocalActivity(workflow.WithLocalActivityOptions(ctx, options), djsTurn, s, new(e.next)).Get(ctx, &t)
	if ctx.Err() != nil {
		return t, ctx.Err()
	} else if err != nil {
		panic(err) // the SDK's way to fail the task: the turn is not recorded, and is taken again
	}
	e.next = news{journal: append(e.next.journal, t.Journal...), before: e.next.now, now: e.next.now}
	return t, nil
}

// moveClockTo never moves it back.
func (e *execution) moveClockTo(now time.Time) {
	if now.After(e.next.now) {
		e.next.now = now
	}
}

// follow makes the open calls and the timer those that a turn has left.
func (e *execution) follow(ctx workflow.Context, t *turn) {
	e.open = slices.DeleteFunc(e.open, func(c *openCall) bool {
		withdrawn := slices.Contains(t.Withdrawn, c.Key)
		if withdrawn && c.activity != nil {
			c.cancel()
		}
		return withdrawn
	})
	for _, r := range t.Calls {
		e.open = append(e.open, &openCall{request: r})
	}
	if t.Due.Equal(e.due) {
		return
	}
	if e.timer != nil {
		e.cancelTimer()
	}
	if e.due, e.timer = t.Due, nil; !e.due.IsZero() {
		// By the script's clock, which stood still during the turn. So there always is a
		// timer to wait for, and no script can take turn after turn in one workflow task.
		ctx, e.cancelTimer = workflow.WithCancel(ctx)
		e.timer = workflow.NewTimer(ctx, max(e.due.Sub(e.next.now), time.Millisecond))
	}
}

// awaitNews starts the calls that may start, and returns when the script can go on.
func (e *execution) awaitNews(ctx workflow.Context) error {
	hasAnswer := func() bool { return slices.ContainsFunc(e.open, (*openCall).answered) }
	timerFired := func() bool { return e.timer != nil && e.timer.IsReady() }
	// Answers that the last turn had no room for go in another workflow task, whose size has a limit too.
	if hasAnswer() {
		if err := workflow.Sleep(ctx, time.Millisecond); err != nil {
			return err
		}
	}
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, c := range e.open {
			if c.canStart() {
				var callCtx workflow.Context
				callCtx, c.cancel = workflow.WithCancel(ctx)
				c.activity = schedule(callCtx, &c.request)
			}
		}
		if hasAnswer() || timerFired() {
			break
		}
		err := workflow.Await(ctx, func() bool { return hasAnswer() || timerFired() || slices.ContainsFunc(e.open, (*openCall).canStart) })
		if err != nil {
			return err
		}
	}
	if timerFired() {
		e.moveClockTo(e.due)
		e.cancelTimer()
		e.due, e.timer = time.Time{}, nil
	}
	e.collectAnswers(ctx)
	return nil
}

// collectAnswers takes as many answers as a turn has room for, and at least one.
func (e *execution) collectAnswers(ctx workflow.Context) {
	room := maxAnswerBytes
	e.open = slices.DeleteFunc(e.open, func(c *openCall) bool {
		if room < 0 || !c.answered() {
			return false
		}
		var a answer
		if c.rejected() {
			a = rejection(c)
		} else {
			a = answerOf(ctx, &c.Call, c.activity)
			c.cancel() // which frees its context
		}
		if room -= a.size(); room < 0 && len(e.next.answers) > 0 {
			return false
		}
		e.next.answers = append(e.next.answers, a)
		return true
	})
}
