package djs_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

// A disk is a journal's store in memory. It knows what a crash of the machine would leave.
type disk struct {
	data          []byte
	synced, syncs int
	// room is how many bytes fit, if it is not zero.
	room int
}

var errDiskFull = errors.New("no space left")

func (d *disk) Load() ([]byte, error) { return slices.Clone(d.data), nil }

func (d *disk) Append(offset int64, data []byte) error {
	if d.data = append(d.data[:offset], data...); d.room > 0 && len(d.data) > d.room {
		d.data = d.data[:max(d.room, int(offset))]
		return errDiskFull
	}
	return nil
}

func (d *disk) Sync() error {
	d.synced, d.syncs = len(d.data), d.syncs+1
	return nil
}

func (d *disk) copy() *disk { return &disk{data: slices.Clone(d.data), synced: len(d.data)} }

// A bank has tools with effects, and remembers the calls that reached it.
type bank struct {
	mu   sync.Mutex
	keys map[string][]string // by function
}

func (b *bank) open(t testing.TB, store djs.JournalStore, opts ...djs.Option) *djs.Sandbox {
	t.Helper()
	s := newSandbox(t, append(opts, djs.WithJournal(store))...)
	double := func(ctx context.Context, n int) int {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.keys == nil {
			b.keys = map[string][]string{}
		}
		call := djs.CallOf(ctx)
		b.keys[call.Name()] = append(b.keys[call.Name()], call.IdempotencyKey())
		return 2 * n
	}
	set(t, s, "pay", djs.AsyncFuncOf(double))
	set(t, s, "payNow", djs.FuncOf(double))
	set(t, s, "look", djs.AsyncFuncOf(double, djs.FuncRepeatable()))
	set(t, s, "ask", djs.External())
	return s
}

func (b *bank) calls(name string) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.keys[name])
}

func resume(t testing.TB, s *djs.Sandbox) *djs.Run {
	t.Helper()
	run, err := s.Resume(context.Background())
	require.NoError(t, err)
	require.NotNil(t, run)
	return run
}

func resultOf(t testing.TB, run *djs.Run) string {
	t.Helper()
	v, err := run.Wait()
	require.NoError(t, err)
	return v.String()
}

// untilAsked drives a run until it waits for an external call.
func untilAsked(t testing.TB, run *djs.Run) *djs.HostCall {
	t.Helper()
	for ; ; <-run.Ready() {
		if slice(t, run, djs.Unlimited, djs.Waiting); len(run.Pending()) > 0 {
			return run.Pending()[0]
		}
	}
}

func TestAWaitingRunIsDroppedAndBroughtBack(t *testing.T) {
	t.Parallel()
	var b bank
	var out strings.Builder
	store := &disk{}
	s := b.open(t, store, djs.WithConsole(&out), djs.WithClock(time.Now), djs.WithSeed(7))
	set(t, s, "input", 21)
	call := untilAsked(t, start(t, s, `const paid = await pay(input), drawn = [Math.random(), Date.now()]
		console.log("paid")
		const answer = await ask(drawn)
		console.log("answered");
		[paid, drawn, answer]`))
	assert.False(t, call.Repeated())
	require.NoError(t, s.Close())

	run := resume(t, b.open(t, store, djs.WithConsole(&out)))
	again := untilAsked(t, run)
	assert.True(t, again.Repeated())
	assert.Equal(t, call.IdempotencyKey(), again.IdempotencyKey())
	assert.Equal(t, 3, again.Position().Line)
	require.NoError(t, again.Settle("yes", nil))
	want := `[42,` + call.Args()[0].String() + `,"yes"]`
	assert.Equal(t, want, resultOf(t, run))

	ended := store.copy()
	assert.Equal(t, want, resultOf(t, resume(t, b.open(t, store, djs.WithConsole(&out)))))
	assert.Equal(t, ended.data, store.data)
	assert.Equal(t, "paid\nanswered\n", out.String())
	assert.Len(t, b.calls("pay"), 1)
}

func TestATimerIsDueAtTheSameTimeAfterARestart(t *testing.T) {
	t.Parallel()
	now, store := time.Unix(1_000_000, 0), &disk{}
	clock := djs.WithClock(func() time.Time { return now })
	s := newSandbox(t, clock, djs.WithJournal(store))
	run := start(t, s, `await new Promise(r => setTimeout(r, 86_400_000)); "woke"`)
	slice(t, run, djs.Unlimited, djs.Waiting)
	due, _ := run.Due()
	assert.Equal(t, 24*time.Hour, due.Sub(now))
	require.NoError(t, s.Close())

	now = due
	run = resume(t, newSandbox(t, clock, djs.WithJournal(store)))
	slice(t, run, djs.Unlimited, djs.Done)
	assert.Equal(t, "woke", resultOf(t, run))
}

func TestALostAnswerIsAskedForAgainOnlyIfThatIsSafe(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{"pay": "UnknownOutcomeError", "payNow": "UnknownOutcomeError", "look": "2"} {
		var b bank
		script, store := `try { return await `+name+`(1) } catch (e) { return e.name }`, &disk{}
		s := b.open(t, store)
		var crashed *disk
		crash := func(ctx context.Context, _ int) string {
			crashed = &disk{data: slices.Clone(store.data[:store.synced])}
			return djs.CallOf(ctx).IdempotencyKey()
		}
		if name == "payNow" {
			set(t, s, name, djs.FuncOf(crash))
		} else {
			set(t, s, name, djs.AsyncFuncOf(crash))
		}
		key := eval(t, s, script)

		assert.Equal(t, want, eval(t, b.open(t, crashed), script), name)
		if name == "look" {
			assert.Equal(t, []string{key}, b.calls(name))
		} else {
			assert.Empty(t, b.calls(name))
		}
	}
}

func TestParallelCallsShareOneSync(t *testing.T) {
	t.Parallel()
	var b bank
	store := &disk{}
	eval(t, b.open(t, store), `Promise.all(Array.from({length: 50}, (_, i) => pay(i)))`)
	assert.Equal(t, 2, store.syncs, "one before the calls and one at the end")
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(b.calls("pay")))), 50)
}

func TestAJournalOfSomethingElseIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	var recorded bank
	const script = `await pay(1); await ask()`
	store := &disk{}
	s := recorded.open(t, store)
	set(t, s, "input", 1)
	untilAsked(t, start(t, s, script))
	require.NoError(t, s.Close())

	for want, misuse := range map[string]func(*djs.Sandbox) error{
		"ran other source": func(s *djs.Sandbox) error {
			set(t, s, "input", 1)
			_, err := s.Eval(t.Context(), `await pay(2)`)
			return err
		},
		"set input to other data": func(s *djs.Sandbox) error { return s.Set("input", 2) },
		"where the journal has a call of pay": func(s *djs.Sandbox) error {
			require.NoError(t, s.Set("pay", djs.AsyncFuncOf(func(int) {}, djs.FuncSchema(parseSchema(t, `false`)))))
			_, err := resume(t, s).Wait()
			return err
		},
	} {
		var b bank
		again := store.copy()
		s := b.open(t, again)
		err := misuse(s)
		assert.ErrorIs(t, err, djs.ErrJournal)
		assert.ErrorContains(t, err, want)
		_, err = s.Eval(t.Context(), `pay(3)`)
		assert.ErrorIs(t, err, djs.ErrJournal)
		require.NoError(t, s.Close())
		assert.Empty(t, b.keys)
		assert.Equal(t, store.data, again.data)
	}

	for want, data := range map[string][]byte{
		"it has version 2":  bytes.Replace(store.data, []byte("journal 1"), []byte("journal 2"), 1),
		"line ends":         bytes.ReplaceAll(store.data, []byte("\n"), []byte("\r\n")),
		"does not begin as": []byte(`{"not": "a journal"}`),
	} {
		_, err := djs.New(djs.WithJournal(&disk{data: data}))
		assert.ErrorIs(t, err, djs.ErrJournal)
		assert.ErrorContains(t, err, want)
	}
	_, err := djs.New(djs.WithJournal(store), djs.WithLocation(time.FixedZone("JST", 9*3600)))
	assert.ErrorContains(t, err, "time zone")
}

func TestAFullDiskStopsARunBeforeItsNextCall(t *testing.T) {
	t.Parallel()
	const script = `let sum = 0; for (let i = 0; i < 50; i++) sum += await look(i); sum`
	var b bank
	store := &disk{room: 1000}
	_, err := b.open(t, store).Eval(t.Context(), script)
	assert.ErrorIs(t, err, djs.ErrJournal)
	assert.ErrorIs(t, err, errDiskFull)
	assert.Len(t, b.calls("look"), store.syncs)

	store.room = 0
	assert.Equal(t, djs.JournalSize, failure[*djs.LimitError](t, b.open(t, store, djs.WithMaxJournal(2000)), script).Resource)
	assert.Equal(t, "2450", eval(t, b.open(t, store), script))
	assert.Len(t, slices.Compact(b.calls("look")), 50)
}

func TestARestartRefillsNothing(t *testing.T) {
	t.Parallel()
	for resource, limit := range map[djs.Resource]djs.Option{djs.HostCalls: djs.WithMaxHostCalls(5), djs.Fuel: djs.WithMaxFuel(8000)} {
		store, answers := &disk{}, 0
		var err error
		for err == nil {
			s := new(bank).open(t, store, limit)
			run := start(t, s, `for (;;) await ask()`)
			if _, err = run.Slice(djs.Unlimited); err == nil {
				require.NoError(t, run.Pending()[0].Settle(nil, nil))
				_, err = run.Slice(djs.Unlimited)
				answers++
			}
			require.NoError(t, s.Close())
			require.Less(t, answers, 20)
		}
		first := as[*djs.LimitError](t, err)
		assert.Equal(t, resource, first.Resource)
		// That end is final, whatever the limits are later.
		_, err = resume(t, new(bank).open(t, store)).Wait()
		assert.EqualError(t, err, first.Error())
	}
}

func TestASessionIsWhatItsReplayGives(t *testing.T) {
	t.Parallel()
	var b bank
	store := &disk{}
	s := b.open(t, store, djs.WithMaxFuel(100_000))
	handlers := withHandlers(t, s)
	eval(t, s, `var n = await pay(1); on("next", () => ++n)`)
	assert.Equal(t, "1", failure[*djs.Exception](t, s, `n *= 10; throw 1`).Message)
	assert.Equal(t, djs.Fuel, failure[*djs.LimitError](t, s, `await pay(2); for (;;) n++`).Resource)
	assert.Equal(t, "21", callBack(t, handlers["next"]), "a run that was cut off has changed nothing")
	run := start(t, s, `n = 0; await ask()`)
	untilAsked(t, run)
	run.Abort(nil)
	require.NoError(t, s.SetJSON("more", "100"))
	assert.Equal(t, "121", eval(t, s, `n + more`))
	require.NoError(t, s.Close())

	s = b.open(t, store)
	withHandlers(t, s)
	assert.Equal(t, "121", resultOf(t, resume(t, s)))
	next, err := s.Callback(handlers["next"].ID())
	require.NoError(t, err)
	assert.Equal(t, "22", callBack(t, next))
	assert.Len(t, b.calls("pay"), 2)

	run = start(t, s, `n + await ask()`)
	untilAsked(t, run)
	run.Abort(nil)
	run = resume(t, s)
	require.NoError(t, untilAsked(t, run).Settle(1, nil))
	assert.Equal(t, "23", resultOf(t, run))
}

func TestAReplayThatIsCutOffCanBeTriedAgain(t *testing.T) {
	t.Parallel()
	var b bank
	const script = `globalThis.n = (globalThis.n ?? 0) + await pay(1)`
	store := &disk{}
	eval(t, b.open(t, store), script)
	s := b.open(t, store)
	run := start(t, s, script)
	slice(t, run, 100, djs.Runnable)
	run.Abort(nil)
	assert.Equal(t, "2", eval(t, s, script))
	assert.Len(t, b.calls("pay"), 1)
}

func TestAJournalFileIsPrivateAndHasOneUser(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "run.journal")
	var b bank
	for range 2 {
		file, err := djs.OpenJournal(path)
		require.NoError(t, err)
		_, err = djs.OpenJournal(path)
		assert.ErrorIs(t, err, djs.ErrJournal)
		s := b.open(t, file)
		assert.Equal(t, "2", eval(t, s, `pay(1)`))
		require.NoError(t, errors.Join(s.Close(), file.Close()))
	}
	assert.Len(t, b.calls("pay"), 1)
	if info, err := os.Stat(path); assert.NoError(t, err) && runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), info.Mode())
	}
}

func callsScript(n int) string {
	return fmt.Sprintf(`let sum = 0; for (let i = 0; i < %d; i++) sum += (await get({id: i})).total; sum`, n)
}

// BenchmarkJournal has no syncs in it: the store is in memory.
func BenchmarkJournal(b *testing.B) {
	type query struct{ ID int }
	type order struct {
		Customer string `json:"customer"`
		Total    int    `json:"total"`
	}
	get := djs.AsyncFunc(func(_ context.Context, q query) (order, error) { return order{"a customer", q.ID}, nil })
	run := func(b *testing.B, script string, opts ...djs.Option) {
		s, err := djs.New(append(opts, djs.WithMaxHostCalls(djs.Unlimited))...)
		require.NoError(b, err)
		set(b, s, "get", get)
		eval(b, s, script)
		require.NoError(b, s.Close())
	}
	const working = `for (let i = 0; i < 100; i++) {
		const orders = await Promise.all(Array.from({length: 10}, (_, id) => get({id})))
		const rows = Array.from({length: 500}, (_, j) => ({...orders[j % 10], j}))
		JSON.stringify(rows.filter(row => row.total > 2).sort((a, b) => a.total - b.total))
	}`
	for name, script := range map[string]string{"OnlyCalls": callsScript(1000), "CallsAndWork": working} {
		b.Run(name+"/Plain", func(b *testing.B) {
			for b.Loop() {
				run(b, script)
			}
		})
		b.Run(name+"/Recorded", func(b *testing.B) {
			for b.Loop() {
				run(b, script, djs.WithJournal(&disk{}))
			}
		})
	}
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint("Replay/", n), func(b *testing.B) {
			store := &disk{}
			for run(b, callsScript(n), djs.WithJournal(store)); b.Loop(); {
				run(b, callsScript(n), djs.WithJournal(store))
			}
		})
	}
}

// BenchmarkWaitingRuns reports what 100,000 runs hold while they wait, beside their journals.
func BenchmarkWaitingRuns(b *testing.B) {
	const count = 100_000
	program, budget := compile(b, `2 * await ask()`), djs.NewBudget(djs.Unlimited, djs.Unlimited)
	visit := func(store *disk, work func(*djs.Run)) {
		s, err := djs.New(djs.WithJournal(store), djs.WithBudget(budget))
		require.NoError(b, err)
		set(b, s, "ask", djs.External())
		run, err := s.Start(context.Background(), program)
		require.NoError(b, err)
		work(run)
		require.NoError(b, s.Close())
	}
	for b.Loop() {
		stores, journalBytes := make([]disk, count), int64(0)
		_, before := footprint()
		for i := range stores {
			visit(&stores[i], func(run *djs.Run) { untilAsked(b, run) })
			journalBytes += int64(cap(stores[i].data))
		}
		_, after := footprint()
		b.ReportMetric(float64(budget.MemoryUsed()), "sandbox-B")
		b.ReportMetric(float64(journalBytes)/count, "journal-B/run")
		b.ReportMetric(float64(after-before-journalBytes)/count, "other-B/run")
		for i := range stores {
			visit(&stores[i], func(run *djs.Run) {
				require.NoError(b, untilAsked(b, run).Settle(i, nil))
				require.Equal(b, fmt.Sprint(2*i), resultOf(b, run))
			})
		}
	}
}
