package calls

import (
	"cmp"
	"errors"
	"strings"

	"github.com/djs-go/djs/internal/host/account"
	"github.com/djs-go/djs/internal/host/failure"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

// receive bills and traces a call that has its answer, and returns or throws that.
func (t *Table) receive(call *Call, a *answer) (value interp.Value, err error) {
	vm, before := t.vm, t.vm.FuelUsed()
	if err = t.fuel.Bill(a.charged); err == nil && a.err == nil && !a.finished && !call.memoized {
		if _, err = call.f.Outcome.Check(vm, a.result, "result"); err == nil {
			err = t.remember(call, a.result)
		} else if _, refused := err.(*plain.Error); refused {
			a.result, a.err, err = plain.Value{}, err, nil
		}
	}
	if err == nil && a.err == nil {
		value, err = transfer.Import(vm, a.result)
	} else if err == nil {
		err = t.throwFor(call, a)
	}
	if call.fuel += vm.FuelUsed() - before; call.stream != nil && !a.finished && a.err == nil {
		return value, err
	}
	return value, cmp.Or(t.trace(call, a), err)
}

// A wording is a host's error as a script sees it.
type wording struct {
	name, message string
	unclipped     int // the length of the host's text
	properties    plain.Value
	// rethrown is set if it is the exception of the call's latest callback.
	rethrown bool
}

func clip(message string) string {
	if len(message) > failure.MaxMessage {
		return strings.ToValidUTF8(message[:failure.MaxMessage], "") + "…"
	}
	return strings.Clone(message)
}

// word runs the host's code: the methods of its error.
func (t *Table) word(call *Call, a *answer) error {
	w, cause := &wording{}, a.err
	ended := t.driver.Outside(func() {
		if w.rethrown = call.exception != nil && cause == call.exception; w.rethrown {
			return
		}
		message := cause.Error()
		w.message, w.unclipped = clip(message), len(message)
		var properties any
		if w.name, properties = t.Face.Choice(cause); properties != nil {
			var refusal error
			if w.properties, refusal = plain.FromGo(properties, t.MaxCopy); refusal != nil {
				w.message += " (" + plain.Within(refusal, "properties").Error() + ")"
			}
		}
	})
	if refusal, ok := a.err.(*plain.Error); ok {
		if w.name, w.message = "TypeError", call.Name()+": "+w.message; refusal.OverLimit {
			w.name = "RangeError"
		}
	} else if a.err == errTimedOut {
		w.message = call.Name() + ": " + w.message + " after " + call.f.Timeout.String()
	} else if a.err == errUnknownOutcome {
		w.name, w.message = "UnknownOutcomeError", call.Name()+": "+w.message
	}
	a.worded = w
	return cmp.Or(ended, t.vm.Charge(int64(w.unclipped)/interp.BytesPerFuel))
}

var standardErrors = map[string]interp.Intrinsic{
	"": interp.ErrorPrototype, "Error": interp.ErrorPrototype, "TypeError": interp.TypeErrorPrototype,
	"RangeError": interp.RangeErrorPrototype, "SyntaxError": interp.SyntaxErrorPrototype,
	"ReferenceError": interp.ReferenceErrorPrototype, "URIError": interp.URIErrorPrototype,
}

// rootThrown is what the latest callback of the call at hand threw.
var rootThrown = interp.NewRunRoot()

// throwFor throws the Error that stands for a call's Go error.
func (t *Table) throwFor(call *Call, a *answer) error {
	vm := t.vm
	if a.worded == nil {
		if err := t.word(call, a); err != nil {
			return err
		}
	}
	w := a.worded
	if w.rethrown {
		return vm.Throw(vm.Root(rootThrown))
	}
	proto, standard := standardErrors[w.name]
	e, err := vm.NewError(cmp.Or(proto, interp.ErrorPrototype), w.message)
	if err == nil && !standard {
		var name interp.Value
		if name, err = vm.NewString(w.name); err == nil {
			err = vm.DefineOrThrow(e, interp.KeyName, interp.Data(name, interp.Hidden))
		}
	}
	if err == nil {
		err = t.addProperties(e, w.properties)
	}
	if err == nil {
		err = t.attachCause(e, call, a)
	}
	if err != nil {
		return err
	}
	return vm.Throw(e)
}

func (t *Table) addProperties(e interp.Value, properties plain.Value) error {
	vm := t.vm
	from, err := transfer.Import(vm, properties)
	if err != nil || !vm.Is(from, interp.ClassObject) {
		return err
	}
	keys, err := vm.Enumerate(from, false)
	for more := true; more && err == nil; {
		var key interp.Key
		var v interp.Value
		if key, more, err = keys.Next(); more {
			if v, err = keys.Value(key); err == nil {
				err = vm.CreateData(e, key, v)
			}
		}
	}
	return err
}

// attachCause keeps the host's error behind the script's, at its weight. One that would
// take much of the cap is not kept: its message and the error at its core stand in for it.
func (t *Table) attachCause(e interp.Value, call *Call, a *answer) error {
	const shareOfCap, fuelPerPart = 8, 8
	cause := a.err
	var weight account.Weight
	weigh := func() {
		if weight = account.Weigh(cause); weight.Opaque {
			weight.Bytes += call.givenSize()
		}
		t.vm.Accrue(fuelPerPart * weight.Parts)
	}
	heavy := func() bool { return weight.Bytes > t.vm.Heap().Cap()/shareOfCap }
	if weigh(); heavy() {
		innermost := cause
		if err := t.driver.Outside(func() { innermost = core(innermost) }); err != nil {
			return err
		}
		cause = innermost
		if weigh(); heavy() {
			cause, weight = nil, account.Weight{}
		}
		cause, weight.Bytes = &standIn{a.worded.message, cause}, weight.Bytes+int64(len(a.worded.message))
	}
	return failure.AttachCause(t.vm, e, cause, weight.Bytes)
}

func core(err error) error {
	for inner := err; inner != nil; inner = errors.Unwrap(err) {
		err = inner
	}
	return err
}

type standIn struct {
	message string
	core    error
}

func (e *standIn) Error() string { return e.message }
func (e *standIn) Unwrap() error { return e.core }
