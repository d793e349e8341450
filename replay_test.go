package djs_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

// A world is all that is outside a script, and it never does the same twice.
type world struct {
	random  *rand.Rand
	now     time.Time
	out     strings.Builder
	reached atomic.Int64 // counts the times that a script got out
}

func newWorld(seed uint64) *world {
	return &world{random: rand.New(rand.NewPCG(seed, 1)), now: time.Unix(1_700_000_000+int64(seed), 0)}
}

func (w *world) Read(into []byte) (int, error) {
	w.reached.Add(1)
	for i := range into {
		into[i] = byte(w.random.Uint32())
	}
	return len(into), nil
}

func (w *world) open(store djs.JournalStore, opts ...djs.Option) (*djs.Sandbox, error) {
	clock := func() time.Time {
		w.now = w.now.Add(time.Duration(w.random.IntN(2_000_000)))
		return w.now
	}
	modules := fstest.MapFS{"lib.ts": {Data: fmt.Appendf(nil, "export const edition: number = %d", w.random.IntN(1000))}}
	s, err := djs.New(append([]djs.Option{
		djs.WithJournal(store), djs.WithDrivenClock(clock), djs.WithEntropy(w), djs.WithSeed(w.random.Uint64()), djs.WithModules(modules),
		djs.WithConsole(&w.out), djs.WithEval(djs.AsTypeScript()), djs.WithMaxConcurrentCalls(3), djs.WithMaxFuel(1e7), djs.WithMaxHeap(8 << 20),
	}, opts...)...)
	if err != nil {
		return nil, err
	}
	tick := func() int64 { return w.reached.Add(1) }
	counted := func(ctx context.Context, n int, f djs.Callback) ([]djs.Value, error) {
		tick()
		return times(ctx, n, f)
	}
	for name, f := range map[string]*djs.HostFunc{
		"ask": djs.External(), "tick": djs.FuncOf(tick), "soon": djs.AsyncFuncOf(tick, djs.FuncRepeatable()),
		"once":  djs.AsyncFuncOf(func(int) int64 { return tick() }, djs.FuncMemo()),
		"times": djs.FuncOf(counted), "timesLater": djs.AsyncFuncOf(counted),
		"costly": djs.AsyncFuncOf(func(ctx context.Context) error { return djs.Charge(ctx, tick()) }),
		"fail": djs.AsyncFuncOf(func() error {
			return &djs.ScriptError{Name: "Refused", Properties: map[string]int64{"code": tick()}, Err: errors.New("no")}
		}),
		"ticks": djs.FuncOf(func(n int) iter.Seq[int64] {
			return func(yield func(int64) bool) {
				for i := 0; i < n && yield(tick()); i++ {
				}
			}
		}, djs.FuncRepeatable()),
	} {
		err = errors.Join(err, s.Set(name, f))
	}
	return s, err
}

// finish drives a run in slices, and answers it in an order of the world's choosing.
func (w *world) finish(run *djs.Run, sliceSize int64) string {
	for {
		switch state, _ := run.Slice(sliceSize); state {
		case djs.Done:
			v, err := run.Wait()
			return fmt.Sprint(v, " ", err)
		case djs.Waiting:
			run.Item()
			due, hasTimer := run.Due()
			if open := run.Pending(); len(open) > 0 && (!hasTimer || w.random.IntN(2) == 0) {
				_ = open[w.random.IntN(len(open))].Settle(w.reached.Add(1), nil) // a number can be copied
			} else if hasTimer && due.After(w.now) {
				w.now = due
			} else if !hasTimer {
				<-run.Ready()
			}
		}
	}
}

func generateDurable(random *rand.Rand, depth int) string {
	leaves := []string{
		`ask(seen.length)`, `ask(Math.random())`, `tick()`, `soon()`, `once(seen.length % 3)`, `costly()`, `fail()`, `Date.now()`, `performance.now()`,
		`crypto.randomUUID()`, `sleep(Math.random() * 20)`, `console.log(seen.length)`, `import("./lib.js").then(m => m.edition)`, `import("./none.js")`,
		`times(2, i => i + tick())`, `times(1, () => { throw "up" })`, `ask(AbortSignal.timeout(5))`, `Array.fromAsync(ticks(3))`,
	}
	if depth == 0 {
		return leaves[random.IntN(len(leaves))]
	}
	shapes := []string{
		`Promise.allSettled([note(() => %s), note(() => %s)])`, `Promise.race([note(() => %s), note(() => %s)])`,
		`note(() => %s).then(() => %s)`, `timesLater(2, () => note(() => %s)).then(() => %s)`,
		`(async () => { for await (const t of ticks(4)) if (await note(() => %s), t %% 3 == 0) break; return %s })()`,
	}
	return fmt.Sprintf(shapes[random.IntN(len(shapes))], generateDurable(random, random.IntN(depth)), generateDurable(random, depth-1))
}

func durableProgram(expression string) string {
	return `const seen: unknown[] = [], sleep = ms => new Promise(r => setTimeout(r, ms))
		const note = async f => { try { seen.push(await f()) } catch (e) { seen.push([String(e), e.code]) } }
		await note(() => ` + expression + `); seen`
}

// recordLive runs a script live, and returns its journal, how it ended and its fuel.
func recordLive(t testing.TB, seed uint64, script string) (store *disk, outcome string, fuel int64) {
	store, w := &disk{}, newWorld(seed)
	s, err := w.open(store)
	require.NoError(t, err)
	run, err := s.StartEval(context.Background(), script)
	require.NoError(t, err)
	outcome = w.finish(run, 1000)
	require.NoError(t, s.Close())
	return store, outcome, run.Stats().Fuel
}

func TestReplayEqualsTheLiveRunForAnySlicing(t *testing.T) {
	t.Parallel()
	for seed := range uint64(150) {
		script := durableProgram(generateDurable(rand.New(rand.NewPCG(seed, 0)), 4))
		store, live, _ := recordLive(t, seed, script)
		require.True(t, strings.HasSuffix(live, "<nil>"), "seed %d: %s", seed, live)
		var fuels []int64
		for _, size := range []int64{7, 997, djs.Unlimited} {
			w, again := newWorld(seed+1000), store.copy()
			s, err := w.open(again)
			require.NoError(t, err)
			run := resume(t, s)
			require.Equal(t, live, w.finish(run, size), "seed %d: %s", seed, script)
			require.NoError(t, s.Close())
			assert.Zero(t, w.reached.Load())
			assert.Empty(t, w.out.String())
			assert.Equal(t, store.data, again.data)
			fuels = append(fuels, run.Stats().Fuel)
		}
		assert.Len(t, slices.Compact(fuels), 1, "seed %d", seed)
	}
}

// What is resumed from a part of a journal has to be a run that replays too.
func TestAGeneratedRunResumesFromAnyPoint(t *testing.T) {
	t.Parallel()
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		script := durableProgram(generateDurable(random, 4))
		store, _, _ := recordLive(t, seed, script)
		var outcomes []string
		for restart := range uint64(4) {
			if restart < 3 {
				store.data = store.data[:len(store.data)-random.IntN(len(store.data)/2)]
			}
			w := newWorld(seed + restart + 1)
			s, err := w.open(store)
			require.NoError(t, err)
			run, err := s.StartEval(t.Context(), script)
			require.NoError(t, err)
			outcomes = append(outcomes, w.finish(run, 500))
			require.True(t, strings.HasSuffix(outcomes[restart], "<nil>"), "seed %d: %s", seed, outcomes[restart])
			require.NoError(t, s.Close())
		}
		assert.Equal(t, outcomes[2], outcomes[3], "seed %d", seed)
	}
}

const orderlyScript = `const drawn = Math.random(), looked = await Promise.all([look(1), look(2)])
	await new Promise(r => setTimeout(r, 1000));
	[drawn, looked, await look(3), Date.now()]`

func TestAJournalCutAtAnyByteResumes(t *testing.T) {
	t.Parallel()
	var b bank
	store := &disk{}
	want := eval(t, b.open(t, store), orderlyScript)
	for length := range len(store.data) {
		// A file system may also have made room for what it never wrote.
		for _, zeros := range []int{0, len(store.data) - length} {
			cut := &disk{data: append(slices.Clone(store.data[:length]), make([]byte, zeros)...)}
			if _, err := djs.New(djs.WithJournal(cut)); zeros > 0 && errors.Is(err, djs.ErrJournal) {
				continue
			}
			for range 2 {
				s := b.open(t, cut)
				require.Equal(t, want, eval(t, s, orderlyScript), "at %d", length)
				require.NoError(t, s.Close())
			}
		}
	}
}

func TestAJournalWithAByteChangedIsRefused(t *testing.T) {
	t.Parallel()
	store := &disk{}
	eval(t, new(bank).open(t, store), orderlyScript)
	for at := range store.data {
		for _, flip := range []byte{1, 0x10, 0x80, 0xff, max(store.data[at], 1)} {
			damaged := store.copy()
			damaged.data[at] ^= flip
			_, err := djs.New(djs.WithJournal(damaged))
			require.ErrorIs(t, err, djs.ErrJournal, "at %d", at)
		}
	}
}

// The samples were written by the release that began each version. Never write them anew.
func TestSampleJournalsResume(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/journals/*.journal")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		want, err := os.ReadFile(strings.TrimSuffix(path, ".journal") + ".txt")
		require.NoError(t, err)
		s, err := newWorld(0).open(&disk{data: data})
		require.NoError(t, err, path)
		assert.Equal(t, strings.TrimSpace(string(want)), finishSample(t, s), path)
	}
}

// finishSample says yes to all that a journal's last run still asks.
func finishSample(t testing.TB, s *djs.Sandbox) string {
	run := resume(t, s)
	for state, _ := run.Slice(djs.Unlimited); state != djs.Done; state, _ = run.Slice(djs.Unlimited) {
		if open := run.Pending(); len(open) > 0 {
			require.NoError(t, open[0].Settle("yes to "+open[0].IdempotencyKey(), nil))
		}
		<-run.Ready()
	}
	v, err := run.Wait()
	if limit, ok := errors.AsType[*djs.LimitError](err); ok {
		return fmt.Sprint(limit.Resource, " ", limit.Limit)
	}
	require.NoError(t, err)
	return v.String()
}

// frameOf and recordsOf follow docs/journal-format.md.
func frameOf(records []byte) []byte {
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(records)))
	head := binary.LittleEndian.AppendUint32(length, crc32.ChecksumIEEE(length))
	return binary.LittleEndian.AppendUint32(slices.Concat([]byte(journalLine), head, records), crc32.ChecksumIEEE(records))
}

func recordsOf(data []byte) (records []byte) {
	for data = data[len(journalLine):]; len(data) > 0; {
		length := binary.LittleEndian.Uint32(data)
		records, data = append(records, data[8:][:length]...), data[8+length+4:]
	}
	return records
}

const journalLine = "djs journal 1\n"

// FuzzJournal gives its input checksums too, or nearly all of it would stop at them.
func FuzzJournal(f *testing.F) {
	paths, err := filepath.Glob("testdata/journals/*.journal")
	require.NoError(f, err)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		_, err = djs.New(djs.WithJournal(&disk{data: frameOf(recordsOf(data))}))
		require.NoError(f, err)
		f.Add(data)
		f.Add(recordsOf(data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, journal := range [][]byte{data, frameOf(data)} {
			s, err := newWorld(0).open(&disk{data: slices.Clone(journal)}, djs.WithMaxFuel(200_000))
			if err == nil {
				var run *djs.Run
				if run, err = s.Resume(t.Context()); run != nil {
					_, err = run.Slice(djs.Unlimited)
				}
				require.NoError(t, s.Close())
			}
			require.NotErrorAs(t, err, new(*djs.EngineError))
		}
	})
}
