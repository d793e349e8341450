//go:build unix

package probe

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/interp"
)

var (
	scriptFuel = flag.Int64("fuel", 20_000_000, "how long to run each script")
)

const (
	screenFuel  = 20_000
	builtinFuel = 300_000
	// tightFuel takes about as long as builtinFuel does, and so is as likely to go undisturbed.
	tightFuel  = 1_000_000
	runawayCap = 32 << 20
	scriptCap  = 256 << 20
)

// faster runs work twice and keeps the better time: noise only ever adds.
func faster(name string, run func() timing) timing {
	t := run()
	t.name, t.run = name, run
	return t.retimed()
}

func (t timing) retimed() timing {
	again := t.run()
	t.time = min(t.time, again.time)
	// The runs are deterministic, so their slices hold the same work.
	for i := range min(len(t.slices), len(again.slices)) {
		t.slices[i] = min(t.slices[i], again.slices[i])
	}
	return t
}

// confirmWorst times the worst rates again, round after round, and the tight loop between them.
// Of a thousand timings the worst is otherwise the most disturbed, and a disturbance can last seconds.
func confirmWorst(tight timing, timings []timing) timing {
	const rounds, suspects = 40, 100
	for range rounds {
		slices.SortFunc(timings, worstFirst)
		for i := range timings[:min(len(timings), suspects)] {
			if timings[i] = timings[i].retimed(); i%10 == 0 {
				tight = tight.retimed()
			}
		}
	}
	return tight
}

func worstFirst(a, b timing) int { return cmp.Compare(b.nsPerUnit(), a.nsPerUnit()) }

// timeCall repeats a call from a script's loop.
func timeCall(staged *interp.Image, c call, fuel int64) timing {
	vm := must(staged.New(config(probeCap)))
	defer vm.Close()
	return timeRun(vm, fuel, func() error {
		f, this, args := c.handles(vm)
		repeat := global(vm, "repeatCall")
		if c.construct {
			repeat = global(vm, "repeatNew")
		}
		_, err := vm.Call(repeat, interp.Undefined, append([]interp.Value{f, this}, args...)...)
		return err
	})
}

// timeBuiltins times every call of the probe briefly, and then each builtin's worst
// at each scale for longer. It returns the worse of those.
func timeBuiltins(b *testing.B) (timings []timing) {
	r := newRealm(b, "")
	subjects := slices.DeleteFunc(r.subjects, func(s *subject) bool { return !chosen(s.Path) })
	worst := map[*subject]timing{}
	for _, scale := range []int{smallScale, largeScale} {
		suspects, rates := map[*subject]call{}, map[*subject]float64{}
		for operands, group := range r.groups(subjects) {
			staged := r.stage(operands, scale, 0.9)
			for _, c := range group {
				rate := timeCall(staged, c, screenFuel).nsPerUnit()
				if rate > rates[c.subject] {
					rate = min(rate, timeCall(staged, c, screenFuel).nsPerUnit())
				}
				if rate > rates[c.subject] {
					suspects[c.subject], rates[c.subject] = c, rate
				}
			}
		}
		for s, c := range suspects {
			t := faster(r.describe(c, scale), func() timing { return timeCall(r.stage(c.operands, scale, 0.9), c, builtinFuel) })
			if t.nsPerUnit() > worst[s].nsPerUnit() {
				worst[s] = t
			}
		}
	}
	for _, s := range subjects {
		timings = append(timings, worst[s])
	}
	return timings
}

func timeScript(b *testing.B, name string, heapCap, fuel int64, setup, source string) timing {
	return faster(name, func() timing {
		s := must(djs.New(djs.WithMaxHeap(heapCap), djs.WithMaxFuel(djs.Unlimited), djs.WithMaxConsole(djs.Unlimited),
			djs.WithEntropy(rand.NewChaCha8([32]byte{})), djs.WithEval(djs.AsScript())))
		_, err := s.Eval(b.Context(), setup+"\n;undefined")
		require.NoError(b, err, name)
		t := timeSlices(must(s.StartEval(b.Context(), source)), fuel)
		require.NoError(b, s.Close())
		return t
	})
}

func timeRunaways(b *testing.B) (timings []timing) {
	paths, err := filepath.Glob("../../../testdata/runaway/*.js")
	require.NoError(b, err)
	require.NotEmpty(b, paths)
	for _, path := range paths {
		if name := "runaway/" + filepath.Base(path); chosen(name) {
			source, err := os.ReadFile(path)
			require.NoError(b, err)
			timings = append(timings, timeScript(b, name, runawayCap, *scriptFuel, "", string(source)))
		}
	}
	return timings
}

// timeOperations repeats the long operations, and the lines of testdata/slowpaths.txt.
func timeOperations(b *testing.B) (timings []timing) {
	text, err := os.ReadFile("testdata/slowpaths.txt")
	require.NoError(b, err)
	operations := slices.Clone(longOperations)
	for line := range strings.Lines(string(text)) {
		if setup, body, ok := strings.Cut(strings.TrimSpace(line), "-->"); ok && !strings.HasPrefix(line, "#") {
			operations = append(operations, operation{setup, strings.TrimSpace(body)})
		}
	}
	for _, op := range operations {
		if name := fmt.Sprintf("loop: %s (%.50s)", op.expression, strings.TrimSpace(op.setup)); chosen(name) {
			loop := "(function () { for (let i = 0, r; ; i++) { " + op.expression + " } })()"
			timings = append(timings, timeScript(b, name, scriptCap, *scriptFuel, op.setup, loop))
		}
	}
	if name := "weakmap-chain.js"; chosen(name) {
		source, err := os.ReadFile("../../../bench/slow/" + name)
		require.NoError(b, err)
		timings = append(timings, timeScript(b, name, scriptCap, djs.Unlimited, "", string(source)))
	}
	return timings
}
