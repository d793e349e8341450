package boundary

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestAFunctionThatOutlivesItsRunStartsNoOther(t *testing.T) {
	s, over, late := sandbox(t), make(chan struct{}), make(chan error)
	require.NoError(t, s.Set("later", djs.AsyncFuncOf(func(ctx context.Context, f djs.Callback) {
		<-over
		_, err := f.Call(ctx)
		late <- err
	})))
	eval(t, s, `later(() => 1); 1`)
	stats := s.Stats()
	close(over)
	assert.Error(t, <-late)
	assert.Equal(t, stats, s.Stats())
}
