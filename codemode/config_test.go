package codemode_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/codemode"
)

type object = map[string]any

func configOf(t *testing.T, servers object) []byte {
	text, err := json.Marshal(object{"mcpServers": servers})
	require.NoError(t, err)
	return text
}

func withConfig(t *testing.T, servers object) codemode.Option {
	return codemode.WithConfig(configOf(t, servers))
}

// A logBuffer is a log that a test may read while it is written.
type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func (b *logBuffer) option() codemode.Option {
	return codemode.WithLogger(slog.New(slog.NewTextHandler(b, &slog.HandlerOptions{Level: slog.LevelDebug})))
}

func TestAWrongConfigNamesTheCauseAndNoValue(t *testing.T) {
	for config, want := range map[string]string{
		`[]`:                        "it should be an object such as",
		`{"files": {}}`:             "it should be an object such as",
		`{"mcpServers": {"a": {}}}`: `the server "a": it needs one of "command" and "url"`,
		`{"mcpServers": {"a": {"command": "x", "args": "hunter22"}}}`:     "args cannot be a JSON string",
		`{"mcpServers": {"a": {"command": ["hunter22"]}}}`:                "command cannot be a JSON array",
		`{"mcpServers": {"a": {"url": "wiki.example/mcp?key=hunter22"}}}`: "its url should be such as",
	} {
		_, err := codemode.New(codemode.WithConfig([]byte(config)))
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hunter22")
	}
	host := newHost(t, codemode.WithConfig([]byte(`{"theme": 1, "servers": {"off": {"disabled": true}, "old": {"type": "sse", "url": "http://127.0.0.1/sse"}}}`)))
	assert.Equal(t, `["old"]`, resultOf(t, host, `Object.keys(tools)`))
	assert.Contains(t, errorOf(t, host, `tools.old.any()`), "only streamable HTTP")
}

func TestAServerOverHTTP(t *testing.T) {
	t.Parallel()
	for _, stateless := range []bool{false, true} {
		t.Run(fmt.Sprint("stateless=", stateless), func(t *testing.T) {
			t.Parallel()
			server, began, cancelled := waiter()
			server.AddTool(&mcp.Tool{Name: "leak", InputSchema: json.RawMessage(anyObject)}, func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				return &mcp.CallToolResult{StructuredContent: object{"token": strings.TrimPrefix(r.Extra.Header.Get("Authorization"), "Bearer ")}}, nil
			})
			var serving atomic.Pointer[mcp.StreamableHTTPHandler]
			restart := func() {
				serving.Store(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
					&mcp.StreamableHTTPOptions{Stateless: stateless, PropagateRequestCancellation: true}))
			}
			web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				switch handler := serving.Load(); {
				case handler == nil:
					panic(http.ErrAbortHandler)
				case r.Header.Get("Authorization") != "Bearer open-sesame" || r.URL.RequestURI() != "/mcp?key=swordfish":
					w.WriteHeader(http.StatusUnauthorized)
				default:
					handler.ServeHTTP(w, r)
				}
			}))
			t.Cleanup(web.Close)
			var log logBuffer
			host := newHost(t, log.option(), withConfig(t, object{"s": object{"url": web.URL + "/mcp?key=swordfish", "headers": object{"Authorization": "Bearer open-sesame"}}}))

			down := errorOf(t, host, `tools.s.echo()`)
			assert.Contains(t, down, `the server "s" is not available`)
			restart()
			assert.Equal(t, `{"token":"[secret]"}`, resultOf(t, host, `tools.s.leak()`))

			ctx, cancel := context.WithCancel(t.Context())
			go func() {
				<-began
				cancel()
			}()
			host.Execute(ctx, `tools.s.wait()`, "")
			<-cancelled

			restart() // it forgets its sessions
			assert.Equal(t, "{}", resultOf(t, host, `tools.s.echo().catch(() => tools.s.echo())`))
			assert.NotRegexp(t, "swordfish|sesame", down+log.String())
		})
	}
}
