// Package console is the console object, with node's formats and node's look for
// values. It is part of the engine's insides.
//
// Showing a value runs no script: it calls no getter, and looks through a Proxy at its
// target. Text is gathered in leased memory and paid for by the byte.
package console

import (
	"strconv"

	"github.com/djs-go/djs/builtins/internal/hosttime"
	"github.com/djs-go/djs/interp"
)

var methods = interp.Table([]interp.Builtin{
	method("assert", "warn", assert),
	method("count", "log", countCall),
	method("debug", "debug", logLine),
	method("dir", "log", dir),
	method("error", "error", logLine),
	method("group", "log", group),
	method("groupCollapsed", "log", group),
	{Name: "groupEnd", Fn: groupEnd, Alloc: interp.AllocNone, Rest: interp.TAny},
	method("info", "info", logLine),
	method("log", "log", logLine),
	method("table", "log", table),
	method("countReset", "log", countReset),
	method("time", "log", startTimer),
	method("timeEnd", "log", endTimer),
	method("timeLog", "log", logTimer),
	method("trace", "error", trace),
	method("warn", "warn", logLine),
}...)

var (
	openGroups = interp.NewRunRoot()
	// counters and timers are objects that no script sees, with a number for each label.
	counters, timers = interp.NewRunRoot(), interp.NewRunRoot()
)

// Install adds the family to a realm.
func Install(in *interp.Installer) { in.Methods(in.Namespace("console"), methods) }

const fuelPerMethod = 48

// method makes a builtin whose output reaches the host as one of the five levels.
func method(name, level string, run func(*printer, interp.Call)) interp.Builtin {
	fn := func(vm *interp.VM, c interp.Call) (interp.Value, error) {
		vm.Accrue(fuelPerMethod)
		p := newPrinter(vm, level)
		run(p, c)
		p.flush()
		return interp.Undefined, p.err
	}
	return interp.Builtin{Name: name, Fn: fn, Alloc: interp.AllocTree, Rest: interp.TAny}
}

func logLine(p *printer, c interp.Call) {
	p.arguments(c, 0)
	p.write("\n")
}

func assert(p *printer, c interp.Call) {
	if p.vm.Truthy(c.Arg(0)) {
		return
	}
	if p.write("Assertion failed"); c.Len() > 1 {
		p.write(": ")
	}
	p.arguments(c, 1)
	p.write("\n")
}

var keyDepth, keyShowHidden = interp.Name("depth"), interp.Name("showHidden")

func dir(p *printer, c interp.Call) {
	s := style{depth: usualDepth, hidden: p.stored(c.Arg(1), keyShowHidden).IsTrue()}
	if depth := p.stored(c.Arg(1), keyDepth); depth.IsNull() {
		s.depth = unlimitedDepth
	} else if depth.IsNumber() {
		levels, err := p.vm.ToClamped(depth, -1, unlimitedDepth)
		s.depth = int(levels)
		p.ok(err)
	}
	p.inspect(c.Arg(0), s)
	p.write("\n")
}

func trace(p *printer, c interp.Call) {
	const maxFrames, fuelPerFrame = 10, 64
	if p.write("Trace"); c.Len() > 0 {
		p.write(": ")
	}
	p.arguments(c, 0)
	stack := p.vm.Stack()
	p.vm.Accrue(int64(len(stack)) * fuelPerFrame)
	for _, at := range stack[:min(len(stack), maxFrames)] {
		if text, err := p.vm.AppendLocation(nil, at); p.ok(err) {
			p.write("\n    at ", string(text))
		}
	}
	p.write("\n")
}

func groupDepth(vm *interp.VM) int64 {
	if depth := vm.Root(openGroups); depth.IsNumber() {
		return depth.Int64()
	}
	return 0
}

// groupMargin stops growing at the size of a piece.
func groupMargin(vm *interp.VM) int { return int(min(2*groupDepth(vm), pieceBytes)) }

func group(p *printer, c interp.Call) {
	if c.Len() > 0 {
		logLine(p, c)
		p.flush()
	}
	if p.err == nil {
		p.vm.SetRoot(openGroups, interp.Int(groupDepth(p.vm)+1))
	}
}

func groupEnd(vm *interp.VM, _ interp.Call) (interp.Value, error) {
	vm.SetRoot(openGroups, interp.Int(max(0, groupDepth(vm)-1)))
	return interp.Undefined, nil
}

var defaultLabel = interp.Literal("default")

// A tally is the entry for a call's label in counters or timers.
type tally struct {
	table, label, value interp.Value
	key                 interp.Key
}

func (p *printer) tally(root interp.Root, c interp.Call) (t tally, ok bool) {
	vm := p.vm
	var err error
	if t.label = defaultLabel; !c.Arg(0).IsUndefined() {
		t.label, err = vm.ToString(c.Arg(0))
	}
	if err == nil {
		t.key, err = vm.ToKey(t.label)
	}
	if t.table = vm.Root(root); err == nil && t.table.IsUndefined() {
		if t.table, err = vm.NewWithProto(interp.ClassObject, interp.Null); err == nil {
			vm.SetRoot(root, t.table)
		}
	}
	if err == nil {
		t.value, err = vm.Get(t.table, t.key)
	}
	return t, p.ok(err)
}

func countCall(p *printer, c interp.Call) {
	t, ok := p.tally(counters, c)
	if !ok {
		return
	}
	n := int64(1)
	if t.value.IsNumber() {
		n += t.value.Int64()
	}
	p.ok(p.vm.CreateData(t.table, t.key, interp.Int(n)))
	p.plain(t.label)
	p.write(": ", strconv.FormatInt(n, 10), "\n")
}

func countReset(p *printer, c interp.Call) {
	if t, ok := p.tally(counters, c); ok {
		p.ok(p.vm.DeleteOrThrow(t.table, t.key))
	}
}

func startTimer(p *printer, c interp.Call) {
	if t, ok := p.tally(timers, c); ok && t.value.IsUndefined() {
		p.ok(p.vm.CreateData(t.table, t.key, interp.Int(hosttime.Now(p.vm).UnixMicro())))
	}
}

// elapsed writes how long a timer has run, or a warning if there is no such timer.
func (p *printer) elapsed(t tally) {
	if t.value.IsUndefined() {
		p.level = "warn"
		p.write("No such label '")
		p.plain(t.label)
		p.write("'")
		return
	}
	p.plain(t.label)
	if ms := float64(hosttime.Now(p.vm).UnixMicro()-t.value.Int64()) / 1000; ms < 1000 {
		p.write(": ", strconv.FormatFloat(ms, 'f', -1, 64), "ms")
	} else {
		p.write(": ", strconv.FormatFloat(ms/1000, 'f', 3, 64), "s")
	}
}

func endTimer(p *printer, c interp.Call) {
	if t, ok := p.tally(timers, c); ok && p.ok(p.vm.DeleteOrThrow(t.table, t.key)) {
		p.elapsed(t)
		p.write("\n")
	}
}

func logTimer(p *printer, c interp.Call) {
	if t, ok := p.tally(timers, c); ok {
		if p.elapsed(t); c.Len() > 1 {
			p.write(" ")
		}
		p.arguments(c, 1)
		p.write("\n")
	}
}
