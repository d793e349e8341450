package temporal

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/djs-go/djs"
)

// A session is a script's sandbox on one worker. Turns use it outside the workflow's coroutine.
type session struct {
	host   *host
	script Script
	ctx    context.Context // of the run
	cancel context.CancelFunc

	mu      sync.Mutex
	sandbox *djs.Sandbox // nil until the first turn
	run     *djs.Run
	journal memoryJournal
	now     time.Time
	// open has the calls that the workflow knows of and has not answered, by key.
	open map[string]*djs.HostCall
}

func newSession(h *host, script Script) *session {
	s := &session{host: h, script: script}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	return s
}

// close stops any turn, and frees the sandbox.
func (s *session) close() error {
	s.cancel()
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closeSandbox()
}

func (s *session) closeSandbox() error {
	if s.sandbox == nil {
		return nil
	}
	return s.sandbox.Close()
}

// takeTurn fails only for a fault of the worker's, after which the session is of no use.
func (s *session) takeTurn(ctx context.Context, n *news) (turn, error) {
	defer context.AfterFunc(ctx, s.cancel)()
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ctx.Err(); err != nil {
		return turn{}, err
	}
	t, err := s.advance(n)
	if err == nil {
		err = checkSize(&t)
	}
	if err == nil {
		return t, nil
	}
	if kind := scriptsFault(err); kind != "" {
		return turn{Failure: &problem{Name: kind, Message: djs.Explain(err)}}, nil
	}
	// A worker that has stopped leaves its workflows in the cache of its process.
	return turn{}, cmp.Or(s.closeSandbox(), err)
}

func (s *session) advance(n *news) (t turn, err error) {
	if s.sandbox == nil && len(n.journal) == 0 {
		err = s.begin()
	} else if s.sandbox == nil {
		err = s.rebuild(n)
	}
	if err != nil {
		return t, err
	}
	s.now = n.now
	for _, a := range n.answers {
		call := s.open[a.key]
		if call == nil {
			return t, workersFault("the script does not wait for the call " + a.key)
		}
		delete(s.open, a.key)
		_ = call.Settle(a.result, a.problem.toScript()) // the script gets any refusal
	}
	if state, _ := s.run.Slice(djs.Unlimited); state == djs.Done {
		result, err := s.run.Wait()
		if err == nil {
			t.Result, err = result.MarshalJSON()
		}
		return t, err
	}
	t.Journal = s.journal[len(n.journal):]
	if len(t.Journal) > maxTurnBytes {
		return t, errTurnTooLarge
	}
	t.Due, _ = s.run.Due()
	return t, s.listCalls(&t)
}

func (s *session) openSandbox(journal []byte) (err error) {
	s.journal = slices.Clone(journal)
	s.sandbox, err = djs.New(slices.Concat(
		[]djs.Option{djs.WithSeed(rand.Uint64())},
		s.host.options,
		[]djs.Option{djs.WithJournal(&s.journal), djs.WithDrivenClock(func() time.Time { return s.now })})...)
	if err != nil {
		return err
	}
	// A script can see the order.
	for _, path := range slices.Sorted(maps.Keys(s.host.tools)) {
		if err := s.sandbox.Set(path, djs.External(s.host.tools[path].Options...)); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) begin() (err error) {
	if err = s.openSandbox(nil); err == nil && s.script.Input != nil {
		err = s.sandbox.SetJSON("input", string(s.script.Input))
	}
	if err == nil {
		s.run, err = s.sandbox.StartEval(s.ctx, s.script.Source)
	}
	return err
}

// rebuild brings the script to where the last turn left it. Since it got there before, any
// failure is this worker's: it has other tools, say, or a limit that is too low for its prices.
func (s *session) rebuild(n *news) (err error) {
	s.now = n.before // so that no timer is due
	if err = s.openSandbox(n.journal); err == nil {
		s.run, err = s.sandbox.Resume(s.ctx)
	}
	state := djs.Done
	if err == nil && s.run != nil {
		state, err = s.run.Slice(djs.Unlimited)
	}
	if state != djs.Waiting {
		return workersFault("this worker cannot replay the script: " + cmp.Or(djs.Explain(err), "it ends too early"))
	}
	// With other tools, it may have gone further than it did before.
	s.open = byKey(slices.DeleteFunc(s.run.Pending(), func(call *djs.HostCall) bool { return !call.Repeated() }))
	return nil
}

// listCalls says how the open calls have changed.
func (s *session) listCalls(t *turn) (err error) {
	pending := s.run.Pending()
	for _, call := range pending {
		key, tool, at := call.IdempotencyKey(), s.host.tools[call.Name()], call.Position()
		if s.open[key] != nil {
			delete(s.open, key)
			continue
		}
		args := make([]json.RawMessage, len(call.Args()))
		for i, arg := range call.Args() {
			if args[i], err = arg.MarshalJSON(); err != nil {
				return err
			}
		}
		t.Calls = append(t.Calls, request{
			Call{key, call.Name(), args, at.File, at.Line, at.Column},
			tool.Repeatable, tool.NeedsApproval, cmp.Or(tool.Timeout, time.Minute),
		})
	}
	t.Withdrawn, s.open = slices.Sorted(maps.Keys(s.open)), byKey(pending)
	return nil
}

func byKey(calls []*djs.HostCall) map[string]*djs.HostCall {
	found := make(map[string]*djs.HostCall, len(calls))
	for _, call := range calls {
		found[call.IdempotencyKey()] = call
	}
	return found
}

func checkSize(t *turn) error {
	text, err := json.Marshal(t)
	if len(text) > maxTurnBytes {
		return errTurnTooLarge
	}
	return err
}

// A memoryJournal is a djs.JournalStore. It is the recording of a turn that makes it last.
type memoryJournal []byte

func (j *memoryJournal) Load() ([]byte, error) { return *j, nil }
func (j *memoryJournal) Sync() error           { return nil }

func (j *memoryJournal) Append(offset int64, data []byte) error {
	*j = append((*j)[:offset], data...)
	return nil
}
