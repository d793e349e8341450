package boundary

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

// inSlices drives a run to its end, and returns the most that a slice was passed by.
func inSlices(t *testing.T, run *djs.Run, fuel int64) (debt int64) {
	for state := djs.Runnable; state != djs.Done; {
		var err error
		state, err = run.Slice(fuel + run.Stats().Debt)
		require.NoError(t, err)
		debt = max(debt, run.Stats().Debt)
	}
	return debt
}

// checkFuel returns what a schema adds to the price of returning a value.
func checkFuel(t *testing.T, rule, expression string) (added, without int64) {
	plain, checked := sandbox(t), sandbox(t, djs.WithResultSchema(schema(t, rule)))
	eval(t, plain, expression)
	eval(t, checked, expression)
	return checked.Stats().Fuel - plain.Stats().Fuel, plain.Stats().Fuel
}

// lookalikes is distinct rows that a hash confuses if it takes null for false.
func lookalikes(rows int) string {
	return fmt.Sprintf(`Array.from({length: %d}, (_, i) => Array.from({length: 16}, (_, b) => i >> b & 1 ? null : false))`, rows)
}

func TestUniqueItemsIsPaidForAndNearlyLinear(t *testing.T) {
	few, _ := checkFuel(t, `{"uniqueItems": true}`, lookalikes(300))
	many, _ := checkFuel(t, `{"uniqueItems": true}`, lookalikes(3000))
	assert.GreaterOrEqual(t, few, int64(300*16))
	assert.Less(t, many, 20*few)
}

func TestACheckSeesTheEndOfItsContext(t *testing.T) {
	const rule = `{"uniqueItems": true}`
	added, without := checkFuel(t, rule, lookalikes(3000))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	run, err := sandbox(t, djs.WithResultSchema(schema(t, rule))).StartEval(ctx, lookalikes(3000))
	require.NoError(t, err)
	state, err := run.Slice(without + added/2)
	require.NoError(t, err)
	require.Equal(t, djs.Runnable, state)
	cancel()
	_, err = run.Wait()
	assert.ErrorIs(t, err, context.Canceled)
	assert.Less(t, run.Stats().Fuel, without+added*3/4, "it paused and ended inside the check")
}

func TestEnumIsPaidFor(t *testing.T) {
	const choices, items, checks = 1000, 2000, 10
	s := sandbox(t, djs.WithSchemaValidate())
	eval(t, s, fmt.Sprintf(`var rule = {items: {enum: Array.from({length: %d}, (_, i) => i %% 10).concat(11)}}, data = Array(%d).fill(11)`, choices, items))
	var debt int64
	bytes := allocated(func() {
		debt = inSlices(t, start(t, s, fmt.Sprintf(`for (let i = 0; i < %d; i++) Schema.validate(rule, data)`, checks)), 1000)
	})
	assert.GreaterOrEqual(t, s.Stats().Fuel, int64(checks*items))
	assert.Less(t, bytes, 32*s.Stats().Fuel, "bytes allocated for a unit of fuel")
	assert.Less(t, debt, int64(10_000))
}

func TestOrdinaryChecksAreCheap(t *testing.T) {
	added, without := checkFuel(t, `{"type": "array", "items": {"type": "object", "required": ["id"], "properties": {
		"id": {"type": "integer"}, "title": {"type": "string"}, "open": {"type": "boolean"},
		"tags": {"type": "array", "items": {"type": "string"}}}}}`,
		`Array.from({length: 1000}, (_, id) => ({id, title: "row " + id, open: true, tags: ["a", "b"]}))`)
	assert.Positive(t, added)
	assert.LessOrEqual(t, added, 2*without)
}

func TestImportAttributesCostInProportion(t *testing.T) {
	cost := func(count int) (fuel, bytes int64) {
		var attributes strings.Builder
		for i := range count {
			fmt.Fprintf(&attributes, "k%05d:'v',", i)
		}
		s := sandbox(t, djs.WithEval(djs.AsModule()))
		bytes = allocated(func() {
			_, err := s.Eval(t.Context(), "import 'a' with {"+attributes.String()+"}")
			require.Error(t, err, "there is no such module")
		})
		return s.Stats().Fuel, bytes
	}
	fewFuel, fewBytes := cost(2000)
	manyFuel, manyBytes := cost(20_000)
	assert.Greater(t, fewFuel, int64(2000))
	assert.Less(t, manyFuel, 20*fewFuel)
	assert.Less(t, manyBytes, 20*fewBytes)
}

// collidingKeys returns names whose hashes fall in one small part of a table.
func collidingKeys(count int) (keys []string) {
	var buffer [16]byte
	for i := int64(1e11); len(keys) < count; i++ {
		key := strconv.AppendInt(buffer[:0], i, 36)
		high, low := bits.Mul64(8^binary.LittleEndian.Uint64(key)^0x2D358DCCAA6C78A5, 0x9E3779B97F4A7C15)
		if h := high ^ low; uint32(h^h>>32)&(1<<17-1) < 1024 {
			keys = append(keys, string(key))
		}
	}
	return keys
}

func TestCollidingKeysDoNotStallASlice(t *testing.T) {
	const count = 20_000
	s := sandbox(t)
	require.NoError(t, s.Set("keys", collidingKeys(count)))
	// The buffer brings a collection, which rebuilds the table of names without the dead one.
	debt := inSlices(t, start(t, s, `const o = {}; for (const k of keys) k in o; "dead" + keys.length in o; new ArrayBuffer(2e7), 0`), 100_000)
	require.Greater(t, s.Stats().Fuel, int64(count*count/16), "the hash has changed: give collidingKeys the new one")
	assert.Less(t, debt, int64(3*count), "no more than one lookup is owed at a time")
}

func TestAddFuelReachesAWaitingRun(t *testing.T) {
	budget := djs.NewBudget(100_000, 64<<20)
	s := sandbox(t, djs.WithBudget(budget))
	require.NoError(t, s.Set("ask", djs.External()))
	run := start(t, s, `await ask(); for (let i = 0; i < 1e6; i++);`)
	state, err := run.Slice(1e6)
	require.NoError(t, err)
	require.Equal(t, djs.Waiting, state)
	budget.AddFuel(1e9)
	require.NoError(t, run.Pending()[0].Settle(nil, nil))
	_, err = run.Wait()
	assert.NoError(t, err)
}
