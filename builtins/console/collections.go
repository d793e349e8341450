package console

import (
	"errors"
	"strings"

	"github.com/djs-go/djs/builtins/collection"
	"github.com/djs-go/djs/builtins/weak"
	"github.com/djs-go/djs/interp"
)

// errEnough stops a walk at the last item that is shown.
var errEnough = errors.New("enough items")

// collectionLook fills in the look of a collection or of its iterator, if o is one.
func (p *printer) collectionLook(l *look, o interp.Value) bool {
	vm := p.vm
	switch class := vm.ClassOf(o); {
	case class == collection.MapClass, class == collection.SetClass:
		size := int64(collection.Size(vm, o))
		l.withItems(count(size), size > 0, func(b *block) {
			p.members(b, o)
			p.more(b, size-int64(b.entries))
		})
	case class == weak.MapClass, class == weak.SetClass:
		l.withItems("", true, func(b *block) {
			p.entry(b)
			p.write("<items unknown>")
		})
	case collection.IsIterator(vm, o):
		name := class.Info().Name
		if collection.YieldsEntries(vm, o) {
			name = strings.Replace(name, "Iterator", "Entries", 1)
		}
		l.prefix, l.hasItems, l.items = "["+name+"] ", true, func(b *block) { p.remaining(b, o) }
	default:
		return false
	}
	return true
}

func (p *printer) members(b *block, o interp.Value) {
	err := collection.Each(p.vm, o, func(key, value interp.Value) error {
		if b.entries == p.itemLimit() {
			return errEnough
		}
		p.entry(b)
		if p.value(key); p.vm.Is(o, collection.MapClass) {
			p.write(" => ")
			p.value(value)
		}
		return p.err
	})
	if !errors.Is(err, errEnough) {
		p.ok(err)
	}
}

func (p *printer) remaining(b *block, iterator interp.Value) {
	var unshown int64
	p.ok(collection.EachRemaining(p.vm, iterator, func(v interp.Value) error {
		if b.entries == p.itemLimit() {
			unshown++
			return nil
		}
		p.entry(b)
		p.value(v)
		return p.err
	}))
	if p.more(b, unshown); b.entries == 0 {
		p.write("  ")
	}
}
