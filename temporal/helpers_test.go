package temporal

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/djs-go/djs"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
)

const (
	patience = 2 * time.Minute
	// cachedWorkflows is the size of the SDK's cache, which all workers of a process share.
	cachedWorkflows = 8
)

var (
	server *testsuite.DevServer // nil if it is not installed
	quiet  = slog.New(slog.DiscardHandler)
)

func TestMain(m *testing.M) {
	if address := os.Getenv(addressVariable); address != "" {
		log.Fatal(workerProcess(address))
	}
	worker.SetStickyWorkflowCacheSize(cachedWorkflows)
	path, err := exec.LookPath("temporal")
	if err != nil {
		fmt.Println("the command temporal is not on the PATH, so the tests that need a server are skipped")
		m.Run()
		return
	}
	// With no address given, it takes a free port on loopback.
	options := testsuite.DevServerOptions{ExistingPath: path, ClientOptions: &client.Options{Logger: quiet, Identity: "test"}, LogLevel: "never", Stdout: io.Discard}
	if server, err = testsuite.StartDevServer(context.Background(), options); err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := server.Stop(); err != nil {
		log.Fatal(err)
	}
}

// A queue is a task queue that one test has to itself.
type queue struct {
	*testing.T
	ctx         context.Context
	name        string
	taskTimeout time.Duration
}

func newQueue(t *testing.T) *queue {
	if server == nil {
		t.Skip("needs the command temporal")
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	return &queue{T: t, ctx: ctx, name: rand.Text()}
}

var workerOptions = worker.Options{MaxHeartbeatThrottleInterval: time.Second, StickyScheduleToStartTimeout: time.Second, Identity: "worker"}

func (q *queue) serve(tools map[string]Tool, opts ...djs.Option) (stop func()) {
	w := worker.New(server.Client(), q.name, workerOptions)
	require.NoError(q, Register(w, tools, opts...))
	require.NoError(q, w.Start())
	stop = sync.OnceFunc(w.Stop)
	q.Cleanup(stop)
	return stop
}

type started struct {
	*queue
	client.WorkflowRun
}

func (q *queue) start(source string) started { return q.startScript(Script{Source: source}) }

func (q *queue) startScript(script Script) started {
	options := client.StartWorkflowOptions{TaskQueue: q.name, WorkflowTaskTimeout: q.taskTimeout}
	run, err := server.Client().ExecuteWorkflow(q.ctx, options, Workflow, script)
	require.NoError(q, err)
	return started{q, run}
}

func (s started) result() string {
	s.Helper()
	var result json.RawMessage
	require.NoError(s, s.Get(s.ctx, &result))
	return string(result)
}

// until polls on the test's goroutine, so that the condition may use require.
func (q *queue) until(what string, holds func() bool) {
	q.Helper()
	for ; !holds(); time.Sleep(50 * time.Millisecond) {
		require.NoError(q, q.ctx.Err(), "waiting until %s", what)
	}
}

// approvals waits until this many are wanted.
func (s started) approvals(count int) (wanted []Approval) {
	s.Helper()
	s.until(fmt.Sprint(count, " calls wait for approval"), func() bool {
		reply, err := server.Client().QueryWorkflow(s.ctx, s.GetID(), "", ApprovalsQuery)
		return err == nil && reply.Get(&wanted) == nil && len(wanted) == count
	})
	return wanted
}

func (s started) decide(d Decision) error {
	update, err := server.Client().UpdateWorkflow(s.ctx, client.UpdateWorkflowOptions{
		WorkflowID: s.GetID(), UpdateName: DecideUpdate, Args: []any{d}, WaitForStage: client.WorkflowUpdateStageCompleted,
	})
	if err != nil {
		return err
	}
	return update.Get(s.ctx, nil)
}

func (s started) approve() {
	s.Helper()
	require.NoError(s, s.decide(Decision{Key: s.approvals(1)[0].Key, Approve: true}))
}

func (s started) events(kind enums.EventType) (found []*history.HistoryEvent) {
	for all := server.Client().GetWorkflowHistory(s.ctx, s.GetID(), "", false, 0); all.HasNext(); {
		event, err := all.Next()
		require.NoError(s, err)
		if event.EventType == kind {
			found = append(found, event)
		}
	}
	return found
}

func echo(_ context.Context, call Call) (any, error) { return call.Args[0], nil }

// A ledger is what tools or a console have seen.
type ledger struct {
	mu      sync.Mutex
	entries []string
}

func (l *ledger) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, string(text))
	return len(text), nil
}

func (l *ledger) echo(_ context.Context, call Call) (any, error) {
	_, err := l.Write(call.Args[0])
	return call.Args[0], err
}

func (l *ledger) all() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.entries
}

// Connect is for the tests outside the package. Its function runs a shell command against the server.
func Connect(t *testing.T) (client.Client, func(line string) string) {
	q := newQueue(t)
	return server.Client(), func(line string) string {
		output, err := exec.CommandContext(q.ctx, "sh", "-c", line+" --address "+server.FrontendHostPort()).CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}
}
