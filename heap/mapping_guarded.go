package heap

import "sync"

// Guarded is an arena that has addresses for every Ref, plus any small offset. Go therefore
// proves an index into it in range, and emits no check. All of these addresses are the
// heap's own, and an access far past the arena's end is a fault, so code may use a Guarded
// only under debug.SetPanicOnFault.
type Guarded [guardedWords]Value

// CanGuard says whether any arena on this platform is Guarded.
const CanGuard = guardedWords > 1

// Guarding says which arenas are Guarded, if the system has the addresses. All but the zero
// value are for tests.
type Guarding uint8

// The kinds of Guarding.
const (
	GuardLarge Guarding = iota
	GuardAll
	GuardNone
)

const guardedBytes = guardedWords * wordBytes

func (r *region) isGuarded() bool { return len(r.bytes) == guardedBytes }

// guardedRation is how many such regions a process may have. It leaves most addresses to the host.
var guardedRation = sync.OnceValue(func() int { return addressSpace() / 8 / guardedBytes })

// reserveGuarded returns nil if the ration is used up or the system refuses.
func reserveGuarded() *region {
	regions.mu.Lock()
	defer regions.mu.Unlock()
	if regions.guarded >= guardedRation() {
		return nil
	}
	r := reserveRegion(guardedBytes)
	if r != nil {
		regions.guarded++
	}
	return r
}
