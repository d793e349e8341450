package upstream

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/djs-go/djs/codemode/internal/process"
)

// handshakeVersion is the last version of the protocol that opens with initialize and has ping.
const handshakeVersion = "2025-11-25"

// A connection is one life of a server.
type connection struct {
	session *mcp.ClientSession
	// Ending ctx closes the transport, and fails the requests under way with the cause.
	ctx      context.Context
	end      context.CancelCauseFunc
	notifies bool // of changes to its list
	watched  atomic.Bool
	retired  bool // under the server's mu
}

type unanswered struct{ after time.Duration }

func (e unanswered) Error() string { return "it gave no answer in " + e.after.String() }

// gist drops the SDK's wrapping from the error of a command that has ended, which says it all.
func gist(err error) error {
	if ended, ok := errors.AsType[*process.EndError](err); ok {
		return ended
	}
	return err
}

func (s *Server) connect() (*connection, error) {
	if s.Session != nil {
		conn := &connection{session: s.Session}
		conn.ctx, conn.end = context.WithCancelCause(s.ctx)
		return conn, nil
	}
	transport := s.Dial()
	if _, overHTTP := transport.(*mcp.StreamableClientTransport); overHTTP {
		return s.open(transport, "")
	}
	// Later versions open with a request that older servers ignore or die of. A server
	// that has only those versions refuses this one in so many words.
	conn, err := s.open(transport, handshakeVersion)
	if errors.As(err, new(*jsonrpc.Error)) && !errors.Is(err, mcp.ErrConnectionClosed) {
		return s.open(s.Dial(), "")
	}
	return conn, err
}

func (s *Server) open(transport mcp.Transport, version string) (_ *connection, err error) {
	conn := &connection{}
	conn.ctx, conn.end = context.WithCancelCause(s.ctx)
	client := mcp.NewClient(s.Client, &mcp.ClientOptions{
		Capabilities:           &mcp.ClientCapabilities{},
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { s.outdate(false) },
	})
	late := time.AfterFunc(s.Timeout, func() { conn.end(unanswered{s.Timeout}) })
	defer late.Stop()
	conn.session, err = client.Connect(conn.ctx, closingTransport{transport, s}, &mcp.ClientSessionOptions{ProtocolVersion: version})
	if err != nil {
		conn.end(gist(err))
		return nil, context.Cause(conn.ctx)
	}
	offered := conn.session.InitializeResult().Capabilities
	conn.notifies = offered != nil && offered.Tools != nil && offered.Tools.ListChanged
	context.AfterFunc(conn.ctx, func() { _ = conn.session.Close() }) // how it ended is known
	s.workers.Go(func() {
		err := conn.session.Wait()
		if err == nil {
			err = mcp.ErrConnectionClosed
		}
		s.retire(conn, err)
		conn.end(err)
	})
	return conn, nil
}

// A closingTransport closes its connection when the context of Connect ends. Closing the
// session is not enough, since that waits for writes, which a hung server never reads.
type closingTransport struct {
	mcp.Transport
	server *Server
}

func (t closingTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	wire, err := t.Transport.Connect(ctx)
	if err == nil {
		t.server.workers.Go(func() {
			<-ctx.Done()
			_ = wire.Close() // how it ended is known
		})
	}
	return wire, err
}

// retire sends no more calls over a connection. Those under way may finish, unless it hangs.
func (s *Server) retire(conn *connection, reason error) {
	s.mu.Lock()
	already := conn.retired
	if conn.retired = true; s.conn == conn {
		s.conn = nil
	}
	s.mu.Unlock()
	if !already && conn.ctx.Err() == nil {
		s.Log.Warn("the server is gone", "server", s.Name, "error", s.Secrets.Hide(reason.Error()))
	}
	switch {
	case errors.As(reason, new(unanswered)):
		conn.end(reason)
	case s.Session != nil:
		time.AfterFunc(s.Timeout, func() { conn.end(reason) })
	case !already:
		go func() { _ = conn.session.Close() }() // how it ended is known
	}
}

// probe retires a connection whose server shows no sign of life in time.
func (s *Server) probe(conn *connection, timeout time.Duration) {
	_, err := request(context.Background(), conn, timeout, func(ctx context.Context) (*mcp.ListToolsResult, error) {
		if conn.session.InitializeResult().ProtocolVersion <= handshakeVersion {
			return nil, conn.session.Ping(ctx, nil)
		}
		return conn.session.ListTools(ctx, &mcp.ListToolsParams{Cursor: "probe"}) // no cache has this page
	})
	if err != nil && !isRefusal(err) {
		s.retire(conn, fmt.Errorf("it stopped responding: %w", err))
	}
}

// isRefusal tells the error of a server that is well from one of the transport or the session.
func isRefusal(err error) bool {
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && (refusal.Code == jsonrpc.CodeMethodNotFound || refusal.Code == jsonrpc.CodeInvalidParams ||
		refusal.Code == jsonrpc.CodeInternalError || refusal.Code >= 0)
}

// request returns as soon as ctx, the connection or the time ends, even if send is stuck in a write.
func request[R any](ctx context.Context, conn *connection, timeout time.Duration, send func(context.Context) (*R, error)) (*R, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, unanswered{timeout})
	defer cancel()
	type answer struct {
		result *R
		err    error
	}
	answered := make(chan answer, 1)
	go func() {
		result, err := send(ctx)
		answered <- answer{result, err}
	}()
	select {
	case a := <-answered:
		if a.err == nil || ctx.Err() == nil {
			return a.result, gist(a.err)
		}
	case <-ctx.Done():
	case <-conn.ctx.Done():
		// A server's last answer may be on its way up while its end is noticed.
		select {
		case a := <-answered:
			if a.err == nil {
				return a.result, nil
			}
		case <-time.After(roundGap):
		}
		return nil, context.Cause(conn.ctx)
	}
	return nil, context.Cause(ctx)
}
