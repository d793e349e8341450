package probe

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// An operation is an expression, with the statements that make its operands.
type operation struct{ setup, expression string }

// measure prepares an operation for free, and then counts it under a budget.
func (op operation) measure(t *testing.T, heapCap, budget int64) (used usage, outcome string) {
	vm := jstest.New(t, config(heapCap))
	defer vm.Close()
	vm.Begin(interp.NoLimit, nil)
	eval(t, vm, op.setup+"; var operation = () => "+op.expression)
	assert.NoError(t, vm.Heap().Collect())
	vm.Finish()

	run := begin(vm, budget)
	f := global(vm, "operation")
	var err error
	used = run.count(func() { _, err = vm.Call(f, interp.Undefined) })
	if _, ending := vm.Ending(); ending != nil {
		return used, ending.Error()
	}
	if exception, ok := vm.Catch(err); ok {
		return used, vm.Excerpt(must(vm.ToString(exception)), 100)
	}
	return used, "returns"
}

const (
	sharedNesting = `var dag = ["x".repeat(100)]; for (let i = 0; i < 9; i++) dag = new Array(10).fill(dag)`
	outOfFuel     = "out of fuel"
	outOfMemory   = "InternalError: out of memory"
)

// Each amplifier asks for 20 MB or more, and knows so before it starts.
var amplifiers = []operation{
	{``, `"x".repeat(5e7)`},
	{``, `"x".padStart(5e7, "ab")`},
	{``, `"x".padEnd(5e7)`},
	{``, `new Array(5e6).fill(0)`},
	{``, `Array.from({length: 5e6})`},
	{``, `new Array(5e6).toReversed()`},
	{`var glue = "-".repeat(1e5), parts = new Array(500).fill("a")`, `parts.join(glue)`},
	{`var parts = new Array(500).fill("-".repeat(1e5))`, `parts.join("")`},
	{`var rows = new Array(500).fill(new Array(1e4).fill(0))`, `rows.flat()`},
	{sharedNesting, `dag.flat(Infinity)`},
	{`var rows = new Array(500).fill(new Array(1e4).fill(0))`, `[].concat(...rows)`},
	{`var text = "a".repeat(1e5), template = "$'".repeat(500)`, `text.replace("a", template)`},
	{`var text = "a".repeat(1e5), template = "$'".repeat(500), a = /a/; a.test("a")`, `text.replace(a, template)`},
	{`var rope = "x".repeat(1e5); for (let i = 0; i < 9; i++) rope += rope`, `rope.indexOf("y")`},
	{``, `new ArrayBuffer(5e7)`},
	{``, `new Float64Array(5e6)`},
	{`var small = new ArrayBuffer(8, {maxByteLength: 1e8})`, `small.resize(5e7)`},
	{`var small = new ArrayBuffer(8)`, `small.transfer(5e7)`},
}

const nothing = 16 << 10

func assertAllocatesAtMost(t *testing.T, bytes int64, used usage, op operation) {
	t.Helper()
	assert.LessOrEqual(t, used.arenaBytes, bytes, "arena: %s", op.expression)
	assert.LessOrEqual(t, used.goBytes-used.grownBytes, bytes+goSlack, "Go: %s", op.expression)
	assert.LessOrEqual(t, used.grownBytes, int64(8<<20), "the arena grew: %s", op.expression)
}

func TestAmplifiersFailBeforeTheyAllocate(t *testing.T) {
	for _, op := range amplifiers {
		used, outcome := op.measure(t, 256<<20, 50_000)
		assert.Equal(t, outOfFuel, outcome, op.expression)
		assertAllocatesAtMost(t, nothing, used, op)

		used, outcome = op.measure(t, 8<<20, interp.NoLimit)
		assert.Contains(t, outcome, outOfMemory, op.expression)
		assertAllocatesAtMost(t, nothing, used, op)
	}
}

func TestBigIntsFailBeforeTheyAllocate(t *testing.T) {
	for _, op := range []operation{{``, `1n << 1000000n`}, {``, `3n ** 600000n`}, {``, `BigInt.asUintN(1e6, -1n)`}} {
		used, outcome := op.measure(t, 256<<20, 5000)
		assert.Equal(t, outOfFuel, outcome, op.expression)
		assertAllocatesAtMost(t, nothing, used, op)

		used, outcome = op.measure(t, 256<<10, interp.NoLimit)
		assert.Contains(t, outcome, outOfMemory, op.expression)
		assertAllocatesAtMost(t, nothing, used, op)
	}
	for _, op := range []operation{{``, `1n << 1000000000n`}, {``, `7n ** 1000000000n`}} {
		used, outcome := op.measure(t, 256<<20, interp.NoLimit)
		assert.Contains(t, outcome, "RangeError", op.expression)
		assertAllocatesAtMost(t, nothing, used, op)
	}
}

// These can run a script at any node, so their size is not known ahead.
func TestWalksOfSharedNestingPayAsTheyGo(t *testing.T) {
	const budget, heapCap = 5000, 512 << 10
	for _, expression := range []string{`JSON.stringify(dag)`, `String(dag)`} {
		op := operation{sharedNesting, expression}
		used, outcome := op.measure(t, 256<<20, budget)
		assert.Equal(t, outOfFuel, outcome, expression)
		assertAllocatesAtMost(t, budget*bytesPerUnit, used, op)

		used, outcome = op.measure(t, heapCap, interp.NoLimit)
		assert.Contains(t, outcome, outOfMemory, expression)
		assertAllocatesAtMost(t, heapCap, used, op)
	}
}
