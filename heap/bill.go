package heap

// A bill is how the heap pays for long work of its own as it goes, so that a slice can end
// inside it. Such work is always finished, even if the owner can no longer pay: a heap that
// needs a collection must not stay in need of one.
type bill struct {
	owner Owner // nil while nobody pays
	owed  int64
	// refusal is the owner's latest error.
	refusal error
}

const (
	// instalment is about the most fuel that is owed at a time.
	instalment = 2048
	// stride is how many words are worked on between two looks at the bill.
	stride = 1024
	// wordsMovedPerFuel is the price of plain copying.
	wordsMovedPerFuel = 4
)

func (b *bill) add(fuel int64) {
	if b.owed += fuel; b.owed >= instalment {
		b.pay()
	}
}

func (b *bill) pay() {
	if b.owner != nil {
		b.refusal = b.owner.Pay(b.owed)
	}
	b.owed = 0
}

// settle pays the rest.
func (b *bill) settle() error {
	b.pay()
	return b.refusal
}

// move copies words downwards, or to another arena.
func (b *bill) move(to, from []Value) {
	for len(from) > 0 {
		n := copy(to, from[:min(len(from), stride*wordsMovedPerFuel)])
		to, from = to[n:], from[n:]
		b.add(int64(n) / wordsMovedPerFuel)
	}
}

// A pile is a list that grows without copying, so that no addition takes long.
type pile[T any] struct {
	parts []*[stride]T
	count int
}

func (p *pile[T]) at(i int) *T { return &p.parts[i/stride][i%stride] }

func (p *pile[T]) add(item T) int {
	if p.count == len(p.parts)*stride {
		p.parts = append(p.parts, new([stride]T))
	}
	*p.at(p.count) = item
	p.count++
	return p.count - 1
}
