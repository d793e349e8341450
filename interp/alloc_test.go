package interp_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestALargeCellPaysForFreshPagesOrIsFreed(t *testing.T) {
	jstest.SkipUnderStress(t)
	const size = 16 << 20
	vm := jstest.New(t, interp.Config{})
	vm.Begin(interp.NoLimit, func(debt int64) (int64, error) {
		if vm.Heap().Used() > size {
			return 0, errors.New("stop")
		}
		return debt, nil
	})
	_, err := vm.NewBytes(size)
	assert.Equal(t, interp.ErrEnded, err)
	vm.Finish()
	assert.Less(t, vm.Heap().Used(), int64(size))
	assert.NoError(t, vm.Heap().Verify())

	vm = jstest.New(t, interp.Config{})
	vm.Begin(interp.NoLimit, nil)
	_, err = vm.NewBytes(size)
	require.NoError(t, err)
	assert.InEpsilon(t, 5*size/interp.BytesPerFuel, vm.FuelUsed(), 0.1)
}
