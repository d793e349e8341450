package codemode

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/clip"
	"github.com/djs-go/djs/codemode/internal/search"
	"github.com/djs-go/djs/codemode/internal/tool"
	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/host/plain"
)

const (
	// What a run pays for sending a call, beyond its copies, and for the declaration in an error.
	fuelPerCall, fuelPerDeclaredByte = 10_000, 50
	// The most of a name or a declaration that an error repeats.
	longestName, longestHint = 200, 2000
)

// CalledTool returns what a traced call called, as a script spells it: tools.files.read_file.
func CalledTool(call djs.CallTrace) string {
	if call.Name != callPath || len(call.Args) < 2 {
		return call.Name
	}
	return readCall(call.Args).path()
}

// A toolCall is what tools.js passes to the host.
type toolCall struct {
	server, name string
	serverless   bool // as in tools.read_file()
	arguments    djs.Args
}

func readCall(args djs.Args) toolCall {
	return toolCall{args[0].String(), args[1].String(), plain.Value(args[0]).Kind() == plain.Null, args[2:]}
}

func (c toolCall) path() string {
	if c.serverless {
		return clip.Text(tool.Path(c.name), longestName, "")
	}
	return clip.Text(tool.Path(c.server, c.name), longestName, "")
}

// call is the one way from a script to a tool. Only a call that drive makes can wait for approval.
func (h *Host) call(ctx context.Context, args djs.Args, canWait bool) (any, error) {
	if len(args) < 2 {
		return nil, mistake("call a tool as tools.SERVER.TOOL(argument)")
	}
	if err := djs.Charge(ctx, fuelPerCall); err != nil {
		return nil, err
	}
	c, recorded := readCall(args), djs.CallOf(ctx)
	mayHaveBeenSent, err := recall(c, recorded)
	if err != nil {
		return nil, err
	}
	t, err := h.find(ctx, c)
	if mayHaveBeenSent && (err != nil || !t.Repeatable) {
		return nil, unknownOutcome(c.path() + ": the call was made before a restart, and its answer was lost. It may or may not have taken effect")
	} else if err != nil {
		return nil, err
	}
	argument, err := checkedArgument(ctx, t, c.arguments)
	if err == nil {
		err = h.pass(t, recorded, canWait)
	}
	if err != nil {
		return nil, err
	}
	began := time.Now()
	result, err := t.Invoke(ctx, argument, recorded.IdempotencyKey())
	h.log.DebugContext(ctx, "tool call", "server", t.Server, "tool", t.Name, "took", time.Since(began), "failed", err != nil)
	if lost, ok := err.(tool.Lost); ok {
		err = unknownOutcome(lost.Message)
	}
	return result, err
}

func (h *Host) find(ctx context.Context, c toolCall) (*tool.Tool, error) {
	source := h.sources[c.server]
	if source == nil || c.serverless {
		return nil, h.noSuchTool(ctx, c, h.freshCatalog(ctx))
	}
	// A server may have a new tool before it says so, if it ever does.
	for _, list := range []func(context.Context) (tool.List, error){source.Current, source.Relisted} {
		tools, err := list(ctx)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.path(), err)
		}
		if t := tools.Find(c.name); t != nil {
			return t, nil
		}
	}
	return nil, h.noSuchTool(ctx, c, h.knownCatalog())
}

func (h *Host) noSuchTool(ctx context.Context, c toolCall, known *catalog) error {
	if err := djs.Charge(ctx, search.NearestFuel*int64(len(known.tools))); err != nil {
		return err
	}
	var nearest []string
	for _, t := range search.Nearest(known.tools, c.server, c.name, 3) {
		nearest = append(nearest, t.Path())
	}
	message := c.path() + " is not a tool."
	if c.serverless || h.sources[c.server] == nil {
		message += fmt.Sprintf(" A call is tools.SERVER.TOOL(argument), and the servers are %q.", h.names)
	}
	if nearest != nil {
		message += " The nearest names are " + strings.Join(nearest, ", ") + "."
	}
	return mistake(clip.Text(message, longestHint, ""))
}

func checkedArgument(ctx context.Context, t *tool.Tool, given djs.Args) (plain.Value, error) {
	argument := tool.NoArgument()
	if len(given) > 0 && !given[0].IsUndefined() {
		argument = plain.Value(given[0])
	}
	var err error
	if len(given) > 1 && t.Argument.Go == nil && argument.Kind() != plain.Object {
		err = fmt.Errorf("it takes one object, not %d arguments", len(given))
	} else if err = t.Check(callMeter{ctx: ctx}, argument); err == nil && t.Argument.Go == nil && argument.Kind() != plain.Object {
		err = errors.New("argument must be an object")
	}
	if err == nil {
		return argument, nil
	}
	if err := djs.Charge(ctx, fuelPerDeclaredByte*int64(len(t.Argument.Text))); err != nil {
		return argument, err
	}
	return argument, wrongArgument(t, err)
}

// wrongArgument adds the declaration, which saves the model a search.
func wrongArgument(t *tool.Tool, err error) error {
	signature := tool.Tool{Server: t.Server, Name: t.Name, Argument: t.Argument}
	return mistake(fmt.Sprintf("%s: %v\n%s", t.Path(), err, clip.Text(strings.TrimSpace(tool.Declare(longestHint*3/4, &signature)), longestHint, "")))
}

// mistake is for a call that the script got wrong, and that no tool has seen.
func mistake(message string) error { return named("TypeError", message) }

func unknownOutcome(message string) error { return named("UnknownOutcomeError", message) }

func named(name, message string) error { return &djs.ScriptError{Name: name, Err: errors.New(message)} }

// A callMeter bills the run of a call. The memory of a check is bounded by the limit on a copy.
type callMeter struct {
	meter.Free
	ctx context.Context
}

func (m callMeter) Charge(units int64) error { return djs.Charge(m.ctx, units) }
