// Command reference runs the scripts that it is given in both forms of the dispatch loop
// and in the reference mode, and fails if their output or their fuel differs.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/interp"
)

// roomy holds all that a library allocates, so that nothing is collected.
const roomy = min(2<<30, heap.MaxCap)

type mode string

const (
	referenceMode mode = "reference"
	checkedMode   mode = "checked"
	guardedMode   mode = "guarded"
)

type outcome struct {
	output string
	fuel   int64
}

func main() {
	log.SetFlags(0)
	if len(os.Args) == 1 {
		log.Fatal("usage: reference SCRIPT...")
	}
	for _, path := range os.Args[1:] {
		if err := compare(path); err != nil {
			log.Fatalf("%s: %v", path, err)
		}
	}
}

func compare(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	source := bytecode.Source{Name: path, Text: string(text)}
	reference, err := run(source, referenceMode, nil)
	if err != nil {
		return fmt.Errorf("in the reference mode: %w", err)
	}
	for _, form := range []mode{checkedMode, guardedMode} {
		switch normal, err := run(source, form, nil); {
		case err != nil:
			return fmt.Errorf("in the %s mode: %w", form, err)
		case normal.output != reference.output:
			return fmt.Errorf("it printed %.500q in the %s mode, but in the reference mode %.500q", normal.output, form, reference.output)
		case normal.fuel != reference.fuel:
			return fmt.Errorf("it took %d fuel in the %s mode, but in the reference mode %d%s", normal.fuel, form, reference.fuel, locate(source, form))
		}
	}
	_, err = fmt.Printf("%s: %d fuel in every mode\n", path, reference.fuel)
	return err
}

// run calls watch, if there is one, at every charge until it returns false.
func run(source bytecode.Source, m mode, watch func(*interp.VM) bool) (outcome, error) {
	image, err := builtins.Image()
	if err != nil {
		return outcome{}, err
	}
	var output strings.Builder
	guarding := heap.GuardNone
	if m == guardedMode {
		guarding = heap.GuardAll
	}
	vm, err := image.New(interp.Config{
		Heap: heap.Config{Cap: roomy, Deferred: true, Guarding: guarding}, Compile: compiler.Compile, Reference: m == referenceMode,
		Host: interp.Host{Print: func(_ *interp.VM, _ string, text []byte) error {
			output.Write(text)
			return nil
		}},
	})
	if err != nil {
		return outcome{}, err
	}
	defer vm.Close()
	if m == guardedMode && heap.CanGuard && vm.Heap().Guarded == nil {
		return outcome{}, errors.New("the system refused the addresses for a guarded arena")
	}
	vm.Begin(interp.NoLimit, func(debt int64) (int64, error) {
		if watch == nil {
			return interp.NoLimit, nil
		} else if !watch(vm) {
			return 0, errSeenEnough
		}
		return debt, nil
	})
	script, err := vm.LoadSource(source)
	if err == nil {
		_, err = vm.Call(script, interp.Undefined)
	}
	if err == nil {
		err = builtins.Drain(vm)
	}
	if thrown, ok := vm.Catch(err); ok {
		err = errors.New("it threw " + vm.Describe(thrown))
	}
	return outcome{output.String(), vm.FuelUsed()}, err
}
