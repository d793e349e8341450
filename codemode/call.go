package codemode

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/clip"
	"github.com/djs-go/djs/codemode/internal/search"
	"github.com/djs-go/djs/codemode/internal/tool"
	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/host/plain"
)

const (
	callPath, namesPath = tool.Global + ".call", tool.Global + ".names"
	// What a run pays for sending a call, beyond its copies, and for the declaration in an error.
	fuelPerCall, fuelPerDeclaredByte = 10_000, 50
	// The most of a name or a declaration that an error repeats.
	longestName, longestHint = 200, 2000
)

//go:embed tools.js
var toolsSource string

var toolsProgram = sync.OnceValues(func() (*djs.Program, error) {
	return djs.Compile("[tools]", toolsSource, djs.AsScript())
})

// Bind gives a sandbox of your own the global tools, as the scripts of execute have it. It takes a
// short run in the sandbox. In a [djs.CallTrace], use [CalledTool] for the name.
func (h *Host) Bind(ctx context.Context, sandbox *djs.Sandbox) error {
	program, err := toolsProgram()
	if err == nil {
		err = errors.Join(sandbox.Set(callPath, djs.AsyncFunc(h.call)), sandbox.Set(namesPath, djs.Func(h.namesUnder)))
	}
	if err == nil {
		_, err = sandbox.Run(ctx, program)
	}
	return err
}

func (h *Host) loadTools() (*djs.Snapshot, error) {
	loader, err := djs.New()
	if err != nil {
		return nil, err
	}
	defer func() { _ = loader.Close() }() // it is idle
	if err := h.Bind(context.Background(), loader); err != nil {
		return nil, err
	}
	return loader.Snapshot()
}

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

// call is the one way from a script to a tool.
func (h *Host) call(ctx context.Context, args djs.Args) (any, error) {
	if len(args) < 2 {
		return nil, errors.New("call a tool as tools.SERVER.TOOL(argument)")
	}
	if err := djs.Charge(ctx, fuelPerCall); err != nil {
		return nil, err
	}
	c := readCall(args)
	t, err := h.find(ctx, c)
	if err != nil {
		return nil, err
	}
	argument, err := checkedArgument(ctx, t, c.arguments)
	if err != nil {
		return nil, err
	}
	began := time.Now()
	result, err := t.Invoke(ctx, argument)
	h.log.DebugContext(ctx, "tool call", "server", t.Server, "tool", t.Name, "took", time.Since(began), "failed", err != nil)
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
	return mistake{clip.Text(message, longestHint, "")}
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
	return mistake{fmt.Sprintf("%s: %v\n%s", t.Path(), err, clip.Text(strings.TrimSpace(tool.Declare(longestHint*3/4, &signature)), longestHint, ""))}
}

// A mistake is a call that the script got wrong, and that no tool has seen.
type mistake struct{ message string }

func (m mistake) Error() string { return m.message }

// A callMeter bills the run of a call. The memory of a check is bounded by the limit on a copy.
type callMeter struct {
	meter.Free
	ctx context.Context
}

func (m callMeter) Charge(units int64) error { return djs.Charge(m.ctx, units) }

// namesUnder returns the names of a server's tools or, with no argument, those of the servers.
func (h *Host) namesUnder(ctx context.Context, args djs.Args) ([]string, error) {
	names := []string{}
	if len(args) == 0 {
		return append(names, h.names...), nil
	}
	if source := h.sources[args[0].String()]; source != nil {
		tools, _ := source.Current(ctx) // a server that is down has none, and a call says why
		for _, t := range tools {
			names = append(names, t.Name)
		}
	}
	return names, nil
}
