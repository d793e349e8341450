package console

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/date"
	"github.com/djs-go/djs/builtins/regexp"
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/internal/engine/datetime"
	"github.com/djs-go/djs/interp"
)

// A look is how one object is written: its base, or else its prefix and braces, and
// between the braces its items and then its properties.
type look struct {
	title
	// base writes an object that needs no braces unless it has properties.
	base   func()
	prefix string
	braces string
	items  func(*block)
	// last are shown even if they are not enumerable, and then come after the others.
	last []interp.Key
	// shows overrides which properties are shown.
	shows    func(key interp.Key, d interp.Descriptor, usually bool) bool
	hasItems bool
	// indexed says that the indexes are not to be listed as properties.
	indexed bool
	// staysWhole keeps the base where the object is too deep to open.
	staysWhole bool
}

func (p *printer) collapsed(l *look) {
	if l.constructor == "" {
		p.write(l.String())
	} else {
		p.write("[", l.String(), "]")
	}
}

func count(n int64) string { return "(" + strconv.FormatInt(n, 10) + ")" }

func (p *printer) lookOf(o interp.Value) look {
	vm := p.vm
	l := look{title: p.titleOf(o), braces: "{}"}
	switch class := vm.ClassOf(o); {
	case p.err != nil:
	case class == interp.ClassArray:
		p.arrayLook(&l, o)
	case p.traitsLook(&l, o), p.bufferLook(&l, o):
	case class == interp.ClassTypedArray:
		p.typedArrayLook(&l, o)
	case vm.IsCallable(o):
		l.fallback = "Function"
		l.base = func() { p.function(l.title, o) }
	case class == interp.ClassError, class == interp.ClassObject && p.inherits(o, vm.Intrinsic(interp.ErrorPrototype)):
		p.errorLook(&l, o)
	case class == interp.ClassRegExp:
		l.base, l.staysWhole = func() { p.regExp(l.title, o) }, true
	case class == date.Class:
		l.base = func() { p.date(l.title, o) }
	case class >= interp.ClassBoolean && class <= interp.ClassBigInt:
		l.base, l.indexed = func() { p.wrapper(l.title, o) }, class == interp.ClassString
	case class == interp.ClassArguments && l.is("Object"):
		l.prefix = "[Arguments] "
	case class == interp.ClassPromise:
		l.withItems("", true, func(b *block) { p.promise(b, o) })
	case buffer.Is(vm, o):
		l.withItems("", true, func(b *block) { p.arrayBuffer(b, o) })
	case class == buffer.DataViewClass:
		l.withItems("", true, func(b *block) { p.dataView(b, o) })
	case p.collectionLook(&l, o):
	case !l.is("Object"):
		l.prefix = l.String() + " "
	}
	return l
}

func (l *look) withItems(size string, hasItems bool, items func(*block)) {
	l.prefix, l.hasItems, l.items = l.sized(size)+" ", hasItems, items
}

func (p *printer) function(t title, f interp.Value) {
	vm := p.vm
	kind, name := "Function", p.storedName(f, interp.KeyName)
	if vm.Is(f, interp.ClassClosure) {
		switch _, code := vm.Compiled(f); code.Kind {
		case bytecode.BaseConstructor, bytecode.DerivedConstructor:
			p.class(f, name)
			return
		case bytecode.Generator:
			kind = "GeneratorFunction"
		case bytecode.Async:
			kind = "AsyncFunction"
		case bytecode.AsyncGenerator:
			kind = "AsyncGeneratorFunction"
		}
	}
	if p.write("[", kind); t.constructor == "" {
		p.write(" (null prototype)")
	}
	if name == "" {
		p.write(" (anonymous)]")
	} else {
		p.write(": ", name, "]")
	}
	if t.constructor != "" && !t.is(kind) {
		p.write(" ", t.String())
	}
}

func (p *printer) class(f interp.Value, name string) {
	if name == "" {
		name = "(anonymous)"
	}
	p.write("[class ", name)
	if parent := p.vm.Proto(f); parent.IsNull() {
		p.write(" extends [null prototype]")
	} else if name := p.storedName(parent, interp.KeyName); name != "" {
		p.write(" extends ", name)
	}
	p.write("]")
}

// subclass writes a title unless it is the usual one.
func (p *printer) subclass(t title) {
	if !t.is(t.fallback) {
		p.write(t.String(), " ")
	}
}

func (p *printer) date(t title, o interp.Value) {
	p.subclass(t)
	if text, err := date.Text(p.vm, p.vm.Field(o, 0).Float(), datetime.ISOString); p.ok(err) {
		p.plain(text)
	}
}

func (p *printer) regExp(t title, o interp.Value) {
	vm := p.vm
	p.subclass(t)
	if source, err := regexp.Source(vm, o); p.ok(err) {
		p.write("/")
		p.plain(source)
		p.write("/", regexp.Flags(vm, o).String())
	}
}

func (p *printer) wrapper(t title, o interp.Value) {
	p.write("[", t.fallback)
	if t.constructor == "" {
		p.write(" (null prototype)")
	} else if t.constructor != t.fallback {
		p.write(" (", t.constructor, ")")
	}
	p.write(": ")
	p.primitive(p.vm.Field(o, 0))
	p.write("]")
}

func (p *printer) promise(b *block, o interp.Value) {
	p.entry(b)
	switch state, result := p.vm.PromiseResult(o); state {
	case interp.Pending:
		p.write("<pending>")
	case interp.Rejected:
		p.write("<rejected> ")
		p.value(result)
	default:
		p.value(result)
	}
}

var causeKeys = [...]interp.Key{interp.Name("cause"), interp.Name("errors")}

// maxSearched is how much of an error's stack is searched for its parts.
const maxSearched = 1024

func (p *printer) errorLook(l *look, e interp.Value) {
	vm := p.vm
	stack := p.stackOf(e)
	head := p.excerpt(stack, maxSearched)
	l.fallback, l.last = "Error", causeKeys[:]
	l.base = func() { p.stack(l.title, p.storedName(e, interp.KeyName), stack, head) }
	l.shows = func(key interp.Key, d interp.Descriptor, usually bool) bool {
		switch {
		case !usually || p.hidden || d.IsAccessor() || !d.Value.IsString():
			return usually
		case vm.SameKey(key, interp.KeyName), vm.SameKey(key, interp.KeyMessage), vm.SameKey(key, interp.KeyStack):
			return !strings.Contains(head, strings.TrimSuffix(p.excerpt(d.Value, maxSearched/2), "..."))
		}
		return true
	}
}

// stackOf returns an error's stack, or else its name and message.
func (p *printer) stackOf(e interp.Value) interp.Value {
	vm := p.vm
	if stack := p.stored(e, interp.KeyStack); stack.IsString() && vm.StringLen(stack) > 0 {
		return stack
	}
	name, message := p.storedName(e, interp.KeyName), p.stored(e, interp.KeyMessage)
	if name == "" {
		name = "Error"
	}
	b := vm.NewBuilder()
	if p.ok(b.WriteString(name)) && message.IsString() && vm.StringLen(message) > 0 && p.ok(b.WriteString(": ")) {
		p.ok(b.Write(message))
	}
	return b.String()
}

// stack writes an error's stack under the name of its class, in brackets if it has no frames.
func (p *printer) stack(t title, name string, stack interp.Value, head string) {
	from, length := 0, p.flat(stack)
	bare := length <= maxSearched && !strings.Contains(head, "\n    at")
	if bare {
		p.write("[")
	}
	rest, starts := strings.CutPrefix(head, name)
	if class := t.String(); starts && strings.HasSuffix(name, "Error") && (rest == "" || rest[0] == ':' || rest[0] == '\n') {
		if p.write(class); !strings.Contains(class, name) {
			p.write(" [", name, "]")
		}
		from = units([]byte(name))
	}
	for p.err == nil {
		end := p.find(stack, from, length, '\n')
		if p.encode(stack, from, end, utf8.AppendRune); end == length {
			break
		}
		p.newline(p.indent)
		from = end + 1
	}
	if bare {
		p.write("]")
	}
}
