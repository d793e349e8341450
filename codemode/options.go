package codemode

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"path"
	"reflect"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/config"
	"github.com/djs-go/djs/codemode/internal/secrets"
	"github.com/djs-go/djs/codemode/internal/tool"
	"github.com/djs-go/djs/codemode/internal/upstream"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/runs"
	"github.com/djs-go/djs/internal/host/schema"
)

// An Option is a setting of a [Host]. Of two that conflict, the later one holds.
type Option struct{ apply func(*settings) error }

type settings struct {
	servers              []upstream.Config
	funcs                map[string][]*tool.Tool // by server
	sandbox              []djs.Option
	timeout, callTimeout time.Duration
	maxOutput            int
	maxSessions          int
	idle                 time.Duration
	memory               int64
	configured           []config.Server
	state                runs.Folder
	approvals            []string
	secrets              secrets.Set
	log                  *slog.Logger
}

func newSettings(opts []Option) (settings, error) {
	s := settings{
		funcs: map[string][]*tool.Tool{}, timeout: 55 * time.Second, callTimeout: 30 * time.Second, maxOutput: 32 << 10,
		maxSessions: 1000, idle: 30 * time.Minute, memory: 1 << 30, log: slog.New(slog.DiscardHandler),
	}
	for _, opt := range opts {
		if opt.apply != nil {
			if err := opt.apply(&s); err != nil {
				return s, err
			}
		}
	}
	if min(s.timeout, s.callTimeout, s.idle) <= 0 || min(s.maxOutput, s.maxSessions) <= 0 || s.memory <= 0 {
		return s, errors.New("every limit has to be above 0")
	}
	var hidden []string
	for _, server := range s.configured {
		hidden = append(hidden, server.Secrets()...)
	}
	s.secrets = secrets.NewSet(hidden)
	for _, server := range s.configured {
		s.servers = append(s.servers, upstream.Config{Name: server.Name, Dial: server.Dialer(s.log, s.secrets)})
	}
	taken := map[string]bool{}
	for _, server := range s.servers {
		switch {
		case taken[server.Name] || s.funcs[server.Name] != nil:
			return s, fmt.Errorf("two servers have the name %q", server.Name)
		case server.Dial == nil && server.Session == nil:
			return s, fmt.Errorf("the server %q is nil", server.Name)
		}
		taken[server.Name] = true
	}
	for server := range s.funcs {
		taken[server] = true
	}
	return s, s.checkApprovals(slices.Sorted(maps.Keys(taken)))
}

func setting(set func(*settings)) Option {
	return Option{func(s *settings) error {
		set(s)
		return nil
	}}
}

// WithConfig gives scripts the servers of the JSON file that MCP clients use, {"mcpServers": {…}}, each
// as [WithServer] would. No command that it starts outlives the host's process, and its secrets are
// taken out of results, errors and the log.
func WithConfig(text []byte) Option {
	return Option{func(s *settings) error {
		servers, err := config.Parse(text)
		if err != nil {
			return configError{err}
		}
		s.configured = append(s.configured, servers...)
		return nil
	}}
}

// ErrConfig matches the error of [New] for a text that [WithConfig] cannot use.
var ErrConfig = errors.New("codemode: the config cannot be used")

type configError struct{ error }

func (e configError) Unwrap() []error { return []error{ErrConfig, e.error} }

// WithServer gives scripts the tools of an MCP server, as tools.NAME.TOOL. The host connects in
// the background, and again after the server has died or hung, each time over a new transport from dial.
func WithServer(name string, dial func() mcp.Transport) Option {
	return setting(func(s *settings) { s.servers = append(s.servers, upstream.Config{Name: name, Dial: dial}) })
}

// WithClientSession is [WithServer] for a session that you have opened, and will close. Its
// notifications go to your client, so the host lists its tools again for each search, and
// for each call of a tool that it does not know.
func WithClientSession(name string, session *mcp.ClientSession) Option {
	return setting(func(s *settings) { s.servers = append(s.servers, upstream.Config{Name: name, Session: session}) })
}

// WithFunc gives scripts a Go function as tools.SERVER.NAME. Its argument is checked against the
// schema of A, as [djs.SchemaFor] infers it, and data crosses as it does for [djs.AsyncFunc].
func WithFunc[A, R any](server, name, description string, f func(context.Context, A) (R, error)) Option {
	return Option{func(s *settings) error {
		t := &tool.Tool{Server: server, Name: name, Description: description, Result: tool.Shape{Go: reflect.TypeFor[R]()}}
		for _, other := range s.funcs[server] {
			if other.Name == name {
				return fmt.Errorf("two functions have the name %s", t.Path())
			}
		}
		text, err := schema.Infer(reflect.TypeFor[A]())
		if err != nil {
			return fmt.Errorf("%s: %w", t.Path(), err)
		}
		t.Argument = tool.NewShape(text)
		t.Argument.Go = reflect.TypeFor[A]()
		t.Invoke = func(ctx context.Context, argument plain.Value, _ string) (any, error) {
			var decoded A
			if err := argument.Decode(&decoded, true); err != nil {
				return nil, wrongArgument(t, plain.Within(err, "argument"))
			}
			ctx, cancel := context.WithTimeout(ctx, s.callTimeout)
			defer cancel()
			return f(ctx, decoded)
		}
		s.funcs[server] = append(s.funcs[server], t)
		return nil
	}}
}

// WithSandbox adds options to each sandbox of execute. They follow the host's own: 10^9 units of
// fuel, a cap of 128 MiB, copies of up to 16 MiB, the real clock and real entropy. The console and
// the trace stay the host's.
func WithSandbox(opts ...djs.Option) Option {
	return setting(func(s *settings) { s.sandbox = append(s.sandbox, opts...) })
}

// WithTimeout limits the real time of one execute. The default is 55 seconds, so that a client that
// waits for a minute gets the error.
func WithTimeout(d time.Duration) Option { return setting(func(s *settings) { s.timeout = d }) }

// WithCallTimeout limits the real time of one tool call, and of a server's start. The default is 30 seconds.
func WithCallTimeout(d time.Duration) Option { return setting(func(s *settings) { s.callTimeout = d }) }

// WithMaxOutput sets the bytes that a result, the logs, an error and the answer of search are each
// cut to. The default is 32 KiB.
func WithMaxOutput(bytes int) Option { return setting(func(s *settings) { s.maxOutput = bytes }) }

// WithSessions sets how many sessions are kept, and for how long after their last use. The defaults
// are 1,000 and 30 minutes.
func WithSessions(limit int, idle time.Duration) Option {
	return setting(func(s *settings) { s.maxSessions, s.idle = limit, idle })
}

// WithTotalMemory sets the [djs.Budget] of memory that all sandboxes share. The default is 1 GiB.
// While less than a quarter of it is free, the largest idle session is closed before each script.
func WithTotalMemory(bytes int64) Option { return setting(func(s *settings) { s.memory = bytes }) }

// WithState makes scripts and sessions durable, as journals in a folder, and gives the model a third
// tool, resume. A function of [WithFunc] is never called twice for one call of a script's.
func WithState(dir string) Option { return setting(func(s *settings) { s.state = runs.Folder(dir) }) }

// WithApproval makes the calls of each tool whose SERVER.TOOL matches a pattern wait until a person
// has answered with the command "djs runs". It needs [WithState]. A pattern is as for [path.Match],
// but * also matches a slash.
func WithApproval(patterns ...string) Option {
	return Option{func(s *settings) error {
		for _, pattern := range patterns {
			if _, err := path.Match(pattern, ""); err != nil || pattern == "" {
				return fmt.Errorf("%q is not a pattern such as files.write_*", pattern)
			}
		}
		s.approvals = append(s.approvals, patterns...)
		return nil
	}}
}

// WithLogger gets a warning when a server fails, what the commands of [WithConfig] write to standard
// error as information, and a debug record of each tool call, without its data.
func WithLogger(log *slog.Logger) Option { return setting(func(s *settings) { s.log = log }) }
