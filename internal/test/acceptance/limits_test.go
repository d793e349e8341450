package acceptance

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestFuelIsExactAndNoHandlerSeesItsEnd(t *testing.T) {
	p := compile(t, `var handled = false;
		try { for (let i = 0; i < 1000; i++) await i } catch { handled = true }`)
	box := sandbox(t)
	_, err := box.Run(t.Context(), p)
	require.NoError(t, err)
	price := box.Stats().Fuel

	_, err = sandbox(t, djs.WithMaxFuel(price)).Run(t.Context(), p)
	assert.NoError(t, err)
	_, err = sandbox(t, djs.WithMaxFuel(price-1)).Run(t.Context(), p)
	requireLimit(t, err, djs.Fuel)
	assert.ErrorContains(t, err, fmt.Sprintf("out of fuel after %d units", price-1))

	box = sandbox(t, djs.WithMaxFuel(price))
	_, err = box.Eval(t.Context(), `globalThis.seen = "";
		(async () => { try { for (;;) await 0 } catch { seen += "catch" } finally { seen += "finally" } })().catch(() => seen += "handler")`)
	requireLimit(t, err, djs.Fuel)
	assert.Empty(t, eval(t, box, `seen`))
}

func TestABlockingRunSeesItsContextWithinAMillionUnits(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	box := sandbox(t)
	require.NoError(t, box.Set("cancel", djs.Func(func(context.Context, djs.Args) (bool, error) { cancel(); return true, nil })))
	_, err := box.Eval(ctx, `cancel(); for (;;);`)
	assert.ErrorIs(t, err, context.Canceled)
	assert.LessOrEqual(t, box.Stats().Fuel, int64(1_010_000))
}

func TestTheRangeOfTheCap(t *testing.T) {
	_, err := djs.New(djs.WithMaxHeap(256<<10 - 1))
	assert.ErrorContains(t, err, "WithMaxHeap takes at least 262144")
	for _, limit := range []int64{256 << 10, 4 << 30, djs.Unlimited} {
		assert.Equal(t, "2,4", eval(t, sandbox(t, djs.WithMaxHeap(limit)), `[1, 2].map(x => 2 * x).join()`))
	}
}

// largest returns the largest size below beyond that fits.
func largest(beyond int64, fits func(int64) bool) int64 {
	size := int64(0)
	for beyond-size > 1 {
		if middle := (size + beyond) / 2; fits(middle) {
			size = middle
		} else {
			beyond = middle
		}
	}
	return size
}

func TestTheCapLessItsReserveCanBeFilledToTheWord(t *testing.T) {
	for limit, reserve := range map[int64]int64{mebibyte: mebibyte / 32, 40 * mebibyte: mebibyte} {
		p, peak := compile(t, `new ArrayBuffer(size), 0`), int64(0)
		largest(limit, func(size int64) bool {
			box := sandbox(t, djs.WithMaxHeap(limit))
			defer func() { require.NoError(t, box.Close()) }()
			require.NoError(t, box.Set("size", size))
			_, err := box.Run(t.Context(), p)
			if err != nil {
				require.ErrorContains(t, err, "InternalError: out of memory")
				return false
			}
			peak = box.Stats().PeakHeap
			return true
		})
		assert.InDelta(t, limit-reserve-4, peak, 4)
	}
}

func TestTheReserveOpensForEachHandler(t *testing.T) {
	assert.Equal(t, "20000,20000,20000", eval(t, sandbox(t, djs.WithMaxHeap(mebibyte)), `
		const sizes = [0, 0, 0];
		for (let i = 0; i < 3; i++) {
			let list = null;
			try { for (;;) list = {list} } catch { sizes[i] = "x".repeat(20000).length }
		}
		sizes.join()`))
	assert.Contains(t, eval(t, sandbox(t, djs.WithMaxHeap(mebibyte)), `
		let list = null;
		try { for (;;) list = {list} } catch { "x".repeat(40000) }`), "out of memory")
}

func TestLimitsOnMemoryThatNoScriptSees(t *testing.T) {
	for resource, options := range map[djs.Resource][]djs.Option{
		djs.Heap:         {djs.WithMaxHeap(8 * mebibyte), djs.WithFatalOOM()},
		djs.BudgetMemory: {djs.WithBudget(djs.NewBudget(djs.Unlimited, 8*mebibyte))},
	} {
		box := sandbox(t, options...)
		_, err := box.Eval(t.Context(), `globalThis.seen = "";
			try { new ArrayBuffer(8 << 20) } catch { seen += "catch" } finally { seen += "finally" }`)
		requireLimit(t, err, resource)
		assert.Equal(t, "6291456", eval(t, box, `seen + new ArrayBuffer(6 << 20).byteLength`), resource)
	}
}

func TestFixedLimits(t *testing.T) {
	const (
		overflow = "RangeError: Maximum call stack size exceeded"
		nesting  = "SyntaxError: stack overflow"
		helpers  = `const nest = (open, core, close, n) => open.repeat(n) + core + close.repeat(n);
			const deep = n => { let a = []; while (--n) a = [a]; return a };`
	)
	for name, c := range map[string]struct {
		use             string // does n of something
		inside, outside int
		refusal         string
	}{
		"frames":             {`(function f(n) { if (n) f(n - 1) })(n)`, 1<<17 - 4, 1<<17 - 3, overflow},
		"value stack":        {`Math.max.apply(null, Array(n))`, 1<<20 - 360, 1<<20 - 320, overflow},
		"native re-entry":    {`(function f(n) { if (n) Reflect.get({get x() { f(n - 1) }}, "x") })(n)`, 5999, 6000, overflow},
		"callbacks":          {`(function f(n) { if (n) [n - 1].forEach(f) })(n)`, 5999, 6000, overflow},
		"traps":              {`(function f(n) { if (n) new Proxy({}, {get() { f(n - 1) }}).x })(n)`, 2999, 3000, overflow},
		"toString":           {`(function f(n) { if (n) String({toString() { f(n - 1) }}) })(n)`, 5999, 6000, overflow},
		"JSON.stringify":     {`JSON.stringify(deep(n))`, 5000, 5001, "RangeError"},
		"JSON.parse":         {`JSON.parse(nest("[", "", "]", n))`, 5000, 5001, "SyntaxError"},
		"brackets":           {`eval(nest("[", "", "]", n))`, 1999, 2000, nesting},
		"capturing scopes":   {`eval(nest("{ let x; () => x;", "", "}", n))`, 2990, 3000, nesting},
		"regex nesting":      {`RegExp(nest("(?:", "", ")", n))`, 1000, 1001, "SyntaxError"},
		"regex groups":       {`RegExp("()".repeat(n))`, 32767, 32768, "SyntaxError"},
		"regex class terms":  {`RegExp("[" + "\\p{L}".repeat(n) + "]", "u")`, 999, 1000, "SyntaxError"},
		"regex steps":        {`RegExp("[" + "a".repeat(n) + "]")`, 231_000, 232_000, "SyntaxError"},
		"regex literals":     {`eval(Array.from({length: n}, (_, i) => "/" + i + ".".repeat(70000) + "/;").join(""))`, 1, 2, "SyntaxError"},
		"BigInt":             {`1n << BigInt(n - 1)`, 1 << 20, 1<<20 + 1, "RangeError"},
		"BigInt from text":   {`BigInt("0b" + "1".repeat(n))`, 1 << 20, 1<<20 + 1, "RangeError"},
		"string length":      {`let s = "", part = "x"; for (; n; n >>= 1) { if (n & 1) s += part; if (n > 1) part += part }`, 1<<29 - 24, 1<<29 - 23, "RangeError"},
		"depth of a copy":    {`take(deep(n))`, 5000, 5001, "5000"},
		"size of a copy":     {`take("x".repeat(n))`, 4*mebibyte - 5, 4*mebibyte - 4, "WithMaxCopy"},
		"host calls":         {`while (n--) take()`, 10_000, 10_001, "host calls"},
		"bytes on a console": {`console.log("x".repeat(n - 1))`, 4 * mebibyte, 4*mebibyte + 1, "console"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			use := func(n int) error {
				box := sandbox(t, djs.WithConsole(io.Discard))
				require.NoError(t, box.Set("take", djs.Func(func(context.Context, djs.Args) (bool, error) { return true, nil })))
				_, err := box.Eval(t.Context(), fmt.Sprintf("%s (n => { %s })(%d)", helpers, c.use, n))
				return errors.Join(err, box.Close())
			}
			assert.NoError(t, use(c.inside))
			assert.ErrorContains(t, use(c.outside), c.refusal)
		})
	}
}

func TestFlatChainsAreNotNesting(t *testing.T) {
	const links = 100_000
	for source, want := range map[string]string{
		"let a = 1; 0" + strings.Repeat("+a", links):                                        "100000",
		"let a = 0;" + strings.Repeat("if (a) a++; else ", links) + "'last'":                "last",
		"let n = 0, a = {f() { n++; return a }}; a" + strings.Repeat(".f()", links) + ", n": "100000",
	} {
		assert.Equal(t, want, eval(t, sandbox(t), source))
	}
}

func TestLargeCountsAndPropertiesCompileSmall(t *testing.T) {
	assert.Equal(t, "false", eval(t, sandbox(t, djs.WithMaxHeap(256<<10), djs.WithMaxFuel(50_000)),
		`/(?:\p{L}{1000000}\P{Script=Han}){1000000}/u.test("abc")`))
}

func TestSourceSize(t *testing.T) {
	source := strings.Repeat(" ", 32*mebibyte+1)
	_, err := djs.Compile("large.js", source[1:])
	assert.NoError(t, err)
	_, err = djs.Compile("large.js", source)
	requireLimit(t, err, djs.SourceSize)
	_, err = sandbox(t).Eval(t.Context(), source)
	requireLimit(t, err, djs.SourceSize)

	_, err = djs.Compile("small.js", "1+1", djs.MaxSourceSize(3))
	assert.NoError(t, err)
	_, err = djs.Compile("small.js", "1+1", djs.MaxSourceSize(2))
	requireLimit(t, err, djs.SourceSize)
}

// The longest buffer is valid but does not fit the cap, so the two errors tell the sides apart.
func TestTheLongestArrayBuffer(t *testing.T) {
	const attempt = `try { new ArrayBuffer(%s) } catch (e) { e.name }`
	assert.Equal(t, "InternalError", eval(t, sandbox(t), fmt.Sprintf(attempt, "2 ** 31 - 1")))
	assert.Equal(t, "RangeError", eval(t, sandbox(t), fmt.Sprintf(attempt, "2 ** 31")))
}
