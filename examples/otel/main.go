// Otel prints the OpenTelemetry spans of a script: one for its run, and under that one for
// each call of a host function. It is a module of its own, so djs does not depend on OpenTelemetry.
package main

import (
	"context"
	"errors"
	"log"
	"strings"
	"time"

	"github.com/djs-go/djs"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/stdout/stdouttrace"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
)

const script = `const prices = await Promise.all([price("apple"), price("pear")])
const rare = await price("durian").catch(() => 0)
prices[0] + prices[1] + rare`

func price(fruit string) (int, error) {
	time.Sleep(5 * time.Millisecond)
	if strings.HasPrefix(fruit, "d") {
		return 0, errors.New("out of stock")
	}
	return len(fruit), nil
}

// spansOfCalls makes each span after its call, from the times in the event. The event's
// context descends from the run's, so the span's parent is the run's span. Arguments and
// results are left out, since they may be large or private.
func spansOfCalls(tracer trace.Tracer) djs.Option {
	return djs.WithTrace(func(call djs.CallTrace) {
		_, span := tracer.Start(call.Context, call.Name, trace.WithTimestamp(call.Start), trace.WithAttributes(
			attribute.Int64("djs.call.id", call.ID),
			attribute.Int64("djs.fuel", call.Fuel),
			attribute.String("code.file.path", call.At.File),
			attribute.Int("code.line.number", call.At.Line),
		))
		end(span, call.Err, trace.WithTimestamp(call.Start.Add(call.Duration)))
	})
}

func end(span trace.Span, err error, options ...trace.SpanEndOption) {
	if err != nil {
		span.SetStatus(codes.Error, err.Error())
	}
	span.End(options...)
}

func run(ctx context.Context, tracer trace.Tracer, source string) (result djs.Value, err error) {
	sandbox, err := djs.New(spansOfCalls(tracer))
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, sandbox.Close()) }()
	if err := sandbox.Set("price", djs.AsyncFuncOf(price)); err != nil {
		return result, err
	}
	ctx, span := tracer.Start(ctx, "script")
	result, err = sandbox.Eval(ctx, source)
	stats := sandbox.Stats()
	span.SetAttributes(attribute.Int64("djs.fuel", stats.Fuel), attribute.Int64("djs.heap.peak", stats.PeakHeap))
	end(span, err)
	return result, err
}

func main() {
	exporter, err := stdouttrace.New(stdouttrace.WithPrettyPrint())
	if err != nil {
		log.Fatal(err)
	}
	ctx, provider := context.Background(), sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter))
	_, err = run(ctx, provider.Tracer("example"), script)
	if err = errors.Join(err, provider.Shutdown(ctx)); err != nil {
		log.Fatal(djs.Explain(err))
	}
}
