package running

import (
	"context"
	"runtime/debug"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/host/account"
	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

func freshSnapshot(t *testing.T) *Snapshot {
	image, err := builtins.Image()
	require.NoError(t, err)
	return NewSnapshot(image, Defaults(failure.Face{
		Offer:  func(err error) error { return err },
		Choice: func(error) (string, any) { return "", nil },
	}))
}

func asItIs(*Settings) error { return nil }

var drivers = map[string]func(*Run) error{
	"blocking": func(r *Run) error { _, err := r.Wait(); return err },
	"sliced":   func(r *Run) error { _, err := r.Slice(1e7); return err },
}

// deep calls f under n builtins, which takes several goroutines in a sliced run.
const deep = `function deep(n, f) { return n ? [n - 1].map(n => deep(n, f))[0] : f() };`

func TestAnEngineFaultRetiresOneSandbox(t *testing.T) {
	fresh := freshSnapshot(t)
	swallow := calls.Reflect(calls.Sync, func(ctx context.Context, f plain.Callback) { _, _ = f.Target().(*Reference).Call(ctx, nil) })

	for _, script := range []string{`[1].map(() => console.log(1))`, `swallow(() => console.log(1))`, deep + `deep(500, () => console.log(1))`} {
		for name, drive := range drivers {
			settings := fresh.Settings
			settings.Budget = &account.Budget{Bytes: 1 << 30}
			settings.Budget.AddFuel(1e9)
			s, err := fresh.New(func(s *Settings) error { *s = settings; return nil })
			require.NoError(t, err)
			require.NoError(t, s.SetFunc("swallow", &swallow))
			s.state.vm.Config().Host.Print = func(*interp.VM, string, []byte) error { panic("a bug") }
			run, err := s.Start(t.Context(), s.Eval(script))
			require.NoError(t, err)
			var fault *failure.Fault
			require.ErrorAs(t, drive(run), &fault, name)
			assert.Equal(t, "a bug", fault.Message)
			assert.Contains(t, fault.GoStack, "fault_test.go")
			_, err = s.Execute(t.Context(), s.Eval("1"))
			assert.ErrorIs(t, err, fault)
			assert.Zero(t, settings.Budget.MemoryUsed())
			assert.NoError(t, s.Close())
		}
	}
	s, err := fresh.New(asItIs)
	require.NoError(t, err)
	_, err = s.Execute(t.Context(), s.Eval(`console.log(1)`))
	assert.NoError(t, err)
}

func TestAStrayAccessRetiresOneSandbox(t *testing.T) {
	fresh := freshSnapshot(t)
	elsewhere := calls.Reflect(calls.Sync, func(ctx context.Context, f plain.Callback) {
		var other sync.WaitGroup
		other.Go(func() { _, _ = f.Target().(*Reference).Call(ctx, nil) })
		other.Wait()
	})
	const large = `var ballast = new ArrayBuffer(2 << 20);`
	for script, guarded := range map[string]bool{
		`console.log(1); name[0]`:                                     false,
		large + `console.log(1); name[0]`:                             true,
		large + `console.log(1); name[0] = 1`:                         true,
		`[1].map(() => {` + large + `console.log(1); name[0] })`:      true,
		large + `elsewhere(() => { console.log(1); name[0] })`:        true,
		large + `elsewhere(() => {}); console.log(1); name[0]`:        true,
		large + `(async () => { console.log(await 1); name[0] })()`:   true,
		large + deep + `deep(500, () => { console.log(1); name[0] })`: true,
		large + deep + `deep(500, () => {}); console.log(1); name[0]`: true,
	} {
		for name, drive := range drivers {
			s, err := fresh.New(asItIs)
			require.NoError(t, err)
			require.NoError(t, s.SetFunc("elsewhere", &elsewhere))
			s.state.vm.Config().Host.Print = func(vm *interp.VM, _ string, _ []byte) error {
				victim, err := vm.Get(vm.Intrinsic(interp.GlobalObject), interp.KeyName)
				vm.Heap().Words[vm.Ref(victim)+1] = heap.Pair(0, 1<<32-1) // its elements
				return err
			}
			run, err := s.Start(t.Context(), s.Eval(`var name = [1];`+script))
			require.NoError(t, err)
			var fault *failure.Fault
			require.ErrorAs(t, drive(run), &fault, "%s: %s", name, script)
			if guarded && heap.CanGuard && stressedAllocations == 0 {
				assert.Contains(t, fault.Message, "invalid memory address", script)
			} else {
				assert.Contains(t, fault.Message, "index out of range", script)
			}
			assert.False(t, debug.SetPanicOnFault(false), script)
			_, err = s.Execute(t.Context(), s.Eval("1"))
			assert.ErrorIs(t, err, fault)
			assert.NoError(t, s.Close())
		}
	}
}
