package djs_test

import (
	"context"
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestATraceSaysWhichCallWhereAndForHowLong(t *testing.T) {
	t.Parallel()
	type key struct{}
	var traces []djs.CallTrace
	s := newSandbox(t, djs.WithTrace(func(call djs.CallTrace) { traces = append(traces, call) }))
	set(t, s, "id", djs.AsyncFuncOf(func(ctx context.Context) int64 { return djs.CallOf(ctx).ID() }))
	set(t, s, "never", djs.External())
	result, err := s.Eval(context.WithValue(t.Context(), key{}, "request"), "never()\n  await id()")
	require.NoError(t, err)
	assert.Equal(t, "2", result.String())
	require.Len(t, traces, 2)
	assert.EqualValues(t, 2, traces[0].ID)
	assert.Equal(t, djs.Frame{File: "script.js", Line: 2, Column: 9}, traces[0].At)
	assert.Equal(t, "request", traces[0].Context.Value(key{}))
	assert.False(t, traces[0].Start.IsZero())
	assert.GreaterOrEqual(t, traces[1].Duration, traces[0].Duration)
	assert.ErrorIs(t, traces[1].Err, djs.ErrCancelled)
	assert.Nil(t, djs.CallOf(t.Context()))
}

func TestTheConsoleGoesToALogger(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	noTime := func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}
	s := newSandbox(t, djs.WithLogger(slog.New(slog.NewTextHandler(&out, &slog.HandlerOptions{ReplaceAttr: noTime}))))
	eval(t, s, "console.log('a\\nb', 1)\nconsole.debug('hidden'); console.warn('w')")
	assert.Equal(t, `level=INFO msg="a\nb 1" file=script.js line=1 column=9
level=WARN msg=w file=script.js line=2 column=34
`, out.String())
}
