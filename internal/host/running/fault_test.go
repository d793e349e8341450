package running

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/internal/host/account"
	"github.com/djs-go/djs/internal/host/calls"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

func TestAnEngineFaultRetiresOneSandbox(t *testing.T) {
	image, err := builtins.Image()
	require.NoError(t, err)
	fresh := NewSnapshot(image, Defaults(failure.Face{
		Offer:  func(err error) error { return err },
		Choice: func(error) (string, any) { return "", nil },
	}))
	swallow := calls.Reflect(calls.Sync, func(ctx context.Context, f plain.Callback) { _, _ = f.Target().(*Reference).Call(ctx, nil) })

	for _, script := range []string{`[1].map(() => console.log(1))`, `swallow(() => console.log(1))`} {
		for name, drive := range map[string]func(*Run) error{
			"blocking": func(r *Run) error { _, err := r.Wait(); return err },
			"sliced":   func(r *Run) error { _, err := r.Slice(1e6); return err },
		} {
			settings := fresh.Settings
			settings.Budget = &account.Budget{Bytes: 1 << 30}
			settings.Budget.AddFuel(1e9)
			s, err := fresh.New(&settings)
			require.NoError(t, err)
			require.NoError(t, s.SetFunc("swallow", &swallow))
			s.state.vm.Config().Host.Print = func(*interp.VM, string, []byte) error { panic("a bug") }
			run, err := s.Start(t.Context(), s.Eval(script))
			require.NoError(t, err)
			var fault *failure.Fault
			require.ErrorAs(t, drive(run), &fault, name)
			assert.Equal(t, "a bug", fault.Message)
			_, err = s.Execute(t.Context(), s.Eval("1"))
			assert.ErrorIs(t, err, fault)
			assert.Zero(t, settings.Budget.MemoryUsed())
			assert.NoError(t, s.Close())
		}
	}
	s, err := fresh.New(&fresh.Settings)
	require.NoError(t, err)
	_, err = s.Execute(t.Context(), s.Eval(`console.log(1)`))
	assert.NoError(t, err)
}
