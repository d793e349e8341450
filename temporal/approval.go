package temporal

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"go.temporal.io/sdk/workflow"
)

const (
	// ApprovalsQuery names the query whose result is a slice with each [Approval] that is wanted, oldest first.
	ApprovalsQuery = "djs.approvals"
	// DecideUpdate names the update that takes a [Decision]. It is refused unless that call waits for one.
	DecideUpdate = "djs.decide"
)

// An Approval is a call that waits for a person. Its tool will get exactly this Call.
type Approval struct {
	Call
	// Source is the script's line, or the part of a long one that is around the call.
	// It is empty for a call from an imported file or from eval.
	Source string `json:"source"`
}

// A Decision is a person's answer to an [Approval].
type Decision struct {
	// Key is that of the call.
	Key     string `json:"key"`
	Approve bool   `json:"approve"`
	// Reason ends the message of the Error, named RejectedError, that a rejection is for the script.
	Reason string `json:"reason,omitempty"`
}

func (e *execution) serveApprovals(ctx workflow.Context) error {
	if err := workflow.SetQueryHandler(ctx, ApprovalsQuery, e.approvals); err != nil {
		return err
	}
	validate := func(d Decision) error {
		_, err := e.awaiting(d.Key)
		return err
	}
	decide := func(_ workflow.Context, d Decision) error {
		call, err := e.awaiting(d.Key)
		if err == nil {
			call.decision = &d
		}
		return err
	}
	return workflow.SetUpdateHandlerWithOptions(ctx, DecideUpdate, decide, workflow.UpdateHandlerOptions{Validator: validate})
}

func (e *execution) awaiting(key string) (*openCall, error) {
	for _, c := range e.open {
		if c.Key == key && c.awaitsApproval() {
			return c, nil
		}
	}
	return nil, fmt.Errorf("no call with the key %.100q waits for a decision", key)
}

// scriptFile is what positions call the source of Eval.
const scriptFile = "script.js"

func (e *execution) approvals() ([]Approval, error) {
	lineEnds := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")
	lines := strings.Split(lineEnds.Replace(strings.TrimPrefix(e.script.Source, "\ufeff")), "\n")
	wanted := []Approval{}
	for _, c := range e.open {
		if !c.awaitsApproval() {
			continue
		}
		a := Approval{Call: c.Call}
		if c.File == scriptFile && c.Line <= len(lines) {
			a.Source = around(lines[c.Line-1], c.Column)
		}
		wanted = append(wanted, a)
	}
	return wanted, nil
}

// around returns the part of a line near a column, which counts UTF-16 units.
func around(line string, column int) string {
	const reach = 120
	units := utf16.Encode([]rune(line))
	end := min(len(units), column+reach)
	return string(utf16.Decode(units[max(0, end-2*reach):end]))
}

func rejection(c *openCall) answer {
	message := c.Tool + ": a person rejected the call, so it was not made"
	if c.decision.Reason != "" {
		message += ": " + c.decision.Reason
	}
	return answer{key: c.Key, problem: &problem{Name: "RejectedError", Message: message}}
}
