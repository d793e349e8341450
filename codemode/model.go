package codemode

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const searchDescription = `Finds tools that a script for execute can call, and returns their TypeScript declarations. ` +
	`Ask with a few words about the task, or with a tool's name. An empty query lists the servers.`

const searchInput = `{"type":"object","required":["query"],"properties":{
"query":{"type":"string","description":"Words such as \"create calendar event\""}}}`

const executeDescription = `Runs JavaScript or TypeScript in a sandbox, and returns its result and what it logged. ` +
	`Do a whole task in one script: call several tools, loop and filter, and return only what you need.

- Call a tool as await tools.SERVER.TOOL({...}), or as await tools["my-server"]["my-tool"]({...}) if a name has a hyphen or a dot.
- A call gives the tool's structured result; or else its text, parsed if it is JSON; or else its list of content. A tool's error is thrown.
- Use await and return at the top level, and Promise.all for calls in parallel. Await all that you start: timers end with the script.
- There is no fetch, require, import, process or file system: only the standard builtins, console, timers and the tools.
- A script has %v. Its result and its logs are each cut to %d bytes.

%s`

const executeInput = `{"type":"object","required":["code"],"properties":{
"code":{"type":"string","description":"The script"},
"session":{"type":"string","description":"Any name. Scripts with the same session share their top-level variables; without one, each starts afresh"}}}`

const executeOutput = `{"type":"object","required":["status","logs"],"properties":{
"status":{"type":"string","enum":["ok","error","waiting"]},
"result":{"description":"What the script returned"},
"logs":{"type":"array","items":{"type":"string"}},
"error":{"type":"string"},
"run":{"type":"string","description":"The id of a run that waits"}}}`

const resumeDescription = `Goes on with a script whose status was "waiting", and answers as execute does. ` +
	`A script waits for a long timer, or for a person to approve a call. You cannot approve one: ` +
	`tell the user the run's id, and resume when they have answered. Do not run the script again, which would repeat its calls.`

const resumeInput = `{"type":"object","required":["run"],"properties":{
"run":{"type":"string","description":"The run from the answer that was waiting"}}}`

// Tools describes search, execute and, with [WithState], resume for a model. The description of
// execute declares the host's tools if they are few, so ask again for each conversation.
func (h *Host) Tools(ctx context.Context) []*mcp.Tool { return h.modelTools(h.freshCatalog(ctx)) }

func (h *Host) modelTools(c *catalog) []*mcp.Tool {
	tools := []*mcp.Tool{{
		Name: "search", Description: searchDescription, InputSchema: json.RawMessage(searchInput),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	}, {
		Name: "execute", Description: fmt.Sprintf(executeDescription, h.timeout, h.maxOutput, c.summary()),
		InputSchema: json.RawMessage(executeInput), OutputSchema: json.RawMessage(executeOutput),
	}}
	if h.state != "" {
		tools = append(tools, &mcp.Tool{Name: "resume", Description: resumeDescription, InputSchema: json.RawMessage(resumeInput), OutputSchema: json.RawMessage(executeOutput)})
	}
	return tools
}

// Call answers a model's call of one of [Host.Tools] with text. Whatever went wrong is in the text
// too, for the model to mend, and then isError is set.
func (h *Host) Call(ctx context.Context, name string, arguments json.RawMessage) (text string, isError bool) {
	var given struct {
		Query, Code, Run *string
		Session          string
	}
	readable := json.Unmarshal(arguments, &given) == nil
	var outcome Outcome
	switch {
	case name == "search" && readable && given.Query != nil:
		return h.Search(ctx, *given.Query), false
	case name == "search":
		return `search takes {"query": string}`, true
	case name == "execute" && readable && given.Code != nil:
		outcome = h.Execute(ctx, *given.Code, given.Session)
	case name == "execute":
		outcome = h.failed(errors.New(`execute takes {"code": string, "session"?: string}`))
	case name == "resume" && readable && given.Run != nil:
		outcome = h.Resume(ctx, *given.Run)
	case name == "resume":
		outcome = h.failed(errors.New(`resume takes {"run": string}`))
	default:
		return fmt.Sprintf("%.100q is not a tool here: find tools with search, and call them in a script for execute", name), true
	}
	return string(marshal(outcome)), outcome.Status == StatusError
}
