package regex

import "math"

// A pike runs all the ways to match in step, in the backtracker's order of
// preference, and drops a thread that reaches a state that a better one has.
//
// JavaScript fails an optional iteration that consumed nothing, so a thread's
// future depends on which of its enclosing iterations began at this position. If
// one did, so did all inside it, and none can end before a character is consumed.
// One bit therefore says enough, and a state is an instruction and that bit.
type pike[U unit] struct {
	*Matcher
	graph   graph
	subject []U
	// captures belongs to the thread that is being followed.
	captures []int32
	// visited holds, for each state, one more than the last position that reached it.
	visited []int32
}

// threads are rows of an instruction's id and then the captures, best first.
type threads struct {
	rows []int32
	used int
}

// runPike searches from start, and leaves a match in the registers.
func runPike[U unit](m *Matcher, start int, sticky bool) bool {
	m.mayHandOver = false
	m.dropStack()
	account := account{meter: m.host, limit: math.MaxInt64}
	vm := pike[U]{Matcher: m}
	w := takeWorkspace()
	if tree := w.parse(m.program.pattern, m.program.flags, false, &account); account.err == nil {
		vm.graph = w.emit(tree, true, &account)
	}
	w.release()
	account.settle()
	m.leased += account.leased
	m.err = account.err

	slots, states := 2*m.program.groups, 2*len(vm.graph.insts)
	if !m.lease(registerBytes * int64(slots+states)) {
		return false
	}
	vm.captures, vm.visited = make([]int32, slots), make([]int32, states)
	vm.subject = fetchSubject[U](m.host)
	return vm.run(start, sticky) && m.err == nil
}

func (vm *pike[U]) run(start int, sticky bool) (found bool) {
	var current, next threads
	stride := 1 + len(vm.captures)
	for pos := start; vm.spend(3, pos); {
		if !found && (!sticky || pos == start) {
			if current.used == 0 && !sticky {
				if pos = findStart(vm.Matcher, vm.subject, pos); pos == noStart {
					break
				}
			}
			vm.startThread(&current, pos)
		} else if current.used == 0 {
			break
		}

		width := 1
		if vm.byCodePoint && splitsPair(vm.subject, pos+1) {
			width = 2
		}
		for row := 0; row < current.used && vm.spend(2+stride/8, pos); row += stride {
			in, captures := vm.graph.insts[current.rows[row]], current.rows[row+1:row+stride]
			if in.op == opMatch {
				copy(vm.registers, captures)
				vm.registers[1], found = int32(pos), true
				break
			}
			if vm.consumes(in, pos, width) {
				copy(vm.captures, captures)
				vm.follow(&next, in.next, pos+width)
			}
		}
		if pos == len(vm.subject) {
			break
		}
		pos += width
		current, next = next, threads{rows: current.rows}
	}
	return found
}

func (vm *pike[U]) startThread(list *threads, pos int) {
	if !vm.graph.entry.first.has(keyAt(vm.subject, pos)) {
		return
	}
	vm.fuel -= len(vm.captures) / 4
	for i := range vm.captures {
		vm.captures[i] = -1
	}
	vm.captures[0] = int32(pos)
	vm.follow(list, vm.graph.entry, pos)
}

// consumes finishes the test that follow began with the instruction's first set.
func (vm *pike[U]) consumes(in *inst, pos, width int) bool {
	switch {
	case keyAt(vm.subject, pos) < keyWide:
		return true
	case in.op == opClass:
		return probeWide(vm.Matcher, in.class, vm.subject, pos) > 0
	}
	text := vm.graph.texts[in.register].text
	return len(text) == width && text[0] == uint16(vm.subject[pos]) && text[width-1] == uint16(vm.subject[pos+width-1])
}

// follow adds the threads that are reached from an instruction without consuming.
// A frame's limit holds the bit of its state.
func (vm *pike[U]) follow(list *threads, in *inst, pos int) {
	key := keyAt(vm.subject, pos)
	top, began := 0, int32(0)
	for vm.spend(2, pos) {
		if in == nil {
			if top == 0 {
				return
			}
			top--
			if entry := vm.stack[top]; entry.id < 0 {
				vm.captures[^entry.id] = entry.pos
			} else {
				in, began = vm.graph.insts[entry.id], entry.limit
			}
			continue
		}
		waits := in.op == opUnit || in.op == opClass || in.op == opText || in.op == opMatch
		if waits {
			began = 0
		}
		visited := &vm.visited[2*in.id+began]
		if *visited == int32(pos+1) || !in.first.has(key) {
			in = nil
			continue
		}
		*visited = int32(pos + 1)

		next := in.next
		switch in.op {
		case opFork:
			top = vm.push(top, frame{id: in.alt.id, limit: began})
		case opStore, opSet:
			top = vm.push(top, undo(in.register, vm.captures[in.register]))
			vm.captures[in.register] = int32(pos)
		case opClear:
			vm.fuel -= int(in.max-in.min) / 2
			for register := in.min; register < in.max; register++ {
				if vm.captures[register] >= 0 {
					top = vm.push(top, undo(register, vm.captures[register]))
					vm.captures[register] = -1
				}
			}
		case opAssert:
			if !in.assertion.holds(unitAt(vm.subject, pos-1), unitAt(vm.subject, pos), in.folding) {
				next = nil
			}
		case opBeginOptional:
			began = 1
		case opEndOptional:
			if began == 1 {
				next = nil
			}
		default:
			vm.addThread(list, in)
			next = nil
		}
		in = next
	}
}

func (vm *pike[U]) push(top int, entry frame) int {
	if top == len(vm.stack) {
		if !vm.growStack() {
			return top
		}
		vm.subject = fetchSubject[U](vm.host)
	}
	vm.stack[top] = entry
	return top + 1
}

func (vm *pike[U]) addThread(list *threads, in *inst) {
	stride := 1 + len(vm.captures)
	if list.used == len(list.rows) {
		size := max(2*int64(list.used), 4*int64(stride))
		if !vm.lease(registerBytes * size) {
			return
		}
		grown := make([]int32, size)
		copy(grown, list.rows)
		vm.release(registerBytes * int64(list.used))
		list.rows, vm.subject = grown, fetchSubject[U](vm.host)
	}
	vm.fuel -= 1 + stride/8
	list.rows[list.used] = in.id
	copy(list.rows[list.used+1:], vm.captures)
	list.used += stride
}
