package main

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/djs-go/djs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func installed(t *testing.T, cores *queue, source string) *tenant {
	tenant := newTenant(cores)
	_, err := tenant.install(t.Context(), []byte(source))
	require.NoError(t, err)
	return tenant
}

// A budget's fuel counts work, whatever else the machine is doing.
func spent(t *tenant) int64 { return djs.NewBudget(djs.Unlimited, 0).FuelLeft() - t.budget.FuelLeft() }

// The test takes a place in the queue too, and looks only while it holds the one core.
func TestManyRequestsGetATenantNoMoreOfACore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const rounds = 200
		cores := &queue{free: 1}
		greedy, modest := installed(t, cores, looper), installed(t, cores, looper)
		ctx, stop := context.WithCancel(t.Context())
		var requests sync.WaitGroup
		<-cores.trade(0, true)
		for _, tenant := range append(slices.Repeat([]*tenant{greedy}, 10), modest) {
			requests.Go(func() {
				_, err := tenant.handle(ctx, "run", []byte("null"))
				assert.ErrorIs(t, err, context.Canceled)
			})
		}
		synctest.Wait()
		for range rounds {
			<-cores.trade(1, true)
		}
		assert.InEpsilon(t, rounds*sliceFuel, spent(modest), 0.01)
		assert.InEpsilon(t, rounds*sliceFuel, spent(greedy), 0.01)
		stop()
		cores.trade(1, false)
		requests.Wait()
		assert.Equal(t, 1, cores.free)
	})
}

func TestRequestsThatWaitShareTheTenantsMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tenant := installed(t, &queue{free: 1}, `import {on} from "host:http"
			on("run", async () => { const held = new Uint8Array(2 << 20); await new Promise(wake => setTimeout(wake, 1000)); return held.length })`)
		var requests sync.WaitGroup
		var served atomic.Int64
		for range 50 {
			requests.Go(func() {
				var limit *djs.LimitError
				if _, err := tenant.handle(t.Context(), "run", []byte("null")); err == nil {
					served.Add(1)
				} else if assert.ErrorAs(t, err, &limit) {
					assert.Equal(t, djs.BudgetMemory, limit.Resource)
				}
			})
		}
		requests.Wait()
		assert.Positive(t, served.Load())
		assert.LessOrEqual(t, served.Load(), int64(32))
		assert.Zero(t, tenant.budget.MemoryUsed())
	})
}
