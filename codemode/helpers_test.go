package codemode_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/codemode"
)

const anyObject = `{"type":"object"}`

func newHost(t testing.TB, opts ...codemode.Option) *codemode.Host {
	host, err := codemode.New(opts...)
	require.NoError(t, err)
	t.Cleanup(host.Close)
	return host
}

func newServer(opts *mcp.ServerOptions) *mcp.Server {
	return mcp.NewServer(&mcp.Implementation{Name: "test"}, opts)
}

func text(s string) *mcp.CallToolResult {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: s}}}
}

type handler func(ctx context.Context, argument string) *mcp.CallToolResult

func echo(_ context.Context, argument string) *mcp.CallToolResult { return text(argument) }

func answer(result *mcp.CallToolResult) handler {
	return func(context.Context, string) *mcp.CallToolResult { return result }
}

// addTool adds a tool whose argument the server does not check.
func addTool(server *mcp.Server, name, description, schema string, handle handler) {
	server.AddTool(&mcp.Tool{Name: name, Description: description, InputSchema: json.RawMessage(schema)},
		func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return handle(ctx, string(request.Params.Arguments)), nil
		})
}

func pipeTo(t testing.TB, server *mcp.Server) mcp.Transport {
	ours, theirs := mcp.NewInMemoryTransports()
	_, err := server.Connect(context.Background(), theirs, nil)
	assert.NoError(t, err)
	return ours
}

func withServer(t testing.TB, name string, server *mcp.Server) codemode.Option {
	return codemode.WithServer(name, func() mcp.Transport { return pipeTo(t, server) })
}

func connect(t testing.TB, transport mcp.Transport, opts *mcp.ClientOptions) *mcp.ClientSession {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, opts).Connect(context.Background(), transport, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// resultOf returns the JSON that a script has to succeed with.
func resultOf(t testing.TB, host *codemode.Host, code string) string {
	t.Helper()
	outcome := host.Execute(t.Context(), code, "")
	assert.Equal(t, codemode.StatusOK, outcome.Status, "%s\n%s", code, outcome.Error)
	return string(outcome.Result)
}

// errorOf returns the error that a script has to fail with.
func errorOf(t testing.TB, host *codemode.Host, code string) string {
	t.Helper()
	outcome := host.Execute(t.Context(), code, "")
	assert.Equal(t, codemode.StatusError, outcome.Status, "%s\n%s", code, outcome.Result)
	return outcome.Error
}
