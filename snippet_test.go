package djs_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func newSnippetSandbox(t testing.TB, opts ...djs.Option) *djs.Sandbox {
	return newSandbox(t, append(opts, djs.WithEval(djs.AsSnippet()))...)
}

func TestASnippetGivesWhatItsAuthorMeant(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{
		"Here it is:\n```ts\nconst n: number = 2\nn * 2\n```\nDone.":                                           "4",
		`async () => { return 1 }`:                                                                             "1",
		`await 0; export default async function () { return "x" }`:                                             "x",
		`({m: new Map([["a", new Set([1])]]), get g() { return 2 }, d: new Date(0), u: undefined})`:            `{"m":{"a":[1]},"g":2,"d":"1970-01-01T00:00:00.000Z"}`,
		`setInterval(() => { throw 1 }, 1000); Promise.race([1, new Promise((_, no) => setTimeout(no, 1e4))])`: "1",
		`const p = Promise.reject(1); await new Promise(r => setTimeout(r, 5)); p.catch(e => e + 1)`:           "2",
	} {
		assert.Equal(t, want, eval(t, newSnippetSandbox(t), script))
	}
	s := newSnippetSandbox(t)
	assert.Contains(t, failure[*djs.Exception](t, s, `({rows: [Promise.resolve()]})`).Message, "result.rows[0]")
	set(t, s, "erase", djs.FuncOf(func() { t.Error("a tool was called that the snippet only named") }))
	assert.Contains(t, failure[*djs.Exception](t, s, `erase`).Message, "result is a function")
	assert.Equal(t, "lost", failure[*djs.Exception](t, s, `Promise.reject(new Error("lost")); 1`).Message)
	assert.Equal(t, "why", failure[*djs.Exception](t, s, `Promise.reject(new Error("why")); await new Promise(() => {})`).Message)
	assert.Equal(t, "TypeError", failure[*djs.Exception](t, s, `const a = null.x`).Name)
	assert.Equal(t, "1", eval(t, s, `const a = 1; a`))
	assert.Equal(t, "2", eval(t, s, `let a = 2; a`))
}

func TestCallsThatASnippetDidNotAwaitGetAGracePeriod(t *testing.T) {
	t.Parallel()
	var cancelled []string
	trace := djs.WithTrace(func(call djs.CallTrace) {
		if call.Err == djs.ErrCancelled {
			cancelled = append(cancelled, call.Name)
		}
	})
	s, sent := newSnippetSandbox(t, djs.WithGracePeriod(time.Hour), trace), make(chan int, 10)
	set(t, s, "send", djs.AsyncFuncOf(func(n int) { sent <- n }))
	const sleep = `const sleep = ms => new Promise(r => setTimeout(r, ms));`
	assert.Equal(t, "ok", eval(t, s, sleep+`send(1).then(() => sleep(10)).then(() => send(2)).then(() => sleep(1e8)).then(() => send(3)); "ok"`))
	assert.Len(t, sent, 2)
	assert.Equal(t, "x", failure[*djs.Exception](t, s, `send(4).then(() => send(5)); throw new Error("x")`).Message)
	assert.Len(t, sent, 4)
	assert.Empty(t, cancelled)

	s = newSnippetSandbox(t, djs.WithGracePeriod(time.Millisecond), trace)
	set(t, s, "hang", djs.AsyncFuncOf(func(ctx context.Context) { <-ctx.Done() }))
	assert.Equal(t, "undefined", eval(t, s, `void hang()`))
	assert.Equal(t, []string{"hang"}, cancelled)
}

func TestADrivenClockLeavesTimersToTheHost(t *testing.T) {
	t.Parallel()
	now := time.Unix(1000, 0)
	s := newSnippetSandbox(t, djs.WithDrivenClock(func() time.Time { return now }))
	set(t, s, "never", djs.External())
	run, err := s.StartEval(t.Context(), `await new Promise(r => setTimeout(r, 1)); never(); Date.now()`)
	require.NoError(t, err)
	for _, wait := range []time.Duration{time.Millisecond, 3 * time.Second} {
		slice(t, run, djs.Unlimited, djs.Waiting)
		time.Sleep(3 * time.Millisecond)
		slice(t, run, djs.Unlimited, djs.Waiting)
		due, ok := run.Due()
		require.True(t, ok)
		assert.Equal(t, wait, due.Sub(now))
		now = due
	}
	slice(t, run, djs.Unlimited, djs.Done)
	result, _ := run.Wait()
	assert.Equal(t, "1000001", result.String())
}
