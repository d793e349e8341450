package codemode

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/tool"
	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/journal"
)

// errHeld is no answer: the call stays open until its run is resumed.
var errHeld = errors.New("the call waits for approval")

// checkApprovals refuses a pattern that can match nothing, since a typing error would let calls through.
func (s *settings) checkApprovals(servers []string) error {
	for _, pattern := range s.approvals {
		switch {
		case s.state == "":
			return errors.New("calls can wait for approval only with a folder for their state")
		case !slices.ContainsFunc(servers, func(server string) bool { return fitsServer(pattern, server) }):
			return fmt.Errorf("the pattern %q matches no SERVER.TOOL, since the servers are %q", pattern, servers)
		}
	}
	return nil
}

// fitsServer goes by the text before the pattern's first wildcard.
func fitsServer(pattern, server string) bool {
	literal := pattern[:strings.IndexAny(pattern+"*", `*?[\`)]
	return strings.HasPrefix(literal, server+".") || literal != pattern && strings.HasPrefix(server+".", literal)
}

func (h *Host) needsApproval(t *tool.Tool) bool {
	return slices.ContainsFunc(h.approvals, func(pattern string) bool { return matches(pattern, t) })
}

func matches(pattern string, t *tool.Tool) bool {
	flat := func(name string) string { return strings.ReplaceAll(name, "/", "\x00") }
	matched, err := path.Match(flat(pattern), flat(t.Server+"."+t.Name))
	return matched || err != nil
}

// warnOfIdlePatterns is checkApprovals for the names of tools, which are known only once the servers are up.
func (h *Host) warnOfIdlePatterns() {
	if len(h.approvals) == 0 {
		return
	}
	known := h.knownCatalog()
	for _, pattern := range h.approvals {
		mayMatchLater := slices.ContainsFunc(known.servers, func(s catalogEntry) bool { return s.failure != nil && fitsServer(pattern, s.name) })
		if !mayMatchLater && !slices.ContainsFunc(known.tools, func(t *tool.Tool) bool { return matches(pattern, t) }) {
			h.log.Warn("a pattern for approvals matches no tool, so it holds no call", "pattern", pattern)
		}
	}
}

// recall finds what became of a call before its run was resumed. The patterns of the time decided
// whether it was held, so those of today have no say.
func recall(c toolCall, call *djs.HostCall) (mayHaveBeenSent bool, err error) {
	switch (*calls.Call)(call).Stage() {
	case journal.Held:
		return false, errHeld
	case journal.Rejected:
		return false, named("RejectedError", c.path()+": a person rejected the call, so it was not made")
	case journal.Approved:
		return false, nil
	}
	return call.Repeated(), nil
}

// pass returns nil if the call may be sent now.
func (h *Host) pass(t *tool.Tool, call *djs.HostCall, canWait bool) error {
	staged := (*calls.Call)(call)
	switch stage := staged.Stage(); {
	case stage == journal.Approved:
		return staged.SetStage(journal.LetThrough)
	case stage == journal.LetThrough || !h.needsApproval(t):
		return nil
	case !canWait:
		return errors.New(t.Path() + " needs a person's approval, which only a script of execute can wait for")
	}
	return cmp.Or(staged.SetStage(journal.Held), errHeld)
}
