package acceptance

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestAScriptCatchesOutOfMemoryAndGoesOn(t *testing.T) {
	box := sandbox(t, djs.WithMaxHeap(16*mebibyte))
	assert.Regexp(t, `^InternalError: out of memory.*, 15 held, then 15$`, eval(t, box, `
		const held = [], fill = () => { for (;;) held.push("x".repeat(1 << 20)) };
		let text;
		try { fill() } catch (e) { text = e + ", " + held.length + " held" }
		held.length = 0;
		try { fill() } catch { text += ", then " + held.length }
		text`))
	assert.LessOrEqual(t, box.Stats().PeakHeap, int64(16*mebibyte))
}

func TestScatteredGarbageMakesRoomForALargeString(t *testing.T) {
	box := sandbox(t, djs.WithMaxHeap(16*mebibyte))
	assert.Equal(t, "3355443", eval(t, box, `
		let list = null;
		try { for (;;) list = {next: list} } catch {}
		for (let node = list; node?.next; node = node.next) node.next = node.next.next;
		"x".repeat((16 << 20) / 5).length`))
	assert.Greater(t, box.Stats().PeakHeap, int64(15*mebibyte))
}

func TestAnEndlessLoopRunsOutOfFuel(t *testing.T) {
	box := sandbox(t, djs.WithMaxFuel(1_000_000))
	_, err := box.Eval(t.Context(), `for(;;){}`)
	requireLimit(t, err, djs.Fuel)
	assert.ErrorContains(t, err, "out of fuel after 1000000 units")
	assert.Equal(t, "2", eval(t, box, `1 + 1`))
}

func TestEndlessRecursionIsARangeError(t *testing.T) {
	assert.Equal(t, "RangeError: Maximum call stack size exceeded", eval(t, sandbox(t, djs.WithMaxHeap(16*mebibyte)),
		`function f() { f() } try { f() } catch (e) { String(e) }`))
}

func TestAMillionBracketsAreASyntaxError(t *testing.T) {
	for _, pair := range []string{"()", "[]", "{}"} {
		_, err := djs.Compile("deep.js", "\n"+nest(pair[:1], "0", pair[1:], 1_000_000))
		var syntax *djs.SyntaxError
		require.ErrorAs(t, err, &syntax)
		assert.Contains(t, syntax.Message, "stack overflow")
		assert.Equal(t, 2, syntax.At.Line)
		assert.Greater(t, syntax.At.Column, 1000)
	}
}
