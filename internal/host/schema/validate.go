package schema

import (
	"github.com/djs-go/djs/internal/engine/meter"
	"github.com/djs-go/djs/internal/host/plain"
)

const (
	fuelPerCheck = 50
	// memoFuel is the least that a verdict must have cost to be remembered.
	memoFuel  = 512
	memoBytes = 2 * entryBytes
)

// Validate checks data as it would be in JSON. A mismatch is a *plain.Error with
// ErrMismatch in its chain. Any other error is the meter's, or a *plain.Error for data
// that cannot be checked.
func (s *Schema) Validate(m meter.Meter, data plain.Value) error {
	c := checker{account: account{meter: m}}
	c.pay(fuelPerCheck)
	if root := c.tree(data); root != nil {
		if f := c.check(s, root, nil); f.failed() && c.err == nil {
			f = c.narrow(f)
			c.fail(c.locate(plain.Errorf("%w: %s", ErrMismatch, c.explain(f, true)), f.at, nil))
		}
	}
	return c.close()
}

// A checker is the state of one Validate.
type checker struct {
	account
	searcher *searcher
	memo     map[question]answer
}

type question struct {
	schema  *Schema
	at      *value
	marking bool
}

type answer struct {
	fault fault
	marks marks
}

// A rule is a way to fail.
type rule uint8

const (
	passed rule = iota
	halted      // the account has failed
	ruleType
	ruleChoices
	ruleBound
	ruleMultipleOf
	ruleLength
	rulePattern
	ruleItemCount
	ruleUnique
	ruleContains
	rulePropertyCount
	ruleRequired
	ruleDependent
	rulePropertyName
	ruleNoMember
	ruleNot
	ruleAnyOf
	ruleOneOf
	ruleOnlyOne
)

// A fault is the rule of a schema's that a value broke. The zero fault is none.
type fault struct {
	rule rule
	// detail is a count, or an index into whichever list the rule is about.
	detail int
	schema *Schema
	at     *value
}

func (f fault) failed() bool { return f.rule != passed }

// refuseNonJSON ends the check: no verdict on such a value could be right, nor its negation.
func (a *account) refuseNonJSON(v *value) {
	if a.err == nil {
		a.fail(a.locate(plain.Errorf("%w: it is %s, which JSON does not have", ErrMismatch, v.text), v, nil))
	}
}

// check applies a schema, which may be nil, to a value. It adds the members that it
// evaluates to seen, unless that is nil. After a fault, what it added means nothing.
func (c *checker) check(s *Schema, v *value, seen marks) fault {
	switch {
	case !c.pay(fuelPerStep):
		return fault{rule: halted}
	case s == nil || !s.asks:
		return fault{}
	case v.kind == 0 && s.Types != 0:
		c.refuseNonJSON(v)
		return fault{rule: halted}
	case s.Types&v.kind == 0 && s.Types&v.types() == 0:
		return fault{ruleType, 0, s, v}
	case !c.enter():
		return fault{rule: halted}
	}
	var f fault
	if s.referred {
		f = c.recall(s, v, seen)
	} else {
		f = c.apply(s, v, seen)
	}
	c.leave()
	return f
}

// recall is apply for a node that many ways may lead to.
func (c *checker) recall(s *Schema, v *value, seen marks) fault {
	q := question{s, v, seen != nil}
	if c.memo != nil && c.pay(2*fuelPerLookup) {
		if known, ok := c.memo[q]; ok {
			c.merge(seen, known.marks)
			return known.fault
		}
	}
	before, own := c.spent, c.marksLike(seen)
	f := c.apply(s, v, own)
	c.merge(seen, own)
	if c.spent-before < memoFuel {
		c.discard(own)
	} else if c.pay(2*fuelPerInsert) && c.use(1, memoBytes) {
		if c.memo == nil {
			c.memo = map[question]answer{}
		}
		c.memo[q] = answer{f, own}
	}
	return f
}

func (c *checker) apply(s *Schema, v *value, seen marks) (f fault) {
	for i := range s.choices {
		if c.find(s.choices[i].set, v) == nil {
			return fault{ruleChoices, i, s, v}
		}
	}
	var rest *Schema
	if v.kind == Array {
		rest = s.unevaluatedItems
	} else if v.kind == Object {
		rest = s.UnevaluatedProperties
	}
	outer := seen
	if rest != nil {
		seen = c.newMarks(len(v.values)/markBits + 1) // what the schemas around s have seen does not count
	}
	switch v.kind {
	case Number:
		f = c.number(s, v)
	case String:
		f = c.string(s, v)
	case Array:
		f = c.array(s, v, seen)
	case Object:
		f = c.object(s, v, seen)
	}
	if s.combines && !f.failed() {
		f = c.combine(s, v, seen)
	}
	if rest != nil {
		if !f.failed() {
			f = c.unevaluated(s, rest, v, seen)
		}
		c.merge(outer, seen)
		c.discard(seen)
	}
	return f
}

func (c *checker) number(s *Schema, v *value) fault {
	for i, b := range s.bounds {
		if order := b.side * c.compare(v, b.limit); order < 0 || order == 0 && b.exclusive {
			return fault{ruleBound, i, s, v}
		}
	}
	if s.multipleOf != nil && !c.divides(s.multipleOf, v) {
		return fault{ruleMultipleOf, 0, s, v}
	}
	return fault{}
}

func (c *checker) string(s *Schema, v *value) fault {
	const widestCharacter = 4
	if !s.length.has(len(v.text)) || !s.length.has(len(v.text)/widestCharacter) {
		if n := c.characters(v.text); !s.length.has(n) {
			return fault{ruleLength, n, s, v}
		}
	}
	if s.pattern != nil && !c.matches(s.pattern, v.text) {
		return fault{rulePattern, 0, s, v}
	}
	return fault{}
}

// characters counts code points.
func (a *account) characters(text string) (n int) {
	for text != "" && a.pay(min(len(text), fuelBatch)/charactersPerFuel) {
		part := text[:min(len(text), fuelBatch)]
		for i := range len(part) {
			if part[i]&0xC0 != 0x80 {
				n++
			}
		}
		text = text[len(part):]
	}
	return n
}
