// Package config reads the file in which MCP clients list their servers, and makes their transports.
//
// Clients add fields of their own, so unknown ones are ignored. No error repeats a value of the file.
package config

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	example = `{"mcpServers": {"files": {"command": "node", "args": ["server.js"]}, "wiki": {"url": "http://127.0.0.1:8080/mcp"}}}`
	// ancestorsVariable lists a mark for each config that has led to a process.
	ancestorsVariable = "DJS_MCP_ANCESTORS"
)

// A Server is an entry of the file, with one of Command and URL.
type Server struct {
	Name         string `json:"-"`
	Type         string
	Disabled     bool
	Command, Cwd value
	Args         []value
	Env, Headers map[string]value
	URL          value

	ancestors string
}

// Parse returns the servers that are not disabled, by name. For text that is not JSON, its error is a *json.SyntaxError.
func Parse(text []byte) ([]Server, error) {
	mark := fmt.Sprintf("%.8x", sha256.Sum256(text))
	ancestors := os.Getenv(ancestorsVariable)
	if strings.Contains(ancestors, mark) {
		return nil, errors.New("this config lists a command that reads it again, without end; give djs a file that does not list djs")
	}
	var file struct{ MCPServers, Servers map[string]json.RawMessage }
	if err := json.Unmarshal(text, &file); errors.As(err, new(*json.SyntaxError)) {
		return nil, err
	} else if err != nil || file.MCPServers == nil && file.Servers == nil {
		return nil, errors.New("it should be an object such as " + example)
	}
	entries := file.MCPServers
	if entries == nil {
		entries = file.Servers
	}
	var servers []Server
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		server := Server{Name: name, ancestors: strings.TrimSpace(ancestors + " " + mark)}
		if err := server.read(entries[name]); err != nil {
			return nil, fmt.Errorf("the server %q: %w", name, err)
		}
		if !server.Disabled {
			servers = append(servers, server)
		}
	}
	return servers, nil
}

func (s *Server) read(entry json.RawMessage) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(entry, s)); ok {
		kind, _, _ := strings.Cut(wrong.Value, " ")
		return fmt.Errorf("%s cannot be a JSON %s; the form is %s", cmp.Or(strings.ToLower(wrong.Field), "it"), kind, example)
	}
	if s.Disabled {
		return nil
	}
	if (s.Command == "") == (s.URL == "") {
		return errors.New(`it needs one of "command" and "url"`)
	}
	if address, err := url.Parse(string(s.URL)); s.URL != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https") {
		return errors.New("its url should be such as http://127.0.0.1:8080/mcp")
	}
	return nil
}

// A value is a string with its variables filled in, or a number or a boolean as it was written.
type value string

var variable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{(?:env:)?(\w+)(:-[^}]*)?\}`) })

func (v *value) UnmarshalJSON(text []byte) error {
	if !strings.ContainsRune(`"{[n`, rune(text[0])) {
		*v = value(text)
		return nil
	}
	var written string
	err := json.Unmarshal(text, &written)
	*v = value(variable().ReplaceAllStringFunc(written, func(reference string) string {
		parts := variable().FindStringSubmatch(reference)
		set, isSet := os.LookupEnv(parts[1])
		if fallback, hasFallback := strings.CutPrefix(parts[2], ":-"); hasFallback {
			return cmp.Or(set, fallback)
		} else if isSet {
			return set
		}
		return reference // it may be for a shell that the command starts
	}))
	return err
}
