package json

import (
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// Parse returns the value of a string of JSON, or throws a SyntaxError. It runs no script.
func Parse(vm *interp.VM, text interp.Value) (interp.Value, error) { return parse(vm, text, false) }

// parse is Parse, but with origins it returns a tree of those instead.
func parse(vm *interp.VM, source interp.Value, origins bool) (value interp.Value, err error) {
	text, err := vm.Text(source)
	if err != nil {
		return interp.Value{}, err
	}
	mark := vm.Mark()
	if text.Wide() {
		p := parser[uint16]{origins: origins,
			scanner: scanner[uint16]{vm: vm, source: source, wide: true, view: (*heap.Heap).UTF16, plain: plainUnits[uint16]}}
		value, err = p.run()
	} else {
		p := parser[byte]{origins: origins,
			scanner: scanner[byte]{vm: vm, source: source, view: (*heap.Heap).Latin1, plain: plainLatin1}}
		value, err = p.run()
	}
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Keep(mark, value), nil
}

// A parser does not recurse. The parts of every open array and object wait on a
// stack in the arena, so that each is made once, at its final size.
type parser[U unit] struct {
	scanner[U]
	origins bool
	shapes  shapeCache
	work    interp.Var
	// stack is the raw contents of work. From base to top are the elements, or the keys
	// and values in turn, of the innermost open value. Below them is its frame.
	stack     []heap.Value
	base, top int
	depth     int
	// The raw slices are good while the heap has this arena and count of collections.
	arena       *heap.Value
	collections int64
}

// The words of a frame, relative to base.
const (
	frameOuterBase = -3
	frameCloser    = -2 // the bracket that ends it
	frameGuess     = -1 // a shape that the object may turn out to have
)

// headroom is the most that one round of the parser pushes: a key and a frame.
const headroom = 1 - frameOuterBase

const (
	fuelPerValue     = 6
	fuelPerKey       = 6
	fuelPerString    = 8
	fuelPerContainer = 20
)

// allocated renews the raw slices, if they need it.
func (p *parser[U]) allocated() {
	if h := p.vm.Heap(); &h.Words[0] != p.arena || h.Collections() != p.collections {
		p.renew()
	}
}

func (p *parser[U]) renew() {
	h := p.vm.Heap()
	p.arena, p.collections, p.stack = &h.Words[0], h.Collections(), h.Vector(p.work.Raw().Ref())
	p.look()
}

func (p *parser[U]) push(v heap.Value) {
	p.stack[p.top] = v
	p.top++
}

func (p *parser[U]) growStack() error {
	const least = 32
	grown, err := p.vm.NewVector(heap.KindVector, max(least, int64(p.top)*2), interp.Undefined)
	if err != nil {
		return err
	}
	if p.top > 0 {
		err = interp.Copy(p.vm, p.vm.Cell(grown), p.vm.Cell(p.work.Get())[:p.top], 8)
	}
	p.work.Set(grown)
	p.renew()
	return err
}

func (p *parser[U]) run() (_ interp.Value, err error) {
	vm := p.vm
	if p.shapes, err = openShapeCache(vm); err != nil {
		return interp.Value{}, err
	}
	p.work = vm.Var(interp.Undefined)
	for mark := vm.Mark(); ; vm.Drop(mark) {
		if err := vm.Charge(fuelPerValue); err != nil {
			return interp.Value{}, err
		}
		if p.top+headroom > len(p.stack) {
			if err := p.growStack(); err != nil {
				return interp.Value{}, err
			}
		}
		next := aValue
		if p.depth > 0 && p.stack[p.base+frameCloser] == '}' {
			if next = p.guessedMembers(); next == aKey {
				if err := p.key(); err != nil {
					return interp.Value{}, err
				}
			}
		}
		if next != aSeparator {
			if c := p.token(); c == '[' || c == '{' {
				closer := c + ']' - '['
				if err := p.open(closer); err != nil {
					return interp.Value{}, err
				}
				if p.token() != closer {
					continue
				}
			} else if err := p.primitive(c); err != nil {
				return interp.Value{}, err
			}
		}
		for p.depth > 0 && p.peek() != ',' && p.token() != ',' {
			if err := p.close(); err != nil {
				return interp.Value{}, err
			}
			vm.Drop(mark)
		}
		if p.depth == 0 {
			break
		}
		p.pos++
	}
	if p.token(); p.pos < len(p.text) {
		return interp.Value{}, p.unexpected("nothing more after the value")
	}
	return vm.Handle(p.stack[0]), vm.Charge(fuelPerValue)
}

func (p *parser[U]) primitive(first U) (err error) {
	start := p.pos
	var value heap.Value
	switch {
	case first == '"':
		value, err = p.string()
	case isDigit(first) || first == '-':
		value, err = p.number()
	case first == 't':
		value, err = p.word("true", heap.True)
	case first == 'f':
		value, err = p.word("false", heap.False)
	case first == 'n':
		value, err = p.word("null", heap.Null)
	default:
		err = p.unexpected("a value")
	}
	switch {
	case err != nil:
		return err
	case p.origins:
		return p.pushOrigin(p.vm.Handle(value), interp.Undefined, start)
	}
	p.push(value)
	return nil
}

// shortString reads a string of narrow text that has no escape, if that moves no cell.
func (p *parser[U]) shortString() (s heap.Value, ok bool) {
	const short = 256
	from, text := p.pos+1, p.narrow
	if from >= len(text) {
		return 0, false
	}
	to := from + plainLatin1(text[from:min(len(text), from+short)])
	if to < len(text) && text[to] == '"' {
		if s, ok = p.vm.RawSubstring(p.vm.Raw(p.source), from, to); ok {
			p.pos = to + 1
			p.vm.Accrue(fuelPerString/2 + int64(uint(to-from)/8))
		}
	}
	return s, ok
}

func (p *parser[U]) string() (heap.Value, error) {
	if s, ok := p.shortString(); ok {
		return s, nil
	}
	var s interp.Value
	from, whole, err := p.openString()
	switch {
	case err != nil:
	case whole:
		s, err = p.vm.Substring(p.source, from, p.pos-1)
	default:
		s, err = p.finishString(from)
	}
	p.vm.Accrue(fuelPerString)
	p.allocated()
	return p.vm.Raw(s), err
}

// key reads a key and its colon.
func (p *parser[U]) key() error {
	vm := p.vm
	if p.token() != '"' {
		return p.unexpected("a property name in double quotes")
	}
	vm.Accrue(fuelPerKey)
	from, whole, err := p.openString()
	if err != nil {
		return err
	}
	key, err := p.internKey(from, whole)
	if err != nil {
		return err
	}
	if p.allocated(); p.top == p.base {
		p.stack[p.base+frameGuess] = *p.shapes.byFirstKey(vm.RawKey(key), p.depth)
	}
	p.push(vm.RawKey(key))
	if p.token() != ':' {
		return p.unexpected("':' after the property name")
	}
	p.pos++
	return nil
}

func (p *parser[U]) internKey(from int, whole bool) (interp.Key, error) {
	p.vm.Accrue(fuelPerString)
	if whole {
		return p.vm.SubstringKey(p.source, from, p.pos-1)
	}
	name, err := p.finishString(from)
	if err != nil {
		return interp.Key{}, err
	}
	return p.vm.ToKey(name)
}

func (p *parser[U]) open(closer U) error {
	if p.depth == MaxDepth {
		return p.vm.SyntaxError(tooDeep())
	}
	p.push(heap.Int(int32(p.base)))
	p.push(heap.Int(int32(closer)))
	p.depth++
	p.push(*p.shapes.byDepth(p.depth))
	p.base = p.top
	p.pos++
	return nil
}

// close reads a closing bracket, and replaces the frame and its parts with their value.
func (p *parser[U]) close() error {
	vm, closer := p.vm, U(p.stack[p.base+frameCloser])
	if !p.accept(closer) {
		return p.unexpected("',' or '" + string(rune(closer)) + "'")
	}
	if err := vm.Charge(fuelPerContainer); err != nil {
		return err
	}
	value, err := p.assemble(closer)
	if err != nil {
		return err
	}
	parts := value
	if p.origins {
		if err := p.unwrapOrigins(); err != nil {
			return err
		}
		if value, err = p.assemble(closer); err != nil {
			return err
		}
	}
	p.top, p.base = p.base+frameOuterBase, int(p.stack[p.base+frameOuterBase].Int())
	p.depth--
	if p.origins {
		return p.pushOrigin(value, parts, p.pos)
	}
	p.push(vm.Raw(value))
	return nil
}

func (p *parser[U]) assemble(closer U) (interp.Value, error) {
	if closer == '}' {
		return p.object()
	}
	if array, elements, ok := p.vm.RawArray(int64(p.top - p.base)); ok {
		copy(elements, p.stack[p.base:p.top])
		return p.vm.Handle(array), nil
	}
	array, err := p.vm.NewArrayOfLength(int64(p.top - p.base))
	if err != nil {
		return interp.Value{}, err
	}
	p.allocated()
	return array, interp.Copy(p.vm, p.vm.Elements(array), p.stack[p.base:p.top], 8)
}

func (p *parser[U]) object() (interp.Value, error) {
	vm := p.vm
	shape := p.shapes.find(p.stack[p.base+frameGuess], p.stack[p.base:p.top], p.depth)
	if !shape.IsRef() {
		return p.objectByKeys()
	}
	if o, slots, ok := vm.RawFromShape(shape); ok {
		for i, pairs := 0, p.stack[p.base:p.top]; i < len(slots); i++ {
			slots[i] = pairs[2*i+1]
		}
		return vm.Handle(o), nil
	}
	o, err := vm.NewFromShape(vm.Handle(shape))
	if err != nil {
		return interp.Value{}, err
	}
	p.allocated()
	for i, pairs := 0, p.stack[p.base:p.top]; 2*i < len(pairs); i++ {
		vm.SetShapedValue(o, i, pairs[2*i+1])
	}
	return o, nil
}

func (p *parser[U]) objectByKeys() (o interp.Value, err error) {
	vm := p.vm
	if p.top == p.base {
		o, err = vm.NewObject()
	} else {
		o, err = vm.NewObjectWithRoom((p.top - p.base) / 2)
	}
	for at, loop := p.base, vm.Loop(); at < p.top && err == nil; at += 2 {
		if err = loop.Next(); err == nil {
			p.allocated()
			err = vm.CreateData(o, vm.KeyHandle(p.stack[at]), vm.Handle(p.stack[at+1]))
		}
	}
	if err != nil {
		return interp.Value{}, err
	}
	p.allocated()
	p.shapes.remember(o, p.stack[p.base:p.top], p.depth)
	return o, nil
}

func (p *parser[U]) pushOrigin(value, parts interp.Value, from int) error {
	origin, err := p.vm.NewCell(value, parts, interp.Int(from), interp.Int(p.pos))
	if err == nil {
		p.allocated()
		p.push(p.vm.Raw(origin))
	}
	return err
}

// unwrapOrigins replaces the origins of the innermost parts with their values.
func (p *parser[U]) unwrapOrigins() error {
	parts, h := p.stack[p.base:p.top], p.vm.Heap()
	return p.vm.Bulk(len(parts), interp.BytesPerFuel, func(from, to int) {
		for i := from; i < to; i++ {
			if parts[i].Tag() == heap.TagCell {
				heap.Store(&parts[i], h.Vector(parts[i].Ref())[originValue])
			}
		}
	})
}
