package str

import (
	"github.com/djs-go/djs/builtins/intl/collator"
	"github.com/djs-go/djs/interp"
)

var collateMethods = interp.Table(interp.Builtin{
	Name: "localeCompare", Length: 1, Fn: localeCompare, Alloc: interp.AllocShallow,
	This: tString, Takes: interp.Takes(tString, tLocales, interp.TObject),
})

func localeCompare(vm *interp.VM, c call) (value, error) {
	a, b, err := searchOperands(vm, c, false)
	if err != nil {
		return value{}, err
	}
	return collator.Compare(vm, a, b, c.Arg(1), c.Arg(2))
}
