package interp

import "strings"

// A CallSite is what Error.prepareStackTrace gets for a frame. These are its fields.
const (
	callSiteTrace = iota
	callSiteIndex
	callSiteFields
)

var (
	callSiteFamily    = NewFamily()
	callSitePrototype = callSiteFamily.NewPrototype(ObjectPrototype)
	classCallSite     = NewClass("CallSite", callSiteFields)
	callSiteRecord    = DeclareRecord(classCallSite, callSitePrototype)
)

func init() {
	constructor := callSiteFamily.Declare(Builtin{Name: "CallSite", Alloc: AllocNone, Rest: TAny, Fn: func(vm *VM, _ Call) (Value, error) {
		return Value{}, vm.TypeError("only Error.prepareStackTrace gets a CallSite")
	}})
	methods := callSiteFamily.Table(
		callSiteText("getFunctionName", func(at Location) string { return at.Func }),
		callSiteText("getTypeName", func(at Location) string { return at.Receiver }),
		callSiteText("getMethodName", methodName),
		callSiteText("getFileName", fileName),
		callSiteText("getScriptNameOrSourceURL", fileName),
		callSitePlace("getLineNumber", false, func(line, _ int) int { return line }),
		callSitePlace("getColumnNumber", false, func(_, column int) int { return column }),
		callSitePlace("getEnclosingLineNumber", true, func(line, _ int) int { return line }),
		callSitePlace("getEnclosingColumnNumber", true, func(_, column int) int { return column }),
		callSiteFact("isAsync", func(at Location) bool { return at.Awaits }),
		callSiteFact("isConstructor", func(at Location) bool { return at.Constructs }),
		callSiteFact("isEval", func(at Location) bool { return fileName(at) == EvalName }),
		callSiteFact("isNative", func(at Location) bool { return at.Program == nil && !at.Awaits }),
		callSiteFact("isPromiseAll", func(at Location) bool { return at.Program == nil && at.Awaits && at.Func == "all" }),
		callSiteFact("isToplevel", func(at Location) bool { return at.Receiver == "" && !at.Constructs }),
		callSiteMethod("getPromiseIndex", func(_ *VM, s site) (Value, error) {
			if s.inBuiltin() && s.is(siteAwaits) {
				return Int(s.index()), nil
			}
			return Null, nil
		}),
		// A caller's function and receiver are its own, as they are for strict code in node.
		callSiteMethod("getFunction", withheld),
		callSiteMethod("getThis", withheld),
		callSiteMethod("getEvalOrigin", withheld),
		callSiteMethod("toString", func(vm *VM, s site) (Value, error) {
			text, err := vm.appendSite(nil, s)
			if err != nil {
				return Value{}, err
			}
			return vm.NewString(string(text))
		}),
	)
	callSiteFamily.Installs(func(in *Installer) {
		in.Constructor(constructor, callSitePrototype)
		in.Methods(in.Intrinsic(callSitePrototype), methods)
	})
}

// callSites returns an array with a CallSite for each site of a trace.
func (vm *VM) callSites(trace Value) (Value, error) {
	sites, err := vm.NewArray()
	for i, loop := 0, vm.Loop(); err == nil && i < vm.siteCount(trace); i++ {
		var o Value
		if err = loop.Next(); err == nil {
			o, err = vm.NewRecord(callSiteRecord)
		}
		if err == nil {
			vm.SetField(o, callSiteTrace, trace)
			vm.SetField(o, callSiteIndex, Int(i))
			err = vm.Append(sites, o)
		}
	}
	return sites, err
}

func callSiteMethod(name string, answer func(*VM, site) (Value, error)) Builtin {
	return Builtin{Name: name, Alloc: AllocConstant, Fn: func(vm *VM, c Call) (Value, error) {
		o, err := c.ThisOf(classCallSite)
		if err != nil {
			return Value{}, err
		}
		vm.Accrue(4 * fuelPerIteration)
		return answer(vm, vm.siteAt(vm.Field(o, callSiteTrace), vm.Field(o, callSiteIndex).Int()))
	}}
}

func callSiteFact(name string, holds func(Location) bool) Builtin {
	return callSiteMethod(name, func(vm *VM, s site) (Value, error) { return Bool(holds(vm.location(s))), nil })
}

// callSiteText declares a method that gives null for an empty text.
func callSiteText(name string, text func(Location) string) Builtin {
	return callSiteMethod(name, func(vm *VM, s site) (Value, error) {
		if text := text(vm.location(s)); text != "" {
			return vm.NewString(text)
		}
		return Null, nil
	})
}

// callSitePlace declares a method that gives a part of the call's position, or of the
// position at which the enclosing function starts.
func callSitePlace(name string, enclosing bool, part func(line, column int) int) Builtin {
	return callSiteMethod(name, func(vm *VM, s site) (Value, error) {
		if s.inBuiltin() {
			return Null, nil
		}
		at := vm.location(s)
		if enclosing {
			_, code := vm.compiled(s[siteTemplate].Ref())
			at.Offset = code.Start
		}
		line, column, err := vm.lineColumn(at)
		return Int(part(line, column)), err
	})
}

func withheld(*VM, site) (Value, error) { return Undefined, nil }

func fileName(at Location) string {
	if at.Program == nil {
		return ""
	}
	return at.Program.Name
}

func methodName(at Location) string {
	if at.Receiver == "" {
		return ""
	}
	return at.Func[strings.LastIndexByte(at.Func, '.')+1:]
}
