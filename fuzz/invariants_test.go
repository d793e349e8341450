package fuzz

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// An outcome is all that a host can tell of a run.
type outcome struct {
	Result, Failure, Console string
	Stats                    djs.Stats
}

func (l limits) options() []djs.Option {
	options := []djs.Option{djs.WithMaxFuel(l.fuel), djs.WithMaxHeap(l.heap)}
	if l.fatalOOM {
		options = append(options, djs.WithFatalOOM())
	}
	return options
}

// host runs a script through the embedding API, in slices if slice is not zero.
func host(t *testing.T, p *djs.Program, l limits, slice int64) outcome {
	var console strings.Builder
	box, err := djs.New(append(l.options(), djs.WithConsole(&console))...)
	require.NoError(t, err)
	defer func() { require.NoError(t, box.Close()) }()
	run, err := box.Start(t.Context(), p)
	require.NoError(t, err)
	for state := djs.Runnable; slice > 0 && state == djs.Runnable; {
		state, _ = run.Slice(slice) // Wait gives the error again
	}
	result, err := run.Wait()
	got := judge(t, box, l, result, err)
	got.Console = console.String()
	return got
}

// judge checks what must hold however a run ends.
func judge(t *testing.T, box *djs.Sandbox, l limits, result djs.Value, err error) outcome {
	got := outcome{Result: result.String(), Stats: box.Stats()}
	if fault, ok := errors.AsType[*djs.EngineError](err); ok {
		require.Fail(t, fault.Message, fault.GoStack)
	}
	require.NotErrorAs(t, err, new(*djs.PanicError))
	if err != nil {
		got.Failure = djs.Explain(err)
	}
	if thrown, ok := errors.AsType[*djs.Exception](err); ok {
		result = thrown.Value
	}
	requirePlain(t, result)
	require.LessOrEqual(t, got.Stats.Fuel, l.fuel)
	require.LessOrEqual(t, got.Stats.PeakHeap, l.heap)
	return got
}

// requirePlain checks that a value is refused, or else is data that JSON can write.
func requirePlain(t *testing.T, v djs.Value) {
	var data any
	if v.Decode(&data) == nil {
		text, err := v.MarshalJSON()
		require.NoError(t, err)
		require.True(t, json.Valid(text), "%s", text)
	}
}

// checkLimits checks that a script stays inside its limits, in the same way however it
// is sliced, and that meeting one leaves the heap sound.
func checkLimits(t *testing.T, source string, l limits) {
	p, err := djs.Compile("fuzz.js", source)
	if err != nil {
		require.ErrorAs(t, err, new(*djs.SyntaxError))
		return
	}
	require.Equal(t, host(t, p, l, 0), host(t, p, l, l.slice), "%+v", l)

	vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: l.heap}, FatalOOM: l.fatalOOM})
	defer vm.Close()
	vm.Heap().FailAt(l.failAt)
	jstest.EvalWith(vm, source, l.fuel, nil)
	requireSound(t, vm)
}

func requireSound(t *testing.T, vm *interp.VM) {
	require.NoError(t, vm.Heap().Verify())
	require.Zero(t, vm.Leaked())
}

// engine runs a script on a bare VM, whose heap it then verifies. It reports
// whether the result is free of limits, which each mode meets at another point.
func engine(t *testing.T, source string, fuel int64, config interp.Config) (result string, unlimited bool) {

	config.Heap.Cap = roomy.heap
	vm := jstest.New(t, config)
	defer vm.Close()
	result = jstest.EvalWith(vm, source, fuel, nil)
	requireSound(t, vm)
	_, ending := vm.Ending()
	return result, ending == nil && vm.Heap().Peak() < roomy.heap/16
}

// checkModes checks that neither the fast paths nor moving cells change a script's result.
func checkModes(t *testing.T, source string, fuel int64) (result string, unlimited bool) {
	if result, unlimited = engine(t, source, fuel, interp.Config{}); !unlimited {
		return result, false
	}
	for mode, config := range map[string]interp.Config{
		"without fast paths": {NoFastPaths: true, Reference: true},
		"under stress":       {Heap: heap.Config{Stress: 50}},
	} {
		if got, unlimited := engine(t, source, 20*fuel, config); unlimited {
			require.Equal(t, result, got, mode)
		}
	}
	checkReference(t, source, 20*fuel)
	return result, true
}

// checkReference checks that the reference mode gives the same result for the same fuel.
func checkReference(t *testing.T, source string, fuel int64) {
	var results [len(jstest.Modes)]string
	var used [len(jstest.Modes)]int64
	for i, mode := range jstest.Modes {
		vm := jstest.New(t, mode.Config)
		defer vm.Close()
		results[i], used[i] = jstest.EvalWith(vm, source, fuel, nil), vm.FuelUsed()
		if vm.Heap().Collections() > 0 {
			return
		}
		require.Equal(t, results[0], results[i], "the %s mode against the reference mode", mode.Name)
		require.Equal(t, used[0], used[i], "fuel in the %s mode against the reference mode", mode.Name)
	}
}
