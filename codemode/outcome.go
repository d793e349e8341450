package codemode

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/clip"
)

// A Status says how a script ended, or that it has not.
type Status string

// The statuses.
const (
	StatusOK    Status = "ok"
	StatusError Status = "error"
	// StatusWaiting is that of a durable run that waits for a person or a timer: see [Host.Resume].
	StatusWaiting Status = "waiting"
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
	// Run is the id of a run that waits.
	Run string `json:"run,omitempty"`
}

// outcomeOf words how a run in a workspace ended.
func (h *Host) outcomeOf(w *workspace, result djs.Value, err error) Outcome {
	outcome := Outcome{Status: StatusOK}
	if err == nil && !result.IsUndefined() {
		outcome.Result, err = h.encodeResult(result)
	}
	if err != nil {
		outcome = h.failed(err)
	}
	outcome.Logs = append(w.drain(), h.hints(err, outcome.Error)...)
	return outcome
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
	// The engine counts the two names that tools.js puts before the script's argument.
	explained := strings.Replace(djs.Explain(err), callPath+": arguments[2]", "the tool's argument", 1)
	return Outcome{Status: StatusError, Logs: []string{}, Error: clip.Text(explained, h.maxOutput, "")}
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
