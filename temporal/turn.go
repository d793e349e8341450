package temporal

import (
	"context"
	"encoding/json"
	"time"
)

// A server's default limit is 2 MB on a payload, such as a turn, in which an answer takes a third more.
const (
	maxTurnBytes   = 1536 << 10
	maxAnswerBytes = 512 << 10
)

// A turn is what the history keeps of the script's work between two waits.
type turn struct {
	Journal []byte    `json:"journal,omitempty"`
	Calls   []request `json:"calls,omitempty"`
	// Withdrawn are the keys of earlier calls whose AbortSignal was aborted.
	Withdrawn []string  `json:"withdrawn,omitempty"`
	Due       time.Time `json:"due,omitzero"`
	// The last turn has one of these.
	Result  json.RawMessage `json:"result,omitempty"`
	Failure *problem        `json:"failure,omitempty"`
}

// A request is a call, and what its tool's settings were when it was made.
type request struct {
	Call
	Repeatable    bool          `json:"repeatable,omitempty"`
	NeedsApproval bool          `json:"needsApproval,omitempty"`
	Timeout       time.Duration `json:"timeout"`
}

// A problem is an error in a form that the history can keep.
type problem struct {
	Name       string          `json:"name,omitempty"`
	Message    string          `json:"message"`
	Properties json.RawMessage `json:"properties,omitempty"`
}

// An answer has a result or a problem.
type answer struct {
	key     string
	result  json.RawMessage
	problem *problem
}

func (a *answer) size() int {
	if p := a.problem; p != nil {
		return len(p.Name) + len(p.Message) + len(p.Properties)
	}
	return len(a.result)
}

// news is what a turn begins with.
type news struct {
	// journal is that of the turns so far, the last of which was at the time before.
	journal     []byte
	before, now time.Time
	answers     []answer
}

// djsTurn is the local activity. Histories have its name. The SDK hands it its arguments
// as they are, with no converter.
func djsTurn(ctx context.Context, s *session, n *news) (turn, error) { return s.takeTurn(ctx, n) }
