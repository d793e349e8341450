package probe

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/djs-go/djs/builtins"
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler"
	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/interp"
)

const (
	probeCap    = 16 << 20
	probeBudget = 60_000
	probeSlice  = 256
	wordBytes   = 8
)

// usage is what can be counted about a piece of work.
type usage struct {
	fuel       int64
	arenaBytes int64 // the rise of the heap's peak, leases included
	goBytes    int64 // all that Go allocated
	grownBytes int64 // the part of that which was for a larger arena
	yields     int64
	debt       int64 // the largest, apart from those that a collection left
}

// A counter watches one run.
type counter struct {
	usage
	vm          *interp.VM
	collections int64
	arena       *heap.Value
}

func (c *counter) yield(debt int64) (int64, error) {
	if now := c.vm.Heap().Collections(); now != c.collections {
		c.collections = now
	} else {
		c.debt = max(c.debt, debt)
	}
	c.yields++
	c.noteArena()
	return debt + probeSlice, nil
}

func (c *counter) noteArena() {
	if words := c.vm.Heap().Words; &words[0] != c.arena {
		c.arena = &words[0]
		c.grownBytes += int64(cap(words)) * wordBytes
	}
}

// begin starts a run in small slices.
func begin(vm *interp.VM, budget int64) *counter {
	c := &counter{vm: vm}
	vm.Begin(budget, c.yield)
	// The first native call leases a piece of Go stack, which is not the work's doing.
	if vm.Enter() == nil {
		vm.Leave()
	}
	return c
}

func goAllocated() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.TotalAlloc)
}

// count does work in the run, and returns what that alone used.
func (c *counter) count(work func()) usage {
	h := c.vm.Heap()
	h.ResetPeak()
	c.usage, c.arena, c.collections = usage{}, &h.Words[0], h.Collections()
	fuel, used, allocated := c.vm.FuelUsed(), h.Used(), goAllocated()
	work()
	c.noteArena()
	c.fuel, c.arenaBytes, c.goBytes = c.vm.FuelUsed()-fuel, h.Peak()-used, goAllocated()-allocated
	return c.usage
}

// An observation is what one call of a builtin did.
type observation struct {
	usage
	panicked     string
	returned     bool
	outOfFuel    bool
	answer       heap.Value // the result, if that is no reference
	hooks        int64
	converted    bool
	compiled     bool
	changedBytes int64 // of the cells that were there before
}

// An observer makes calls, each in a fresh copy of a staged image.
type observer struct{ before []heap.Value }

func (ob *observer) observe(staged *interp.Image, c call) (o observation) {
	watched := config(probeCap)
	watched.Compile = func(source bytecode.Source, m meter.Meter) (*bytecode.Program, error) {
		o.compiled = true
		return compiler.Compile(source, m)
	}
	vm := must(staged.New(watched))
	defer func() {
		if fault := recover(); fault != nil {
			o.panicked = fmt.Sprintf("%v\n%s", fault, debug.Stack())
		}
	}()
	h, run := vm.Heap(), begin(vm, probeBudget)
	f, this, args := c.handles(vm)
	ob.before = append(ob.before[:0], h.Words[:h.Top]...)
	collections := h.Collections()
	o.usage = run.count(func() {
		apply := vm.Call
		if c.construct {
			apply, this = vm.Construct, f
		}
		result, err := apply(f, this, args...)
		if o.returned = err == nil; o.returned && !vm.Raw(result).IsRef() {
			o.answer = vm.Raw(result)
		}
		if _, thrown := vm.Catch(err); thrown || err == nil {
			vm.Catch(builtins.Drain(vm))
		}
	})
	if h.Collections() == collections {
		o.changedBytes = differingWords(ob.before, h.Words) * wordBytes
	}
	_, ending := vm.Ending()
	o.outOfFuel = ending == interp.ErrOutOfFuel
	vm.Finish()
	vm.Begin(interp.NoLimit, nil)
	o.hooks = global(vm, "hooks").Int64()
	o.converted = global(vm, "conversions").Int64() > 0
	vm.Close()
	return o
}

func differingWords(before, after []heap.Value) (n int64) {
	const block = 256
	for ; len(before) >= block; before, after = before[block:], after[block:] {
		if *(*[block]heap.Value)(before) != *(*[block]heap.Value)(after) {
			n += differingWords(before[:block-1], after) + differingWords(before[block-1:block], after[block-1:])
		}
	}
	for i, word := range before {
		if word != after[i] {
			n++
		}
	}
	return n
}
