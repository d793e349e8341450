package heap

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSteadyGarbageTakesAtMostAsMuchAgainAsIsLive(t *testing.T) {
	const liveWords = 1 << 20
	for cellWords, share := range map[int]float64{8: 1, 64: 0.5} {
		m := newMachine(t, Config{Cap: 64 << 20}, liveWords/cellWords)
		for i := range m.roots {
			m.roots[i] = m.cell(KindVector, uint32(cellWords-1))
			for range 3 {
				m.cell(KindVector, uint32(cellWords-1))
			}
		}
		before := m.Collections()
		for range 10 * len(m.roots) {
			m.cell(KindVector, uint32(cellWords-1))
		}
		require.InDelta(t, 10/share, m.Collections()-before, 1, "cells of %d words", cellWords)
		assert.InEpsilon(t, (1+share)*liveWords*wordBytes, m.Peak(), 0.01, "cells of %d words", cellWords)
	}
}
