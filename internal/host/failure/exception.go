package failure

import (
	"slices"

	"github.com/djs-go/djs/builtins/console"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

const (
	// MaxMessage is the most units of a message that an Exception keeps.
	MaxMessage = 16 << 10

	maxProperties   = 32
	maxPropertyText = 1 << 10
	maxCauses       = 16
)

// A Describer copies what a run ends with out of the sandbox, at the run's expense. Its
// methods fail only with interp.ErrEnded.
type Describer struct {
	VM      *interp.VM
	MaxCopy int64
}

// CopyIfData returns a Value that says why, for what cannot be copied.
func (d Describer) CopyIfData(v interp.Value, name string) (plain.Value, error) {
	data, err := transfer.Export(d.VM, v, d.MaxCopy)
	if _, ok := d.VM.Catch(err); ok {
		err = plain.Errorf("cannot be copied in the memory that is left")
	}
	if _, refused := err.(*plain.Error); refused {
		return plain.Refused(plain.Within(err, name)), nil
	}
	return data, err
}

// Inspect returns the start of what the console shows of a value.
func (d Describer) Inspect(v interp.Value, limit int) (string, error) {
	text, err := console.Inspect(d.VM, v)
	if _, ok := d.VM.Catch(err); ok {
		return d.VM.Describe(v), nil
	} else if err != nil {
		return "", err
	}
	return d.clip(text, limit)
}

// clip returns the start of a string. It needs no room in the heap, which may be full.
func (d Describer) clip(s interp.Value, limit int) (string, error) {
	if err := d.VM.Charge(int64(min(d.VM.StringLen(s), limit))); err != nil {
		return "", err
	}
	return d.VM.Excerpt(s, limit), nil
}

// Exception returns an *Exception, or interp.ErrEnded.
func (d Describer) Exception(thrown interp.Value) error {
	w := causeWalk{Describer: d, room: d.MaxCopy}
	e, err := w.describe(thrown)
	if err != nil {
		return err
	}
	if !d.VM.Is(thrown, interp.ClassError) {
		e.Place = Locate(d.VM.ThrowSite(thrown))
	}
	return e
}

// A causeWalk describes an exception and its causes, whose copies share the room of one.
type causeWalk struct {
	Describer
	seen []interp.Value
	room int64
}

func (w *causeWalk) copy(v interp.Value, name string) (plain.Value, error) {
	data, err := Describer{w.VM, max(w.room, maxPropertyText)}.CopyIfData(v, name)
	w.room -= data.Size()
	return data, err
}

func (w *causeWalk) describe(thrown interp.Value) (e *Exception, err error) {
	vm, e := w.VM, &Exception{}
	w.seen = append(w.seen, thrown)
	isError := vm.Is(thrown, interp.ClassError)
	switch {
	case isError:
		e.Place = Locate(vm.ErrorStack(thrown))
		if e.Name, err = w.errorPart(thrown, interp.KeyName); err == nil {
			e.Message, err = w.errorPart(thrown, interp.KeyMessage)
		}
		if e.HostError = hostCause(vm, thrown); e.Name == "" {
			e.Name = "Error"
		}
	case thrown.IsString():
		e.Message, err = w.clip(thrown, MaxMessage)
	default:
		e.Message, err = w.Inspect(thrown, MaxMessage)
	}
	if err == nil {
		e.Value, err = w.copy(thrown, "exception")
	}
	if err == nil && isError {
		if err = w.properties(e, thrown); err == nil {
			err = w.causes(e, thrown)
		}
		// With the heap full, the error is described without them.
		if _, threw := vm.Catch(err); threw {
			err = nil
		}
	}
	return e, err
}

// errorPart reads a name or a message, which may run a getter. One that throws gives nothing.
func (d Describer) errorPart(e interp.Value, key interp.Key) (string, error) {
	part, err := d.VM.Get(e, key)
	if err == nil && !part.IsUndefined() {
		part, err = d.VM.ToString(part)
	}
	if _, threw := d.VM.Catch(err); threw || err == nil && part.IsUndefined() {
		return "", nil
	} else if err != nil {
		return "", err
	}
	return d.clip(part, MaxMessage)
}

var (
	keyCause  = interp.Name("cause")
	keyErrors = interp.Name("errors")
	// causeKeys hold the cause of an Error, and the two of a SuppressedError.
	causeKeys = [...]interp.Key{keyCause, interp.Name("error"), interp.Name("suppressed")}
	shownKeys = [...]interp.Key{interp.KeyName, interp.KeyMessage, interp.KeyStack, keyCause}
)

func (w *causeWalk) properties(e *Exception, thrown interp.Value) error {
	vm := w.VM
	defer vm.Drop(vm.Mark())
	keys, err := vm.Enumerate(thrown, false)
	for err == nil && len(e.Properties) < maxProperties {
		key, more, err := keys.Next()
		if !more {
			return err
		}
		own, _, err := vm.OrdinaryGetOwn(thrown, key)
		if err != nil {
			return err
		}
		if own.IsAccessor() || slices.ContainsFunc(shownKeys[:], func(shown interp.Key) bool { return vm.SameKey(key, shown) }) {
			continue
		}
		name, err := vm.KeyValue(key)
		if err != nil {
			return err
		}
		p := Property{Name: vm.Excerpt(name, maxPropertyText)}
		if p.Text, err = w.Inspect(own.Value, maxPropertyText); err == nil {
			p.Value, err = w.copy(own.Value, p.Name)
		}
		if err != nil {
			return err
		}
		e.Properties = append(e.Properties, p)
	}
	return err
}

func (w *causeWalk) causes(e *Exception, thrown interp.Value) error {
	vm := w.VM
	var causes []interp.Value
	for _, key := range causeKeys {
		own, found, err := vm.OrdinaryGetOwn(thrown, key)
		if err != nil {
			return err
		}
		if found && own.IsData() && (own.Attrs&interp.Enumerable == 0 || vm.SameKey(key, keyCause)) {
			causes = append(causes, own.Value)
		}
	}
	own, found, err := vm.OrdinaryGetOwn(thrown, keyErrors)
	if err != nil {
		return err
	}
	if found && own.IsData() && own.Attrs&interp.Enumerable == 0 && vm.Is(own.Value, interp.ClassArray) {
		for i := range min(vm.ArrayLen(own.Value), maxCauses) {
			if member, ok := vm.Peek(own.Value, interp.Index(uint32(i))); ok {
				causes = append(causes, member)
			}
		}
	}
	for _, cause := range causes {
		repeated := cause.IsObject() && slices.ContainsFunc(w.seen, func(seen interp.Value) bool { return vm.Same(seen, cause) })
		if repeated || len(w.seen) > maxCauses {
			continue
		}
		described, err := w.describe(cause)
		if err != nil {
			return err
		}
		e.Causes = append(e.Causes, described)
	}
	return nil
}
