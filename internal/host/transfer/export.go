package transfer

import (
	"slices"
	"strconv"
	"sync"

	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/date"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

// Prices of a copy out, which also cover decoding it into Go values.
const (
	fuelPerNode      = 12
	fuelPerContainer = 40
	costPerByte      = 8 // as VM.Bulk counts it
)

// Export copies a value out, to a tape of at most limit bytes. What is not data, or
// too much of it, is a *plain.Error. Any other error is the VM's.
func Export(vm *interp.VM, v interp.Value, limit int64) (plain.Value, error) {
	return ExportWith(vm, v, limit, nil)
}

// A Guest decides about an object that is not data, at a depth that counts from zero. It
// writes a node in the object's place, or reports that it has not. It runs no script.
type Guest interface {
	Admit(out *plain.Writer, o interp.Value, depth int) (bool, error)
}

// ExportWith is Export for the arguments of a call, which may have more than data.
func ExportWith(vm *interp.VM, v interp.Value, limit int64, guest Guest) (plain.Value, error) {
	defer vm.Drop(vm.Mark())
	out := exporters.Get().(*exporter)
	defer out.recycle()
	out.vm, out.limit, out.guest = vm, limit, guest
	if err := out.node(v); err != nil {
		return plain.Value{}, err
	}
	return out.Value(), nil
}

var exporters = sync.Pool{New: func() any { return new(exporter) }}

func (out *exporter) recycle() {
	const keptAncestors = 64
	if out.Reuse(); cap(out.ancestors) > keptAncestors {
		out.ancestors = nil
	}
	out.vm, out.guest, out.ancestors = nil, nil, out.ancestors[:0]
	exporters.Put(out)
}

type exporter struct {
	plain.Writer
	vm        *interp.VM
	limit     int64
	guest     Guest
	ancestors []interp.Value
}

func (out *exporter) fits(more int64) error {
	if out.Size()+more > out.limit {
		return plain.TooLarge(out.limit)
	}
	return nil
}

func (out *exporter) node(v interp.Value) (err error) {
	vm := out.vm
	vm.Accrue(fuelPerNode)
	switch {
	case v.IsNumber():
		out.Number(v.Float())
	case v.IsString():
		out.Kind(plain.String)
		err = out.text(v)
	case v.IsObject():
		err = out.object(v)
	case v.IsBool():
		out.Bool(v.IsTrue())
	case v.IsNull():
		out.Kind(plain.Null)
	case v.IsBigInt():
		// The host may go on to write it in decimal, which is not linear.
		size := int64(len(vm.Bytes(v)))
		if err = vm.Charge(fuelPerContainer + size*4 + size*size/2048); err == nil {
			out.BigInt(vm.BigInt(v))
		}
	case v.IsSymbol():
		err = plain.Errorf("is a symbol, which is not data")
	default:
		out.Kind(plain.Undefined)
	}
	if err != nil {
		return err
	}
	return out.fits(0)
}

func (out *exporter) text(s interp.Value) error {
	const shortText = 1024
	vm := out.vm
	if err := out.fits(int64(vm.StringLen(s))); err != nil {
		return err
	}
	chars, narrow := vm.RawNarrow(vm.Raw(s))
	if !narrow {
		if _, err := vm.Text(s); err != nil { // a rope becomes flat
			return err
		}
		chars, narrow = vm.RawNarrow(vm.Raw(s))
	}
	if narrow && len(chars) <= shortText && interp.LeadingASCII(chars) == len(chars) {
		vm.Accrue(int64(len(chars)) * 2 * costPerByte / interp.BytesPerFuel)
		out.Length(len(chars))
		out.Append(chars)
		return nil
	}
	text, err := Text(vm, s)
	if err == nil {
		err = out.fits(int64(len(text)))
	}
	if err == nil {
		out.Text(text)
	}
	return err
}

// Text returns a string as WTF-8 that no longer counts against the cap, so the caller bounds its length.
func Text(vm *interp.VM, s interp.Value) (text string, err error) {
	err = vm.Scoped(func() (err error) {
		text, err = vm.GoString(s)
		return err
	})
	return text, err
}

func (out *exporter) object(o interp.Value) error {
	vm := out.vm
	switch class := vm.ClassOf(o); {
	case class == interp.ClassObject && out.hasToJSON(o):
		return plain.Errorf("has a toJSON method, which a copy does not run; call it first")
	case class == interp.ClassObject || class == interp.ClassArray || class == interp.ClassError:
		return out.container(o, class)
	case class == date.Class:
		out.Float(plain.Date, vm.Field(o, 0).Float())
		return nil
	case buffer.IsUint8Array(vm, o):
		return out.bytes(buffer.Contents(vm, o))
	case buffer.Is(vm, o):
		return out.bytes(buffer.Bytes(vm, o))
	case class == interp.ClassPromise:
		return plain.Errorf("is a Promise, which is not data; await it first")
	case out.guest != nil:
		if written, err := out.guest.Admit(&out.Writer, o, len(out.ancestors)); written || err != nil {
			return err
		}
	}
	return plain.Errorf("is %s, which is not data", vm.Describe(o))
}

var keyToJSON = interp.Name("toJSON")

// hasToJSON reports whether an instance of a class says that its properties are not its data.
func (out *exporter) hasToJSON(o interp.Value) bool {
	vm := out.vm
	defer vm.Drop(vm.Mark())
	if proto := vm.Proto(o); !proto.IsObject() || vm.IsIntrinsic(proto, interp.ObjectPrototype) {
		return false
	}
	method, _ := vm.Peek(o, keyToJSON)
	return vm.IsCallable(method)
}

func (out *exporter) bytes(contents []byte) error {
	if err := out.fits(int64(len(contents))); err != nil {
		return err
	}
	out.Kind(plain.Bytes)
	out.Length(len(contents))
	return out.vm.Bulk(len(contents), costPerByte, func(from, to int) { out.Append(contents[from:to]) })
}

func (out *exporter) container(o interp.Value, class interp.Class) (err error) {
	if err := out.enter(o); err != nil {
		return err
	}
	if class == interp.ClassArray {
		err = out.elements(o)
	} else if shape, ok := out.vm.PlainShape(o); ok {
		err = out.shaped(o, shape)
	} else {
		err = out.properties(o, class == interp.ClassError)
	}
	out.leave()
	return err
}

func (out *exporter) enter(o interp.Value) error {
	vm := out.vm
	if len(out.ancestors) >= plain.MaxDepth {
		return plain.TooDeep()
	}
	if err := vm.Charge(fuelPerContainer + int64(len(out.ancestors))/2); err != nil {
		return err
	}
	if slices.ContainsFunc(out.ancestors, func(ancestor interp.Value) bool { return vm.Same(ancestor, o) }) {
		return plain.Errorf("is part of a cycle, which is not data")
	}
	if err := vm.Enter(); err != nil {
		return err
	}
	out.ancestors = append(out.ancestors, o)
	return nil
}

func (out *exporter) leave() {
	out.ancestors = out.ancestors[:len(out.ancestors)-1]
	out.vm.Leave()
}

func (out *exporter) elements(array interp.Value) error {
	vm := out.vm
	length := vm.ArrayLen(array)
	if err := out.fits(length); err != nil {
		return err
	}
	out.Close(out.Open(plain.Array), int(length))
	loop := vm.Loop()
	for i := range int(length) {
		err := loop.Next()
		if err != nil {
			return err
		}
		if dense, ok := vm.Dense(array); ok && dense[i] != heap.Hole {
			err = out.node(vm.Handle(dense[i]))
		} else {
			err = out.own(array, interp.Index(uint32(i)))
		}
		if err != nil {
			return plain.AtIndex(err, i)
		}
	}
	return nil
}

func (out *exporter) own(o interp.Value, key interp.Key) error {
	switch d, found, err := out.vm.OrdinaryGetOwn(o, key); {
	case err != nil:
		return err
	case !found:
		return out.node(interp.Undefined)
	case d.IsAccessor():
		return plain.Errorf("is an accessor, which is not data")
	default:
		return out.node(d.Value)
	}
}

// shaped is properties for an object whose shape lists them, which nothing changes meanwhile.
func (out *exporter) shaped(o, shape interp.Value) error {
	vm := out.vm
	count := vm.ShapeKeys(vm.Raw(shape)).Len()
	out.Close(out.Open(plain.Object), count)
	for i, loop := 0, vm.Loop(); i < count; i++ {
		if err := loop.Next(); err != nil {
			return err
		}
		key := vm.KeyHandle(vm.ShapeKeys(vm.Raw(shape)).At(i))
		if err := out.text(key.Value()); err != nil {
			return err
		}
		value, _ := vm.ShapedValue(o, shape, i)
		if err := out.node(value); err != nil {
			return out.at(err, key)
		}
	}
	return nil
}

func (out *exporter) properties(o interp.Value, isError bool) (err error) {
	place, count := out.Open(plain.Object), 0
	if isError {
		if count, err = out.errorParts(o); err != nil {
			return err
		}
	}
	keys, err := out.vm.Enumerate(o, false)
	if err != nil {
		return err
	}
	for ; ; count++ {
		key, more, err := keys.Next()
		if !more {
			out.Close(place, count)
			return err
		}
		if err = out.key(key); err != nil {
			return err
		}
		if err = out.own(o, key); err != nil {
			return out.at(err, key)
		}
	}
}

func (out *exporter) key(key interp.Key) error {
	if key.IsIndex() {
		out.Text(strconv.FormatUint(uint64(key.Index()), 10))
		return nil
	}
	return out.text(key.Value())
}

func (out *exporter) at(err error, key interp.Key) error {
	const longerThanQuoted = 100
	if key.IsIndex() {
		return plain.AtKey(err, strconv.FormatUint(uint64(key.Index()), 10))
	}
	return plain.AtKey(err, out.vm.Excerpt(key.Value(), longerThanQuoted))
}

// errorParts writes an error's name and message where enumeration would miss them.
func (out *exporter) errorParts(e interp.Value) (count int, err error) {
	for _, key := range [...]interp.Key{interp.KeyName, interp.KeyMessage} {
		attrs, own, err := out.vm.OwnAttrs(e, key)
		if err != nil {
			return 0, err
		}
		if part, ok := out.vm.Peek(e, key); ok && part.IsString() && (!own || attrs&interp.Enumerable == 0) {
			if err = out.text(key.Value()); err == nil {
				err = out.node(part)
			}
			if count++; err != nil {
				return 0, out.at(err, key)
			}
		}
	}
	return count, nil
}
