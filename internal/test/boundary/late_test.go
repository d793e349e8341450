package boundary

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestAFunctionThatOutlivesItsRunStartsNoOther(t *testing.T) {
	s, over, late := sandbox(t), make(chan struct{}), make(chan error)
	require.NoError(t, s.Set("later", djs.AsyncFuncOf(func(ctx context.Context, f djs.Callback) {
		<-over
		_, err := f.Call(ctx)
		late <- err
	})))
	eval(t, s, `later(() => 1); 1`)
	stats := s.Stats()
	close(over)
	assert.Error(t, <-late)
	assert.Equal(t, stats, s.Stats())
}

func TestWaitReturnsAfterTheTraceHasSeenEveryCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var traced atomic.Bool
		s := sandbox(t, djs.WithTrace(func(djs.CallTrace) {
			time.Sleep(time.Second)
			traced.Store(true)
		}))
		require.NoError(t, s.Set("ask", djs.External()))
		ctx, cancel := context.WithCancel(t.Context())
		run, err := s.StartEval(ctx, `await ask()`)
		require.NoError(t, err)
		stall(t, run, 0)
		cancel()
		synctest.Wait() // another goroutine has ended the run, and is in the hook
		_, err = run.Wait()
		assert.ErrorIs(t, err, context.Canceled)
		assert.True(t, traced.Load())
	})
}
