package heap

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// machine is the least that can own a heap.
type machine struct {
	*Heap
	t     *testing.T
	roots []Value
	fuel  int64
	// largestPayment is the most that was paid at once.
	largestPayment int64
}

func newMachine(t *testing.T, config Config, roots int) *machine {
	m := &machine{t: t, roots: make([]Value, roots)}
	m.Heap = New(m, config)
	return m
}

func (m *machine) ForgetDead()           {}
func (m *machine) VisitRoots(v *Visitor) { v.Values(m.roots) }
func (m *machine) Collecting(bool)       {}
func (m *machine) Pay(fuel int64) error {
	m.fuel, m.largestPayment = m.fuel+fuel, max(m.largestPayment, fuel)
	return nil
}

func (m *machine) tryCell(kind Kind, n uint32) (Value, error) {
	r, err := m.Alloc(1 + int64(n))
	if err != nil {
		return 0, err
	}
	m.Words[r] = Header(kind, n)
	clear(m.Vector(r))
	return Box(TagCell, r), nil
}

func (m *machine) cell(kind Kind, n uint32) Value {
	v, err := m.tryCell(kind, n)
	require.NoError(m.t, err)
	return v
}

func (m *machine) fields(root int) []Value { return m.Vector(m.roots[root].Ref()) }

func TestNumbersKeepTheirValue(t *testing.T) {
	for _, f := range []float64{0, math.Copysign(0, -1), -1, 0.5, math.MaxInt32, math.MaxInt32 + 1, math.MinInt32, math.Inf(-1), 5e-324} {
		v := Number(f)
		assert.True(t, v.IsNumber() && !v.IsRef(), f)
		assert.Equal(t, math.Float64bits(f), math.Float64bits(v.Float()))
	}
	assert.Equal(t, NaN, Number(math.Float64frombits(math.MaxUint64)), "a NaN whose bits would look like a reference")
	assert.False(t, Undefined.IsNumber() || Box(TagCell, math.MaxUint32).IsNumber())
}

func TestRandomGraphsSurviveCollections(t *testing.T) {
	for _, config := range []Config{{Cap: 256 << 10}, {Cap: 256 << 10, Stress: 1000}} {
		type node struct {
			id   int32
			next *node
		}
		const roots = 40
		m, model, random := newMachine(t, config, roots), make([]*node, roots), rand.New(rand.NewPCG(1, 2))
		for id := range int32(20_000) {
			cell, to, from := m.cell(KindVector, 2+random.Uint32N(70)), random.IntN(roots), random.IntN(roots+4)
			made := &node{id: id}
			if m.Vector(cell.Ref())[0] = Int(id); from < roots {
				m.Vector(cell.Ref())[1], made.next = m.roots[from], model[from]
			}
			m.roots[to], model[to] = cell, made
		}
		require.NoError(t, m.Verify())
		require.Greater(t, m.Collections(), int64(10))
		for i, v := range m.roots {
			for n := model[i]; n != nil; n, v = n.next, m.Vector(v.Ref())[1] {
				require.Equal(t, Int(n.id), m.Vector(v.Ref())[0])
			}
			require.False(t, v.IsRef())
		}
	}
}

func TestTheReserveOpensAndCloses(t *testing.T) {
	const limit = 1 << 20
	m := newMachine(t, Config{Cap: limit}, 1)
	fill := func() int64 {
		for {
			cell, err := m.tryCell(KindVector, 7)
			if err != nil {
				require.ErrorIs(t, err, ErrFull)
				return m.Used()
			}
			m.Vector(cell.Ref())[0], m.roots[0] = m.roots[0], cell
		}
	}
	assert.InDelta(t, limit-limit/32, fill(), 64)
	assert.InDelta(t, limit, fill(), 64)
	assert.LessOrEqual(t, m.Peak(), int64(limit))
	m.roots[0] = 0
	assert.InDelta(t, limit-limit/32, fill(), 64)
	assert.ErrorIs(t, m.Lease(limit/16), ErrFull)
}

func TestEphemeronChainsTakeLinearFuel(t *testing.T) {
	fuelFor := func(n int) int64 {
		m := newMachine(t, Config{Cap: 64 << 20}, 2)
		m.roots[0], m.roots[1] = m.cell(KindWeakTable, uint32(2*n)), m.cell(KindVector, 1)
		key := m.roots[1]
		for i := n - 1; i >= 0; i-- {
			value := m.cell(KindVector, 1)
			m.Vector(value.Ref())[0] = Int(7)
			m.fields(0)[2*i], m.fields(0)[2*i+1], key = key, value, value
		}
		require.NoError(t, m.Collect())
		require.NotContains(t, m.fields(0), Done)
		for i := range n {
			require.Equal(t, Int(7), m.Vector(m.fields(0)[2*i+1].Ref())[0])
		}
		fuel := m.fuel
		m.roots[1] = 0
		require.NoError(t, m.Verify())
		for i := range n {
			require.Equal(t, Done, m.fields(0)[2*i])
		}
		return fuel
	}
	assert.Less(t, fuelFor(10_000), 11*fuelFor(1000))
}

type sized int64

func (s sized) Size() int64 { return int64(s) }

func TestWeakCellsAndExternalsDieWithTheirCells(t *testing.T) {
	m := newMachine(t, Config{Cap: 1 << 20}, 2)
	m.cell(KindVector, 9)
	external, err := m.NewExternal(sized(5000), 5000, 0)
	require.NoError(t, err)
	m.roots[0], m.roots[1] = Box(TagCell, external), m.cell(KindWeakCell, 1)
	m.fields(1)[0] = m.roots[0]
	require.NoError(t, m.Collect())
	assert.Equal(t, sized(5000), m.External(m.fields(1)[0].Ref()))
	assert.Greater(t, m.Leased(), int64(5000))

	m.roots[0] = 0
	require.NoError(t, m.Collect())
	assert.Equal(t, Hole, m.fields(1)[0])
	assert.Zero(t, m.Leased())
}

func TestTheImageKeepsWhatItComesToReferTo(t *testing.T) {
	m := newMachine(t, Config{Cap: 1 << 20}, 0)
	pinned := m.cell(KindVector, 1).Ref()
	m.Pin()
	clone, err := m.Clone(m, Config{Cap: 1 << 20})
	require.NoError(t, err)
	original := m.Heap
	m.Heap = clone
	m.cell(KindVector, 30)
	cell := m.cell(KindVector, 1)
	m.Vector(cell.Ref())[0], m.Vector(pinned)[0] = Int(7), cell
	require.NoError(t, m.Verify())
	assert.NotEqual(t, cell, m.Vector(pinned)[0])
	assert.Equal(t, []Value{Int(7)}, m.Vector(m.Vector(pinned)[0].Ref()))
	assert.Equal(t, []Value{0}, original.Vector(pinned))
}

func TestVerifyFindsABadReference(t *testing.T) {
	m := newMachine(t, Config{Cap: 1 << 20}, 1)
	m.roots[0] = m.cell(KindVector, 1)
	m.fields(0)[0] = Box(TagString, m.roots[0].Ref())
	assert.ErrorContains(t, m.Verify(), "bad reference")
}

func TestTrimGivesBackAnArenaThatIsMostlyUnused(t *testing.T) {
	m := newMachine(t, Config{Cap: 64 << 20}, 1)
	m.cell(KindVector, 3<<20)
	m.roots[0] = m.cell(KindVector, 1)
	m.fields(0)[0] = Int(7)
	require.NoError(t, m.Collect())
	m.Trim()
	assert.Less(t, len(m.Words), 1<<19)
	assert.Equal(t, Int(7), m.fields(0)[0])
}

func TestLongWorkIsPaidForAsItGoes(t *testing.T) {
	const n = 200_000
	m := newMachine(t, Config{Cap: 256 << 20}, 3)
	m.roots[0], m.roots[1] = m.cell(KindVector, n), m.cell(KindWeakTable, 2*n)
	for i := range n {
		m.cell(KindVector, 3)
		cell := m.cell(KindVector, 1)
		m.fields(0)[i], m.fields(1)[2*i], m.fields(1)[2*i+1] = cell, cell, cell
		_, err := m.Atoms.Reserve(m.Heap)
		require.NoError(t, err)
		m.Atoms.Add(uint32(i)*2654435761, m.fields(0)[i].Ref())
	}
	m.roots[2] = m.cell(KindVector, 1<<20)
	clear(m.fields(0)[n/2:])
	require.NoError(t, m.Collect())
	assert.Greater(t, m.fuel, int64(10*n))
	assert.Less(t, m.largestPayment, int64(4*instalment))
	assert.NoError(t, m.Verify())
}

func TestAReusedArenaHasNothingOfItsLastHeap(t *testing.T) {
	image := newMachine(t, Config{Cap: 1 << 20}, 0)
	image.cell(KindVector, 100)
	image.Pin()
	for _, words := range []uint32{500, 20_000, 200_000, 200_001, 1_000_000, 200_000} {
		for range 3 {
			m := &machine{t: t, roots: make([]Value, 1)}
			var err error
			m.Heap, err = image.Clone(m, Config{Cap: 32 << 20})
			require.NoError(t, err)
			r, err := m.Alloc(int64(words))
			require.NoError(t, err)
			require.False(t, slices.ContainsFunc(m.Words[r:], func(v Value) bool { return v != 0 }), words)
			Fill(m.Words[r:m.Top], poison)
			m.Close()
		}
	}
}

func TestTheArenaOfADroppedHeapGoesBack(t *testing.T) {
	held := func() int64 {
		runtime.GC()
		regions.mu.Lock()
		defer regions.mu.Unlock()
		return regions.held
	}
	m := newMachine(t, Config{Cap: 64 << 20}, 0)
	if m.cell(KindVector, 1<<20); m.mapping == nil {
		t.Skip("this platform has no mappings")
	}
	require.GreaterOrEqual(t, held(), int64(8<<20))
	runtime.KeepAlive(m)
	assert.Eventually(t, func() bool { return held() == 0 }, time.Minute, time.Millisecond)
}

func TestAPackedHeapComesBackAsItWas(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	image := newMachine(t, Config{Cap: 1 << 20}, 0)
	pinned := image.cell(KindVector, 1000).Ref()
	image.Pin()
	m := &machine{t: t}
	var err error
	m.Heap, err = image.Clone(m, Config{Cap: 1 << 20})
	require.NoError(t, err)
	for i := range int32(50) {
		m.Vector(pinned)[999-random.IntN(1+int(i)*20)] = Int(i + 1)
		m.Vector(m.cell(KindVector, 30).Ref())[7] = Int(i)
		before, length, used := slices.Clone(m.Words[:m.Top]), len(m.Words), m.Used()
		m.Pack()
		require.Nil(t, m.Words)
		require.Equal(t, used, m.Used())
		m.Unpack()
		require.Equal(t, before, m.Words[:m.Top])
		require.Len(t, m.Words, length)
	}
}
