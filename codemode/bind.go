package codemode

import (
	"context"
	_ "embed"
	"errors"
	"sync"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/tool"
)

// Journals hold these names and the arguments that tools.js gives them, so neither may change.
const callPath, namesPath = tool.Global + ".call", tool.Global + ".names"

//go:embed tools.js
var toolsSource string

var toolsProgram = sync.OnceValues(func() (*djs.Program, error) {
	return djs.Compile("[tools]", toolsSource, djs.AsScript())
})

// Bind gives a sandbox of your own the global tools, as the scripts of execute have it. It takes a
// short run, so for a sandbox with a journal, bind another and start from its snapshot. Calls that
// need approval fail. In a [djs.CallTrace], use [CalledTool] for the name.
func (h *Host) Bind(ctx context.Context, sandbox *djs.Sandbox) error {
	call := func(ctx context.Context, args djs.Args) (any, error) { return h.call(ctx, args, false) }
	// Which tools are safe to repeat is for call to say.
	return h.bind(ctx, sandbox, djs.AsyncFunc(call, djs.FuncRepeatable()))
}

func (h *Host) bind(ctx context.Context, sandbox *djs.Sandbox, call *djs.HostFunc) error {
	program, err := toolsProgram()
	if err == nil {
		err = errors.Join(sandbox.Set(callPath, call), sandbox.Set(namesPath, djs.Func(h.namesUnder, djs.FuncRepeatable())))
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
	if h.state == "" {
		err = h.Bind(context.Background(), loader)
	} else {
		err = h.bind(context.Background(), loader, djs.External()) // for drive
	}
	if err != nil {
		return nil, err
	}
	return loader.Snapshot()
}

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
