package heap

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSteadyGarbageTakesAsMuchAgainAsIsLive(t *testing.T) {
	const liveWords = 1 << 20
	m := newMachine(t, Config{Cap: 64 << 20}, liveWords/64)
	for i := range m.roots {
		m.roots[i] = m.cell(KindVector, 63)
		for range 3 {
			m.cell(KindVector, 63)
		}
	}
	before := m.Collections()
	for range 10 * len(m.roots) {
		m.cell(KindVector, 63)
	}
	require.InDelta(t, 10, m.Collections()-before, 1)
	assert.InEpsilon(t, 2*liveWords*wordBytes, m.Peak(), 0.01)
}
