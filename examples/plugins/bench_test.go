package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// BenchmarkNeighbours measures the latency of four shops over HTTP: alone, and beside tenants
// that each always have eight requests that loop or hoard. The two alternate, so that both see
// the same machine. A round is long enough for such requests to be stopped and sent again.
func BenchmarkNeighbours(b *testing.B) {
	const shops, requestsInARound, hostileRequests = 4, 10_000, 8
	order := `{"items": [` + strings.Repeat(`{"price": 4, "count": 3}, `, 99) + `{"price": 1, "count": 1}]}`
	for _, hostile := range [][]string{{"looper"}, {"hoarder"}, {"looper", "hoarder"}} {
		b.Run(strings.Join(hostile, "+"), func(b *testing.B) {
			s := newSite(b)
			s.upload("looper", looper)
			s.upload("hoarder", hoarder)
			for i := range shops {
				s.upload(fmt.Sprint("shop", i), shop(b))
			}
			round := func() []time.Duration {
				var clients sync.WaitGroup
				took := make([]time.Duration, shops*requestsInARound)
				for i := range shops {
					clients.Go(func() {
						for n := range requestsInARound {
							start := time.Now()
							assert.Equal(b, `{"total":1189}`, s.call(fmt.Sprint("/shop", i, "/total"), order))
							took[i*requestsInARound+n] = time.Since(start)
						}
					})
				}
				clients.Wait()
				return took
			}
			var alone, beside []time.Duration
			var stopped atomic.Int64
			for b.Loop() {
				alone = append(alone, round()...)
				ctx, stop := context.WithCancel(b.Context())
				var attack sync.WaitGroup
				for i := range hostileRequests * len(hostile) {
					attack.Go(func() {
						for ; ctx.Err() == nil; stopped.Add(1) {
							status, reply := s.send("POST", "/"+hostile[i%len(hostile)]+"/run", "null")
							assert.Equal(b, http.StatusTooManyRequests, status, reply)
						}
					})
				}
				beside = append(beside, round()...)
				stop()
				attack.Wait()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(p99(alone), "p99-µs-alone")
			b.ReportMetric(p99(beside), "p99-µs-beside")
			b.ReportMetric(p99(beside)/p99(alone), "p99-ratio")
			b.ReportMetric(float64(stopped.Load()), "stopped")
		})
	}
}

func p99(took []time.Duration) (microseconds float64) {
	slices.Sort(took)
	return float64(took[len(took)*99/100].Microseconds())
}
