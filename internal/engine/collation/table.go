package collation

// A table maps characters, and sequences that start with them, to elements.
type table struct {
	entries sparse[entry]
	// A character has a node unless it always maps to one element. Edges lead on from
	// there: first back through a prefix, by complemented runes, then through a suffix.
	nodes    []node
	edges    map[edge]nodeID
	elements []element
}

// An entry is zero, an element, or a node's id above nodeTag, which no element ends with.
type entry uint64

const nodeTag = 0xFFFF

func (e entry) isNode() bool { return e&nodeTag == nodeTag }
func (e entry) node() nodeID { return nodeID(e >> 32) }

type nodeID uint32

// noNode is unmapped, and leads nowhere.
const noNode nodeID = 0

type node struct {
	start, end                       uint32 // in elements
	mapped, hasPrefixes, hasSuffixes bool
}

type edge struct {
	from nodeID
	by   rune
}

func (t *table) elementsOf(id nodeID) []element { return t.elements[t.nodes[id].start:t.nodes[id].end] }

// A mapping gives elements to a character and a suffix, where they follow a prefix.
type mapping struct {
	first          rune
	prefix, suffix []rune // the prefix backward
	elements       []element
}

func (t *table) add(m *mapping) {
	found := t.entries.at(m.first)
	if found == 0 && len(m.elements) == 1 && len(m.prefix)+len(m.suffix) == 0 {
		t.entries.set(m.first, entry(m.elements[0]))
		return
	}
	id := found.node()
	if !found.isNode() {
		if id = t.newNode(); found != 0 {
			t.assign(id, element(found))
		}
		t.entries.set(m.first, entry(id)<<32|nodeTag)
	}
	for _, r := range m.prefix {
		t.nodes[id].hasPrefixes = true
		id = t.child(id, ^r)
	}
	for _, r := range m.suffix {
		t.nodes[id].hasSuffixes = true
		id = t.child(id, r)
	}
	t.assign(id, m.elements...)
}

func (t *table) newNode() nodeID {
	t.nodes = append(t.nodes, node{})
	return nodeID(len(t.nodes) - 1)
}

func (t *table) child(from nodeID, by rune) nodeID {
	if t.edges[edge{from, by}] == noNode {
		t.edges[edge{from, by}] = t.newNode()
	}
	return t.edges[edge{from, by}]
}

func (t *table) assign(id nodeID, elements ...element) {
	n := &t.nodes[id]
	n.start, n.mapped = uint32(len(t.elements)), true
	t.elements = append(t.elements, elements...)
	n.end = uint32(len(t.elements))
}

const blockBits = 7

// A sparse array has a value for each code point, and blocks only where some are not zero.
type sparse[T entry | uint32] []*[1 << blockBits]T

func (s sparse[T]) at(r rune) T {
	if i := uint(r) >> blockBits; i < uint(len(s)) && s[i] != nil {
		return s[i][r&(1<<blockBits-1)]
	}
	return 0
}

func (s *sparse[T]) set(r rune, value T) {
	i := int(r >> blockBits)
	if i >= len(*s) {
		*s = append(*s, make(sparse[T], i+1-len(*s))...)
	}
	if (*s)[i] == nil {
		(*s)[i] = new([1 << blockBits]T)
	}
	(*s)[i][r&(1<<blockBits-1)] = value
}
