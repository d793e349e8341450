package boundary

import (
	"context"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func sandbox(t *testing.T, opts ...djs.Option) *djs.Sandbox {
	t.Helper()
	s, err := djs.New(opts...)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func eval(t *testing.T, s *djs.Sandbox, src string) djs.Value {
	t.Helper()
	result, err := s.Eval(t.Context(), src)
	require.NoError(t, err)
	return result
}

func start(t *testing.T, s *djs.Sandbox, src string) *djs.Run {
	t.Helper()
	run, err := s.StartEval(t.Context(), src)
	require.NoError(t, err)
	t.Cleanup(func() { runtime.KeepAlive(run) }) // a run that is dropped is ended
	return run
}

func schema(t *testing.T, text string) *djs.Schema {
	t.Helper()
	parsed, err := djs.ParseSchema([]byte(text))
	require.NoError(t, err)
	return parsed
}

// received calls a host function with the argument, and returns what reached it.
func received[A any](t *testing.T, argument string, opts ...djs.FuncOption) (got A, err error) {
	t.Helper()
	s := sandbox(t)
	require.NoError(t, s.Set("f", djs.Func(func(_ context.Context, a A) (bool, error) { got = a; return true, nil }, opts...)))
	_, err = s.Eval(t.Context(), "f("+argument+")")
	return got, err
}

// live returns the bytes of Go's heap that are reachable.
func live() int64 {
	runtime.GC()
	runtime.GC() // the second one empties each sync.Pool
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// allocated returns the bytes that Go hands out during some work.
func allocated(work func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}
