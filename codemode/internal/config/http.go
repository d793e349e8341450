package config

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/djs-go/djs/codemode/internal/secrets"
)

// maxMessageSize is the SDK's own limit on an event, applied to every way that a message can come.
const maxMessageSize = mcp.DefaultMaxEventSize

// Dialer returns a function that makes a new transport to the server.
func (s Server) Dialer(log *slog.Logger, hidden secrets.Set) func() mcp.Transport {
	return func() mcp.Transport {
		switch {
		case s.Command != "":
			return &commandTransport{server: s, log: log.With("server", s.Name), hidden: hidden}
		case s.Type == "sse":
			return oldTransport{}
		}
		address, _ := url.Parse(string(s.URL)) // Parse has checked it
		endpoint := url.URL{Scheme: address.Scheme, Host: address.Host}
		// One retry resumes a stream that a proxy has cut, and gives up soon on a server that has died.
		return &mcp.StreamableClientTransport{
			Endpoint: endpoint.String() + "/", MaxRetries: 1,
			HTTPClient: &http.Client{Transport: authorizer{address, s.Headers}},
		}
	}
}

type oldTransport struct{}

func (oldTransport) Connect(context.Context) (mcp.Connection, error) {
	return nil, errors.New(`its type is "sse", and djs speaks only streamable HTTP; give the server's URL for that, with the type "http"`)
}

// An authorizer adds all that may be secret, the URL's path and query included, beneath the layers
// that put URLs into errors. The SDK follows no redirect to another origin.
type authorizer struct {
	address *url.URL
	headers map[string]value
}

func (a authorizer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	if isRedirected := request.Response != nil; !isRedirected {
		request.URL = a.address
	}
	if password, _ := a.address.User.Password(); a.address.User != nil {
		request.SetBasicAuth(a.address.User.Username(), password)
	}
	for name, v := range a.headers {
		request.Header.Set(name, string(v))
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil && (response.StatusCode != http.StatusOK || !strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream")) {
		response.Body = http.MaxBytesReader(nil, response.Body, maxMessageSize)
	}
	return response, err
}
