package console

import (
	"fmt"
	"strings"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/interp"
)

// traitsLook fills in the look of an object whose class says how it is shown.
func (p *printer) traitsLook(l *look, o interp.Value) bool {
	switch t := traits.Of(p.vm, o); {
	case t.Getters != nil:
		l.withItems("", true, func(b *block) { p.getters(b, o, t.Getters) })
	case t.Pairs != nil:
		if list, err := t.Pairs(p.vm, o); p.ok(err) {
			l.withItems("", p.vm.ArrayLen(list) > 0, func(b *block) { p.pairs(b, list) })
		}
	case t.Text != nil:
		// "Temporal.Instant" says all that "Instant [Temporal.Instant]" does.
		if strings.HasSuffix(l.tag, "."+l.constructor) {
			l.constructor = l.tag
		}
		l.staysWhole, l.base = true, func() {
			if text, err := t.Text(p.vm, o); p.ok(err) {
				p.write(l.String(), " ")
				p.plain(text)
			}
		}
	default:
		return false
	}
	return true
}

// getters makes its own functions, as a script may have replaced the prototype's.
func (p *printer) getters(b *block, o interp.Value, table []interp.Builtin) {
	vm := p.vm
	for i, loop := 0, vm.Loop(); i < len(table) && p.ok(loop.Next()); i++ {
		v, err := vm.NewFunction(&table[i])
		if err == nil {
			v, err = vm.Call(v, o)
		}
		if p.ok(err) {
			p.entry(b)
			p.write(strings.TrimPrefix(table[i].Name, "get "), ": ")
			p.value(v)
		}
	}
}

func (p *printer) pairs(b *block, list interp.Value) {
	vm := p.vm
	size := vm.ArrayLen(list) / 2
	shown := min(size, int64(p.itemLimit()))
	for i, loop := int64(0), vm.Loop(); i < shown && p.ok(loop.Next()); i++ {
		p.entry(b)
		p.value(vm.Element(list, 2*i))
		p.write(" => ")
		p.value(vm.Element(list, 2*i+1))
	}
	p.more(b, size-shown)
}

// bufferLook fills in the look of node's Buffer, or of a library's class of that name.
func (p *printer) bufferLook(l *look, o interp.Value) bool {
	const most = 50
	if l.constructor != "Buffer" || !buffer.IsUint8Array(p.vm, o) {
		return false
	}
	l.indexed, l.staysWhole, l.base = true, true, func() {
		data := buffer.Contents(p.vm, o)
		if p.write(fmt.Sprintf("<Buffer % x", data[:min(len(data), most)])); len(data) > most {
			p.write(" ... ")
			p.counted(int64(len(data)-most), "more byte")
		}
		p.write(">")
	}
	return true
}
