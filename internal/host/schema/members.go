package schema

// marks has a bit for each member of a value that some keyword has evaluated. It is nil
// where no unevaluatedItems or unevaluatedProperties will ask.
type marks []uint64

const markBits = 64

func (m marks) set(i int) {
	if m != nil {
		m[i/markBits] |= 1 << (i % markBits)
	}
}

func (m marks) has(i int) bool { return m[i/markBits]&(1<<(i%markBits)) != 0 }

// newMarks returns nil if the account fails.
func (a *account) newMarks(words int) marks {
	if !a.pay(fuelPerLookup) || !a.use(words, markBits/8) {
		return nil
	}
	return make(marks, words)
}

func (a *account) marksLike(m marks) marks {
	if m == nil {
		return nil
	}
	return a.newMarks(len(m))
}

func (a *account) discard(m marks) { a.free(len(m), markBits/8) }

func (a *account) merge(into, from marks) {
	if into != nil && a.pay(len(from)/2) {
		for i, word := range from {
			into[i] |= word
		}
	}
}

// member checks a member of the value that s is about. If none is allowed there, s knows what is.
func (c *checker) member(s, sub *Schema, v *value, seen marks) fault {
	if seen.set(int(v.index)); sub.Types == 0 {
		return fault{ruleNoMember, 0, s, v}
	}
	return c.check(sub, v, nil)
}

func (c *checker) unevaluated(s, rest *Schema, v *value, seen marks) fault {
	for i := 0; i < len(v.values) && c.pay(1); i++ {
		if !seen.has(i) {
			if f := c.member(s, rest, &v.values[i], seen); f.failed() {
				return f
			}
		}
	}
	return fault{}
}

func (c *checker) array(s *Schema, v *value, seen marks) fault {
	if !s.ItemCount.has(len(v.values)) {
		return fault{ruleItemCount, 0, s, v}
	}
	for i := range v.values {
		sub := s.Items
		if i < len(s.Prefix) {
			sub = s.Prefix[i]
		} else if sub == nil {
			break
		}
		if f := c.member(s, sub, &v.values[i], seen); f.failed() {
			return f
		}
	}
	if s.contains != nil {
		if f := c.contains(s, v, seen); f.failed() {
			return f
		}
	}
	if s.unique && len(v.values) > 1 {
		return c.unique(s, v)
	}
	return fault{}
}

func (c *checker) contains(s *Schema, v *value, seen marks) fault {
	count, stopsEarly := 0, seen == nil && s.containsCount.Max == Unbounded
	for i := 0; i < len(v.values) && c.err == nil && (!stopsEarly || count < s.containsCount.Min); i++ {
		if c.try(s.contains, &v.values[i], nil) {
			seen.set(i)
			count++
		}
	}
	if !s.containsCount.has(count) {
		return fault{ruleContains, count, s, v}
	}
	return fault{}
}

func (c *checker) unique(s *Schema, v *value) (f fault) {
	set, i := valueSet{}, 0
	for ; i < len(v.values) && c.err == nil; i++ {
		if twin := c.include(set, &v.values[i]); twin != nil {
			f = fault{ruleUnique, int(twin.index), s, &v.values[i]}
			break
		}
	}
	c.free(i, setEntryBytes)
	return f
}

func (c *checker) hasAll(v *value, names []string) bool {
	for _, name := range names {
		if c.property(v, name) == nil {
			return false
		}
	}
	return true
}

func (c *checker) object(s *Schema, v *value, seen marks) fault {
	if !s.propertyCount.has(len(v.values)) {
		return fault{rulePropertyCount, 0, s, v}
	}
	if !c.hasAll(v, s.Required) {
		return fault{ruleRequired, 0, s, v}
	}
	if s.byName == nil && s.PatternProperties == nil && s.Additional == nil && s.propertyNames == nil {
		return fault{}
	}
	for i := 0; i < len(v.values) && c.lookUp(v.keys[i]); i++ {
		if f := c.keyed(s, &v.values[i], seen); f.failed() {
			return f
		}
	}
	return fault{}
}

// keyed checks one property of an object.
func (c *checker) keyed(s *Schema, v *value, seen marks) (f fault) {
	key := v.key()
	if s.propertyNames != nil && c.checkName(s, key).failed() {
		return fault{rulePropertyName, 0, s, v}
	}
	named := s.byName[key]
	if named != nil {
		f = c.member(s, named, v, seen)
	}
	known := named != nil
	for i := 0; i < len(s.PatternProperties) && !f.failed() && c.err == nil; i++ {
		if p := &s.PatternProperties[i]; c.matches(p.pattern, key) {
			f, known = c.member(s, p.Schema, v, seen), true
		}
	}
	if !known && s.Additional != nil {
		f = c.member(s, s.Additional, v, seen)
	}
	return f
}

func (c *checker) checkName(s *Schema, key string) fault {
	// The memo may keep the value, and counts for it if it does.
	c.pay(fuelPerContainer)
	return c.check(s.propertyNames, &value{kind: String, text: key}, nil)
}
