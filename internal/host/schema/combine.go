package schema

// combine applies the subschemas that are about the value itself.
func (c *checker) combine(s *Schema, v *value, seen marks) fault {
	if s.Ref != nil {
		if f := c.check(s.Ref, v, seen); f.failed() {
			return f
		}
	}
	for _, each := range s.AllOf {
		if f := c.check(each, v, seen); f.failed() {
			return f
		}
	}
	if s.AnyOf != nil && !c.anyOf(s.AnyOf, v, seen) {
		return fault{ruleAnyOf, 0, s, v}
	}
	if s.OneOf != nil {
		if f := c.oneOf(s, v, seen); f.failed() {
			return f
		}
	}
	if s.not != nil && c.try(s.not, v, nil) {
		return fault{ruleNot, 0, s, v}
	}
	if s.condition != nil {
		consequence := s.otherwise
		if c.try(s.condition, v, seen) {
			consequence = s.then
		}
		if f := c.check(consequence, v, seen); f.failed() {
			return f
		}
	}
	if v.kind == Object {
		return c.dependents(s, v, seen)
	}
	return fault{}
}

// try is check for a subschema that may fail, and then leaves no mark.
func (c *checker) try(s *Schema, v *value, seen marks) bool {
	own := c.marksLike(seen)
	ok := !c.check(s, v, own).failed()
	if ok {
		c.merge(seen, own)
	}
	c.discard(own)
	return ok
}

func (c *checker) anyOf(alternatives []*Schema, v *value, seen marks) (matched bool) {
	for i := 0; i < len(alternatives) && c.err == nil && (!matched || seen != nil); i++ {
		matched = c.try(alternatives[i], v, seen) || matched
	}
	return matched
}

func (c *checker) oneOf(s *Schema, v *value, seen marks) fault {
	f := fault{ruleOneOf, 0, s, v}
	for i := 0; i < len(s.OneOf) && c.err == nil; i++ {
		if c.try(s.OneOf[i], v, seen) {
			if !f.failed() {
				return fault{ruleOnlyOne, i, s, v}
			}
			f = fault{}
		}
	}
	return f
}

func (c *checker) dependents(s *Schema, v *value, seen marks) fault {
	for i := 0; i < len(s.dependents) && c.err == nil; i++ {
		if d := &s.dependents[i]; c.property(v, d.name) != nil {
			if !c.hasAll(v, d.required) {
				return fault{ruleDependent, i, s, v}
			}
			if f := c.check(d.schema, v, seen); f.failed() {
				return f
			}
		}
	}
	return fault{}
}
