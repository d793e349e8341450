//go:build amd64 || arm64

package heap

import (
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheNextHeapOfAMappingFindsNothingOfTheLast(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	const written, strayed = 10, 1 << 20
	m := newMapping(1<<30, true)
	require.True(t, m.isGuarded())
	words := m.words(strayed + 1)
	words[0], words[written+1], words[strayed] = 1, 1, 1
	m.recycle(written)

	assert.Panics(t, func() { words[strayed] = 1 })
	require.NotNil(t, m.words(strayed+1))
	assert.Zero(t, words[0]|words[written+1]|words[strayed])
}

func TestAnArenaPastTheRationIsMappedButNotGuarded(t *testing.T) {
	var last *machine
	for range guardedRation() + 1 {
		last = newMachine(t, Config{Cap: 4 << 20}, 0)
		_, err := last.Alloc(minMappedWords)
		require.NoError(t, err)
		defer last.Close()
	}
	assert.NotNil(t, last.mapping)
	assert.True(t, last.Guarded == nil)
	assert.Equal(t, guardedRation(), regions.guarded)
}

func TestAnArenaPastAllRegionsIsInGosHeap(t *testing.T) {
	defer regions.all.Store(regions.all.Swap(maxRegions))
	m := newMachine(t, Config{Cap: 512 << 20, Guarding: GuardNone}, 0)
	defer m.Close()
	_, err := m.Alloc(minMappedWords)
	require.NoError(t, err)
	assert.Nil(t, m.mapping)
}
