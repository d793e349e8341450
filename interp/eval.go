package interp

import (
	"errors"
	"strconv"

	"github.com/djs-go/djs/bytecode"
)

// Compile compiles a source under the run's fuel and cap. A *bytecode.SyntaxError is
// returned as it is, for throwSyntax or for the host.
func (vm *VM) Compile(source bytecode.Source) (*bytecode.Program, error) {
	source.LinearRegex = vm.config.LinearRegex
	if err := vm.Charge(fuelPerCompile); err != nil {
		return nil, err
	}
	return vm.config.Compile(source, vm)
}

// fuelPerCompile covers setting the compiler up, whatever the source.
const fuelPerCompile = 200

// throwSyntax throws a *bytecode.SyntaxError, and returns any other error as it is.
func (vm *VM) throwSyntax(err error) error {
	if syntax, ok := errors.AsType[*bytecode.SyntaxError](err); ok {
		return vm.SyntaxError(syntax.Message + " (" + syntax.Name + ":" + strconv.Itoa(syntax.Line) + ":" + strconv.Itoa(syntax.Column) + ")")
	}
	return err
}

// LoadSource compiles a script, an indirect eval or a Function constructor's source,
// and returns its top-level function. It throws a SyntaxError.
func (vm *VM) LoadSource(source bytecode.Source) (Value, error) { return vm.loadIn(source, Undefined) }

func (vm *VM) loadIn(source bytecode.Source, scope Value) (Value, error) {
	program, err := vm.Compile(source)
	if err != nil {
		return Value{}, vm.throwSyntax(err)
	}
	script, err := vm.newScript(program, true)
	if err != nil {
		return Value{}, err
	}
	if vm.top > 0 {
		vm.CellSet(script, scriptReferrer, vm.referrerOf(vm.runningScript()))
	}
	return vm.scriptFunction(script, 0, scope)
}

// referrerOf returns the script that import() in a script resolves against: for
// code that a script compiled, that script.
func (vm *VM) referrerOf(script Value) Value {
	if referrer := vm.CellGet(script, scriptReferrer); referrer.IsCell() {
		return referrer
	}
	return script
}

// EvalName is the name of a source that eval or a Function constructor compiles.
const EvalName = "<eval>"

func (vm *VM) compileEval(source Value, static bytecode.Sized, scope Value) (Value, error) {
	text, err := vm.GoString(source)
	if err != nil {
		return Value{}, err
	}
	return vm.loadIn(bytecode.Source{Name: EvalName, Text: text, Goal: bytecode.GoalEval, Scope: static}, scope)
}
