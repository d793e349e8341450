package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode"
)

const maxConfigSize = 4 << 20

type mcpFlags struct {
	limitFlags
	config, http, state string
	approve             []string
	callTimeout         parsedFlag[time.Duration]
}

func newMCPCommand() *cobra.Command {
	var flags mcpFlags
	cmd := &cobra.Command{
		Use:   "mcp --config FILE [flags]",
		Short: "Serve code mode over MCP, in front of other MCP servers",
		Long: `Serve code mode over MCP: a model gets the tools search and execute, and calls the
servers of FILE from a script. The limits are those of each script.`,
		Example: `  djs mcp --config servers.json
  djs mcp --config servers.json --http :8080 --timeout 5m
  djs mcp --config servers.json --state state --approve 'files.write_*'`,
		Args: noOperand,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if flags.config == "" {
				return wrongUsage(cmd, "--config is missing")
			}
			if flags.approve != nil && flags.state == "" {
				return wrongUsage(cmd, "--approve needs --state, where the calls wait")
			}
			return serveMCP(&flags)
		},
	}
	set := cmd.Flags()
	set.SortFlags = false
	set.StringVar(&flags.config, "config", "", "use the MCP servers in `FILE`: {\"mcpServers\": {…}}")
	set.StringVar(&flags.http, "http", "", "serve at `ADDR`, such as :8080, instead of on standard input and output")
	set.StringVar(&flags.state, "state", "", "keep runs and sessions in `DIR`, so that they outlive the server")
	set.StringArrayVar(&flags.approve, "approve", nil, "make calls of each SERVER.TOOL that matches `PATTERN` wait for a person; may be repeated")
	flags.limitFlags.addTo(set, limitDefaults{fuel: "1e9", memory: "128MiB", timeout: "55s"})
	flags.callTimeout = durationFlag("30s")
	set.Var(&flags.callTimeout, "call-timeout", "give a tool call, or a server's start, this `DURATION`")
	return cmd
}

func serveMCP(flags *mcpFlags) error {
	serve := serveStdio
	if flags.http != "" {
		listener, err := listenHTTP(flags.http)
		if err != nil {
			return fmt.Errorf("--http: %w", err)
		}
		serve = listener.serve
	} else if flags.config == stdinPath {
		return errors.New("the client talks over standard input, so --config needs a file")
	}
	const leastTotal = 1 << 30
	host, err := openCodeMode("--config", flags.config, slog.LevelInfo,
		codemode.WithState(flags.state), codemode.WithApproval(flags.approve...),
		codemode.WithSandbox(append(flags.limitFlags.options(), djs.WithLocation(localZone()))...),
		codemode.WithTimeout(flags.timeout.value), codemode.WithCallTimeout(flags.callTimeout.value),
		codemode.WithTotalMemory(max(leastTotal, 4*min(flags.memory.value, 1<<50))))
	if err != nil {
		return err
	}
	defer host.Close()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, func() {
		stop() // a second signal has its usual effect
		host.Close()
	})
	if err := serve(ctx, host.Server()); ctx.Err() == nil {
		return err
	}
	return nil
}

func serveStdio(ctx context.Context, server *mcp.Server) error {
	return server.Run(codemode.ContextWithClient(ctx, "stdio"), &mcp.StdioTransport{})
}

// openCodeMode starts the servers of a config file.
func openCodeMode(flag, path string, level slog.Level, opts ...codemode.Option) (*codemode.Host, error) {
	text, err := readJSON(path, maxConfigSize)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	if err := os.Unsetenv(tokenVariable); err != nil { // the servers inherit the environment
		return nil, err
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	host, err := codemode.New(append(opts, codemode.WithConfig([]byte(text)), codemode.WithLogger(log))...)
	if cause := errors.Unwrap(err); errors.Is(err, codemode.ErrConfig) {
		return nil, fmt.Errorf("%s: %w", flag, jsonError(path, text, cause))
	}
	return host, cmp.Or(errors.Unwrap(err), err)
}
