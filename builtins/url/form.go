package url

import (
	"strings"
	"unicode/utf8"

	"github.com/djs-go/djs/builtins/encoding"
	"github.com/djs-go/djs/internal/engine/weburl"
	"github.com/djs-go/djs/interp"
)

// fuelPerField is the price of taking a name or a value through a Go string.
const fuelPerField = 24

// readForm parses a query, which is paid for, into a list of names and values in turn.
func readForm(vm *interp.VM, query string) (interp.Value, error) {
	list, err := vm.NewArray()
	for loop := vm.Loop(); err == nil && query != ""; {
		var pair string
		if err = loop.Next(); err != nil {
			break
		}
		if pair, query, _ = strings.Cut(query, "&"); pair != "" {
			name, value, _ := strings.Cut(pair, "=")
			if err = appendField(vm, list, name); err == nil {
				err = appendField(vm, list, value)
			}
		}
	}
	return list, err
}

func appendField(vm *interp.VM, list interp.Value, escaped string) error {
	vm.Accrue(fuelPerField)
	return vm.Scoped(func() error {
		text, err := weburl.UnescapeField(vm, escaped)
		if err != nil {
			return err
		}
		var s interp.Value
		if utf8.ValidString(text) {
			s, err = vm.NewString(text)
		} else if err = vm.Lease(int64(len(text))); err == nil {
			data := []byte(text)
			s, err = encoding.FromUTF8(vm, func() []byte { return data })
		}
		if err != nil {
			return err
		}
		return vm.Append(list, s)
	})
}

// writeForm is the inverse of readForm. The prefix is left out if the list is empty.
func writeForm(vm *interp.VM, list interp.Value, prefix string) (interp.Value, error) {
	b, loop := vm.NewBuilder(), vm.Loop()
	for i := range vm.ArrayLen(list) {
		err := vm.Scoped(func() error {
			if err := loop.Next(); err != nil {
				return err
			}
			vm.Accrue(fuelPerField)
			text, err := vm.GoString(vm.Element(list, i))
			if err == nil {
				text, err = weburl.EscapeField(vm, text)
			}
			if err == nil {
				err = b.WriteString(prefix)
			}
			if err != nil {
				return err
			}
			return b.WriteString(text)
		})
		if err != nil {
			return interp.Value{}, err
		}
		prefix = [...]string{"=", "&"}[i%2]
	}
	return b.String(), nil
}
