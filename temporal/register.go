package temporal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/djs-go/djs"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

// Workflow is the name of the workflow that runs a [Script].
const Workflow = "djs.script"

// A Script is the argument of [Workflow].
type Script struct {
	// Source is run as by [djs.Sandbox.Eval].
	Source string `json:"source"`
	// Input, if there is any, is the script's global "input".
	Input json.RawMessage `json:"input,omitempty"`
}

// A Tool is a function that a script may call. The script gets a promise.
type Tool struct {
	// Func runs as an activity, on any worker. Its result reaches the script as JSON. An error
	// is an answer too, and is not retried; a [*djs.ScriptError] chooses how the script sees it.
	Func func(context.Context, Call) (any, error)
	// Repeatable says that a call may be made twice. One whose answer was lost is then made
	// again. Without it, the script gets an Error named UnknownOutcomeError.
	Repeatable bool
	// NeedsApproval holds each call until a person has sent a [Decision].
	NeedsApproval bool
	// Timeout is how long Func may take, after which its answer counts as lost. The default is a minute.
	Timeout time.Duration
	// Options are those of [djs.External], such as a schema or a quota. Do not give
	// [djs.FuncTimeout], which goes by one worker's clock.
	Options []djs.FuncOption
}

// A Call is one call of a [Tool].
type Call struct {
	// Key is the idempotency key: no other call has it, and every attempt at this one does.
	Key  string            `json:"key"`
	Tool string            `json:"tool"`
	Args []json.RawMessage `json:"args"`
	// File, Line and Column are where the script made the call.
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Register makes a worker run scripts, which find each tool under its dotted path. The options
// are those of each script's sandbox, apart from its clock and its journal. All workers of a
// task queue should be given the same.
func Register(w worker.Registry, tools map[string]Tool, opts ...djs.Option) error {
	h := &host{maps.Clone(tools), slices.Clone(opts)}
	for path, tool := range tools {
		if tool.Func == nil || tool.Timeout < 0 {
			return fmt.Errorf("djs: the tool %s needs a Func, and a Timeout that is not negative", path)
		}
	}
	// A bad option or path is better found now than by every workflow.
	trial := newSession(h, Script{})
	if err := errors.Join(trial.openSandbox(nil), trial.close()); err != nil {
		return err
	}
	w.RegisterWorkflowWithOptions(h.runScript, workflow.RegisterOptions{Name: Workflow})
	for path, tool := range tools {
		w.RegisterActivityWithOptions(tool.perform, activity.RegisterOptions{Name: activityName(path)})
	}
	return nil
}

// A host is what a worker offers to scripts.
type host struct {
	tools   map[string]Tool
	options []djs.Option
}
