// Package jstest runs scripts for the tests of the engine's stages.
package jstest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// Budget is the fuel that Eval gives a script.
const Budget = 200_000_000

// New returns a VM that is closed when the test ends. Its cap is 64 MiB unless the
// settings give one.
func New(t testing.TB, config interp.Config) *interp.VM {
	t.Helper()
	image, err := builtins.Image()
	require.NoError(t, err)
	if config.Compile == nil {
		config.Compile = compiler.Compile
	}
	if config.Heap.Cap == 0 {
		config.Heap.Cap = 64 << 20
	}
	vm, err := image.New(config)
	require.NoError(t, err)
	t.Cleanup(vm.Close)
	if config.Heap.Guarding == heap.GuardAll && heap.CanGuard {
		require.True(t, vm.Heap().Guarded != nil, "the system refused the addresses for a guarded arena")
	}
	return vm
}

// SkipUnderStress is for a test of package djs that measures fuel or memory. The build tag
// djscheck puts every sandbox in the stress mode, which changes both.
func SkipUnderStress(t testing.TB) {
	if stressed {
		t.Skip("the stress mode changes what this measures")
	}
}

// Eval runs a script and its jobs, and returns its last value, awaited, as String
// gives it. An exception gives "throws " and its text, and an ending "ends " and
// its cause.
func Eval(vm *interp.VM, source string) string { return EvalWith(vm, source, Budget, nil) }

// EvalWith is Eval with a budget, and in slices if there is a yield.
func EvalWith(vm *interp.VM, source string, budget int64, yield interp.Yield) string {
	vm.Begin(budget, yield)
	defer vm.Finish()
	value, err := run(vm, source)
	prefix := ""
	if exception, ok := vm.Catch(err); ok {
		prefix, value, err = "throws ", exception, nil
	}
	if err == nil {
		value, err = vm.ToString(value)
	}
	if _, cause := vm.Ending(); cause != nil {
		return "ends " + cause.Error()
	}
	if err != nil {
		return prefix + "a value with no text"
	}
	return prefix + vm.Excerpt(value, 1<<16)
}

func run(vm *interp.VM, source string) (interp.Value, error) {
	value, err := vm.LoadSource(bytecode.Source{Name: "test.js", Text: source})
	if err == nil {
		value, err = vm.Call(value, interp.Undefined)
	}
	if err == nil {
		err = builtins.Drain(vm)
	}
	if err != nil || !vm.Is(value, interp.ClassPromise) {
		return value, err
	}
	state, value := vm.PromiseResult(value)
	if state == interp.Rejected {
		return value, vm.Throw(value)
	}
	return value, nil
}

// Cases is a table of scripts and what Eval gives for each. A result that ends in
// "…" only has to start that way.
type Cases [][2]string

// Run checks each case in a fresh VM: as it is, with every cell moving at every
// allocation, with the fast paths off, and for the same fuel in the smallest slices of a
// guarded arena.
func (cases Cases) Run(t *testing.T) {
	t.Helper()
	for _, c := range cases {
		source, want := c[0], c[1]
		check := func(mode string, config interp.Config, yield interp.Yield) int64 {
			t.Helper()
			vm := New(t, config)
			got := EvalWith(vm, source, Budget, yield)
			if start, ok := strings.CutSuffix(want, "…"); !ok || !strings.HasPrefix(got, start) {
				assert.Equal(t, want, got, "%s: %s", mode, source)
			}
			assert.NoError(t, vm.Heap().Verify(), "%s: %s", mode, source)
			defer vm.Close()
			return vm.FuelUsed()
		}
		fuel := check("plain", interp.Config{}, nil)
		check("stress", interp.Config{Heap: heap.Config{Stress: 500}}, nil)
		check("no fast paths", interp.Config{NoFastPaths: true, Reference: true}, nil)
		guarded := interp.Config{Heap: heap.Config{Guarding: heap.GuardAll}}
		assert.Equal(t, fuel, check("sliced", guarded, func(int64) (int64, error) { return 1, nil }), "fuel: %s", source)
	}
}
