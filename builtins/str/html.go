package str

import "github.com/djs-go/djs/interp"

var htmlMethods = interp.Table(
	htmlMethod("anchor", "a", "name"),
	htmlMethod("big", "big", ""),
	htmlMethod("blink", "blink", ""),
	htmlMethod("bold", "b", ""),
	htmlMethod("fixed", "tt", ""),
	htmlMethod("fontcolor", "font", "color"),
	htmlMethod("fontsize", "font", "size"),
	htmlMethod("italics", "i", ""),
	htmlMethod("link", "a", "href"),
	htmlMethod("small", "small", ""),
	htmlMethod("strike", "strike", ""),
	htmlMethod("sub", "sub", ""),
	htmlMethod("sup", "sup", ""),
)

// htmlMethod makes a method of Annex B that wraps its receiver in a tag.
func htmlMethod(name, tag, attribute string) interp.Builtin {
	entry := interp.Builtin{Name: name, Alloc: interp.AllocShallow, This: tString}
	if attribute != "" {
		entry.Length, entry.Takes = 1, interp.Takes(tString|tNumber)
	}
	entry.Fn = func(vm *interp.VM, c call) (value, error) {
		s, err := receiver(vm, c)
		if err != nil {
			return value{}, err
		}
		const fuelPerTag = 40
		vm.Accrue(fuelPerTag)
		out := vm.NewBuilder()
		if err = out.WriteString("<" + tag); err == nil && attribute != "" {
			err = writeAttribute(vm, &out, attribute, c.Arg(0))
		}
		if err == nil {
			err = out.WriteByte('>')
		}
		if err == nil {
			err = out.Write(s)
		}
		if err == nil {
			err = out.WriteString("</" + tag + ">")
		}
		if err != nil {
			return value{}, err
		}
		return out.String(), nil
	}
	return entry
}

func writeAttribute(vm *interp.VM, out *interp.Builder, name string, v value) error {
	s, err := vm.ToFlatString(v)
	if err != nil {
		return err
	}
	err = out.WriteString(" " + name + `="`)
	for i := 0; i < vm.StringLen(s) && err == nil; i++ {
		vm.Accrue(2)
		if unit := vm.UnitAt(s, i); unit == '"' {
			err = out.WriteString("&quot;")
		} else {
			err = out.WriteUnit(unit)
		}
	}
	if err != nil {
		return err
	}
	return out.WriteByte('"')
}
