package acceptance

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

// modules are what the scripts may import. A specifier is a name and a version
// after "?", which its imports inherit, so that each version is evaluated afresh.
var modules = map[string]string{
	"main":  `import * as all from "cycle"; export function f() { return 1 }; export default all.x + all.y + await 0`,
	"cycle": `import {f} from "main"; export * from "leaf"; export const x = f()`,
	"leaf":  `export const y = await 2`,
}

var moduleHost = interp.Host{
	ResolveModule: func(referrer *bytecode.Program, specifier string) (string, error) {
		if _, version, ok := strings.Cut(referrer.Name, "?"); ok {
			specifier += "?" + version
		}
		return specifier, nil
	},
	ReadModule: func(name string) (string, error) {
		name, _, _ = strings.Cut(name, "?")
		if source, ok := modules[name]; ok {
			return source, nil
		}
		return "", fs.ErrNotExist
	},
}

// A trial is a script, and its result without a fault.
type trial struct{ source, result string }

func newTrial(t *testing.T, source string) trial {
	// The script's declarations are local, so that it can run twice.
	c := trial{source: "{" + source + "}"}
	vm := jstest.New(t, interp.Config{Host: moduleHost})
	c.result = jstest.Eval(vm, c.source)
	require.NotRegexp(t, `^(throws|ends|undefined)`, c.result)
	return c
}

// survive runs the script under a fault in a fresh VM, and then checks that VM.
func (c trial) survive(t *testing.T, at int64, faulty func(*interp.VM) string) string {
	vm := jstest.New(t, interp.Config{Host: moduleHost})
	defer vm.Close()
	handles := vm.Mark()
	got := faulty(vm)
	require.NoError(t, vm.Heap().Verify(), "fault %d: %s", at, got)
	require.Equal(t, handles, vm.Mark(), "handles after fault %d: %s", at, got)
	require.Equal(t, c.result, jstest.Eval(vm, c.source), "the run after fault %d: %s", at, got)
	require.Zero(t, vm.Leaked(), "leases after fault %d: %s", at, got)
	return got
}

func TestARunMayEndAtEveryCharge(t *testing.T) {
	eachScript(t, "faults", func(t *testing.T, _, source string) {
		c, stop := newTrial(t, source), errors.New("stopped")
		for at := int64(1); ; at++ {
			charges := int64(0)
			got := c.survive(t, at, func(vm *interp.VM) string {
				// A slice that only pays the debt ends again at the next charge.
				return jstest.EvalWith(vm, c.source, jstest.Budget, func(debt int64) (int64, error) {
					if charges++; charges == at {
						return 0, stop
					}
					return debt, nil
				})
			})
			if charges < at {
				require.Equal(t, c.result, got)
				t.Logf("%d charges", charges)
				return
			}
			require.Equal(t, "ends stopped", got, "charge %d", at)
		}
	})
}

func TestEveryAllocationMayFail(t *testing.T) {
	eachScript(t, "faults", func(t *testing.T, _, source string) {
		c, refusals := newTrial(t, source), 0
		for at, reached := int64(1), true; reached; at++ {
			got := c.survive(t, at, func(vm *interp.VM) string {
				vm.Heap().FailAt(at)
				defer vm.Heap().FailAt(0)
				got := jstest.Eval(vm, c.source)
				reached = vm.Heap().Requests() >= at
				return got
			})
			if got != c.result {
				refusals++
				require.Regexp(t, `out of memory|Maximum call stack size`, got, "allocation %d", at)
			}
		}
		require.Positive(t, refusals)
		t.Logf("%d refusals", refusals)
	})
}
