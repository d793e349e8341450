package regex

import (
	"slices"
	"unicode/utf16"
)

// An emitter builds the graph from the end of the pattern to its start, so that
// each instruction is made after its successors, except at the head of a loop.
type emitter struct {
	*account
	graph
	tree *tree
	// expand selects the Pike VM's instructions: no spans, counters or texts.
	expand   bool
	backward bool
	// inChoice is false on the path that every match takes exactly once. There a
	// group needs no undoing, as the next attempt overwrites it.
	inChoice bool
	hasLoop  bool
	// These are the rest of the newest chunks.
	freeInsts []inst
	freeSets  []unitSet
	sets      int
}

func (w *workspace) emit(tree *tree, expand bool, account *account) graph {
	e := emitter{account: account, tree: tree, expand: expand, inChoice: tree.hasBackreference}
	e.registers, e.insts, e.texts = 2*tree.groups, w.insts, w.texts
	e.entry = e.emit(tree.root, e.add(inst{op: opMatch}))
	if w.insts, w.texts = e.insts, e.texts; e.err != nil {
		return graph{}
	}
	// A loop's body was made before its head knew about the body. The heads are
	// complete but for their exits, which come earlier, so one more pass is enough.
	if e.hasLoop {
		for _, in := range e.insts {
			in.widenFirst()
		}
	}
	for _, in := range e.insts {
		if in.next != nil {
			in.ahead = in.next.first
		}
		// What a span gives back would be next, and the rest cannot start with it.
		if in.op == opSpan && in.alt != nil && !in.class.units.overlaps(in.ahead) {
			in.alt = nil
		}
	}
	return graph{e.entry, slices.Clone(e.insts), slices.Clone(e.texts), e.lists, e.registers}
}

func (e *emitter) add(in inst) *inst {
	if len(e.freeInsts) == 0 {
		count := batchAfter(len(e.insts))
		e.keep(int64(count) * instBytes)
		e.freeInsts = make([]inst, count)
	}
	made := &e.freeInsts[0]
	*made, e.freeInsts = in, e.freeInsts[1:]
	if made.id = int32(len(e.insts)); made.ownsFirst() {
		made.first = e.newSet()
		made.widenFirst()
	} else {
		made.first = made.sharedFirst()
	}
	e.insts = append(e.insts, made)
	return made
}

func (e *emitter) newSet() *unitSet {
	if len(e.freeSets) == 0 {
		count := batchAfter(e.sets)
		e.keep(int64(count) * setBytes)
		e.freeSets = make([]unitSet, count)
	}
	made := &e.freeSets[0]
	e.freeSets, e.sets = e.freeSets[1:], e.sets+1
	return made
}

func (e *emitter) newRegisters(count int32) int32 {
	e.registers += count
	return e.registers - count
}

// emit returns the instruction that matches n and then goes on to next.
func (e *emitter) emit(n *node, next *inst) *inst {
	if !e.step(1) {
		return next
	}
	switch n.kind {
	case nodeText:
		return e.emitText(word{n.text, n.anyCase}, next)
	case nodeWords:
		return e.emitWords(n.list, next)
	case nodeClass:
		return e.emitClass(n.class, next)
	case nodeSequence:
		for i := range n.children {
			if !e.backward {
				i = len(n.children) - 1 - i
			}
			next = e.emit(n.children[i], next)
		}
		return next
	case nodeAlternation:
		return e.emitAlternatives(n.children, next)
	case nodeRepeat:
		return e.emitRepeat(n, next)
	case nodeGroup:
		return e.emitGroup(n, next)
	case nodeAssertion:
		return e.add(inst{op: opAssert, assertion: n.assertion, folding: n.folding, next: next})
	case nodeLookaround:
		return e.emitLookaround(n, next)
	}
	return e.emitBackreference(n, next)
}

// emitChoice is emit for a node that a match may skip, or pass more than once.
func (e *emitter) emitChoice(n *node, next *inst) *inst {
	outer := e.inChoice
	e.inChoice = true
	entry := e.emit(n, next)
	e.inChoice = outer
	return entry
}

func (e *emitter) emitText(w word, next *inst) *inst {
	switch {
	case e.backward:
		return e.addText(opTextBehind, w, next)
	case len(w.text) == 1 && w.text[0] < keyWide:
		return e.add(inst{op: opUnit, first: w.start(), next: next})
	case !e.expand && w.anyCase != 0:
		return e.addText(opAnyCaseText, w, next)
	case !e.expand:
		return e.addText(opText, w, next)
	}
	for end := len(w.text); end > 0; {
		start := end - 1
		if e.tree.byCodePoint && utf16.IsSurrogate(rune(w.text[start])) {
			start--
		}
		next, end = e.addText(opText, word{w.text[start:end], w.anyCase >> start}, next), start
	}
	return next
}

func (e *emitter) addText(op opcode, w word, next *inst) *inst {
	e.keep(textBytes)
	e.texts = append(e.texts, w)
	return e.add(inst{op: op, register: int32(len(e.texts) - 1), first: w.start(), next: next})
}

func (e *emitter) emitClass(c *class, next *inst) *inst {
	switch {
	case e.backward:
		return e.add(inst{op: opClassBehind, class: c, next: next})
	case !c.units.has(keyWide):
		return e.add(inst{op: opUnit, first: &c.units, next: next})
	}
	return e.add(inst{op: opClass, class: c, next: next})
}

func (e *emitter) emitAlternatives(alternatives []*node, next *inst) *inst {
	entry := e.emitChoice(alternatives[len(alternatives)-1], next)
	for i := len(alternatives) - 2; i >= 0 && e.err == nil; i-- {
		entry = e.add(inst{op: opFork, next: e.emitChoice(alternatives[i], next), alt: entry})
	}
	return entry
}

func (e *emitter) emitGroup(n *node, next *inst) *inst {
	op := opStore
	if e.inChoice {
		op = opSet
	}
	entered, left := 2*n.firstGroup, 2*n.firstGroup+1
	if e.backward {
		entered, left = left, entered
	}
	body := e.emit(n.children[0], e.add(inst{op: op, register: left, next: next}))
	return e.add(inst{op: op, register: entered, next: body})
}

func (e *emitter) emitLookaround(n *node, next *inst) *inst {
	register := e.newRegisters(2)
	end := e.add(inst{op: opLookEnd, register: register, negated: n.negated, hasGroups: n.hasGroups(), next: next})
	outer := e.backward
	e.backward = n.behind
	body := e.emitChoice(n.children[0], end)
	e.backward = outer
	return e.add(inst{op: opLook, register: register, negated: n.negated, next: body, alt: next})
}

func (e *emitter) emitBackreference(n *node, next *inst) *inst {
	groups := []int{int(n.firstGroup)}
	if n.name != "" {
		// Of the groups with one name, all but one are unset and match nothing.
		groups = e.tree.names[e.tree.nameIndex[n.name]].Groups
	}
	for i := 0; i < len(groups) && e.err == nil; i++ {
		next = e.add(inst{op: opBackreference, register: int32(2 * groups[i]), folding: n.folding, backward: e.backward, next: next})
	}
	return next
}

func (e *emitter) emitRepeat(n *node, next *inst) *inst {
	body := n.children[0]
	switch {
	case n.max == 0:
		return next
	case n.min == 1 && n.max == 1:
		return e.emit(body, next)
	case e.expand:
		return e.emitExpanded(n, next)
	case body.kind == nodeClass && !e.backward:
		return e.emitSpan(body.class, n.min, n.max, n.lazy, next)
	case n.max == 1:
		return e.closeFork(e.openFork(n, next), e.emitOptional(n, next))
	case n.max == unbounded && n.min == 0:
		return e.emitStar(n, next)
	case n.max == unbounded && n.min == 1 && !body.nullable:
		return e.emitPlus(n, next)
	}
	return e.emitCounted(n, next)
}

func (e *emitter) emitSpan(c *class, least, most int32, lazy bool, next *inst) *inst {
	if least == most {
		return e.add(inst{op: opSpan, class: c, min: least, max: most, next: next})
	}
	if !lazy {
		giveBack := e.add(inst{op: opGiveBack, next: next})
		return e.add(inst{op: opSpan, class: c, min: least, max: most, next: next, alt: giveBack})
	}
	takeMore := e.add(inst{op: opTakeMore, class: c, next: next})
	entry := e.add(inst{op: opLazySpan, class: c, max: most - least, next: next, alt: takeMore})
	if least > 0 {
		entry = e.emitSpan(c, least, least, false, entry)
	}
	return entry
}

// openFork makes the choice between a repeat's exit and a body that closeFork gives it.
func (e *emitter) openFork(repeat *node, exit *inst) *inst {
	e.hasLoop = e.hasLoop || repeat.max > 1
	if repeat.lazy {
		return e.add(inst{op: opFork, next: exit})
	}
	return e.add(inst{op: opFork, alt: exit})
}

func (e *emitter) closeFork(fork, body *inst) *inst {
	if fork.next == nil {
		fork.next = body
	} else {
		fork.alt = body
	}
	fork.widenFirst()
	return fork
}

// emitIteration emits a repeat's body, which forgets the groups of the iteration before.
func (e *emitter) emitIteration(repeat *node, next *inst) *inst {
	entry := e.emitChoice(repeat.children[0], next)
	if repeat.hasGroups() && repeat.max > 1 {
		entry = e.add(inst{op: opClear, min: 2 * repeat.firstGroup, max: 2 * repeat.endGroup, next: entry})
	}
	return entry
}

// emitOptional emits an iteration past the minimum, which fails if it is empty.
func (e *emitter) emitOptional(repeat *node, next *inst) *inst {
	if !repeat.children[0].nullable {
		return e.emitIteration(repeat, next)
	}
	register := e.newRegisters(1)
	body := e.emitIteration(repeat, e.add(inst{op: opEndOptional, register: register, next: next}))
	return e.add(inst{op: opBeginOptional, register: register, next: body})
}

func (e *emitter) emitStar(n *node, next *inst) *inst {
	fork := e.openFork(n, next)
	if run, others := e.splitRun(n); run != nil {
		span := e.emitSpan(run, 0, unbounded, false, fork)
		e.closeFork(fork, e.emitAlternatives(others, span))
		span.widenFirst()
		return span
	}
	return e.closeFork(fork, e.emitOptional(n, fork))
}

func (e *emitter) emitPlus(n *node, next *inst) *inst {
	// Only a small body is worth a copy, which also bounds what nested copies come to.
	const maxCopiedSize = 64
	if n.children[0].size <= maxCopiedSize {
		if run, _ := e.splitRun(n); run != nil {
			return e.emitIteration(n, e.emitStar(n, next))
		}
	}
	fork := e.openFork(n, next)
	body := e.emitIteration(n, fork)
	e.closeFork(fork, body)
	return body
}

// splitRun finds the class A in a loop such as (?:[^"\\]|\\.)*. The loop (?:A|B)*
// tries the same things in the same order as A*(?:BA*)*, where a span does most
// of the work. A may come later if the alternatives before it start differently.
func (e *emitter) splitRun(loop *node) (run *class, others []*node) {
	body := loop.children[0]
	if e.expand || e.backward || loop.lazy || loop.hasGroups() || body.nullable || body.kind != nodeAlternation {
		return nil, nil
	}
	var before unitSet
	for i, alternative := range body.children {
		if alternative.kind == nodeClass && !alternative.class.units.overlaps(&before) {
			return alternative.class, slices.Concat(body.children[:i], body.children[i+1:])
		}
		if alternative.kind == nodeSequence {
			alternative = alternative.children[0]
		}
		switch alternative.kind {
		case nodeText:
			before.addAll(word{alternative.text, alternative.anyCase}.start())
		case nodeClass:
			before.addAll(&alternative.class.units)
		default:
			return nil, nil
		}
	}
	return nil, nil
}

func (e *emitter) emitCounted(n *node, next *inst) *inst {
	nullable := n.children[0].nullable
	register := e.newRegisters(2)
	fork := e.openFork(n, next)
	count := e.add(inst{op: opCount, register: register, min: n.min, max: n.max, lazy: n.lazy, nullable: nullable, next: fork})
	entry := e.emitIteration(n, count)
	if nullable {
		entry = e.add(inst{op: opBeginOptional, register: register + 1, next: entry})
	}
	if e.closeFork(fork, entry); n.min == 0 {
		entry = fork
	}
	return e.add(inst{op: opResetCount, register: register, next: entry})
}

func (e *emitter) emitExpanded(n *node, next *inst) *inst {
	entry := next
	if n.max == unbounded {
		entry = e.emitStar(n, next)
	}
	for i := n.min; i < n.max && n.max != unbounded && e.err == nil; i++ {
		body := e.emitOptional(n, entry)
		entry = e.closeFork(e.openFork(n, next), body)
	}
	for i := int32(0); i < n.min && e.err == nil; i++ {
		entry = e.emitIteration(n, entry)
	}
	return entry
}
