package slab

import (
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type account int64

func (a *account) Pay(bytes int64) { *a += account(bytes) }

func (a *account) Work(fuel int64) { *a += account(fuel) }

func TestListsAreZeroedAndDoNotOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var s Of[int]
	var lists [][]int
	for id := 1; id <= 2000; id++ {
		n := random.IntN(1 << random.IntN(10))
		list := s.List(new(account), n)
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
		paid := new(account)
		for range 10_000 {
			s.Put(paid, "a")
		}
	}), 60.0)
}

func TestAppendLeavesLessGarbageThanItKeeps(t *testing.T) {
	var list []int
	garbage := 0
	for i := range 100_000 {
		before := cap(list)
		if list = Append(new(account), list, i); cap(list) != before {
			garbage += before
		}
	}
	assert.Less(t, garbage, cap(list))
	assert.True(t, slices.IsSorted(list))
	assert.Len(t, list, 100_000)
}

func TestATableKeepsItsOrder(t *testing.T) {
	var table Table[int32]
	table.Init()
	for i := range int32(1000) {
		require.Equal(t, i+1, table.Add(new(account), &i))
	}
	assert.Nil(t, table.At(0))
	for i := range table.Len() {
		require.Equal(t, i, *table.At(i + 1))
	}
}

func TestRoundedCoversGosSizeClasses(t *testing.T) {
	for n := 1; n < 100_000; n += 1 + n/50 {
		require.GreaterOrEqual(t, Rounded(int64(8*n)), int64(8*cap(slices.Grow([]int64(nil), n))), n)
	}
}

func TestSizesAreThoseOf64Bits(t *testing.T) {
	type mixed struct {
		Flag  bool
		Count int
		Text  [2]string
		Small int16
		List  []int
		Inner struct {
			Value float64
			Kind  uint8
		}
		Err  error
		Next *mixed
		Last int32
	}
	size, _ := wideLayout(reflect.TypeFor[mixed]())
	assert.EqualValues(t, 128, size)
	assert.Equal(t, size, sizeOf[mixed](), "on %d bits", bits.UintSize)
}

func TestOnlyWhatIsNotInlineIsPaidFor(t *testing.T) {
	var few, detached Few[int]
	var paid account
	few.Reset()
	for range len(few.first) {
		few.New(&paid)
	}
	require.Zero(t, paid)
	few.New(&paid)
	assert.Positive(t, paid)

	detached.Put(&paid, 1)
	assert.Zero(t, detached.first)
}

func TestNamesKeepTheirValuesAndCostTheSameWhateverTheyAre(t *testing.T) {
	fill := func(prefix string) (paid account) {
		var names Names[int]
		for _, wantNew := range []bool{true, false} {
			for i := range 5000 {
				value, isNew := names.Intern(&paid, prefix[:i%len(prefix)]+strconv.Itoa(i))
				require.Equal(t, wantNew, isNew)
				if isNew {
					*value = i
				}
				require.Equal(t, i, *value)
			}
		}
		return paid
	}
	assert.Equal(t, fill("a"), fill("a name that is longer than most of them"))
}
