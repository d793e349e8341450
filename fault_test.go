package djs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/interp"
)

func TestAnEngineFaultRetiresOneSandbox(t *testing.T) {
	program, err := Compile("test.js", `[1].map(() => console.log(1))`)
	require.NoError(t, err)
	for name, drive := range map[string]func(*Run) error{
		"blocking": func(r *Run) error { _, err := r.Wait(); return err },
		"sliced":   func(r *Run) error { _, err := r.Slice(1e6); return err },
	} {
		budget := NewBudget(Unlimited, Unlimited)
		s, err := New(WithBudget(budget))
		require.NoError(t, err)
		s.state.vm.Config().Host.Print = func(*interp.VM, string, []byte) error { panic("a bug") }
		run, err := s.Start(t.Context(), program)
		require.NoError(t, err)
		var fault *EngineError
		require.ErrorAs(t, drive(run), &fault, name)
		assert.Equal(t, "a bug", fault.Message)
		_, err = s.Eval(t.Context(), "1")
		assert.ErrorIs(t, err, fault)
		assert.Zero(t, budget.MemoryUsed())
		assert.NoError(t, s.Close())
	}
	s, err := New()
	require.NoError(t, err)
	_, err = s.Run(t.Context(), program)
	assert.NoError(t, err)
}
