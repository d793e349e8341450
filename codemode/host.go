package codemode

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/sessions"
	"github.com/djs-go/djs/codemode/internal/tool"
	"github.com/djs-go/djs/codemode/internal/upstream"
)

// A Host has tools, and runs the scripts that call them.
type Host struct {
	settings
	sources  map[string]tool.Source
	names    []string // of the sources, sorted
	budget   *djs.Budget
	blank    func() (*djs.Snapshot, error) // a sandbox with the tools, and nothing else
	sessions *sessions.Pool[workspace]
	ctx      context.Context // ends with Close
	stop     context.CancelCauseFunc

	mu      sync.Mutex
	catalog *catalog // nil after a source has changed
	server  *mcpServer
}

// New returns a host, whose servers start in the background. It fails only for wrong options, or a
// folder of [WithState] that cannot be used.
func New(opts ...Option) (*Host, error) {
	config, err := newSettings(opts)
	if err != nil {
		return nil, fmt.Errorf("codemode: %w", err)
	}
	h := &Host{settings: config, sources: map[string]tool.Source{}, budget: djs.NewBudget(djs.Unlimited, config.memory)}
	if h.state != "" {
		if err := h.state.Prepare(); err != nil {
			return nil, fmt.Errorf("codemode: %w", err)
		}
	}
	h.ctx, h.stop = context.WithCancelCause(context.Background())
	h.blank = sync.OnceValues(h.loadTools)
	h.sessions = sessions.NewPool(h.maxSessions, h.idle, (*workspace).close)
	for server, funcs := range h.funcs {
		h.sources[server] = tool.NewList(funcs)
	}
	h.mu.Lock() // a server may report before the last has been started
	defer h.mu.Unlock()
	for _, server := range h.servers {
		server.Client, server.Timeout, server.Secrets, server.Log, server.Changed = implementation(), h.callTimeout, h.secrets, h.log, h.toolsChanged
		h.sources[server.Name] = upstream.Start(server)
	}
	h.names = slices.Sorted(maps.Keys(h.sources))
	return h, nil
}

// Close ends the scripts and the sessions, and returns when the servers that it started have stopped.
func (h *Host) Close() {
	h.stop(sessions.ErrClosed)
	h.sessions.Close()
	h.forEachSource(tool.Source.Close)
}

func (h *Host) forEachSource(do func(tool.Source)) {
	var all sync.WaitGroup
	for _, source := range h.sources {
		all.Go(func() { do(source) })
	}
	all.Wait()
}

func (h *Host) toolsChanged() {
	h.mu.Lock()
	h.catalog = nil
	server := h.server
	h.mu.Unlock()
	if server != nil {
		server.publish()
	}
	h.warnOfIdlePatterns()
}

func implementation() *mcp.Implementation {
	version := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(build.Deps, &build.Main) {
			if module.Path == "github.com/djs-go/djs" && module.Version != "" {
				version = module.Version
			}
		}
	}
	return &mcp.Implementation{Name: "djs", Version: version}
}

type clientKey struct{}

// ContextWithClient names the client that a call is made for. Each client has sessions of its own.
// Without a name, all calls of [Host.Execute] and [Host.Call] are those of one client, and over MCP
// each connection is a client, or else each user that a bearer token names.
func ContextWithClient(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, clientKey{}, "named "+name)
}

func clientOf(ctx context.Context) string {
	client, _ := ctx.Value(clientKey{}).(string)
	return client
}
