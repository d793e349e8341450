package codemode

import (
	entropy "crypto/rand"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode/internal/clip"
)

// makeRoom keeps idle sessions from starving the scripts that run.
func (h *Host) makeRoom() {
	for h.budget.MemoryUsed() > h.memory-h.memory/4 {
		if !h.sessions.EvictLargest(func(w *workspace) int64 { return w.sandbox.Stats().Heap }) {
			return
		}
	}
}

// A workspace is a sandbox, and what it has said during the current run.
type workspace struct {
	sandbox    *djs.Sandbox
	journal    *djs.JournalFile // nil unless it is durable
	log        clip.Log
	remark     string         // for the next outcome
	unanswered map[string]int // calls, by tool
}

func (h *Host) newWorkspace(opts ...djs.Option) (*workspace, error) {
	h.makeRoom()
	blank, err := h.blank()
	if err != nil {
		return nil, err
	}
	w := &workspace{log: clip.Log{Limit: h.maxOutput}}
	w.sandbox, err = blank.New(slices.Concat([]djs.Option{
		djs.WithMaxFuel(1e9), djs.WithMaxHeap(128 << 20), djs.WithMaxCopy(16 << 20), djs.WithMaxConsole(djs.Unlimited), djs.WithBudget(h.budget),
		djs.WithClock(time.Now), djs.WithSeed(rand.Uint64()), djs.WithEntropy(entropy.Reader), djs.WithEval(djs.AsSnippet()),
	}, h.sandbox, opts, []djs.Option{djs.WithConsole(&w.log), djs.WithErrorConsole(&w.log), djs.WithTrace(w.trace)})...)
	if err != nil {
		return nil, err
	}
	return w, nil
}

func (w *workspace) close() {
	_ = w.sandbox.Close() // it is idle
	if w.journal != nil {
		_ = w.journal.Close() // all of it is on disk
	}
}

func (w *workspace) trace(call djs.CallTrace) {
	if errors.Is(call.Err, djs.ErrCancelled) {
		if w.unanswered == nil {
			w.unanswered = map[string]int{}
		}
		w.unanswered[CalledTool(call)]++
	}
}

// drain returns the run's logs, and names the calls that it left without an answer.
func (w *workspace) drain() []string {
	logs := w.log.Drain()
	if w.remark != "" {
		logs, w.remark = append(logs, w.remark), ""
	}
	var calls []string
	for _, name := range slices.Sorted(maps.Keys(w.unanswered)) {
		calls = append(calls, fmt.Sprintf("%d of %s", w.unanswered[name], name))
	}
	if w.unanswered = nil; calls != nil {
		logs = append(logs, "[these calls were cancelled before they had an answer, and may or may not have taken effect: "+
			clip.Text(strings.Join(calls, ", "), longestHint, "")+"]")
	}
	return logs
}
