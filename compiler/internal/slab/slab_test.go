package slab

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestListsAreZeroedAndDoNotOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var s Of[int]
	var lists [][]int
	for id := 1; id <= 2000; id++ {
		n := random.IntN(1 << random.IntN(10))
		list := s.List(n)
		require.Equal(t, make([]int, n), append([]int{}, list...))
		for i := range list {
			list[i] = id
		}
		// A list that grows must not run into its neighbour.
		lists = append(lists, append(list, id))
	}
	for i, list := range lists {
		require.Equal(t, slices.Repeat([]int{i + 1}, len(list)), list)
	}
}

func TestValuesComeInFewAllocations(t *testing.T) {
	assert.Less(t, testing.AllocsPerRun(1, func() {
		var s Of[string]
		for range 10_000 {
			s.Put("a")
		}
	}), 60.0)
}

func TestAppendLeavesLessGarbageThanItKeeps(t *testing.T) {
	var list []int
	garbage := 0
	for i := range 100_000 {
		before := cap(list)
		if list = Append(list, i); cap(list) != before {
			garbage += before
		}
	}
	assert.Less(t, garbage, cap(list))
	assert.True(t, slices.IsSorted(list))
	assert.Len(t, list, 100_000)
}
