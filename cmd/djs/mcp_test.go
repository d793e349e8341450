package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A shop is an MCP server on loopback, and a folder whose servers.json names it.
type shop struct {
	dir  string
	paid atomic.Int64
}

func newShop(t *testing.T) *shop {
	type order struct {
		Amount int64  `json:"amount"`
		Note   string `json:"note,omitempty"`
	}
	s, server := &shop{}, mcp.NewServer(&mcp.Implementation{Name: "shop"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "pay"}, func(_ context.Context, _ *mcp.CallToolRequest, o order) (*mcp.CallToolResult, order, error) {
		return nil, order{Amount: s.paid.Add(o.Amount)}, nil
	})
	s.dir = files{"servers.json": serveOnLoopback(t, "shop", server)}.write(t)
	return s
}

// serveOnLoopback returns the config that names the server.
func serveOnLoopback(t *testing.T, name string, server *mcp.Server) string {
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	t.Cleanup(web.Close)
	return fmt.Sprintf(`{"mcpServers": {%q: {"url": %q}}}`, name, web.URL)
}

func connectMCP(t *testing.T, transport mcp.Transport) *mcp.ClientSession {
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func callMCP(t *testing.T, client *mcp.ClientSession, name, arguments string) string {
	result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	require.NoError(t, err)
	return result.Content[0].(*mcp.TextContent).Text
}

func TestMCPFlags(t *testing.T) {
	dir := newShop(t).dir
	check(t, dir, []use{
		{args: "eval --mcp servers.json --json", eval: "tools.shop.pay({amount: 3})", stdout: "{\"amount\":3}\n"},
		{args: "eval --mcp servers.json", eval: "tools.shop.buy()", code: exitScript, stderr: "nearest names are tools.shop.pay"},
		{args: "eval --mcp - 1", stdin: "{\n\"mcpServers\": {},\n}", code: exitUsage, stderr: `^djs: --mcp: \[stdin\]:3:1: .*no comma after the last`},
		{args: "eval --mcp - 1", stdin: "// servers\n{}", code: exitUsage, stderr: `:1:1: .*JSON has no comments`},
		{args: "eval --mcp - 1", stdin: `{"mcpServers": {"a": {}}}`, code: exitUsage, stderr: `^djs: --mcp: \[stdin\]: the server "a": it needs`},
		{args: "mcp", code: exitUsage, stderr: "--config is missing"},
		{args: "mcp --config nothing.json", code: exitUsage, stderr: "--config: nothing.json: "},
		{args: "mcp --config servers.json --http 0.0.0.0:0", code: exitUsage, stderr: "not loopback.*DJS_MCP_TOKEN"},
		{args: "mcp --config servers.json"}, // the client has left
	})
}

func TestMCPOverStandardInputAndOutput(t *testing.T) {
	client := connectMCP(t, &mcp.CommandTransport{Command: command(newShop(t).dir, "mcp", "--config", "servers.json", "--fuel", "1e6")})
	assert.Contains(t, callMCP(t, client, "search", `{"query": "pay"}`), "amount: number")
	assert.Contains(t, callMCP(t, client, "execute", `{"code": "for (;;);"}`), "out of fuel after 1000000")
	assert.Equal(t, `{"status":"ok","result":{"amount":2},"logs":["hi"]}`, callMCP(t, client, "execute", `{"code": "console.log('hi'); tools.shop.pay({amount: 2})"}`))
	assert.NoError(t, client.Close(), "it exits with 0")
}

func TestMCPOverHTTPChecksWhoCalls(t *testing.T) {
	server := command(newShop(t).dir, "mcp", "--config", "servers.json", "--http", ":0")
	server.Env = append(os.Environ(), tokenVariable+"=sesame")
	stderr, err := server.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	defer func() {
		require.NoError(t, server.Process.Kill())
		assert.Error(t, server.Wait())
	}()
	line, err := bufio.NewReader(stderr).ReadString('\n')
	require.NoError(t, err)
	url := regexp.MustCompile(`http://127\.0\.0\.1:\d+/mcp`).FindString(line)

	for change, want := range map[string]int{
		"Origin: http://localhost:3000": http.StatusOK, "Origin: https://other.example": http.StatusForbidden, "Origin: null": http.StatusForbidden,
		"Host: other.example": http.StatusForbidden, "Authorization: Bearer wrong": http.StatusUnauthorized, "Authorization: ": http.StatusUnauthorized,
		"Mcp-Session-Id: guessed": http.StatusNotFound,
	} {
		const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
		request, err := http.NewRequest(http.MethodPost, url, strings.NewReader(initialize))
		require.NoError(t, err)
		request.Header = http.Header{"Authorization": {"Bearer sesame"}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		name, value, _ := strings.Cut(change, ": ")
		if request.Header.Set(name, value); name == "Host" {
			request.Host = value
		}
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		assert.Equal(t, want, response.StatusCode, change)
		require.NoError(t, response.Body.Close())
	}
}
