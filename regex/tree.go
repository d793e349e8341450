package regex

import "math"

// unbounded is the maximum of * and +. No subject is as long, so larger counts
// are cut down to it.
const unbounded = math.MaxInt32

type nodeKind uint8

const (
	nodeText nodeKind = iota
	nodeWords
	nodeClass
	nodeSequence
	nodeAlternation
	nodeRepeat
	nodeGroup
	nodeAssertion
	nodeLookaround
	nodeBackreference
)

// A node is a part of a parsed pattern. Flags and modifiers are resolved in it.
type node struct {
	kind      nodeKind
	assertion assertion
	folding   folding // of a backreference or a word boundary
	lazy      bool
	negated   bool // of a lookaround
	behind    bool
	// nullable is true if the node may match without consuming.
	nullable bool
	// size is about the instructions that the node takes with its counts expanded.
	// It stops growing just past maxExpandedSize.
	size     int32
	min, max int32
	// The groups from firstGroup up to endGroup are inside a repeat or a lookaround.
	// A group, or a backreference by number, has its number in firstGroup.
	firstGroup, endGroup int32
	name                 string // of a backreference
	// anyCase has a bit for each unit of text that is an ASCII letter in either case.
	anyCase  uint32
	text     []uint16
	class    *class
	list     *wordList
	children []*node
}

func (n *node) hasGroups() bool { return n.firstGroup < n.endGroup }

// A tree is a parsed pattern.
type tree struct {
	root      *node
	groups    int32
	names     []GroupName
	nameIndex map[string]int

	byCodePoint, hasBackreference, hasLookaround bool
}

func capSize(size int64) int32 { return int32(min(size, maxExpandedSize+1)) }

func (p *parser) newNode(n node) *node {
	n.size = max(n.size, 1)
	made := p.spare
	if p.spare = nil; made == nil {
		made = p.room.takeNode()
	}
	*made = n
	return made
}

func (p *parser) classNode(c *class) *node { return p.newNode(node{kind: nodeClass, class: c}) }

func (p *parser) sequence(children []*node) *node {
	if len(children) == 1 {
		return children[0]
	}
	size, nullable := int64(0), true
	for _, child := range children {
		size += int64(child.size)
		nullable = nullable && child.nullable
	}
	return p.newNode(node{kind: nodeSequence, children: children, size: capSize(size), nullable: nullable})
}

func (p *parser) alternation(children []*node) *node {
	if len(children) == 1 {
		return children[0]
	}
	size, nullable := int64(len(children)), false
	for _, child := range children {
		size += int64(child.size)
		nullable = nullable || child.nullable
	}
	return p.newNode(node{kind: nodeAlternation, children: children, size: capSize(size), nullable: nullable})
}

func (p *parser) repeat(body *node, least, most int32, lazy bool, firstGroup int32) *node {
	const overhead = 4 // a fork, a clear and the two halves of the check for an empty iteration
	copies := int64(most)
	if most == unbounded {
		copies = int64(least) + 1
	}
	return p.newNode(node{
		kind: nodeRepeat, children: []*node{body}, min: least, max: most, lazy: lazy,
		firstGroup: firstGroup, endGroup: p.groups,
		nullable: least == 0 || body.nullable, size: capSize(copies * int64(body.size+overhead)),
	})
}
