package temporal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/djs-go/djs"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

const (
	// heartbeatTimeout is how long a dead worker goes unnoticed.
	heartbeatTimeout = 20 * time.Second
	// maxAttempts ends the calls of a repeatable tool that always panics or times out.
	maxAttempts = 10
	// toolErrorType marks the failure of an activity as the tool's own answer.
	toolErrorType = "djs.ToolError"
)

func activityName(path string) string { return "djs.tool." + path }

// schedule starts the activity of a call.
func schedule(ctx workflow.Context, r *request) workflow.Future {
	retry := &temporal.RetryPolicy{MaximumAttempts: 1}
	if r.Repeatable {
		retry.MaximumAttempts = maxAttempts
	}
	options := workflow.ActivityOptions{StartToCloseTimeout: r.Timeout, HeartbeatTimeout: heartbeatTimeout, RetryPolicy: retry}
	return workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), activityName(r.Tool), r.Call)
}

// perform is the activity.
func (t Tool) perform(ctx context.Context, call Call) (json.RawMessage, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go heartbeat(ctx)
	value, err := t.Func(ctx, call)
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err() // it was cut short, which says nothing of its effect
	}
	var a answer
	if err == nil {
		a.result, err = json.Marshal(value)
	}
	if err != nil {
		a.problem = problemOf(err)
	}
	if a.size() > maxAnswerBytes {
		a.problem = &problem{Name: "RangeError", Message: fmt.Sprintf("%s: the call was made, but its answer takes more than %d KiB", call.Tool, maxAnswerBytes>>10)}
	}
	if a.problem != nil {
		// The script's message is in the details, which a codec can encrypt.
		return nil, temporal.NewNonRetryableApplicationError(call.Tool+" returned an error", toolErrorType, nil, a.problem)
	}
	return a.result, nil
}

// heartbeat is also how the activity learns that it is cancelled. The SDK throttles it.
func heartbeat(ctx context.Context) {
	for ticks := time.Tick(time.Second); ; {
		select {
		case <-ticks:
			activity.RecordHeartbeat(ctx)
		case <-ctx.Done():
			return
		}
	}
}

// answerOf reads an activity that is over.
func answerOf(ctx workflow.Context, call *Call, done workflow.Future) answer {
	a := answer{key: call.Key}
	err := done.Get(ctx, &a.result)
	if err == nil {
		return a
	}
	failure, ok := errors.AsType[*temporal.ApplicationError](err)
	if !ok || failure.Type() != toolErrorType || failure.Details(&a.problem) != nil {
		a.problem = &problem{Name: "UnknownOutcomeError", Message: call.Tool + ": the call's answer was lost; it may or may not have taken effect"}
	}
	return a
}

func problemOf(err error) *problem {
	p := &problem{Message: err.Error()}
	if chosen, ok := errors.AsType[*djs.ScriptError](err); ok {
		p.Name = chosen.Name
		if p.Properties, err = json.Marshal(chosen.Properties); err != nil {
			p.Message += " (" + err.Error() + ")"
		}
	}
	return p
}

// toScript returns nil for the nil problem.
func (p *problem) toScript() error {
	if p == nil {
		return nil
	}
	return &djs.ScriptError{Name: p.Name, Properties: p.Properties, Err: errors.New(p.Message)}
}
