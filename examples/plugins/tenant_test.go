package main

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/djs-go/djs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func installed(t *testing.T, cores semaphore, source string) *tenant {
	tenant := newTenant(cores)
	_, err := tenant.install(t.Context(), []byte(source))
	require.NoError(t, err)
	return tenant
}

// A budget's fuel counts work, whatever else the machine is doing.
func spent(t *tenant) int64 { return djs.NewBudget(djs.Unlimited, 0).FuelLeft() - t.budget.FuelLeft() }

func TestManyRequestsGetATenantNoMoreOfACore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores := make(semaphore, 1)
		greedy := installed(t, cores, looper)
		modest := installed(t, cores, `import {on} from "host:http"; on("run", () => { for (let i = 0; i < 1e6; i++); })`)
		ctx, stop := context.WithCancel(t.Context())
		var requests sync.WaitGroup
		cores <- struct{}{} // until all have queued
		for range 10 {
			requests.Go(func() {
				_, err := greedy.handle(ctx, "run", []byte("null"))
				assert.ErrorIs(t, err, context.Canceled)
			})
		}
		requests.Go(func() {
			_, err := modest.handle(ctx, "run", []byte("null"))
			stop()
			assert.NoError(t, err)
		})
		synctest.Wait()
		<-cores
		requests.Wait()
		assert.Less(t, spent(greedy), 2*spent(modest))
		assert.Greater(t, spent(greedy), int64(sliceFuel))
	})
}

func TestRequestsThatWaitShareTheTenantsMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tenant := installed(t, make(semaphore, 1), `import {on} from "host:http"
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
