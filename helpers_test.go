package djs_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func newSandbox(t testing.TB, opts ...djs.Option) *djs.Sandbox {
	t.Helper()
	s, err := djs.New(opts...)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	return s
}

func compile(t testing.TB, src string, opts ...djs.CompileOption) *djs.Program {
	t.Helper()
	p, err := djs.Compile("test.js", src, opts...)
	require.NoError(t, err)
	return p
}

func start(t testing.TB, s *djs.Sandbox, src string) *djs.Run {
	t.Helper()
	run, err := s.Start(context.Background(), compile(t, src))
	require.NoError(t, err)
	return run
}

func slice(t testing.TB, run *djs.Run, fuel int64, want djs.State) {
	t.Helper()
	state, err := run.Slice(fuel)
	require.NoError(t, err)
	require.Equal(t, want, state)
}

func set(t testing.TB, s *djs.Sandbox, path string, v any) {
	t.Helper()
	require.NoError(t, s.Set(path, v))
}

// eval returns the String of a script's result.
func eval(t testing.TB, s *djs.Sandbox, src string) string {
	t.Helper()
	v, err := s.Eval(t.Context(), src)
	require.NoError(t, err, src)
	return v.String()
}

// failure returns the error that a script must fail with.
func failure[E error](t testing.TB, s *djs.Sandbox, src string) E {
	t.Helper()
	_, err := s.Eval(t.Context(), src)
	return as[E](t, err)
}

func as[E error](t testing.TB, err error) E {
	t.Helper()
	found, ok := errors.AsType[E](err)
	require.True(t, ok, "want a %T, got %v", found, err)
	return found
}

func echo[T any](_ context.Context, v T) (T, error) { return v, nil }
