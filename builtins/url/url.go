// Package url is URL and URLSearchParams. It is part of the engine's insides.
//
// A URL holds its text and where the parts lie in it. Its searchParams hold a list of
// their own. Changing them only marks the URL as stale, and its text catches up when
// it is next read, so that many appends take linear time.
package url

import (
	"github.com/djs-go/djs/builtins/internal/traits"
	"github.com/djs-go/djs/builtins/internal/webidl"
	"github.com/djs-go/djs/internal/engine/weburl"
	"github.com/djs-go/djs/interp"
)

// The fields of a URL.
const (
	urlText = iota
	urlHasHost
	urlParams // undefined until a script asks for them
	urlStale
	urlSpans  // where each part starts, and where it ends
	urlFields = urlSpans + 2*uint8(weburl.Parts)
)

var (
	family       = interp.NewFamily("URL", "URLSearchParams")
	urlClass     = interp.NewClass("URL", urlFields)
	urlPrototype = family.NewPrototype(interp.ObjectPrototype)
)

// A URL may be given where a string is meant.
const text = interp.TString | interp.TObject

var takesText, takesTwoTexts = []interp.Types{text}, []interp.Types{text, text}

var urlConstructor = family.Declare(interp.Builtin{
	Name: "URL", Length: 1, Fn: construct, Constructor: true, Alloc: interp.AllocShallow, Takes: takesTwoTexts,
})

var urlStatics = family.Table([]interp.Builtin{
	{Name: "canParse", Length: 1, Fn: canParse, Alloc: interp.AllocShallow, Takes: takesTwoTexts},
	{Name: "parse", Length: 1, Fn: parseOrNull, Alloc: interp.AllocShallow, Takes: takesTwoTexts},
}...)

const urlGetters = 12

var urlMethods = family.Table([]interp.Builtin{
	{Name: "get href", Fn: href, Alloc: interp.AllocShallow},
	{Name: "get origin", Fn: origin, Alloc: interp.AllocShallow},
	{Name: "get protocol", Fn: getter(weburl.Scheme, weburl.Scheme), Alloc: interp.AllocShallow},
	{Name: "get username", Fn: getter(weburl.Username, weburl.Username), Alloc: interp.AllocShallow},
	{Name: "get password", Fn: getter(weburl.Password, weburl.Password), Alloc: interp.AllocShallow},
	{Name: "get host", Fn: getter(weburl.Host, weburl.Port), Alloc: interp.AllocShallow},
	{Name: "get hostname", Fn: getter(weburl.Host, weburl.Host), Alloc: interp.AllocShallow},
	{Name: "get port", Fn: getter(weburl.Port, weburl.Port), Alloc: interp.AllocShallow},
	{Name: "get pathname", Fn: getter(weburl.Path, weburl.Path), Alloc: interp.AllocShallow},
	{Name: "get search", Fn: getter(weburl.Query, weburl.Query), Alloc: interp.AllocShallow},
	{Name: "get searchParams", Fn: searchParams, Alloc: interp.AllocShallow},
	{Name: "get hash", Fn: getter(weburl.Fragment, weburl.Fragment), Alloc: interp.AllocShallow},

	{Name: "set href", Length: 1, Fn: setHref, Alloc: interp.AllocShallow, Takes: takesText},
	{Name: "set protocol", Length: 1, Fn: setter(weburl.Scheme), Alloc: interp.AllocShallow, Takes: takesText},
	{Name: "set username", Length: 1, Fn: setter(weburl.Username), Alloc: interp.AllocShallow, Takes: takesText},
	{Name: "set password", Length: 1, Fn: setter(weburl.Password), Alloc: interp.AllocShallow, Takes: takesText},
	{Name: "set host", Length: 1, Fn: setter(hostAndPort), Alloc: interp.AllocShallow, Takes: takesText},
	{Name: "set hostname", Length: 1, Fn: setter(weburl.Host), Alloc: interp.AllocShallow, Takes: takesText},
	{Name: "set port", Length: 1, Fn: setter(weburl.Port), Alloc: interp.AllocShallow, Takes: interp.Takes(text | interp.TNumber)},
	{Name: "set pathname", Length: 1, Fn: setter(weburl.Path), Alloc: interp.AllocShallow, Takes: takesText},
	{Name: "set search", Length: 1, Fn: setter(weburl.Query), Alloc: interp.AllocShallow, Takes: takesText},
	{Name: "set hash", Length: 1, Fn: setter(weburl.Fragment), Alloc: interp.AllocShallow, Takes: takesText},

	{Name: "toString", Fn: href, Alloc: interp.AllocShallow},
	{Name: "toJSON", Fn: href, Alloc: interp.AllocShallow, Takes: interp.Takes(interp.TString)},
}...)

func init() {
	family.Installs(func(in *interp.Installer) {
		webidl.Methods(in, webidl.Interface(in, urlConstructor, urlPrototype, urlMethods), urlStatics)
		installParams(in)
	})
	traits.Set(urlClass, traits.Traits{Getters: urlMethods[:urlGetters]})
}

func isInvalid(err error) bool { return err == weburl.ErrInvalid || err == weburl.ErrLongHost }

// parseArguments parses a URL and its base. It also returns the text that it parsed last.
func parseArguments(vm *interp.VM, c interp.Call) (u weburl.URL, last interp.Value, err error) {
	if err := webidl.Require(vm, c); err != nil {
		return u, last, err
	}
	input, err := webidl.WellFormed(vm, c.Arg(0))
	if err != nil {
		return u, last, err
	}
	var base *weburl.URL
	if !c.Arg(1).IsUndefined() {
		if last, err = webidl.WellFormed(vm, c.Arg(1)); err != nil {
			return u, last, err
		}
		if u, err = parse(vm, last, nil); err != nil {
			return u, last, err
		}
		base = &u
	}
	u, err = parse(vm, input, base)
	return u, input, err
}

func parse(vm *interp.VM, s interp.Value, base *weburl.URL) (weburl.URL, error) {
	input, err := vm.GoString(s)
	if err != nil {
		return weburl.URL{}, err
	}
	return weburl.Parse(vm, input, base)
}

// thrown turns the parser's refusal of a text into an exception.
func thrown(vm *interp.VM, input interp.Value, err error) error {
	if !isInvalid(err) {
		return err
	}
	message := "Invalid URL"
	if err != weburl.ErrInvalid {
		message += ": " + err.Error()
	}
	err = webidl.Throw(vm, interp.TypeErrorPrototype, "ERR_INVALID_URL", message)
	e, ok := vm.Catch(err)
	if !ok {
		return err
	}
	// The text may hold a password, so as in node it is not in the message.
	if err := webidl.Put(vm, e, "input", input); err != nil {
		return err
	}
	return vm.Throw(e)
}

func construct(vm *interp.VM, c interp.Call) (interp.Value, error) {
	o, err := webidl.New(vm, c, urlClass, urlPrototype)
	if err != nil {
		return interp.Value{}, err
	}
	u, input, err := parseArguments(vm, c)
	if err != nil {
		return interp.Value{}, thrown(vm, input, err)
	}
	return o, store(vm, o, &u)
}

func canParse(vm *interp.VM, c interp.Call) (interp.Value, error) {
	_, _, err := parseArguments(vm, c)
	if isInvalid(err) {
		return interp.False, nil
	}
	return interp.True, err
}

func parseOrNull(vm *interp.VM, c interp.Call) (interp.Value, error) {
	u, _, err := parseArguments(vm, c)
	if isInvalid(err) {
		return interp.Null, nil
	} else if err != nil {
		return interp.Value{}, err
	}
	o, err := vm.NewWithProto(urlClass, vm.Intrinsic(urlPrototype))
	if err != nil {
		return interp.Value{}, err
	}
	return o, store(vm, o, &u)
}
