package heap

// A waitingValue is the value of a weak table's entry whose key is not marked yet. The key
// then has flagAwaited, and in its first word the index of its latest waitingValue. So a
// chain of entries takes linear time, and no lookup.
type waitingValue struct {
	value Ref
	// isFirst is set if displaced is the key's own word, and not the index of an earlier one.
	isFirst   bool
	displaced Value
}

const fuelPerEphemeron = 12

// markEphemerons marks the values whose keys are marked, and leaves the others waiting.
func (c *collector) markEphemerons(entries []Value) {
	for i := 0; i+1 < len(entries); i += 2 {
		if i%stride == 0 {
			c.drain()
			c.add(int64(min(stride, len(entries)-i)))
		}
		key, value := entries[i], entries[i+1]
		switch {
		case !key.IsRef() || !value.IsRef() || c.isLive(value.Ref()):
		case c.isLive(key.Ref()):
			c.mark(value.Ref())
		default:
			cell := c.words[key.Ref():][:2]
			cell[1] = Value(c.waiting.add(waitingValue{value.Ref(), cell[0]&flagAwaited == 0, cell[1]}))
			cell[0] |= flagAwaited
			c.add(fuelPerEphemeron)
		}
	}
}

// wake gives a key that has been marked its word back, and marks what waited for it. One
// that is never marked is dead, and so is never read.
func (c *collector) wake(key Ref) {
	cell := c.words[key:][:2]
	for cell[0] &^= flagAwaited; ; {
		waiting := c.waiting.at(int(cell[1]))
		c.mark(waiting.value)
		c.add(fuelPerEphemeron)
		if cell[1] = waiting.displaced; waiting.isFirst {
			return
		}
	}
}
