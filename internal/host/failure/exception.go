package failure

import (
	"slices"

	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/interp"
)

const (
	// MaxMessage is the most units of a message that an Exception keeps.
	MaxMessage = 16 << 10

	maxProperties   = 32
	maxPropertyText = 1 << 10
	maxCauses       = 16
)

// Exception returns an *Exception, or interp.ErrEnded.
func (d Describer) Exception(thrown interp.Value) error {
	w := causeWalk{Describer: d, valueRoom: d.MaxCopy, propertyRoom: d.MaxCopy}
	site := d.VM.ThrowSite(thrown)
	e, err := w.describe(thrown)
	if err == nil && site != nil {
		e.Place, err = locate(site, d.VM.Charge)
	}
	if err != nil {
		return err
	}
	return e
}

// A causeWalk describes an exception and its causes. Their values share the room of one
// copy, and so do their properties.
type causeWalk struct {
	Describer
	seen                    []interp.Value
	valueRoom, propertyRoom int64
}

// copy always has room for something small, such as a code.
func (w *causeWalk) copy(v interp.Value, name string, room *int64) (plain.Value, error) {
	data, err := Describer{w.VM, min(max(*room, maxPropertyText), w.MaxCopy)}.CopyIfData(v, name)
	*room -= data.Size()
	return data, err
}

func (w *causeWalk) describe(thrown interp.Value) (e *Exception, err error) {
	vm, e := w.VM, &Exception{}
	w.seen = append(w.seen, thrown)
	isError := vm.Is(thrown, interp.ClassError)
	switch {
	case isError:
		if e.Place, err = locate(vm.ErrorStack(thrown), vm.Charge); err != nil {
			return nil, err
		}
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
		e.Value, err = w.copy(thrown, "exception", &w.valueRoom)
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
	for err == nil {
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
		if e.MoreProperties = len(e.Properties) == maxProperties; e.MoreProperties {
			return nil
		}
		name, err := vm.KeyValue(key)
		if err != nil {
			return err
		}
		p := Property{Name: vm.Excerpt(name, maxPropertyText)}
		if p.Text, err = w.Inspect(own.Value, maxPropertyText); err == nil {
			p.Value, err = w.copy(own.Value, p.Name, &w.propertyRoom)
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
		e.OmittedCauses = int(min(max(vm.ArrayLen(own.Value)-maxCauses, 0), 1<<30))
		for i := range min(vm.ArrayLen(own.Value), maxCauses) {
			if member, ok := vm.Peek(own.Value, interp.Index(uint32(i))); ok {
				causes = append(causes, member)
			}
		}
	}
	for _, cause := range causes {
		repeated := cause.IsObject() && slices.ContainsFunc(w.seen, func(seen interp.Value) bool { return vm.Same(seen, cause) })
		if repeated {
			continue
		} else if len(w.seen) > maxCauses {
			e.OmittedCauses++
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
