package main

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// tokenVariable holds the bearer token, which a flag would show to every user of the machine.
const tokenVariable = "DJS_MCP_TOKEN"

// An httpListener serves MCP to those who pass its checks.
type httpListener struct {
	net.Listener
	token string // empty if none is needed
}

// listenHTTP takes an address with no host for one on loopback.
func listenHTTP(address string) (*httpListener, error) {
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	if strings.HasPrefix(address, ":") {
		address = "127.0.0.1" + address
	}
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("it takes an address such as :8080 or 127.0.0.1:8080: %w", err)
	}
	token := strings.TrimSpace(os.Getenv(tokenVariable))
	if token == "" && !resolved.IP.IsLoopback() {
		return nil, fmt.Errorf("%s is not loopback, so clients have to send a bearer token; set it in %s", address, tokenVariable)
	}
	listener, err := net.ListenTCP("tcp", resolved)
	return &httpListener{listener, token}, err
}

func (l *httpListener) serve(ctx context.Context, server *mcp.Server) error {
	// The SDK's handler checks Host on loopback, and gives each client a session with an id that nobody can guess.
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{SessionTimeout: 24 * time.Hour})
	web := &http.Server{Handler: l.guard(handler), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 5 * time.Minute}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })() // the process is ending
	fmt.Fprintf(os.Stderr, "djs: serving MCP at http://%s/mcp\n", l.Addr())
	return web.Serve(l)
}

func (l *httpListener) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !isOwnOrigin(r):
			http.Error(w, "Forbidden: the request comes from a page of another origin", http.StatusForbidden)
		case !l.hasToken(r):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "Unauthorized: send the token as Authorization: Bearer TOKEN", http.StatusUnauthorized)
		case r.URL.Path != "/mcp" && r.URL.Path != "/":
			http.Error(w, "Not found: MCP is at /mcp", http.StatusNotFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isOwnOrigin also checks GET, which http.CrossOriginProtection lets through and the protocol does not.
func isOwnOrigin(r *http.Request) bool {
	if r.Header.Get("Origin") == "" {
		return true
	}
	origin, err := url.Parse(r.Header.Get("Origin"))
	return err == nil && (origin.Host == r.Host || origin.Hostname() == "localhost" || net.ParseIP(origin.Hostname()).IsLoopback())
}

func (l *httpListener) hasToken(r *http.Request) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	theirs, ours := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(l.token))
	return l.token == "" || strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(theirs[:], ours[:]) == 1
}
