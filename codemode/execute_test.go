package codemode_test

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode"
)

func TestTheAnswersOfExecute(t *testing.T) {
	host := newHost(t, codemode.WithMaxOutput(100), codemode.WithSandbox(djs.WithMaxFuel(1e6)))
	for arguments, want := range map[string]string{
		`{"code": "console.log('a\\nb'); console.error('<c>'); return {n: 1}"}`: `^\{"status":"ok","result":\{"n":1\},"logs":\["a","b","<c>"\]\}$`,
		`{"code": "let x", "session": null}`:                                    `^\{"status":"ok","logs":\[\]\}$`,
		`{"code": "null"}`:                                                      `"result":null`,
		`{"code": "console.log(1); for (;;);"}`:                                 `^\{"status":"error","logs":\["1"\],"error":"out of fuel`,
		`{"code": "let let"}`:                                                   `"error":"SyntaxError`,
		`{"code": "'a' + 'é'.repeat(60)"}`:                                      `"result":"aé{49}… \[cut: 99 of 121 bytes are shown; return less`,
		`{"code": "Array(99).fill(1)"}`:                                         `"result":"\[1,1.*… \[cut: 100 of 199 bytes`,
		`{"code": "for (let i = 0; i < 99; i++) console.log('x'.repeat(59))"}`:  `"logs":\["x{59}","x{40}","\[cut: 100 of 5940 bytes of logs`,
		`{"code": "throw Error('x'.repeat(500))"}`:                              `"error":"Error: x{93}… \[cut: `,
		`{"script": "1"}`:                                                       `"error":"execute takes`,
	} {
		got, isError := host.Call(t.Context(), "execute", json.RawMessage(arguments))
		assert.Regexp(t, want, got)
		assert.Equal(t, strings.Contains(got, `"status":"error"`), isError, got)
	}
	got, isError := host.Call(t.Context(), "read_file", nil)
	assert.True(t, isError)
	assert.Contains(t, got, "in a script")
	assert.NotEqual(t, resultOf(t, host, "Math.random()"), resultOf(t, host, "Math.random()"))
}

const count = `globalThis.n = (globalThis.n ?? 0) + 1`

func counter(t *testing.T, host *codemode.Host) func(client, session string) string {
	return func(client, session string) string {
		outcome := host.Execute(codemode.ContextWithClient(t.Context(), client), count, session)
		return string(outcome.Result) + outcome.Error
	}
}

func TestSessionsBelongToTheirClient(t *testing.T) {
	next := counter(t, newHost(t))
	assert.Equal(t, []string{"1", "2", "1", "1", "1", "1", "3"},
		[]string{next("ann", "a"), next("ann", "a"), next("ann", "b"), next("bob", "a"), next("ann", ""), next("ann", ""), next("ann", "a")})
}

func TestRoomIsTakenFromTheClientWithTheMostSessions(t *testing.T) {
	next := counter(t, newHost(t, codemode.WithSessions(3, time.Hour)))
	next("ann", "a")
	for i := range 5 {
		next("bob", fmt.Sprint(i))
	}
	assert.Equal(t, []string{"2", "2", "1"}, []string{next("ann", "a"), next("bob", "4"), next("bob", "0")})
}

func TestTimeLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host := newHost(t, codemode.WithSessions(10, time.Hour), codemode.WithTimeout(time.Minute))
		next := counter(t, host)
		for _, want := range []string{"1", "2", "3"} {
			assert.Equal(t, want, next("ann", "a"))
			time.Sleep(59 * time.Minute)
		}
		time.Sleep(2 * time.Minute)
		outcome := host.Execute(codemode.ContextWithClient(t.Context(), "ann"), "n", "a")
		assert.Contains(t, outcome.Error, "ReferenceError")
		assert.Contains(t, strings.Join(outcome.Logs, ""), `the session "a" began with this script`)

		assert.Contains(t, errorOf(t, host, `await new Promise(go => setTimeout(go, 61_000))`), "out of time after 1m0s")

		var scripts sync.WaitGroup
		for range 3 {
			scripts.Go(func() {
				assert.Empty(t, host.Execute(t.Context(), `await new Promise(go => setTimeout(go, 1000)); `+count, "queue").Error)
			})
		}
		scripts.Wait()
		assert.Equal(t, "3", string(host.Execute(t.Context(), "n", "queue").Result))
	})
}

func TestSessionsShareOneBudget(t *testing.T) {
	host := newHost(t, codemode.WithTotalMemory(16<<20))
	assert.Contains(t, errorOf(t, host, `new Uint8Array(32 << 20).length`), "out of host memory")
	host.Execute(t.Context(), count, "small")
	for i := range 8 {
		require.Empty(t, host.Execute(t.Context(), `var data = new Uint8Array(2 << 20)`, fmt.Sprint(i)).Error)
	}
	kept := 0
	for i := range 8 {
		if string(host.Execute(t.Context(), `typeof data`, fmt.Sprint(i)).Result) == `"object"` {
			kept++
		}
	}
	assert.True(t, kept > 0 && kept < 8, "%d of the large sessions were kept", kept)
	assert.Equal(t, "2", string(host.Execute(t.Context(), count, "small").Result))
}

func TestCloseEndsAScript(t *testing.T) {
	server, began, _ := waiter()
	host := newHost(t, withServer(t, "s", server))
	go func() {
		<-began
		host.Close()
	}()
	assert.Equal(t, codemode.StatusError, host.Execute(t.Context(), `await tools.s.wait()`, "a").Status)
	assert.Contains(t, errorOf(t, host, "1"), "closed")
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc + stats.StackInuse)
}

const smallScript = `
const found = await Promise.all([1, 2, 3].map(id => tools.db.get({id})));
console.log(found.length, "rows");
return found.filter(row => row.id > 1).map(row => row.id);`

// benchmarkHost has a thousand tools that take no time, so that all that is measured is the host's.
func benchmarkHost(t testing.TB) *codemode.Host {
	type row struct {
		ID int `json:"id"`
	}
	get := func(_ context.Context, r row) (row, error) { return r, nil }
	opts := []codemode.Option{codemode.WithFunc("db", "get", "", get)}
	for i := range 999 {
		opts = append(opts, codemode.WithFunc("db", fmt.Sprint("get", i), "", get))
	}
	host := newHost(t, opts...)
	require.Equal(t, "[2,3]", resultOf(t, host, smallScript))
	return host
}

func idleSessionBytes(t testing.TB, sessions int) int64 {
	host := benchmarkHost(t)
	defer host.Close()
	before := liveBytes()
	for i := range sessions {
		require.Empty(t, host.Execute(t.Context(), smallScript, fmt.Sprint(i)).Error)
	}
	return liveBytes() - before
}

func TestAnIdleSessionHoldsLittle(t *testing.T) {
	assert.Less(t, idleSessionBytes(t, 100)/100, int64(200<<20/1000))
}

func BenchmarkExecute(b *testing.B) {
	host := benchmarkHost(b)
	b.ReportAllocs()
	for b.Loop() {
		if outcome := host.Execute(b.Context(), smallScript, ""); outcome.Error != "" {
			b.Fatal(outcome.Error)
		}
	}
}

func BenchmarkThousandIdleSessions(b *testing.B) {
	// A later round reuses the arenas of the one before, which its baseline has already.
	var most int64
	for b.Loop() {
		most = max(most, idleSessionBytes(b, 1000))
	}
	b.ReportMetric(float64(most)/(1<<20), "MiB")
}
