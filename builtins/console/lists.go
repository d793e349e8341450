package console

import (
	"fmt"
	"strconv"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/interp"
)

func (p *printer) itemLimit() int {
	if p.brief {
		return 3
	}
	return maxItems
}

func (p *printer) arrayLook(l *look, array interp.Value) {
	length := p.vm.ArrayLen(array)
	l.withItems(count(length), length > 0, func(b *block) { p.elements(b, array, length) })
	if l.braces, l.indexed = "[]", true; l.is("Array") {
		l.prefix = ""
	}
}

func (p *printer) elements(b *block, array interp.Value, length int64) {
	vm := p.vm
	b.isList, b.numeric = true, true
	// The keys are listed only when a hole turns up. The first seen of them have been written.
	keys, seen, i := vm.Var(interp.Undefined), int64(0), int64(0)
	for loop := vm.Loop(); i < length && b.entries < p.itemLimit() && p.ok(loop.Next()); {
		p.entry(b)
		d, found := p.own(array, interp.Index(uint32(i)))
		b.numeric = b.numeric && found && !d.IsAccessor() && (d.Value.IsNumber() || d.Value.IsBigInt())
		if found {
			p.contents(d)
			i, seen = i+1, seen+1
			continue
		}
		next := p.nthIndex(array, keys, seen, length)
		p.write("<")
		p.counted(next-i, "empty item")
		p.write(">")
		i = next
	}
	p.more(b, length-i)
}

// nthIndex returns the nth index that an array has, or else its length.
func (p *printer) nthIndex(array interp.Value, keys interp.Var, n, length int64) int64 {
	if keys.Get().IsUndefined() {
		list, err := p.vm.OwnKeys(array)
		if !p.ok(err) {
			return length
		}
		keys.Set(list)
	}
	if key := p.vm.KeyAt(keys.Get(), n); key.IsIndex() {
		return int64(key.Index())
	}
	return length
}

func (p *printer) typedArrayLook(l *look, array interp.Value) {
	vm := p.vm
	length, _ := buffer.Length(vm, array)
	l.fallback = buffer.Types[buffer.KindOf(vm, array)].Name
	l.tag, l.braces, l.indexed = l.fallback, "[]", true
	l.withItems(count(length), length > 0, func(b *block) {
		b.isList, b.numeric = true, true
		shown := min(length, int64(p.itemLimit()))
		for i, loop := int64(0), vm.Loop(); i < shown && p.ok(loop.Next()); i++ {
			if element, err := buffer.Get(vm, array, i); p.ok(err) {
				p.entry(b)
				p.value(element)
			}
		}
		p.more(b, length-shown)
	})
}

func (p *printer) field(b *block, name string, n int64) {
	p.entry(b)
	p.write(name, ": ", strconv.FormatInt(n, 10))
}

func (p *printer) arrayBuffer(b *block, o interp.Value) {
	vm := p.vm
	length := buffer.ByteLength(vm, o)
	if p.entry(b); buffer.IsDetached(vm, o) {
		p.write("(detached)")
	} else {
		p.write(fmt.Sprintf("[Uint8Contents]: <% x", buffer.Bytes(vm, o)[:min(length, maxItems)]))
		if length > maxItems {
			p.write(" ... ")
			p.counted(length-maxItems, "more byte")
		}
		p.write(">")
	}
	p.field(b, "byteLength", length)
}

func (p *printer) dataView(b *block, o interp.Value) {
	length, _ := buffer.Length(p.vm, o)
	p.field(b, "byteLength", length)
	p.field(b, "byteOffset", buffer.Offset(p.vm, o))
	p.entry(b)
	p.write("buffer: ")
	p.value(p.vm.Field(o, interp.ViewBuffer))
}
