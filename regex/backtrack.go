package regex

// A frame is an entry of the backtracker's stack. A choice resumes the
// instruction with that id at pos. An undo, whose id is a register's complement,
// puts pos back into the register.
type frame struct {
	id, pos int32
	// limit is where a span stops giving back, or how much a lazy one may still take.
	limit int32
}

func undo(register, value int32) frame { return frame{id: ^register, pos: value} }

// backtrack searches from start, and leaves a match in the registers.
func backtrack[U unit](m *Matcher, subject []U, start int, sticky bool) bool {
	var (
		in        *inst
		pos, top  int
		skipUntil int // the end of the leading span
	)

attempt:
	if key := keyAt(subject, start); !sticky && (key >= keyWide || !m.program.entry.first.has(key) ||
		isLatin1[U]() && start > m.origin && len(m.program.search.spanEnd) > 0) {
		if start = findStart(m, subject, start); start == noStart {
			return false
		}
	}
	m.attempt = start
	in, pos, skipUntil = m.program.entry, start, start

steps:
	for {
		if m.fuel--; m.fuel < 0 && !m.charge(pos) {
			return false
		}
		switch in.op {
		case opUnit:
			if uint(pos) >= uint(len(subject)) || uint(subject[pos]) >= keyWide || !in.first.has(uint(subject[pos])) {
				goto fail
			}
			pos++

		case opClass:
			key := keyAt(subject, pos)
			if !in.first.has(key) {
				goto fail
			}
			if key < keyWide {
				pos++
			} else if width := probeWide(m, in.class, subject, pos); width > 0 {
				pos += width
			} else {
				goto fail
			}

		case opText:
			text := m.program.texts[in.register].text
			if len(subject)-pos < len(text) {
				goto fail
			}
			m.fuel -= len(text) / 4
			for i, u := range subject[pos:][:len(text)] {
				if uint16(u) != text[i] {
					goto fail
				}
			}
			pos += len(text)

		case opAnyCaseText:
			w := m.program.texts[in.register]
			if m.fuel -= len(w.text) / 4; len(subject)-pos < len(w.text) || !startsWith(subject[pos:], w) {
				goto fail
			}
			pos += len(w.text)

		case opWords:
			if uint(top) >= uint(len(m.stack)) {
				goto grow
			} else if !in.first.has(keyAt(subject, pos)) {
				goto fail
			}
			m.stack[top] = frame{id: in.alt.id, pos: int32(pos)}
			fallthrough

		case opMoreWords:
			choice := &m.stack[top]
			words := m.program.lists[in.register][choice.limit:]
			tried := words[:min(len(words), wordsPerScan)]
			found, fuel := findWord(tried, subject[pos:])
			if m.fuel -= fuel; min(found+1, len(tried)) < len(words) {
				choice.limit += int32(min(found+1, len(tried)))
				top++
			}
			if found == len(tried) {
				goto fail
			}
			pos += len(tried[found].text)

		case opFork:
			key := keyAt(subject, pos)
			for !in.ahead.has(key) {
				if in = in.alt; !in.first.has(key) {
					goto fail
				} else if in.op != opFork || m.fuel <= 0 {
					continue steps
				}
				m.fuel--
			}
			if in.alt.first.has(key) {
				if uint(top) >= uint(len(m.stack)) {
					goto grow
				}
				m.stack[top] = frame{id: in.alt.id, pos: int32(pos)}
				top++
			}

		case opSpan:
			if uint(top) >= uint(len(m.stack)) {
				goto grow
			}
			units := &in.class.units
			taken := countLatin1(units, subject[pos:], min(int(in.max), chunkUnits))
			m.fuel -= 1 + int(uint(taken)/unitsPerFuel)
			floor, enough := pos+int(in.min), taken >= int(in.min)
			pos += taken
			if taken == chunkUnits || keyAt(subject, pos) == keyWide && units.has(keyWide) {
				floor, pos, enough = finishSpan(m, in, subject, pos, taken)
			}
			if in == m.program.search.leadingSpan {
				skipUntil = pos
			}
			if !enough {
				goto fail
			}
			if in.alt != nil && pos > floor {
				m.stack[top] = frame{in.alt.id, int32(pos), int32(floor)}
				top++
			}

		case opGiveBack:
			floor := int(m.stack[top].limit)
			from, stop := pos, max(floor, pos-chunkUnits)
			for pos--; pos > stop && !in.ahead.has(keyAt(subject, pos)); {
				pos--
			}
			m.fuel -= int(uint(from-pos) / unitsPerFuel)
			if m.byCodePoint && splitsPair(subject, pos) {
				pos--
			}
			if pos > floor {
				m.stack[top].pos = int32(pos)
				top++
			}

		case opLazySpan:
			if uint(top) >= uint(len(m.stack)) {
				goto grow
			}
			m.stack[top] = frame{in.alt.id, int32(pos), in.max}
			if !in.ahead.has(keyAt(subject, pos)) {
				in = in.alt
				continue
			}
			top++

		case opTakeMore:
			choice := &m.stack[top]
			var taken int
			if pos, taken = takeUntilNext(m, in, subject, pos, min(int(choice.limit), chunkUnits)); taken == 0 {
				goto fail
			}
			if choice.limit -= int32(taken); choice.limit > 0 {
				choice.pos = int32(pos)
				top++
			}

		case opStore:
			m.registers[in.register] = int32(pos)

		case opSet, opBeginOptional:
			if uint(top) >= uint(len(m.stack)) {
				goto grow
			}
			m.stack[top] = undo(in.register, m.registers[in.register])
			top++
			m.registers[in.register] = int32(pos)

		case opClear:
			if len(m.stack)-top < int(in.max-in.min) {
				goto grow
			}
			m.fuel -= int(in.max-in.min) / 2
			for register := in.min; register < in.max; register++ {
				if value := m.registers[register]; value >= 0 {
					m.stack[top] = undo(register, value)
					top++
					m.registers[register] = -1
				}
			}

		case opAssert:
			if in.assertion == atStart {
				if pos > 0 {
					goto fail
				}
			} else if m.fuel--; !in.assertion.holds(unitAt(subject, pos-1), unitAt(subject, pos), in.folding) {
				goto fail
			}

		case opEndOptional:
			if m.registers[in.register] == int32(pos) {
				goto fail
			}

		case opResetCount:
			if uint(top) >= uint(len(m.stack)) {
				goto grow
			}
			m.stack[top] = undo(in.register, m.registers[in.register])
			top++
			m.registers[in.register] = 0

		case opCount:
			count := m.registers[in.register]
			if in.nullable && count >= in.min && m.registers[in.register+1] == int32(pos) {
				goto fail
			}
			if count < in.min || in.max != unbounded {
				if uint(top) >= uint(len(m.stack)) {
					goto grow
				}
				m.stack[top] = undo(in.register, count)
				top++
				count++
				m.registers[in.register] = count
			}
			in = in.afterIteration(count)
			continue

		case opLook:
			m.registers[in.register], m.registers[in.register+1] = int32(top), int32(pos)
			if in.negated {
				if !in.ahead.has(keyAt(subject, pos)) {
					in = in.alt
					continue
				}
				if uint(top) >= uint(len(m.stack)) {
					goto grow
				}
				m.stack[top] = frame{id: in.alt.id, pos: int32(pos)}
				top++
			}

		case opLookEnd:
			if base := int(m.registers[in.register]); in.hasGroups {
				top = m.dropChoices(base, top)
			} else {
				top = base
			}
			if in.negated {
				goto fail
			}
			pos = int(m.registers[in.register+1])

		case opBackreference:
			if pos = matchBackreference(m, in, subject, pos); pos < 0 {
				goto fail
			}

		case opClassBehind:
			if key := keyAt(subject, pos-1); key < keyWide && in.class.units.has(key) {
				pos--
			} else if pos = stepBehind(m, in.class, subject, pos); pos < 0 {
				goto fail
			}

		case opTextBehind:
			w := m.program.texts[in.register]
			if pos -= len(w.text); pos < 0 {
				goto fail
			}
			if m.fuel -= len(w.text) / 4; !startsWith(subject[pos:], w) {
				goto fail
			}

		case opMatch:
			m.registers[0], m.registers[1] = int32(start), int32(pos)
			return true
		}
		in = in.next
		continue

	grow:
		// No instruction has changed anything when it comes here, so it runs again.
		if !m.growStack() {
			return false
		}
		subject = fetchSubject[U](m.host)
		continue

	fail:
		for {
			if top--; top < 0 {
				if top, start = 0, skipUntil+1; sticky || m.err != nil {
					return false
				}
				goto attempt
			}
			if m.fuel--; m.fuel < 0 && !m.charge(0) {
				return false
			}
			entry := &m.stack[top]
			if entry.id >= 0 {
				in, pos = m.program.insts[entry.id], int(entry.pos)
				break
			}
			m.registers[^entry.id] = entry.pos
		}
	}
}

// afterIteration returns where a counted loop goes once it has run count times.
func (in *inst) afterIteration(count int32) *inst {
	body, exit := in.next.next, in.next.alt
	if in.lazy {
		body, exit = exit, body
	}
	switch {
	case count < in.min:
		return body
	case count == in.max:
		return exit
	}
	return in.next
}

// dropChoices leaves only the undos between base and top, and returns the new top.
func (m *Matcher) dropChoices(base, top int) int {
	for _, entry := range m.stack[base:top] {
		if !m.spend(1, 0) {
			break
		}
		if entry.id < 0 {
			m.stack[base] = entry
			base++
		}
	}
	return base
}
