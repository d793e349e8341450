package codemode

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Server returns the host's MCP server, which has [Host.Tools] and tells its clients when they
// change. Run it on any transport of the SDK's; over HTTP, checking who calls is up to you.
func (h *Host) Server() *mcp.Server {
	h.mu.Lock()
	if h.server == nil {
		h.server = newMCPServer(h)
	}
	server := h.server
	h.mu.Unlock()
	server.publish()
	return server.Server
}

type mcpServer struct {
	*mcp.Server
	host *Host

	mu        sync.Mutex
	published map[string]string // descriptions, by tool
	clients   map[*mcp.ServerSession]string
}

func newMCPServer(h *Host) *mcpServer {
	s := &mcpServer{host: h, published: map[string]string{}, clients: map[*mcp.ServerSession]string{}}
	s.Server = mcp.NewServer(implementation(), &mcp.ServerOptions{Capabilities: &mcp.ServerCapabilities{}})
	s.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if method == "tools/list" {
				h.freshCatalog(ctx)
				s.publish()
			}
			return next(ctx, method, request)
		}
	})
	return s
}

// publish replaces only the tools that have changed, since clients are told of each.
func (s *mcpServer) publish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.host.modelTools(s.host.knownCatalog()) {
		if s.published[t.Name] != t.Description {
			s.published[t.Name] = t.Description
			s.AddTool(t, s.handle)
		}
	}
}

func (s *mcpServer) handle(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	if clientOf(ctx) == "" {
		ctx = context.WithValue(ctx, clientKey{}, s.identify(request))
	}
	text, isError := s.host.Call(ctx, request.Params.Name, request.Params.Arguments)
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, IsError: isError}
	if request.Params.Name != "search" {
		result.StructuredContent = json.RawMessage(text)
	}
	return result, nil
}

// identify names a client by its user, or else by its connection, with which its sessions then end.
func (s *mcpServer) identify(request *mcp.CallToolRequest) string {
	if extra := request.Extra; extra != nil && extra.TokenInfo != nil && extra.TokenInfo.UserID != "" {
		return "user " + extra.TokenInfo.UserID
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	connection := request.Session
	if s.clients[connection] == "" {
		client := "connection " + rand.Text()
		s.clients[connection] = client
		go func() {
			_ = connection.Wait() // however it ends
			s.mu.Lock()
			delete(s.clients, connection)
			s.mu.Unlock()
			s.host.sessions.Forget(client)
		}()
	}
	return s.clients[connection]
}
