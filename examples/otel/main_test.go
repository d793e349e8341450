package main

import (
	"testing"
	"time"

	"github.com/djs-go/djs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
)

func record(t *testing.T, source string) (djs.Value, []sdktrace.ReadOnlySpan, error) {
	recorder := tracetest.NewSpanRecorder()
	result, err := run(t.Context(), sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(recorder)).Tracer("test"), source)
	return result, recorder.Ended(), err
}

func TestCallsAreChildrenOfTheRun(t *testing.T) {
	result, spans, err := record(t, script)
	require.NoError(t, err)
	assert.Equal(t, "9", result.String())
	require.Len(t, spans, 4)
	whole := spans[3]
	assert.Equal(t, "script", whole.Name())
	for i, line := range []int{1, 1, 2} {
		call := spans[i]
		assert.Equal(t, "price", call.Name())
		assert.Equal(t, whole.SpanContext(), call.Parent())
		assert.Contains(t, call.Attributes(), attribute.Int("code.line.number", line))
		assert.WithinRange(t, call.StartTime(), whole.StartTime(), whole.EndTime())
		assert.WithinRange(t, call.EndTime(), call.StartTime().Add(5*time.Millisecond), whole.EndTime())
	}
	assert.Equal(t, codes.Unset, spans[0].Status().Code)
	assert.Equal(t, sdktrace.Status{Code: codes.Error, Description: "out of stock"}, spans[2].Status())
}

func TestACallThatTheRunLeftBehindHasASpan(t *testing.T) {
	_, spans, err := record(t, `price("apple"); throw new Error("early")`)
	require.Error(t, err)
	require.Len(t, spans, 2)
	assert.Equal(t, djs.ErrCancelled.Error(), spans[0].Status().Description)
	assert.Equal(t, spans[1].SpanContext(), spans[0].Parent())
	assert.Contains(t, spans[1].Status().Description, "early")
}
