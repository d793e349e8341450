package schema

import (
	"math/big"
	"slices"
)

// fill reads the keywords of a node.
func (c *compiler) fill(t task) {
	s, source := t.Schema, t.source
	if source.kind == Boolean {
		if s.asks = !source.isTrue(); s.asks {
			s.Types = 0
		}
		return
	}
	for i := 0; i < len(source.keys) && c.pay(fuelPerInsert); i++ {
		keyword, v := source.keys[i], &source.values[i]
		if c.aboutAny(t, keyword, v) || c.aboutScalars(s, keyword, v) || c.aboutArrays(t, keyword, v) || c.aboutObjects(t, keyword, v) {
			s.asks = true
		} else if c.combinator(t, keyword, v) {
			s.asks, s.combines = true, true
		} else {
			c.inert(t, keyword, v)
		}
	}
	if s.condition == nil {
		s.then, s.otherwise = nil, nil
	}
	if ref := s.Ref; t.in.dialect == draft7 && c.property(source, "$ref") != nil {
		bare := newSchema(source)
		bare.Ref, bare.asks, bare.combines, bare.referred = ref, true, true, s.referred
		*s = *bare
	}
}

func (c *compiler) child(t task, v *value) *Schema { return c.node(place{v, t.in}, t.scope) }

// each calls visit for the members of a keyword's value, which must be of the type.
func (c *compiler) each(v *value, container Types, visit func(member *value)) {
	const listEntryBytes = 128 // the largest, in a slice that doubles
	if c.expect(v, container) {
		for i := 0; i < len(v.values) && c.use(1, listEntryBytes); i++ {
			visit(&v.values[i])
		}
	}
}

func (c *compiler) children(t task, v *value) (all []*Schema) {
	c.each(v, Array, func(member *value) { all = append(all, c.child(t, member)) })
	if all == nil {
		c.refuse(v, "must have one schema or more")
	}
	return all
}

func (c *compiler) names(v *value) (all []string) {
	c.each(v, Array, func(member *value) {
		if c.expect(member, String) {
			all = append(all, member.text)
		}
	})
	return all
}

func (c *compiler) count(v *value) int {
	if v.types()&Integer == 0 || v.number < 0 {
		c.refuse(v, "must be an integer of 0 or more, not %s", v.describe())
		return 0
	}
	return int(min(v.number, Unbounded))
}

// This and the next four report whether the keyword is one of theirs.
func (c *compiler) aboutAny(t task, keyword string, v *value) bool {
	switch keyword {
	case "type":
		t.Types = 0
		add := func(name *value) { t.Types |= c.typeNamed(name) }
		if v.kind == Array && len(v.values) > 0 {
			c.each(v, Array, add)
		} else {
			add(v)
		}
	case "const":
		c.addChoices(t.Schema, keyword, v.parent.values[v.index:v.index+1])
	case "enum":
		if c.expect(v, Array) {
			c.addChoices(t.Schema, keyword, v.values)
		}
	default:
		return false
	}
	return true
}

func (c *compiler) typeNamed(name *value) Types {
	switch i := slices.Index(typeNames[:], name.text); {
	case i < 0:
		c.refuse(name, "must be %s, not %s", listOf(len(typeNames), "or", func(i int) string { return quote(typeNames[i]) }), name.describe())
		return 0
	case 1<<i == Number:
		return Number | Integer
	default:
		return 1 << i
	}
}

func (c *compiler) addChoices(s *Schema, keyword string, values []value) {
	if !c.use(1, resourceBytes) {
		return
	}
	set := valueSet{}
	for i := 0; i < len(values) && c.err == nil; i++ {
		c.include(set, &values[i])
	}
	s.choices = append(s.choices, choices{keyword, values, set})
}

func (c *compiler) aboutScalars(s *Schema, keyword string, v *value) bool {
	addBound := func(side int, exclusive bool) {
		if c.expect(v, Number) {
			s.bounds = append(s.bounds, bound{v, side, exclusive})
		}
	}
	switch keyword {
	case "minimum", "exclusiveMinimum":
		addBound(+1, keyword != "minimum")
	case "maximum", "exclusiveMaximum":
		addBound(-1, keyword != "maximum")
	case "multipleOf":
		s.multipleOf = c.divisor(v)
	case "minLength":
		s.length.Min = c.count(v)
	case "maxLength":
		s.length.Max = c.count(v)
	case "pattern":
		if c.expect(v, String) {
			s.pattern = c.pattern(v.text, v)
		}
	default:
		return false
	}
	return true
}

func (c *compiler) divisor(v *value) *divisor {
	if !c.expect(v, Number) {
		return nil
	}
	d := v.decimal()
	if d.sign() <= 0 {
		c.refuse(v, "must be more than 0, not %s", v.excerpt())
	} else if len(d.digits) > maxDivisorDigits {
		c.refuse(v, "has more than %d digits", maxDivisorDigits)
	}
	if !c.pay(2*fuelPerDecimal+4*len(d.digits)) || !c.use(entryBytes+len(d.digits), 1) {
		return nil
	}
	digits, _ := new(big.Int).SetString(d.digits, 10)
	return &divisor{v, digits, d.exponent}
}

func (c *compiler) aboutArrays(t task, keyword string, v *value) bool {
	switch keyword {
	case "minItems":
		t.ItemCount.Min = c.count(v)
	case "maxItems":
		t.ItemCount.Max = c.count(v)
	case "uniqueItems":
		t.unique = c.expect(v, Boolean) && v.isTrue()
	case "prefixItems":
		t.Prefix = c.children(t, v)
	case "items":
		if v.kind != Array {
			t.Items = c.child(t, v)
		} else if t.in.dialect == draft2020 || c.property(t.source, "prefixItems") != nil {
			c.refuse(v, "must be one schema in draft 2020-12; a list of them is prefixItems")
		} else {
			t.Prefix = c.children(t, v)
		}
	case "additionalItems":
		rest := c.child(t, v)
		if items := c.property(t.source, "items"); items != nil && items.kind == Array {
			t.Items = rest
		}
	case "unevaluatedItems":
		t.unevaluatedItems = c.child(t, v)
	case "contains":
		t.contains = c.child(t, v)
	case "minContains":
		t.containsCount.Min = c.count(v)
	case "maxContains":
		t.containsCount.Max = c.count(v)
	default:
		return false
	}
	return true
}

func (c *compiler) aboutObjects(t task, keyword string, v *value) bool {
	switch keyword {
	case "minProperties":
		t.propertyCount.Min = c.count(v)
	case "maxProperties":
		t.propertyCount.Max = c.count(v)
	case "required":
		if v.kind != Null { // which is what Go programs write for an empty list
			t.Required = c.names(v)
		}
	case "properties":
		c.use(1, resourceBytes)
		t.byName = map[string]*Schema{}
		c.each(v, Object, func(member *value) {
			if name, s := member.key(), c.child(t, member); c.insert(name) {
				t.Properties, t.byName[name] = append(t.Properties, Property{Name: name, Schema: s}), s
			}
		})
	case "patternProperties":
		c.each(v, Object, func(member *value) {
			t.PatternProperties = append(t.PatternProperties, Property{member.key(), c.child(t, member), c.pattern(member.key(), member)})
		})
	case "additionalProperties":
		t.Additional = c.child(t, v)
	case "unevaluatedProperties":
		t.UnevaluatedProperties = c.child(t, v)
	case "propertyNames":
		t.propertyNames = c.child(t, v)
	default:
		return false
	}
	return true
}

func (c *compiler) combinator(t task, keyword string, v *value) bool {
	switch keyword {
	case "$ref":
		t.Ref = c.referent(t, v)
	case "$dynamicRef":
		if target := c.referent(t, v); c.property(t.source, "$ref") == nil {
			t.Ref = target
		} else {
			t.AllOf = append(t.AllOf, target)
		}
	case "allOf":
		t.AllOf = append(t.AllOf, c.children(t, v)...)
	case "anyOf":
		t.AnyOf = c.children(t, v)
	case "oneOf":
		t.OneOf = c.children(t, v)
	case "not":
		t.not = c.child(t, v)
	case "if":
		t.condition = c.child(t, v)
	case "then":
		t.then = c.child(t, v)
	case "else":
		t.otherwise = c.child(t, v)
	case "dependentRequired", "dependentSchemas", "dependencies":
		c.each(v, Object, func(member *value) {
			d := dependent{name: member.key()}
			if keyword == "dependentRequired" || keyword == "dependencies" && member.kind == Array {
				d.required = c.names(member)
			} else {
				d.schema = c.child(t, member)
			}
			t.dependents = append(t.dependents, d)
		})
	default:
		return false
	}
	return true
}

// referent leaves the references of a definition that nothing uses alone.
func (c *compiler) referent(t task, ref *value) *Schema {
	if !c.expect(ref, String) || c.checking {
		return nil
	}
	s := c.node(c.follow(ref, t.in, t.scope), t.scope)
	if s != nil {
		s.referred = true
	}
	return s
}

// inert takes the keywords that refuse no data. Annotations and unknown ones may be anything.
func (c *compiler) inert(t task, keyword string, v *value) {
	switch keyword {
	case "$defs", "definitions":
		if v.kind != Null && !t.again {
			c.each(v, Object, func(member *value) { c.idle = append(c.idle, place{member, t.in}) })
		}
	case "$recursiveRef":
		c.refuse(v, "is of draft 2019-09, which is not supported; 2020-12 has $dynamicRef")
	}
}
