package console

import (
	"bytes"
	"math"
	"slices"
)

const (
	usualLineWidth = 80
	// maxItems is how many elements of an array or a collection are shown.
	maxItems = 100
	// maxArranged is the most entries that are ever put on one line or in columns.
	maxArranged = 128
	// flatLevels is how many levels of objects may share a line.
	flatLevels = 3
)

// A block is the entries between an object's braces. They are written one to a line,
// and rearranged at the end if they turn out to be short, which is bounded work.
type block struct {
	// start is where the object's text starts, and body where the opening brace ends.
	start, body int
	// spans is where the block's entries start in the printer's list.
	spans   int
	entries int
	indent  int
	// spaced says that the text before the brace is followed by a space that takes no room.
	spaced bool
	// For a list: whether it is one, and has only numbers.
	isList, numeric bool
}

type span struct{ from, to int }

// entry starts the next entry of a block.
func (p *printer) entry(b *block) {
	if b.entries > 0 {
		p.endEntry(b)
		p.write(",")
	}
	p.newline(b.indent + 2)
	if b.entries++; b.entries <= maxArranged && p.roomForSpan() {
		p.spans = append(p.spans, span{len(p.text), len(p.text)})
	}
}

func (p *printer) roomForSpan() bool {
	const spanBytes, least = 16, 16
	if len(p.spans) == p.spanRoom {
		if p.err != nil || !p.ok(p.vm.Lease(int64(max(least, p.spanRoom))*2*spanBytes)) {
			return false
		}
		p.leased += int64(max(least, p.spanRoom)) * 2 * spanBytes
		p.spanRoom += max(least, p.spanRoom)
	}
	return p.err == nil
}

func (p *printer) endEntry(b *block) {
	if b.entries <= maxArranged && p.err == nil {
		p.spans[len(p.spans)-1].to = len(p.text)
	}
}

// more ends a list with the count of the items that are not shown.
func (p *printer) more(b *block, n int64) {
	if n > 0 {
		p.entry(b)
		p.write("... ")
		p.counted(n, "more item")
	}
}

// close arranges a block's entries. Flat says that few enough levels lie within.
func (p *printer) close(b *block, brace string, flat bool) {
	if b.entries == 0 {
		p.write(brace)
		return
	}
	p.endEntry(b)
	if entries := p.shortEntries(b); entries != nil && !p.inColumns(b, entries) && flat && p.fitsOnLine(b, entries) {
		p.text = p.text[:b.body]
		p.write(" ", string(bytes.Join(entries, []byte(", "))), " ", brace)
	} else {
		p.newline(b.indent)
		p.write(brace)
	}
	p.spans = p.spans[:min(b.spans, len(p.spans))]
}

// shortEntries returns a copy of a block's entries, or nil if they are too long to arrange.
func (p *printer) shortEntries(b *block) [][]byte {
	const maxBytes = 8 << 10
	size := len(p.text) - b.body
	if p.err != nil || b.entries > maxArranged || size > maxBytes || !p.ok(p.vm.Charge(int64(32+size))) {
		return nil
	}
	text, entries := slices.Clone(p.text[b.body:]), make([][]byte, b.entries)
	for i, s := range p.spans[b.spans:] {
		entries[i] = text[s.from-b.body : s.to-b.body]
	}
	return entries
}

func (p *printer) fitsOnLine(b *block, entries [][]byte) bool {
	const slack = 10
	head := p.text[b.start:b.body]
	if len(head) > utf8Max*usualLineWidth || bytes.IndexByte(head, '\n') >= 0 {
		return false
	}
	total := b.indent + units(head) + slack + 2*len(entries)
	if b.spaced {
		total--
	}
	for _, entry := range entries {
		if total += units(entry); bytes.IndexByte(entry, '\n') >= 0 {
			return false
		}
	}
	return total <= p.lineWidth
}

// utf8Max is the most bytes that a code unit takes.
const utf8Max = 3

// inColumns rewrites a list of many short entries as a grid, and reports whether it did.
func (p *printer) inColumns(b *block, entries [][]byte) bool {
	const maxUngrouped = 6
	if !b.isList || len(entries) <= maxUngrouped {
		return false
	}
	cells := entries
	if len(entries) > maxItems {
		cells = entries[:len(entries)-1]
	}
	widths := make([]int, len(cells))
	for i, cell := range cells {
		widths[i] = columns(cell)
	}
	count := columnCount(widths, len(entries), p.lineWidth-b.indent)
	if count <= 1 {
		return false
	}
	widest := make([]int, count)
	for i, w := range widths {
		widest[i%count] = max(widest[i%count], w)
	}
	p.text = p.text[:b.body]
	for i, cell := range entries {
		if i > 0 {
			p.write(",")
		}
		switch {
		case i%count == 0 || i == len(cells):
			p.newline(b.indent + 2)
		case b.numeric:
			p.write(" ")
		default:
			p.repeat(" ", 1+widest[(i-1)%count]-widths[i-1])
		}
		if b.numeric && i < len(cells) {
			p.repeat(" ", widest[i%count]-widths[i])
		}
		p.write(string(cell))
	}
	return true
}

// columnCount aims, as node does, at a grid that looks square, and gives 1 for cells
// that are too wide or too uneven.
func columnCount(widths []int, entries, room int) int {
	const separator, maxColumns, characterAspect = 2, 12, 2.5
	pitch, total := slices.Max(widths)+separator, separator*len(widths)
	for _, w := range widths {
		total += w
	}
	if 3*pitch >= room || total <= 5*pitch && pitch > 6+separator {
		return 1
	}
	waste := math.Sqrt(float64(pitch) - float64(total)/float64(entries))
	effective := max(float64(pitch)-3-waste, 1)
	square := math.Round(math.Sqrt(characterAspect*effective*float64(len(widths))) / effective)
	return min(int(square), room/pitch, maxColumns)
}
