package codemode

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/djs-go/djs/codemode/internal/clip"
	"github.com/djs-go/djs/codemode/internal/search"
	"github.com/djs-go/djs/codemode/internal/tool"
)

const (
	// Up to this many tools are declared in the description of execute, if they fit these bytes.
	fewTools, fewToolsSize = 40, 16 << 10
	// overviewSize is the bytes for naming the tools when there are more.
	overviewSize = 2 << 10
	maxMatches   = 8
	maxQuerySize = 4 << 10
	longestError = 500
)

// A catalog is what was known of all the sources at one time. It is immutable.
type catalog struct {
	servers []catalogEntry
	tools   []*tool.Tool
	index   func() *search.Index
	// summary is all the declarations if they are few, and otherwise the overview.
	summary func() string
}

type catalogEntry struct {
	name    string
	tools   tool.List
	failure error
}

// freshCatalog gives servers that are starting, or whose lists may have changed, a moment to answer.
func (h *Host) freshCatalog(ctx context.Context) *catalog {
	h.forEachSource(func(source tool.Source) { source.Refresh(ctx) })
	return h.knownCatalog()
}

func (h *Host) knownCatalog() *catalog {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.catalog == nil {
		c := &catalog{}
		for _, name := range h.names {
			tools, failure := h.sources[name].Known()
			c.servers, c.tools = append(c.servers, catalogEntry{name, tools, failure}), append(c.tools, tools...)
		}
		c.index = sync.OnceValue(func() *search.Index { return search.NewIndex(c.tools) })
		c.summary = sync.OnceValue(c.summarize)
		h.catalog = c
	}
	return h.catalog
}

// Search returns the TypeScript declarations of the tools that best match a query. If none
// does, it names the servers and their tools.
func (h *Host) Search(ctx context.Context, query string) string {
	c := h.freshCatalog(ctx)
	found := c.index().Find(query[:min(len(query), maxQuerySize)], maxMatches)
	if len(found) == 0 {
		return clip.Text(comment("No tool matches. Search with other words, or with one of these names.")+c.overview(), h.maxOutput, "")
	}
	var paths []string
	for _, t := range found {
		paths = append(paths, t.Path())
	}
	for shown := len(found); ; shown-- {
		text := c.failures() + comment("Best match first: "+strings.Join(paths[:shown], ", "))
		if shown < len(found) {
			text += comment("Left out for size: " + strings.Join(paths[shown:], ", "))
		}
		if text += tool.Declare(h.maxOutput*3/4, found[:shown]...); len(text) <= h.maxOutput || shown == 1 {
			return clip.Text(text, h.maxOutput, "")
		}
	}
}

func (c *catalog) summarize() string {
	if len(c.tools) <= fewTools {
		if declared := tool.Declare(fewToolsSize, c.tools...); len(declared) <= fewToolsSize {
			if failures := c.failures(); failures != "" {
				return "These are the tools so far, and search finds those that come later:\n\n" + failures + declared
			}
			return "These are all the tools:\n\n" + declared
		}
	}
	return fmt.Sprintf("There are %d tools. Get their declarations from search before you call them.\n\n%s", len(c.tools), c.overview())
}

// overview gives each server an equal share of the space for the names of its tools.
func (c *catalog) overview() string {
	var text strings.Builder
	for _, server := range c.servers {
		line := fmt.Sprintf("%s has %d:", tool.Path(server.name), len(server.tools))
		for _, t := range server.tools {
			if len(line)+len(t.Name) > overviewSize/len(c.servers) {
				line += " …"
				break
			}
			line += " " + t.Name
		}
		if server.failure == nil || len(server.tools) > 0 {
			text.WriteString(comment(line))
		}
	}
	return clip.Text(text.String()+c.failures(), 2*overviewSize, "")
}

func (c *catalog) failures() (text string) {
	for _, server := range slices.DeleteFunc(slices.Clone(c.servers), func(s catalogEntry) bool { return s.failure == nil }) {
		text += comment(tool.Path(server.name) + " is not available: " + clip.Text(server.failure.Error(), longestError, ""))
	}
	return text
}

// comment keeps text, which may come from a server, inside one line's comment.
func comment(text string) string { return "// " + strings.Join(strings.Fields(text), " ") + "\n" }
