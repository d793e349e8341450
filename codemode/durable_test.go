package codemode_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/runs"
)

// An office has a folder of runs, and mail.send, which counts. Each open is a restart.
type office struct {
	t    *testing.T
	dir  string
	sent atomic.Int64
	// during runs inside each call.
	during func(context.Context) error
	host   *codemode.Host
}

func newOffice(t *testing.T) *office { return &office{t: t, dir: t.TempDir()} }

func (o *office) open(opts ...codemode.Option) *codemode.Host {
	if o.host != nil {
		o.host.Close()
	}
	send := func(ctx context.Context, _ struct{}) (n int64, err error) {
		if n = o.sent.Add(1); o.during != nil {
			err = o.during(ctx)
		}
		return n, err
	}
	slow := func(context.Context, struct{}) (string, error) {
		time.Sleep(10 * time.Second)
		return "slow", nil
	}
	o.host = newHost(o.t, append(opts, codemode.WithState(o.dir), codemode.WithFunc("mail", "send", "", send), codemode.WithFunc("mail", "slow", "", slow))...)
	return o.host
}

func (o *office) decide(run string, stage journal.Stage) {
	_, err := runs.Folder(o.dir).Decide(o.t.Context(), run, 0, stage)
	require.NoError(o.t, err)
}

func (o *office) onlyRun() *runs.Run {
	names, err := runs.Folder(o.dir).Names()
	require.NoError(o.t, err)
	require.Len(o.t, names, 1)
	run, err := runs.Folder(o.dir).Read(names[0])
	require.NoError(o.t, err)
	return run
}

var sendNeedsApproval = codemode.WithApproval("mail.send")

func waitingRun(t *testing.T, outcome codemode.Outcome) string {
	t.Helper()
	require.Equal(t, codemode.StatusWaiting, outcome.Status, "%s%s", outcome.Error, outcome.Result)
	return outcome.Run
}

func said(outcome codemode.Outcome) string { return string(outcome.Result) + outcome.Error }

func TestAHeldCallStaysHeldUnderOtherPatterns(t *testing.T) {
	o := newOffice(t)
	run := waitingRun(t, o.open(sendNeedsApproval).Execute(t.Context(), "[await tools.mail.send(), await tools.mail.send()]", ""))
	waitingRun(t, o.open().Resume(t.Context(), run))
	assert.Zero(t, o.sent.Load())
	o.decide(run, journal.Approved)
	waitingRun(t, o.open(sendNeedsApproval).Resume(t.Context(), run))
	assert.EqualValues(t, 1, o.sent.Load(), "an approval is for one call")
	o.decide(run, journal.Rejected)
	assert.Contains(t, o.host.Resume(t.Context(), run).Error, "RejectedError: tools.mail.send: a person rejected the call")
}

func TestACallThatWasCutOffIsNotMadeAgain(t *testing.T) {
	for name, first := range map[string][]codemode.Option{"after approval": {sendNeedsApproval}, "before it needed approval": nil} {
		t.Run(name, func(t *testing.T) {
			o := newOffice(t)
			ctx, cut := context.WithCancel(t.Context())
			o.during = func(ctx context.Context) error {
				cut()
				return ctx.Err()
			}
			if outcome := o.open(first...).Execute(ctx, "tools.mail.send().catch(e => e.name)", ""); first != nil {
				o.decide(outcome.Run, journal.Approved)
				assert.Equal(t, codemode.StatusError, o.host.Resume(ctx, outcome.Run).Status)
			}
			assert.Equal(t, `"UnknownOutcomeError"`, said(o.open(sendNeedsApproval).Resume(t.Context(), o.onlyRun().ID)))
			assert.EqualValues(t, 1, o.sent.Load())
		})
	}
}

func TestASafeCallIsMadeAgainWithItsKey(t *testing.T) {
	ctx, cut := context.WithCancel(t.Context())
	keys, server := make(chan any, 2), newServer(nil)
	mcp.AddTool(server, &mcp.Tool{Name: "get", Annotations: &mcp.ToolAnnotations{IdempotentHint: true}},
		func(_ context.Context, request *mcp.CallToolRequest, _ struct{}) (*mcp.CallToolResult, any, error) {
			keys <- request.Params.Meta["djs/idempotency-key"]
			cut()
			return text("got"), nil, nil
		})
	o := newOffice(t)
	require.Equal(t, codemode.StatusError, o.open(withServer(t, "s", server)).Execute(ctx, "tools.s.get()", "").Status)
	assert.Equal(t, `"got"`, said(o.open(withServer(t, "s", server)).Resume(t.Context(), o.onlyRun().ID)))
	require.Len(t, keys, 2)
	key := <-keys
	assert.NotEmpty(t, key)
	assert.Equal(t, key, <-keys)
}

func TestARunWaitsForALongTimer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := newOffice(t)
		outcome := o.open().Execute(t.Context(), "const sleep = ms => new Promise(go => setTimeout(go, ms)); await sleep(1000); await sleep(864e5); tools.mail.send()", "")
		run := waitingRun(t, outcome)
		assert.Contains(t, outcome.Logs[0], "a timer that is due at 2000-01-02T00:00:01Z")
		time.Sleep(23 * time.Hour)
		waitingRun(t, o.open().Resume(t.Context(), run))
		time.Sleep(time.Hour)
		assert.Equal(t, "1", said(o.open().Resume(t.Context(), run)))
	})
}

func TestOtherCallsFinishBeforeARunIsSetAside(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := newOffice(t)
		host, outcomes := o.open(sendNeedsApproval), make(chan codemode.Outcome)
		go func() {
			outcomes <- host.Execute(t.Context(), "Promise.all([tools.mail.send(), tools.mail.slow()])", "")
		}()
		synctest.Wait()
		o.decide(o.onlyRun().ID, journal.Approved) // waits for its turn
		assert.Equal(t, `[1,"slow"]`, said(host.Resume(t.Context(), waitingRun(t, <-outcomes))))
	})
}

func TestACallThatNobodyAwaitsStillWaitsForApproval(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := newOffice(t)
		run := waitingRun(t, o.open(sendNeedsApproval).Execute(t.Context(), "tools.mail.send(); 'done'", ""))
		time.Sleep(time.Hour)
		o.decide(run, journal.Approved)
		assert.Equal(t, `"done"`, said(o.host.Resume(t.Context(), run)))
		assert.EqualValues(t, 1, o.sent.Load())
	})
}

func TestSessionsSurviveARestart(t *testing.T) {
	o := newOffice(t)
	in := func(client, code string) codemode.Outcome {
		return o.host.Execute(codemode.ContextWithClient(t.Context(), client), code, "notes")
	}
	o.open(codemode.WithSandbox(djs.WithMaxFuel(1e6)))
	kept := said(in("ann", "const kept = [Math.random(), Date.now(), crypto.randomUUID(), await tools.mail.send()]; console.log('once'); kept"))
	assert.Contains(t, said(in("ann", "kept.push(1); for (;;);")), "out of fuel")
	assert.Equal(t, kept, said(in("ann", "kept")), "a script that reached a limit changed nothing")
	assert.Contains(t, said(in("ann", "var half = 1; throw Error('no')")), "Error: no")
	assert.Contains(t, said(in("ann", "const = 1")), "SyntaxError")

	o.open(sendNeedsApproval)
	assert.Equal(t, codemode.Outcome{Status: codemode.StatusOK, Result: []byte(kept), Logs: []string{}}, in("ann", "half && kept"))
	assert.EqualValues(t, 1, o.sent.Load())
	assert.Equal(t, `"undefined"`, said(in("bob", "typeof kept")))

	run := waitingRun(t, in("ann", "tools.mail.send()"))
	assert.Contains(t, said(in("ann", "1")), run+" waits in this session")
	name, _, _ := strings.Cut(run, "-")
	for _, guess := range []string{name, name + "-6", "../" + run, ""} {
		assert.Contains(t, said(o.host.Resume(t.Context(), guess)), "no such run", guess)
	}
}

func TestAScriptThatNeverEndedGivesWayToTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host := newOffice(t).open()
		host.Execute(t.Context(), "var n = 1", "s")
		run := waitingRun(t, host.Execute(t.Context(), "n++; await new Promise(go => setTimeout(go, 864e5))", "s"))
		next := host.Execute(t.Context(), "n", "s")
		assert.Equal(t, "1", said(next))
		assert.Contains(t, fmt.Sprint(next.Logs), "was given up")
		assert.Contains(t, said(host.Resume(t.Context(), run)), "no such run")
	})
}

func TestAScriptThatRanOutOfTimeSaysHowToGoOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := newOffice(t)
		outcome := o.open(codemode.WithTimeout(25*time.Second)).Execute(t.Context(), "await tools.mail.send(); for (let i = 0; i < 4; i++) await tools.mail.slow().catch(e => e.name)", "")
		assert.Contains(t, outcome.Error, "out of time")
		assert.Contains(t, fmt.Sprint(outcome.Logs), "resume with the run "+o.onlyRun().ID)
		assert.Equal(t, `"slow"`, said(o.host.Resume(t.Context(), o.onlyRun().ID)))
		assert.EqualValues(t, 1, o.sent.Load())
	})
}

func TestAFullSessionSaysWhatToDo(t *testing.T) {
	host := newOffice(t).open(codemode.WithSandbox(djs.WithMaxJournal(2000)))
	for _, code := range []string{"for (;;) await tools.mail.send()", "'" + strings.Repeat("x", 100) + "'"} {
		outcome := host.Execute(t.Context(), code, "s")
		assert.Contains(t, outcome.Error, "journal")
		assert.Contains(t, fmt.Sprint(outcome.Logs), "use a new session")
	}
}

func TestADamagedJournalCallsNothing(t *testing.T) {
	o := newOffice(t)
	run := waitingRun(t, o.open(sendNeedsApproval).Execute(t.Context(), "tools.mail.send()", ""))
	o.decide(run, journal.Approved)
	path := runs.Folder(o.dir).JournalPath(o.onlyRun().Name)
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	data[len(data)/2]++
	require.NoError(t, os.WriteFile(path, data, 0o600))
	assert.Contains(t, said(o.host.Resume(t.Context(), run)), "it is damaged")
	assert.Zero(t, o.sent.Load())
}

func TestAJournalCutAnywhereMakesACallOnlyRightAfterItsApproval(t *testing.T) {
	o := newOffice(t)
	run := waitingRun(t, o.open(sendNeedsApproval).Execute(t.Context(), "tools.mail.send()", ""))
	path := runs.Folder(o.dir).JournalPath(o.onlyRun().Name)
	read := func() []byte {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return data
	}
	o.decide(run, journal.Approved)
	approved, letThrough := len(read()), 0
	o.during = func(context.Context) error {
		letThrough = len(read())
		return nil
	}
	require.Equal(t, "1", said(o.host.Resume(t.Context(), run)))
	o.during = nil
	whole := read()
	for size := range len(whole) {
		require.NoError(t, os.WriteFile(path, whole[:size], 0o600))
		o.sent.Store(0)
		outcome := o.host.Resume(t.Context(), run)
		assert.Equal(t, approved <= size && size < letThrough, o.sent.Load() > 0, "%d bytes: %v", size, outcome)
	}
}

func TestOnlyExecuteCanWaitForApproval(t *testing.T) {
	o := newOffice(t)
	sandbox, err := djs.New()
	require.NoError(t, err)
	require.NoError(t, o.open(sendNeedsApproval).Bind(t.Context(), sandbox))
	_, err = sandbox.Eval(t.Context(), "tools.mail.send()")
	assert.ErrorContains(t, err, "needs a person's approval")
	assert.Zero(t, o.sent.Load())
}

func TestAPatternThatHoldsNothingIsLogged(t *testing.T) {
	var log strings.Builder
	server := newServer(nil)
	addTool(server, "files/write", "", anyObject, echo)
	host := newOffice(t).open(withServer(t, "s", server), codemode.WithApproval("s.*write", "s.wirte"), codemode.WithLogger(slog.New(slog.NewTextHandler(&log, nil))))
	waitingRun(t, host.Execute(t.Context(), `tools.s["files/write"]()`, ""))
	host.Close()
	assert.Equal(t, []string{"pattern=s.wirte"}, regexp.MustCompile(`pattern=\S+`).FindAllString(log.String(), -1))
}

// The sample is a session that waits, as the first release left it. Every later one has to finish it.
func TestAFolderOfTheFirstReleaseGoesOn(t *testing.T) {
	o := newOffice(t)
	require.NoError(t, os.CopyFS(o.dir, os.DirFS("testdata/state")))
	o.decide(o.onlyRun().ID, journal.Approved)
	assert.Equal(t, `["mail",1,1]`, said(o.open().Resume(t.Context(), "s8b15ebb7fd140ddc2aea-d03efac1e079c9a42ee2")))
	assert.Equal(t, "1", said(o.host.Execute(codemode.ContextWithClient(t.Context(), "ann"), "first", "notes")))
}
