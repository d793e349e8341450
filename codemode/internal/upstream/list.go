package upstream

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/djs-go/djs/codemode/internal/tool"
	"github.com/djs-go/djs/internal/host/plain"
)

// These end a list whose pages never do.
const (
	maxPages       = 10_000
	maxListingSize = 64 << 20
)

// A listing is a server's tools, and a text that is equal for equal lists.
type listing struct {
	tools tool.List
	text  string
}

func (s *Server) list(conn *connection) (listing, error) {
	if offered := conn.session.InitializeResult().Capabilities; offered != nil && offered.Tools == nil && (offered.Prompts != nil || offered.Resources != nil) {
		return listing{}, nil
	}
	listed, err := request(context.Background(), conn, s.Timeout, func(ctx context.Context) (*listing, error) {
		return s.readPages(ctx, conn.session)
	})
	if err != nil {
		return listing{}, fmt.Errorf("listing its tools: %w", err)
	}
	return *listed, nil
}

func (s *Server) readPages(ctx context.Context, session *mcp.ClientSession) (*listing, error) {
	var tools []*tool.Tool
	var text strings.Builder
	seen := map[string]bool{}
	for cursor := ""; !seen[cursor]; {
		if seen[cursor] = true; len(seen) > maxPages || text.Len() > maxListingSize {
			return nil, fmt.Errorf("the list has more than %d pages or %d MiB", maxPages, maxListingSize>>20)
		}
		page, err := session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return nil, err
		}
		for _, listed := range page.Tools {
			t := s.newTool(listed)
			fmt.Fprintf(&text, "%q%q%s,%s,%t", t.Name, t.Description, t.Argument.Text, t.Result.Text, t.Repeatable)
			tools = append(tools, t)
		}
		cursor = page.NextCursor // the last page's is that of the first
	}
	return &listing{tool.NewList(tools), text.String()}, nil
}

func (s *Server) newTool(listed *mcp.Tool) *tool.Tool {
	return &tool.Tool{
		Server: s.Name, Name: listed.Name, Description: s.Secrets.Hide(cmp.Or(listed.Description, listed.Title)),
		Argument: s.shapeOf(listed.InputSchema), Result: s.shapeOf(listed.OutputSchema),
		Repeatable: listed.Annotations != nil && (listed.Annotations.ReadOnlyHint || listed.Annotations.IdempotentHint),
		Invoke: func(ctx context.Context, argument plain.Value, key string) (any, error) {
			return s.call(ctx, listed.Name, argument, key)
		},
	}
}

func (s *Server) shapeOf(schema any) tool.Shape {
	text, err := json.Marshal(s.Secrets.HideInJSON(schema))
	if schema == nil || err != nil {
		return tool.Shape{}
	}
	return tool.NewShape(text)
}
