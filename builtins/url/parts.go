package url

import (
	"strings"

	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/internal/engine/weburl"
	"github.com/djs-go/djs/interp"
)

// fuelPerCopy is the price of moving a URL's parts between the arena and Go.
const fuelPerCopy = 30

// store changes an object only if it succeeds.
func store(vm *interp.VM, o interp.Value, u *weburl.URL) error {
	if err := vm.Lease(int64(u.Size())); err != nil {
		return err
	}
	vm.Accrue(fuelPerCopy)
	text, spans := u.Text()
	s, err := vm.NewString(text)
	if err != nil {
		return err
	}
	vm.SetField(o, urlText, s)
	vm.SetField(o, urlHasHost, interp.Bool(u.HasHost))
	vm.SetField(o, urlStale, interp.False)
	for i, span := range spans {
		vm.SetField(o, urlSpans+2*i, interp.Int(span.From))
		vm.SetField(o, urlSpans+2*i+1, interp.Int(span.To))
	}
	return nil
}

func span(vm *interp.VM, o interp.Value, first, last weburl.Part) (from, to int) {
	return vm.Field(o, urlSpans+2*int(first)).Int(), vm.Field(o, urlSpans+2*int(last)+1).Int()
}

// load returns a URL with the query that its searchParams now have.
func load(vm *interp.VM, o interp.Value) (u weburl.URL, err error) {
	text, err := vm.GoString(vm.Field(o, urlText))
	if err != nil {
		return u, err
	}
	vm.Accrue(fuelPerCopy)
	u.HasHost = vm.Field(o, urlHasHost).IsTrue()
	for part := range weburl.Parts {
		from, to := span(vm, o, part, part)
		u.Part[part] = text[from:to]
	}
	if !vm.Field(o, urlStale).IsTrue() {
		return u, nil
	}
	query, err := writeForm(vm, vm.Field(vm.Field(o, urlParams), paramsList), "?")
	if err == nil {
		u.Part[weburl.Query], err = vm.GoString(query)
	}
	return u, err
}

// current returns the receiver, whose text is not stale.
func current(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := c.ThisOf(urlClass)
	if err != nil || !vm.Field(o, urlStale).IsTrue() {
		return o, err
	}
	u, err := load(vm, o)
	if err != nil {
		return interp.Value{}, err
	}
	return o, store(vm, o, &u)
}

func href(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := current(vm, c)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.Field(o, urlText), nil
}

//go:noinline
func getter(first, last weburl.Part) webidl.Fn {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		o, err := current(vm, c)
		if err != nil {
			return interp.Value{}, err
		}
		from, to := span(vm, o, first, last)
		if first >= weburl.Query && to-from == 1 { // a bare "?" or "#"
			return interp.EmptyString, nil
		}
		return vm.Substring(vm.Field(o, urlText), from, to)
	}
}

func origin(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := c.ThisOf(urlClass)
	if err != nil {
		return interp.Value{}, err
	}
	u, err := load(vm, o)
	if err != nil {
		return interp.Value{}, err
	}
	text, err := u.Origin(vm)
	if err != nil {
		return interp.Value{}, err
	}
	return vm.NewString(text)
}

func searchParams(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := c.ThisOf(urlClass)
	if err != nil {
		return interp.Value{}, err
	}
	if params := vm.Field(o, urlParams); params.IsObject() {
		return params, nil
	}
	u, err := load(vm, o)
	if err != nil {
		return interp.Value{}, err
	}
	list, err := readForm(vm, strings.TrimPrefix(u.Part[weburl.Query], "?"))
	if err != nil {
		return interp.Value{}, err
	}
	params, err := vm.NewWithProto(paramsClass, vm.Intrinsic(paramsPrototype))
	if err == nil {
		vm.SetField(params, paramsList, list)
		vm.SetField(params, paramsURL, o)
		vm.SetField(o, urlParams, params)
	}
	return params, err
}

// storeWithQuery is store for a URL whose query may differ from its searchParams.
func storeWithQuery(vm *interp.VM, o interp.Value, u *weburl.URL) error {
	params := vm.Field(o, urlParams)
	if !params.IsObject() {
		return store(vm, o, u)
	}
	list, err := readForm(vm, strings.TrimPrefix(u.Part[weburl.Query], "?"))
	if err == nil {
		err = store(vm, o, u)
	}
	if err == nil {
		vm.SetField(params, paramsList, list)
	}
	return err
}

func setHref(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := c.ThisOf(urlClass)
	if err != nil {
		return interp.Value{}, err
	}
	input, err := webidl.WellFormed(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	u, err := parse(vm, input, nil)
	if err != nil {
		return interp.Value{}, thrown(vm, input, err)
	}
	return interp.Undefined, storeWithQuery(vm, o, &u)
}

const hostAndPort = weburl.Parts

//go:noinline
func setter(part weburl.Part) webidl.Fn {
	return func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		o, err := c.ThisOf(urlClass)
		if err != nil {
			return interp.Value{}, err
		}
		text, err := webidl.UTF8(vm, c.Arg(0))
		if err != nil {
			return interp.Value{}, err
		}
		u, err := load(vm, o)
		if err != nil {
			return interp.Value{}, err
		}
		if part == hostAndPort {
			u, err = u.WithHostAndPort(vm, text)
		} else {
			u, err = u.With(vm, part, text)
		}
		switch {
		case err != nil:
			return interp.Value{}, thrown(vm, c.Arg(0), err)
		case part == weburl.Query:
			return interp.Undefined, storeWithQuery(vm, o, &u)
		}
		return interp.Undefined, store(vm, o, &u)
	}
}
