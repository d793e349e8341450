package regex

import "sync"

// A workspace is the memory that is of no use once a pattern is compiled. One compilation
// hands it to the next, which pays for it as if it were new.
type workspace struct {
	parser           parser
	blocks           []*[nodesPerBlock]node
	nodes, paidNodes int
	insts            []*inst
	texts            []word
}

const (
	nodesPerBlock = 32
	// maxKeptItems bounds the nodes, terms and instructions that a workspace keeps room for.
	maxKeptItems = 1024
)

// batchAfter returns how many nodes, instructions or sets to pay for next: more as there get to be more.
func batchAfter(taken int) int { return min(2+taken/4, 32) }

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func takeWorkspace() *workspace { return workspaces.Get().(*workspace) }

// release ends the life of the tree. The workspace keeps nothing of the program alive.
func (w *workspace) release() {
	p := &w.parser
	if max(w.nodes, cap(p.terms), cap(p.open), cap(w.insts)) > maxKeptItems {
		return
	}
	for i := 0; i < w.nodes; i += nodesPerBlock {
		clear(w.blocks[i/nodesPerBlock][:min(w.nodes-i, nodesPerBlock)])
	}
	clear(w.insts)
	clear(w.texts)
	*w = workspace{parser: parser{terms: p.terms[:0], open: p.open[:0]}, blocks: w.blocks, insts: w.insts[:0], texts: w.texts[:0]}
	workspaces.Put(w)
}

func (w *workspace) takeNode() *node {
	if w.nodes == w.paidNodes {
		w.paidNodes += batchAfter(w.nodes)
		w.parser.use(int64(w.paidNodes-w.nodes) * nodeBytes)
	}
	if w.nodes == len(w.blocks)*nodesPerBlock {
		w.blocks = append(w.blocks, new([nodesPerBlock]node))
	}
	made := &w.blocks[w.nodes/nodesPerBlock][w.nodes%nodesPerBlock]
	w.nodes++
	return made
}
