package upstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/djs-go/djs/codemode/internal/tool"
	"github.com/djs-go/djs/internal/host/plain"
)

func (s *Server) call(ctx context.Context, name string, argument plain.Value, idempotencyKey string) (any, error) {
	s.mu.Lock()
	conn := s.conn
	s.mu.Unlock()
	if conn == nil {
		return nil, fmt.Errorf("%s: the server %q stopped before the call was sent; the next call starts it again", tool.Path(s.Name, name), s.Name)
	}
	params := &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(argument.AppendJSON(nil))}
	if idempotencyKey != "" {
		params.Meta = mcp.Meta{"djs/idempotency-key": idempotencyKey}
	}
	result, err := request(ctx, conn, s.Timeout, func(ctx context.Context) (*mcp.CallToolResult, error) {
		return conn.session.CallTool(ctx, params)
	})
	if err != nil {
		message := tool.Path(s.Name, name) + ": " + s.Secrets.Hide(s.failed(ctx, conn, err).Error())
		if isRefusal(err) {
			return nil, errors.New(message)
		}
		return nil, tool.Lost{Message: message}
	}
	return s.unwrap(result)
}

// failed looks after the connection of a call that got no result, and words the error.
func (s *Server) failed(ctx context.Context, conn *connection, err error) error {
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		// The script may only have lost interest, so a busy server gets all the time that the call had.
		if conn.watched.CompareAndSwap(false, true) {
			go func() {
				s.probe(conn, s.Timeout)
				conn.watched.Store(false)
			}()
		}
		return err
	case isRefusal(err):
		refusal, _ := errors.AsType[*jsonrpc.Error](err)
		return fmt.Errorf("the server %q refused the call: %s", s.Name, refusal.Message)
	}
	s.outdate(true)
	return fmt.Errorf("the server %q failed: %w. The call may or may not have taken effect, and the next one tries the server again", s.Name, err)
}
