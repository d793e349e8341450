package codegen

import (
	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/compiler/internal/slab"
)

// A reg is a register, or any other 8-bit operand.
type reg int16

const (
	none       reg = -1
	calleeReg  reg = 0
	thisReg    reg = 1
	firstParam reg = 2
)

// How the frame is shared out. Each limit leaves room for the next kind of use.
const (
	maxParams = 128
	// variableLimit is the height up to which variables get registers.
	variableLimit = 160
	// scopeLimit is the height up to which run-time scopes get registers.
	scopeLimit = 192
	// listLimit is the height up to which long lists are built in registers.
	listLimit = 200
	// spillLimit is the height at which temporaries move to the spill scope. No
	// single construct takes as many registers as lie above it.
	spillLimit = 224
	// minSpill is the fewest registers worth spilling.
	minSpill = 16
	// shortList is how many registers a list may take at any height.
	shortList = 8
)

type registers struct {
	top, peak reg
	// floor is the lowest register that may be spilled. Variables and scopes are
	// below it.
	floor reg
	// named marks the registers whose old value may still be read while a new one
	// is being computed.
	named [bytecode.MaxRegisters]bool

	spillReg            reg
	spillPC             int
	spillTop, spillSize int32
}

func (f *builder) alloc() reg {
	r := f.top
	if r >= f.peak {
		f.raisePeak()
	}
	f.named[r] = false
	f.top++
	return r
}

func (f *builder) raisePeak() {
	if f.top == bytecode.MaxRegisters {
		f.ledger.Fail(f.offset(), "stack overflow")
	}
	f.peak = f.top + 1
}

// allocPair returns the first of two consecutive registers.
func (f *builder) allocPair() reg {
	first := f.alloc()
	f.alloc()
	return first
}

// scratch returns dst if it may hold intermediate values, else a new register.
func (f *builder) scratch(dst reg) reg {
	if dst == none || f.named[dst] {
		return f.alloc()
	}
	return dst
}

// topScratch is scratch, for values that take the registers above them too.
func (f *builder) topScratch(dst reg) reg {
	if dst != f.top-1 {
		return f.alloc()
	}
	return f.scratch(dst)
}

// listRoom is how many more registers a list may take.
func (f *builder) listRoom() int { return max(shortList, int(listLimit-f.top)) }

func (f *builder) spillSlots(count int32) int32 {
	f.spillTop += count
	f.spillSize = max(f.spillSize, f.spillTop)
	return f.spillTop - count
}

// lacksSpill reports whether the function must be built again, so that the rest of it can be skipped.
func (f *builder) lacksSpill() bool { return f.spillSize > 0 && f.spillReg == calleeReg }

func (f *builder) crowded() bool { return f.top >= spillLimit && f.top-f.floor >= minSpill }

// spill moves the temporaries out of the frame until unspill. It returns the new
// place of carried, unless that is none.
func (f *builder) spill(carried reg) reg {
	c := cleanup{kind: reloads, outer: f.handler, reg: f.floor, top: f.top, slot: f.spillSlots(int32(f.top - f.floor))}
	for r := c.reg; r < c.top; r++ {
		f.emit(bytecode.InitSlot, r, f.spillReg, 0, c.slot+int32(r-c.reg))
	}
	if carried >= c.reg {
		f.move(c.reg, carried)
	}
	f.top = c.reg
	if carried >= c.reg {
		carried = f.alloc()
	}
	if f.handler != 0 {
		f.guard()
	}
	f.cleanups = slab.Append(f.ledger, f.cleanups, c)
	return carried
}

// unspill undoes the last spill, and moves value to dst unless both are none.
func (f *builder) unspill(dst, value reg) {
	c := f.popCleanup()
	if h := f.handler; h != c.outer {
		end := f.newLabel()
		f.jump(end)
		top := f.top
		f.top = c.top
		f.catch(h, f.alloc())
		f.op1(bytecode.Throw, f.reload(&c, c.top))
		f.top = top
		f.bind(end)
	}
	f.move(dst, f.reload(&c, value))
	clear(f.named[c.reg:c.top])
	f.top, f.spillTop = c.top, c.slot
}

// reload brings spilled registers back, and returns the new place of carried.
func (f *builder) reload(c *cleanup, carried reg) reg {
	// No handler could run with the registers half restored, and nothing here throws.
	f.handler, f.top = 0, max(f.top, c.top+1)
	f.peak = max(f.peak, f.top)
	if carried >= c.reg {
		f.move(c.top, carried)
		carried = c.top
	}
	for r := c.reg; r < c.top; r++ {
		f.emit(bytecode.PeekSlot, r, f.spillReg, 0, c.slot+int32(r-c.reg))
	}
	f.handler = c.outer
	return carried
}
