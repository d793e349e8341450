package regexp

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/internal/engine/numtext"
	"github.com/djs-go/djs/interp"
)

var emptySource = interp.Literal("(?:)")

func getSource(vm *interp.VM, c call) (value, error) {
	switch this := c.This(); {
	case vm.Is(this, interp.ClassRegExp):
		return Source(vm, this)
	case vm.IsIntrinsic(this, interp.RegExpPrototype):
		return emptySource, nil
	}
	return value{}, c.WrongThis("RegExp")
}

// Source returns the pattern of an object of ClassRegExp as it would stand in a
// literal. It runs no script.
func Source(vm *interp.VM, rx value) (value, error) {
	source := vm.Field(rx, interp.RegExpSource)
	length := vm.StringLen(source)
	if length == 0 {
		return emptySource, nil
	}
	out, copied := vm.NewBuilder(), 0
	var inClass, escaped bool
	for i := range length {
		if err := vm.Charge(2); err != nil {
			return value{}, err
		}
		unit, escape := vm.UnitAt(source, i), ""
		switch {
		case unit == '\n':
			escape = `\n`
		case unit == '\r':
			escape = `\r`
		case unit == '\u2028':
			escape = `\u2028`
		case unit == '\u2029':
			escape = `\u2029`
		case escaped:
		case unit == '/' && !inClass:
			escape = `\/`
		case unit == '[' || unit == ']':
			inClass = unit == '['
		}
		if escape != "" {
			if escaped {
				escape = escape[1:]
			}
			if err := out.WriteRange(source, copied, i); err != nil {
				return value{}, err
			}
			if err := out.WriteString(escape); err != nil {
				return value{}, err
			}
			copied = i + 1
		}
		escaped = unit == '\\' && !escaped
	}
	if copied == 0 {
		return source, nil
	}
	if err := out.WriteRange(source, copied, length); err != nil {
		return value{}, err
	}
	return out.String(), nil
}

func toString(vm *interp.VM, c call) (value, error) {
	if !c.This().IsObject() {
		return value{}, c.WrongThis("RegExp")
	}
	out := vm.NewBuilder()
	for _, key := range [...]interp.Key{keySource, str.KeyFlags} {
		part, err := getString(vm, c.This(), key)
		if err == nil {
			err = out.WriteByte('/')
		}
		if err == nil {
			err = out.Write(part)
		}
		if err != nil {
			return value{}, err
		}
	}
	return out.String(), nil
}

func escape(vm *interp.VM, c call) (value, error) {
	s := c.Arg(0)
	if !s.IsString() {
		return value{}, vm.TypeError("RegExp.escape takes a string, not " + vm.Describe(s))
	}
	out, length := vm.NewBuilder(), vm.StringLen(s)
	err := vm.Flatten(s)
	if err == nil {
		err = out.Grow(int64(length), false)
	}
	for i := 0; i < length && err == nil; {
		r, size := vm.View(s).CodePointAt(i)
		err = writeEscaped(vm, &out, r, i == 0)
		i += size
	}
	if err != nil {
		return value{}, err
	}
	return out.String(), nil
}

// writeEscaped writes a pattern that matches r wherever it is put. A first letter or
// digit could otherwise continue an escape that comes before it.
func writeEscaped(vm *interp.VM, out *interp.Builder, r rune, first bool) error {
	const lookupFuel, formatFuel = 6, 40
	vm.Accrue(lookupFuel)
	isAlphanumeric := r >= '0' && r <= '9' || r|0x20 >= 'a' && r|0x20 <= 'z'
	switch {
	case r >= '\t' && r <= '\r':
		return out.WriteLatin1([]byte{'\\', "tnvfr"[r-'\t']})
	case r < 0x80 && strings.ContainsRune(`^$\.*+?()[]{}|/`, r):
		return out.WriteLatin1([]byte{'\\', byte(r)})
	case first && isAlphanumeric, r < 0x80 && strings.ContainsRune(",-=<>#&!%:;@~'`\"", r), numtext.IsSpace(r), utf16.IsSurrogate(r):
		vm.Accrue(formatFuel)
		if r <= 0xFF {
			return out.WriteString(fmt.Sprintf(`\x%02x`, r))
		}
		return out.WriteString(fmt.Sprintf(`\u%04x`, r))
	}
	return out.WriteCodePoint(r)
}
