package boundary

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/djs-go/djs"
)

// A trial is a host function, and the data that a script calls it with many times over.
type trial struct {
	parameter
	answer  answer
	extra   extra
	payload string // an expression
	calls   int
	keeps   bool // the script holds on to results and errors
	heapCap int64
}

func (tr trial) String() string {
	return fmt.Sprintf("%d calls with %s as %s, answered with %s, with %s, keeps %t, cap %d",
		tr.calls, tr.payload, tr.parameter.name, tr.answer.name, tr.extra.name, tr.keeps, tr.heapCap)
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// draw makes a trial that sends a few megabytes: in many small calls or in a few large ones.
func draw(r *rand.Rand) trial {
	size := pick(r, 1, 200, 8000, 8000)
	return trial{
		parameter: pick(r, parameters...), answer: pick(r, answers...), extra: pick(r, extras...),
		payload: payload(r, size), calls: min(3000, 320_000/size), keeps: r.IntN(3) > 0, heapCap: pick[int64](r, 4<<20, 64<<20),
	}
}

// payload returns an expression for about this many words of data. A function is no data, so
// a copy is refused when it gets that far.
func payload(r *rand.Rand, words int) string {
	leaf := pick(r, `0`, `0.5`, `null`, `""`, `"ab"`, `({})`, `[]`, `({a: 0})`, `[[]]`, `new Date(0)`, `1n << 70n`, `new Uint8Array(3)`)
	switch r.IntN(8) {
	case 0, 1:
		return fmt.Sprintf(`"%s".repeat(%d)`, pick(r, `x`, `\x01`, `\u4e16`, `\ud800`), 8*words)
	case 2:
		return fmt.Sprintf(`new Uint8Array(%d)`, 8*words)
	case 3:
		return fmt.Sprintf(`Array(%d).fill(%s)`, words, leaf)
	case 4:
		return fmt.Sprintf(`Object.fromEntries(Array.from({length: %d}, (_, i) => ["k" + i, %s]))`, words/2, leaf)
	case 5:
		depth := min(words, 1000)
		return fmt.Sprintf(`Array(%d).fill().reduce(o => ({["\x01".repeat(%d)]: o}), %s)`, depth, 8*words/depth, pick(r, leaf, `() => 1`))
	case 6:
		return fmt.Sprintf(`Array(10).fill(%s)`, payload(r, words/10+1))
	}
	return fmt.Sprintf(`({a: %s, b: %s})`, payload(r, words/2+1), payload(r, words/2+1))
}

// A handler is the body of a host function, whatever its parameter.
type handler func(ctx context.Context, arg any) (any, error)

// A parameter is a Go type for a host function to take.
type parameter struct {
	name                string
	argument            string // what the script passes, around the payload p
	sync, async, stream func(handler, ...djs.FuncOption) *djs.HostFunc
}

func parameterOf[A any](name, argument string) parameter {
	typed := func(h handler) func(context.Context, A) (any, error) {
		return func(ctx context.Context, arg A) (any, error) { return h(ctx, arg) }
	}
	return parameter{
		name: name, argument: argument,
		sync:  func(h handler, opts ...djs.FuncOption) *djs.HostFunc { return djs.Func(typed(h), opts...) },
		async: func(h handler, opts ...djs.FuncOption) *djs.HostFunc { return djs.AsyncFuncOf(typed(h), opts...) },
		stream: func(h handler, opts ...djs.FuncOption) *djs.HostFunc {
			return djs.Func(func(ctx context.Context, arg A) (iter.Seq2[any, error], error) {
				return func(yield func(any, error) bool) {
					if yield(h(ctx, arg)) {
						yield(h(ctx, arg))
					}
				}, nil
			}, opts...)
		},
	}
}

// A sparseRow is far larger in Go than the {} that makes one.
type sparseRow struct {
	Weights [16]float64 `json:",omitzero"`
	Data    any         `json:",omitzero"`
}

var parameters = []parameter{
	parameterOf[any]("any", `p`),
	parameterOf[djs.Value]("Value", `p`),
	parameterOf[json.RawMessage]("RawMessage", `p`),
	parameterOf[[]map[string]any]("maps", `[{a: p}]`),
	parameterOf[[]sparseRow]("sparse rows", `[{Data: p}, ...Array(Math.min(p.length ?? 0, 500)).fill({})]`),
	parameterOf[struct{ When time.Time }]("a type that refuses it", `{When: p}`),
}

// An answer is a result or an error, made of the argument.
type answer struct {
	name string
	make func(arg any) (any, error)
}

// A rejection keeps more than its message shows.
type rejection struct{ arg any }

func (*rejection) Error() string { return "rejected" }

var answers = []answer{
	{"nothing", func(any) (any, error) { return nil, nil }},
	{"the argument", func(arg any) (any, error) { return arg, nil }},
	{"a list of it", func(arg any) (any, error) { return []any{arg}, nil }},
	{"a result that is no data", func(arg any) (any, error) { return []any{arg, func() {}}, nil }},
	{"an error that quotes it", func(arg any) (any, error) { return nil, fmt.Errorf("bad: %q", text(arg)) }},
	{"an error that holds it", func(arg any) (any, error) { return nil, fmt.Errorf("bad: %w", &rejection{arg}) }},
	{"errors that are joined", func(arg any) (any, error) { return nil, errors.Join(io.EOF, errors.New(text(arg)), &rejection{arg}) }},
	{"an error with properties", func(arg any) (any, error) {
		return nil, &djs.ScriptError{Name: "BadRequest", Properties: map[string]any{"argument": arg}, Err: io.EOF}
	}},
}

func text(arg any) string {
	var written strings.Builder
	if err := json.NewEncoder(&written).Encode(arg); err != nil {
		return err.Error()
	}
	return written.String()
}

// An extra is a setting that makes the boundary keep more for a call.
type extra struct {
	name     string
	function djs.FuncOption
	sandbox  djs.Option
}

var extras = []extra{
	{name: "no option"},
	{name: "a memo", function: djs.FuncMemo()},
	{name: "a schema", function: djs.FuncSchema(nil)},
	{name: "a time-out", function: djs.FuncTimeout(time.Hour)},
	{name: "a trace", sandbox: djs.WithTrace(func(djs.CallTrace) {})},
	{name: "a journal", sandbox: djs.WithJournal(forgetfulStore{})},
}

// A forgetfulStore stands for a disk, which is not the sandbox's memory.
type forgetfulStore struct{}

func (forgetfulStore) Load() ([]byte, error)      { return nil, nil }
func (forgetfulStore) Append(int64, []byte) error { return nil }
func (forgetfulStore) Sync() error                { return nil }
