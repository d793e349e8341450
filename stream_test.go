package djs_test

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

// A table is a source of rows that counts what it has made, and says when it has stopped.
type table struct {
	made    atomic.Int64
	stopped chan struct{}
}

type tableRow struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

func withTable(t testing.TB, s *djs.Sandbox) *table {
	source := &table{stopped: make(chan struct{}, 100)}
	set(t, s, "rows", djs.Func(func(_ context.Context, n int) (iter.Seq2[tableRow, error], error) {
		return func(yield func(tableRow, error) bool) {
			defer func() { source.stopped <- struct{}{} }()
			for i := range max(n, -n) {
				if source.made.Add(1); !yield(tableRow{i, "row"}, nil) {
					return
				}
			}
			if n < 0 {
				yield(tableRow{}, errors.New("the connection broke"))
			}
		}, nil
	}))
	return source
}

func TestAStreamMakesItemsOnlyAsTheyAreAskedFor(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	source := withTable(t, s)
	eval(t, s, `rows(100); 1`)
	assert.Zero(t, source.made.Load())

	assert.Equal(t, "2", eval(t, s, `for await (const row of rows(100)) if (row.id === 2) return row.id`))
	assert.EqualValues(t, 3, source.made.Load())
	assert.Len(t, source.stopped, 1, "leaving the loop waits for the iterator to stop")
	<-source.stopped

	eval(t, s, `globalThis.open = rows(100); await open.next()`)
	<-source.stopped
	assert.Contains(t, failure[*djs.Exception](t, s, `await open.next()`).Message, "ended with the run")

	assert.Equal(t, "[0,1,null]", eval(t, s, `const two = rows(2); (await Promise.all([two.next(), two.next(), two.next()])).map(step => step.value?.id)`))
	assert.Equal(t, `[2,"the connection broke"]`, eval(t, s, `let n = 0; try { for await (const _ of rows(-2)) n++ } catch (e) { return [n, e.message] }`))
	assert.Contains(t, s.Declarations(), "AsyncIterable<")
}

func streamOf[T any](items ...T) *djs.HostFunc {
	return djs.FuncOf(func() iter.Seq2[T, error] {
		return func(yield func(T, error) bool) {
			for _, item := range items {
				if !yield(item, nil) {
					return
				}
			}
			yield(*new(T), errors.New("no more"))
		}
	})
}

func TestAStreamGivesItemsOfAnyTypeAndThenItsError(t *testing.T) {
	t.Parallel()
	for want, f := range map[string]*djs.HostFunc{
		`1|2|no more`:               streamOf(1, 2),
		`3|no more`:                 streamOf[uint8](3),
		`"a"|""|no more`:            streamOf("a", ""),
		`{"0":7}|null|no more`:      streamOf([]byte{7}, nil),
		`[1.5]|no more`:             streamOf(json.RawMessage(`[1.5]`)),
		`null|true|{"a":1}|no more`: streamOf[any](nil, true, map[string]any{"a": 1}),
		`"x"|"y"`:                   djs.FuncOf(func() iter.Seq[string] { return strings.SplitSeq("x y", " ") }),
	} {
		s := newSandbox(t)
		set(t, s, "items", f)
		assert.Equal(t, want, eval(t, s, `const seen = [];
			try { for await (const item of items()) seen.push(JSON.stringify(item)) } catch (e) { seen.push(e.message) }
			seen.join("|")`))
	}
}

func TestAStreamStopsAtItsTimeOutAndWithItsRun(t *testing.T) {
	t.Parallel()
	s, stopped := newSandbox(t), make(chan struct{})
	endless := func() iter.Seq[int] {
		return func(yield func(int) bool) {
			for yield(1) {
			}
			stopped <- struct{}{}
		}
	}
	set(t, s, "brief", djs.FuncOf(endless, djs.FuncTimeout(200*time.Millisecond)))
	set(t, s, "endless", djs.FuncOf(endless))
	set(t, s, "hasStopped", djs.AsyncFuncOf(func() { <-stopped }))
	set(t, s, "never", djs.External())
	assert.Contains(t, failure[*djs.Exception](t, s, `const items = brief(); await items.next(); await hasStopped(); for await (const _ of items);`).Message, "timed out")

	run := start(t, s, `await endless().next(); await never()`)
	untilAsked(t, run)
	run.Abort(nil)
	<-stopped
}

func TestManyItemsPassThroughASmallCapBothWays(t *testing.T) {
	t.Parallel()
	count := 1_000_000
	if testing.Short() {
		count /= 100
	}
	s := newSandbox(t, djs.WithMaxHeap(1<<20))
	withTable(t, s)
	eval(t, s, `async function* ids(n) { for await (const row of rows(n)) yield row.id }`)
	seen := 0
	for item, err := range s.Iterate(t.Context(), "ids", count) {
		var id int
		if err != nil || item.Decode(&id) != nil || id != seen {
			require.Failf(t, "a wrong item", "%v, %v after %d", item, err, seen)
		}
		seen++
	}
	assert.Equal(t, count, seen)
}

func TestTheHostRangesOverAGenerator(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, djs.WithMaxFuel(1_000_000))
	eval(t, s, `var made = 0, closed = false
		function* count(from) { try { for (;;) yield (made++, from++) } finally { closed = true } }
		async function* slow() { yield 1; await new Promise(r => setTimeout(r, 1000)); throw new TypeError("late") }
		var list = async () => ["a", "b"], five = () => 5`)
	collect := func(path string, most int, args ...any) (items []string, last error) {
		for item, err := range s.Iterate(t.Context(), path, args...) {
			if last = err; err == nil {
				items = append(items, item.String())
			}
			if len(items) == most {
				break
			}
		}
		return items, last
	}
	items, err := collect("count", 3, 10)
	require.NoError(t, err)
	assert.Equal(t, []string{"10", "11", "12"}, items)
	assert.Equal(t, "[3,true]", eval(t, s, `[made, closed]`))

	items, err = collect("slow", -1)
	assert.Equal(t, []string{"1"}, items)
	assert.Equal(t, "late", as[*djs.Exception](t, err).Message)

	items, _ = collect("list", -1)
	assert.Equal(t, []string{"a", "b"}, items)
	_, err = collect("five", -1)
	assert.ErrorContains(t, err, "iterable")
	_, err = collect("count", -1, 0)
	assert.Equal(t, djs.Fuel, as[*djs.LimitError](t, err).Resource)

	assert.Panics(t, func() {
		for _, err := range s.Iterate(t.Context(), "count", 0) {
			require.NoError(t, err)
			panic("in the loop")
		}
	})
	assert.Equal(t, "1", eval(t, s, `1`))
}

func TestIteratingInSlicesCostsTheSame(t *testing.T) {
	t.Parallel()
	var fuels []int64
	for _, size := range []int64{1, 97, djs.Unlimited} {
		s := newSandbox(t)
		eval(t, s, `function* squares() { for (let i = 0; i < 5; i++) yield i * i; return "end" }`)
		run, err := s.StartIterate(t.Context(), "squares")
		require.NoError(t, err)
		var items string
		for state := djs.Runnable; state != djs.Done; {
			state, err = run.Slice(size)
			require.NoError(t, err)
			if item, ok := run.Item(); ok {
				items += item.String() + " "
				<-run.Ready()
			}
		}
		result, _ := run.Wait()
		assert.Equal(t, "0 1 4 9 16 end", items+result.String())
		fuels = append(fuels, run.Stats().Fuel)
	}
	assert.Equal(t, []int64{fuels[0], fuels[0], fuels[0]}, fuels)
}

func TestASignalCancelsACallAndItsContext(t *testing.T) {
	t.Parallel()
	s, cancelled := newSandbox(t), make(chan struct{})
	set(t, s, "hang", djs.AsyncFuncOf(func(ctx context.Context, _ string) {
		<-ctx.Done()
		close(cancelled)
	}))
	set(t, s, "until", djs.AsyncFuncOf(func() { <-cancelled }))
	withTable(t, s)
	assert.Equal(t, "enough", eval(t, s, `const c = new AbortController(), call = hang("x", {signal: c.signal}).catch(e => e)
		c.abort("enough"); await until(); return call`))
	assert.Equal(t, "AbortError", eval(t, s, `const d = new AbortController()
		try { for await (const _ of rows(1e9, d.signal)) d.abort() } catch (e) { return e.name }`))
}

func BenchmarkStreamItem(b *testing.B) {
	b.Run("RowToTheScript", func(b *testing.B) {
		s := newSandbox(b)
		withTable(b, s)
		set(b, s, "n", b.N)
		eval(b, s, `for await (const row of rows(n));`)
	})
	b.Run("NumberToTheScript", func(b *testing.B) {
		s := newSandbox(b)
		set(b, s, "numbers", djs.FuncOf(func() iter.Seq[int] {
			return func(yield func(int) bool) {
				for i := 0; i < b.N && yield(i); i++ {
				}
			}
		}))
		eval(b, s, `for await (const n of numbers());`)
	})
	b.Run("NumberToTheHost", func(b *testing.B) {
		s := newSandbox(b)
		eval(b, s, `function* count(n) { while (n-- > 0) yield n }`)
		for _, err := range s.Iterate(b.Context(), "count", b.N) {
			if err != nil {
				b.Fatal(err)
			}
		}
	})
}
