package console

import (
	"github.com/djs-go/djs/builtins/collection"
	"github.com/djs-go/djs/interp"
)

var (
	keyKey, keyValues = interp.Name("Key"), interp.Name("Values")
	entryRow          = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, keyKey, keyValues)
	memberRow         = interp.DeclareRecord(interp.ClassObject, interp.ObjectPrototype, keyValues)
)

// A grid is what console.table draws. Its cells are written twice: once to measure them.
type grid struct {
	*printer
	corner string
	// rows is an object with a property for each row. The other two are lists of keys.
	rows, rowKeys, columnKeys interp.Value
	// hasValues adds a last column, for the rows that are primitives.
	hasValues bool
	widths    []int
}

func table(p *printer, c interp.Call) {
	vm, data := p.vm, p.target(c.Arg(0))
	if !data.IsObject() || vm.IsCallable(data) {
		logLine(p, c)
		return
	}
	g := grid{printer: p, corner: "(index)", rows: data}
	if vm.Is(data, collection.MapClass) || vm.Is(data, collection.SetClass) {
		g.corner, g.rows = "(iteration index)", p.collectionRows(data)
	}
	g.rowKeys = p.enumerableNames(g.rows)
	g.findColumns(c.Arg(1))
	if p.err != nil {
		return
	}
	count := 1 + vm.ArrayLen(g.columnKeys)
	if g.hasValues {
		count++
	}
	if !p.ok(vm.Lease(8 * count)) {
		return
	}
	g.widths = make([]int, count)
	for row := int64(-1); row < vm.ArrayLen(g.rowKeys) && p.err == nil; row++ {
		g.measure(row)
	}
	g.rule("┌", "┬", "┐")
	g.line(-1)
	g.rule("├", "┼", "┤")
	for row := int64(0); row < vm.ArrayLen(g.rowKeys) && p.err == nil; row++ {
		g.line(row)
	}
	g.rule("└", "┴", "┘")
}

func (p *printer) collectionRows(o interp.Value) interp.Value {
	vm := p.vm
	rows, err := vm.NewArray()
	if !p.ok(err) {
		return interp.Undefined
	}
	p.ok(collection.Each(vm, o, func(key, value interp.Value) (err error) {
		var row interp.Value
		if vm.Is(o, collection.MapClass) {
			row, err = vm.NewRecord(entryRow, key, value)
		} else {
			row, err = vm.NewRecord(memberRow, key)
		}
		if err != nil {
			return err
		}
		return vm.Append(rows, row)
	}))
	return rows
}

func (p *printer) enumerableNames(o interp.Value) interp.Value {
	return p.shownKeys(o, &look{shows: func(key interp.Key, _ interp.Descriptor, usually bool) bool { return usually && !key.IsSymbol() }})
}

// row returns a row's value. One behind a getter is undefined.
func (g *grid) row(i int64) interp.Value {
	if d, found := g.own(g.rows, g.vm.KeyAt(g.rowKeys, i)); found && !d.IsAccessor() && !d.Value.IsEmpty() {
		return g.target(d.Value)
	}
	return interp.Undefined
}

// findColumns takes the columns that an array names, or else all that the rows have.
func (g *grid) findColumns(chosen interp.Value) {
	vm := g.vm
	set, err := vm.NewWithProto(interp.ClassObject, interp.Null)
	if !g.ok(err) {
		return
	}
	const fuelPerColumn = 8
	isChosen := vm.Is(chosen, interp.ClassArray)
	for i, loop := int64(0), vm.Loop(); isChosen && i < vm.ArrayLen(chosen) && g.ok(loop.Next()); i++ {
		vm.Accrue(fuelPerColumn)
		if name := g.stored(chosen, interp.Index(uint32(i))); !name.IsObject() {
			if key, err := vm.ToKey(name); g.ok(err) {
				g.ok(vm.CreateData(set, key, interp.True))
			}
		}
	}
	for i, loop := int64(0), vm.Loop(); !isChosen && i < vm.ArrayLen(g.rowKeys) && g.ok(loop.Next()); i++ {
		row := g.row(i)
		if !row.IsObject() {
			g.hasValues = true
			continue
		}
		keys := g.enumerableNames(row)
		for k, loop := int64(0), vm.Loop(); g.ok(loop.Next()) && k < vm.ArrayLen(keys); k++ {
			g.ok(vm.CreateData(set, vm.KeyAt(keys, k), interp.True))
		}
	}
	g.columnKeys = g.enumerableNames(set)
}

func (g *grid) name(key interp.Key) {
	if text, err := g.vm.KeyValue(key); g.ok(err) {
		g.plain(text)
	}
}

// cell writes a cell, of the heading if row is -1, and returns its width.
func (g *grid) cell(row int64, column int) (width int) {
	vm := g.vm
	defer vm.Drop(vm.Mark())
	g.ok(vm.Charge(fuelPerValue))
	start, isValues := len(g.text), g.hasValues && column == len(g.widths)-1
	switch {
	case row < 0 && column == 0:
		g.write(g.corner)
	case row < 0 && isValues:
		g.write("Values")
	case row < 0:
		g.name(vm.KeyAt(g.columnKeys, int64(column-1)))
	case column == 0:
		g.name(vm.KeyAt(g.rowKeys, row))
	default:
		if v := g.row(row); isValues && !v.IsObject() {
			g.datum(interp.Data(v, 0))
		} else if !isValues && v.IsObject() {
			if d, found := g.own(v, vm.KeyAt(g.columnKeys, int64(column-1))); found {
				g.datum(d)
			}
		}
	}
	for text := g.text[start:]; len(text) > 0 && g.ok(vm.Charge(int64(min(len(text), pieceBytes)))); {
		n := pieceLength(text)
		width, text = width+columns(text[:n]), text[n:]
	}
	return width
}

func (g *grid) datum(d interp.Descriptor) {
	const maxProperties = 2
	if d.IsAccessor() || d.Value.IsEmpty() {
		g.contents(d)
		return
	}
	s := style{brief: true}
	if v := g.target(d.Value); v.IsObject() && !g.vm.Is(v, interp.ClassArray) {
		if keys := g.enumerableNames(v); g.err == nil && g.vm.ArrayLen(keys) > maxProperties {
			s.depth = -1
		}
	}
	g.inspect(d.Value, s)
}

func (g *grid) measure(row int64) {
	g.held++
	for column := 0; column < len(g.widths) && g.err == nil; column++ {
		g.widths[column] = max(g.widths[column], g.cell(row, column))
		g.text = g.text[:0]
	}
	g.held--
}

func (g *grid) line(row int64) {
	for column := 0; column < len(g.widths) && g.err == nil; column++ {
		g.write("│ ")
		g.held++
		width := g.cell(row, column)
		g.held--
		g.repeat(" ", g.widths[column]-width+1)
	}
	g.write("│\n")
}

func (g *grid) rule(left, between, right string) {
	for column := 0; column < len(g.widths) && g.err == nil; column++ {
		g.write(left)
		g.repeat("─", g.widths[column]+2)
		left = between
	}
	g.write(right, "\n")
}
