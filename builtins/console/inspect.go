package console

import (
	"math"
	"slices"
	"strconv"

	"github.com/djs-go/djs/interp"
)

const (
	usualDepth     = 2
	fuelPerValue   = 32
	fuelPerObject  = 200
	unlimitedDepth = math.MaxInt32
)

// A style is the options of one inspection.
type style struct {
	// depth is the deepest level whose objects are opened.
	depth int
	// hidden shows the properties that are not enumerable.
	hidden bool
	// brief is for a table's cells: one line, and three items of a list.
	brief bool
}

// A printer writes values as node's console does. It runs no script: it calls no
// getter, and looks through a Proxy at its target.
type printer struct {
	output
	style
	indent, lineWidth int
	// open is the objects that are being written, outermost first.
	open []interp.Value
	// lastOpened is the level of the object that was opened most recently.
	lastOpened int
	// labels is a list of the objects that contain themselves, or undefined.
	labels   interp.Var
	spans    []span
	spanRoom int
	leased   int64
}

func newPrinter(vm *interp.VM, level string) *printer {
	return &printer{output: output{vm: vm, level: level}, labels: vm.Var(interp.Undefined)}
}

func (p *printer) release() {
	p.vm.Release(p.leased)
	p.output.release()
}

// Inspect returns a value's text as console.log shows it inside an array: a string
// gets quotes. It runs no script.
func Inspect(vm *interp.VM, v interp.Value) (interp.Value, error) {
	p := newPrinter(vm, "")
	defer p.release()
	p.inspect(v, style{depth: usualDepth})
	b := vm.NewBuilder()
	for text := p.text; len(text) > 0 && p.err == nil; {
		n := pieceLength(text)
		p.ok(b.WriteString(string(text[:n])))
		text = text[n:]
	}
	return b.String(), p.err
}

func (p *printer) inspect(v interp.Value, s style) {
	if p.style, p.lineWidth = s, usualLineWidth; s.brief {
		p.lineWidth = math.MaxInt32
	}
	p.labels.Set(interp.Undefined)
	p.held++
	p.value(v)
	p.held--
}

func (p *printer) value(v interp.Value) {
	vm := p.vm
	if p.err != nil || !p.ok(vm.Charge(fuelPerValue+int64(len(p.open)))) {
		return
	}
	defer vm.Drop(vm.Mark())
	if !v.IsObject() {
		p.primitive(v)
		return
	}
	switch v = p.target(v); {
	case v.IsNull():
		p.write("<Revoked Proxy>")
	case slices.ContainsFunc(p.open, func(o interp.Value) bool { return vm.Same(o, v) }):
		p.write("[Circular *", strconv.Itoa(p.label(v, true)), "]")
	case p.ok(vm.Charge(fuelPerObject)) && p.ok(vm.Enter()):
		p.object(v)
		vm.Leave()
	}
}

// target returns what lies behind any proxies, or null if one is revoked.
func (p *printer) target(v interp.Value) interp.Value {
	vm := p.vm
	for mark := vm.Mark(); vm.Is(v, interp.ClassProxy) && p.ok(vm.Charge(2)); {
		v = vm.Keep(mark, vm.Field(v, interp.WrapperTarget))
	}
	return v
}

// label returns the number of an object that contains itself, or zero if it has none
// and is not to get one.
func (p *printer) label(o interp.Value, give bool) int {
	vm, list := p.vm, p.labels.Get()
	if list.IsUndefined() {
		if !give {
			return 0
		}
		var err error
		if list, err = vm.NewArray(); !p.ok(err) {
			return 0
		}
		p.labels.Set(list)
	}
	labelled, at := vm.Elements(list), -1
	p.ok(vm.Bulk(len(labelled), 8, func(from, to int) {
		if i := slices.Index(labelled[from:to], vm.Raw(o)); i >= 0 {
			at = from + i
		}
	}))
	if at < 0 && give && p.err == nil && p.ok(vm.Append(list, o)) {
		return len(labelled) + 1
	}
	return at + 1
}

func (p *printer) object(o interp.Value) {
	start, level := len(p.text), len(p.open)
	look := p.lookOf(o)
	keys := p.shownKeys(o, &look)
	if p.err != nil {
		return
	}
	hasBody := look.hasItems || p.vm.ArrayLen(keys) > 0
	if hasBody && level > p.depth && !look.staysWhole {
		p.collapsed(&look)
		return
	}
	if look.base != nil {
		if look.base(); !hasBody || level > p.depth {
			return
		}
		p.write(" ")
	}
	p.write(look.prefix, look.braces[:1])
	b := block{start: start, body: len(p.text), spans: len(p.spans), indent: p.indent, spaced: look.base != nil}
	if hasBody {
		p.open, p.lastOpened, p.indent = append(p.open, o), level, p.indent+2
		if look.items != nil {
			look.items(&b)
		}
		p.properties(&b, o, keys)
		p.open, p.indent = p.open[:level], b.indent
	}
	if n := p.label(o, false); n > 0 && hasBody {
		p.insert(&b, "<ref *"+strconv.Itoa(n)+"> ")
	}
	p.close(&b, look.braces[1:], p.lastOpened-level < flatLevels)
}

// insert puts a word before a block that has been written.
func (p *printer) insert(b *block, word string) {
	if p.write(word); p.err != nil {
		return
	}
	text := p.text[b.start:]
	moved := len(text) - len(word)
	p.ok(p.vm.Bulk(moved, 1, func(from, to int) { copy(text[moved-to+len(word):], text[moved-to:moved-from]) }))
	copy(text, word)
	b.body, b.spaced = b.body+len(word), true
	for i := b.spans; i < len(p.spans); i++ {
		p.spans[i] = span{p.spans[i].from + len(word), p.spans[i].to + len(word)}
	}
}

// own returns an own property of an object that is no Proxy.
func (p *printer) own(o interp.Value, key interp.Key) (interp.Descriptor, bool) {
	if p.err != nil {
		return interp.Descriptor{}, false
	}
	d, found, err := p.vm.GetOwn(o, key)
	// A module's export throws until it is initialised.
	if p.vm.IsExotic(o) && p.vm.Proto(o).IsNull() {
		if _, thrown := p.vm.Catch(err); thrown {
			return interp.Data(interp.Empty, interp.Enumerable), true
		}
	}
	return d, p.ok(err) && found
}

// shownKeys lists the properties that follow an object's items.
func (p *printer) shownKeys(o interp.Value, look *look) interp.Value {
	vm := p.vm
	if p.err != nil {
		return interp.Undefined
	}
	list := vm.OwnKeys
	if look.indexed {
		list = vm.OwnNames
	}
	keys, err := list(o)
	if !p.ok(err) {
		return interp.Undefined
	}
	kept := int64(0)
	for i, loop := int64(0), vm.Loop(); i < vm.ArrayLen(keys) && p.ok(loop.Next()); i++ {
		key := vm.KeyAt(keys, i)
		if d, found := p.own(o, key); found && p.shows(look, key, d) {
			vm.SetElement(keys, kept, vm.Element(keys, i))
			kept++
		}
	}
	for _, key := range look.last {
		if d, found := p.own(o, key); found && !p.shows(look, key, d) {
			vm.SetElement(keys, kept, key.Value())
			kept++
		}
	}
	if p.err == nil {
		p.ok(vm.ResizeArray(keys, kept))
	}
	return keys
}

func (p *printer) shows(look *look, key interp.Key, d interp.Descriptor) bool {
	shown := p.hidden || d.Attrs&interp.Enumerable != 0
	if look.shows != nil {
		return look.shows(key, d, shown)
	}
	return shown
}

func (p *printer) properties(b *block, o, keys interp.Value) {
	vm := p.vm
	for i, loop := int64(0), vm.Loop(); i < vm.ArrayLen(keys) && p.ok(loop.Next()); i++ {
		key := vm.KeyAt(keys, i)
		if d, found := p.own(o, key); found {
			p.entry(b)
			p.key(key, d.Attrs&interp.Enumerable != 0)
			p.write(": ")
			p.contents(d)
			b.numeric = false
		}
	}
}

func (p *printer) contents(d interp.Descriptor) {
	switch {
	case !d.IsAccessor() && d.Value.IsEmpty():
		p.write("<uninitialized>")
	case !d.IsAccessor():
		p.value(d.Value)
	case d.Get.IsObject() && d.Set.IsObject():
		p.write("[Getter/Setter]")
	case d.Get.IsObject():
		p.write("[Getter]")
	case d.Set.IsObject():
		p.write("[Setter]")
	default:
		p.write("undefined")
	}
}
