package heap

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAWeakSetFindsJustWhatLives(t *testing.T) {
	const cells = 2000
	random := rand.New(rand.NewPCG(1, 2))
	for name, hashOf := range map[string]func(id int) uint32{
		"spread":          func(id int) uint32 { return uint32(id) * 0x9E3779B1 },
		"in clusters":     func(id int) uint32 { return uint32(id/7) * 0x9E3779B1 },
		"all at the wrap": func(id int) uint32 { return ^uint32(id % 3) },
	} {
		m := newMachine(t, Config{Cap: 8 << 20}, cells)
		for range 6 {
			for id, root := range m.roots {
				if random.IntN(4) == 0 {
					m.roots[id] = 0
				} else if root == 0 && random.IntN(2) == 0 {
					_, err := m.Atoms.Reserve(m.Heap)
					require.NoError(t, err)
					m.roots[id] = m.cell(KindVector, 1)
					m.fields(id)[0] = Value(id)
					m.Atoms.Add(hashOf(id), m.roots[id].Ref())
				}
			}
			require.NoError(t, m.Collect())
			for id, root := range m.roots {
				found, _ := m.Atoms.Find(hashOf(id), func(r Ref) bool { return m.Vector(r)[0] == Value(id) })
				require.Equal(t, root.Ref(), found, name)
			}
		}
	}
}
