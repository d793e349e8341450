package service

import (
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/langtag"
	"github.com/djs-go/djs/interp"
)

// DefaultLocale is what a script gets if it asks for no locale that is available.
const DefaultLocale = "en-US"

// LocaleClass is the class of an Intl.Locale, whose field is its tag as a string.
var LocaleClass = interp.NewClass("Intl.Locale", 1)

// TagTooLong throws the error for a tag beyond the limit.
func TagTooLong(vm *interp.VM) error {
	return vm.RangeError("a language tag can have at most " + strconv.Itoa(langtag.MaxLength) + " characters")
}

// ParseTag reads a string or an Intl.Locale.
func ParseTag(vm *interp.VM, v interp.Value) (langtag.Tag, error) {
	if vm.Is(v, LocaleClass) {
		v = vm.Field(v, 0)
	} else if !v.IsString() && !v.IsObject() {
		return langtag.Tag{}, vm.TypeError("a locale must be a string or an Intl.Locale, not " + vm.Describe(v))
	}
	v, err := vm.ToString(v)
	if err != nil {
		return langtag.Tag{}, err
	}
	if vm.StringLen(v) > langtag.MaxLength {
		return langtag.Tag{}, TagTooLong(vm)
	}
	if err := vm.Charge(langtag.Fuel(vm.StringLen(v))); err != nil {
		return langtag.Tag{}, err
	}
	text, err := Word(vm, v)
	if err != nil {
		return langtag.Tag{}, err
	}
	tag, ok := langtag.Parse(text)
	if !ok {
		return tag, vm.RangeError(vm.Describe(v) + ` is not a language tag, such as "en-US"`)
	}
	return tag, nil
}

// fuelPerListed is the price of telling a tag from the others in its list.
const fuelPerListed = 60

// Locales reads a locales argument into canonical tags, each once. They are leased until
// the builtin returns.
func Locales(vm *interp.VM, locales interp.Value) ([]langtag.Tag, error) {
	if locales.IsUndefined() {
		return nil, nil
	}
	if locales.IsString() || vm.Is(locales, LocaleClass) {
		tag, err := ParseTag(vm, locales)
		return []langtag.Tag{tag}, err
	}
	if locales.IsNull() {
		return nil, vm.TypeError("the locales must be a string, a list or undefined, not null")
	}
	list, err := vm.ToObject(locales)
	if err != nil {
		return nil, err
	}
	length, err := vm.LengthOf(list)
	if err != nil {
		return nil, err
	}
	var tags []langtag.Tag
	seen, loop := map[string]bool{}, vm.Loop()
	for i := range length {
		if err := loop.Next(); err != nil {
			return nil, err
		}
		element, err := vm.GetIndexIfPresent(list, i)
		if err != nil {
			return nil, err
		}
		if element.IsEmpty() {
			continue
		}
		tag, err := ParseTag(vm, element)
		if err != nil {
			return nil, err
		}
		vm.Accrue(fuelPerListed)
		if text := tag.String(); !seen[text] {
			if err := vm.Lease(langtag.Bytes(len(text))); err != nil {
				return nil, err
			}
			seen[text], tags = true, append(tags, tag)
		}
	}
	return tags, nil
}

// An Availability says which canonical tags a service has data for. For most it is cldr.Available.
type Availability func(locale string) bool

// Match returns the longest start of a tag for which there is data, or "".
func Match(base langtag.Base) string { return Availability(cldr.Available).match(base) }

func (available Availability) match(base langtag.Base) string {
	base.Variants = base.Variants[:min(1, len(base.Variants))] // no locale has more
	for locale := base.String(); ; {
		if available(locale) {
			return locale
		}
		end := strings.LastIndexByte(locale, '-')
		if end < 0 {
			return ""
		}
		locale = locale[:end]
	}
}

// A Resolved is the locale that a service uses, and the keywords that it has taken up.
type Resolved struct {
	// Data names the locale for package cldr.
	Data string

	requested, accepted langtag.Tag
}

const fuelPerMatch = 3 * cldr.FuelPerLookup

// Resolve picks the first requested locale that is available, or the default.
func Resolve(vm *interp.VM, requested []langtag.Tag) (Resolved, error) {
	return Availability(cldr.Available).Resolve(vm, requested)
}

// Resolve is the package's Resolve among other locales.
func (available Availability) Resolve(vm *interp.VM, requested []langtag.Tag) (Resolved, error) {
	for _, tag := range requested {
		if err := vm.Charge(fuelPerMatch); err != nil {
			return Resolved{}, err
		}
		if data := available.match(tag.Base); data != "" {
			return Resolved{Data: data, requested: tag}, nil
		}
	}
	return Resolved{Data: DefaultLocale}, nil
}

// Begin does what every constructor does first: it resolves the locales, and starts on the
// options with ObjectOptions or CoerceOptions.
func Begin(vm *interp.VM, locales, options interp.Value, start func(*interp.VM, interp.Value) Options) (r Resolved, o Options, err error) {
	requested, err := Locales(vm, locales)
	if err == nil {
		r, err = Resolve(vm, requested)
	}
	if err != nil {
		return r, o, err
	}
	o = start(vm, options)
	o.Matcher()
	return r, o, o.Err()
}

// Keyword settles a key such as "nu" or "ca": it returns the option if that is supported,
// or else the tag's value if that is, or else "". An absent option is "", and a key
// without a value counts as "true". To ignore the tag's value, do not call it.
func (r *Resolved) Keyword(key, option string, supported func(value string) bool) string {
	value, inTag := r.requested.Keyword(key)
	if value == "" {
		value = "true"
	}
	inTag = inTag && supported(value)
	if option != "" && supported(option) && !(inTag && option == value) {
		return option
	}
	if !inTag {
		return ""
	}
	r.accepted = r.accepted.With(key, value)
	return value
}

// NumberingSystem settles the key "nu", with the locale's default.
func (r *Resolved) NumberingSystem(option string) string {
	if system := r.Keyword("nu", option, cldr.IsNumberingSystem); system != "" {
		return system
	}
	return cldr.DefaultNumberingSystem(r.Data)
}

// Locale returns the tag for resolvedOptions, with the keywords that were taken from the request.
func (r *Resolved) Locale() string { return r.Data + r.accepted.String() }

// Statics declares a constructor's supportedLocalesOf, in a package-level variable.
func (available Availability) Statics() []interp.Builtin {
	return Family.Table(interp.Builtin{
		Name: "supportedLocalesOf", Length: 1, Fn: available.supportedLocalesOf, Alloc: interp.AllocTree, Takes: Takes,
	})
}

func (available Availability) supportedLocalesOf(vm *interp.VM, c interp.Call) (interp.Value, error) {
	requested, err := Locales(vm, c.Arg(0))
	if err != nil {
		return interp.Value{}, err
	}
	options := CoerceOptions(vm, c.Arg(1))
	if options.Matcher(); options.Err() != nil {
		return interp.Value{}, options.Err()
	}
	var supported []string
	for _, tag := range requested {
		if err := vm.Charge(fuelPerMatch); err != nil {
			return interp.Value{}, err
		}
		if available.match(tag.Base) != "" {
			supported = append(supported, tag.String())
		}
	}
	return Strings(vm, supported)
}
