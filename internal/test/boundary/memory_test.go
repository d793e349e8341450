package boundary

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

// holdsAtMost checks the Go memory that is alive after some work. Its sandboxes live until the
// test ends. Beside a full arena there may be the marks of its collector.
func holdsAtMost(t *testing.T, allowance int64, work func()) {
	t.Helper()
	sandbox(t) // the image is made once for a process
	before := live()
	work()
	assert.LessOrEqual(t, live()-before, allowance+allowance/4+1<<20)
}

func TestCaughtErrorsCountTheirCause(t *testing.T) {
	holdsAtMost(t, 16<<20, func() {
		s := sandbox(t, djs.WithMaxHeap(16<<20))
		require.NoError(t, s.Set("tool", djs.Func(func(context.Context, struct{ When time.Time }) (int, error) { return 1, nil })))
		assert.Equal(t, "60", eval(t, s, `var arg = {When: "\x01".repeat(5e5)}, kept = [];
			for (let i = 0; i < 60; i++) try { tool(arg) } catch (e) { kept.push(e) }
			kept.length`).String())
	})
}

func TestCaughtErrorsCountTheirPath(t *testing.T) {
	holdsAtMost(t, 16<<20, func() {
		s := sandbox(t, djs.WithMaxHeap(16<<20))
		require.NoError(t, s.Set("tool", djs.Func(func(context.Context, any) (int, error) { return 1, nil })))
		assert.Equal(t, "40", eval(t, s, `var key = "\x01".repeat(60), o = () => 1, kept = [];
			for (let i = 0; i < 4900; i++) o = {[key]: o};
			for (let i = 0; i < 40; i++) try { tool(o) } catch (e) { kept.push(e) }
			kept.length`).String())
	})
}

func TestOpenCallsCountTheirDecodedArguments(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		holdsAtMost(t, 16<<20, func() {
			s := sandbox(t, djs.WithMaxHeap(16<<20))
			require.NoError(t, s.Set("save", djs.AsyncFunc(func(ctx context.Context, rows []map[string]any) (int, error) {
				<-ctx.Done()
				runtime.KeepAlive(rows)
				return 0, nil
			})))
			run := start(t, s, `const rows = Array(25000).fill({a: 0});
				await Promise.allSettled(Array.from({length: 40}, async () => save(rows)))`)
			stall(t, run, 16<<20)
			assert.Positive(t, run.Stats().HostCalls)
		})
	})
}

// largeRequest leaves a large arena to be used again.
func largeRequest(t *testing.T) {
	s := sandbox(t, djs.WithMaxHeap(32<<20))
	eval(t, s, `new Uint8Array(24e6).fill(1).length`)
	require.NoError(t, s.Close())
}

func TestSmallSandboxesKeepNoLargeArena(t *testing.T) {
	holdsAtMost(t, 20*256<<10, func() {
		for range 20 {
			largeRequest(t)
			sandbox(t, djs.WithMaxHeap(256<<10))
		}
	})
}

func TestSnapshotsKeepNoLargeArena(t *testing.T) {
	var snapshots []*djs.Snapshot
	holdsAtMost(t, 10*256<<10, func() {
		loader := sandbox(t)
		for range 10 {
			largeRequest(t)
			snapshot, err := loader.Snapshot()
			require.NoError(t, err)
			snapshots = append(snapshots, snapshot)
		}
	})
	runtime.KeepAlive(snapshots)
}

func TestDroppedProgramsAreNotPinned(t *testing.T) {
	holdsAtMost(t, 8<<20, func() {
		s := sandbox(t, djs.WithMaxHeap(8<<20))
		for i := range 500 {
			p, err := djs.Compile("case.js", fmt.Sprint("/*", strings.Repeat("x", 100_000), "*/", i))
			require.NoError(t, err)
			_, err = s.Run(t.Context(), p)
			require.NoError(t, err)
		}
	})
}
