package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/djs-go/djs/internal/host/plain"
)

const (
	fuelPerSentence = 600
	fuelPerListed   = 200
	mostListed      = 20
	// mostRivals is how many alternatives a message goes into.
	mostRivals = 4
)

// narrow goes from a fault of anyOf or oneOf into the alternative that the data was
// meant for, where there is just one.
func (c *checker) narrow(f fault) fault {
	for (f.rule == ruleAnyOf || f.rule == ruleOneOf) && c.err == nil {
		near := c.weigh(f).near
		if len(near) != 1 {
			break
		}
		f = near[0]
	}
	return f
}

// misses sorts the faults of the alternatives. Each list is cut just past what is shown.
type misses struct {
	// unlike are of another type or constant, tagged have another constant in a
	// property, and near are the rest.
	unlike, tagged, near []fault
}

func (f fault) isUnlike(at *value) bool {
	return f.at == at && (f.rule == ruleType || f.rule == ruleChoices)
}

func (c *checker) weigh(union fault) (m misses) {
	alternatives, v := union.schema.AnyOf, union.at
	if union.rule == ruleOneOf {
		alternatives = union.schema.OneOf
	}
	for i := 0; i < len(alternatives) && c.pay(fuelPerInsert); i++ {
		f, list := c.check(alternatives[i], v, nil), &m.near
		if f.isUnlike(v) {
			list = &m.unlike
		} else if tag := c.wrongTag(alternatives[i], v); tag.failed() {
			f, list = tag, &m.tagged
		}
		if len(*list) <= mostListed {
			*list = append(*list, f)
		}
	}
	if c.err != nil {
		return misses{}
	}
	if m.near == nil && len(m.tagged) == 1 {
		m.near = m.tagged
	}
	return m
}

// wrongTag finds a property that must be one constant, and is another.
func (c *checker) wrongTag(s *Schema, v *value) fault {
	for ; s != nil && v.kind == Object && c.pay(fuelPerStep); s = s.Ref {
		for i := 0; i < len(s.Properties) && c.pay(1); i++ {
			if p := s.Properties[i]; len(p.Schema.choices) > 0 && len(p.Schema.choices[0].values) == 1 {
				if tag := c.property(v, p.Name); tag != nil && c.find(p.Schema.choices[0].set, tag) == nil {
					return fault{ruleChoices, 0, p.Schema, tag}
				}
			}
		}
	}
	return fault{}
}

// explain says what would pass, after the keyword that asks for it. Only the outermost
// sentence goes into alternatives.
func (c *checker) explain(f fault, outermost bool) string {
	if !c.pay(fuelPerSentence) {
		return ""
	}
	s, v := f.schema, f.at
	switch f.rule {
	case ruleType, ruleChoices:
		if s.Types == 0 {
			return "it is not allowed"
		}
		keyword := "type"
		if f.rule == ruleChoices {
			keyword = s.choices[f.detail].keyword
		}
		return fmt.Sprintf("%s: it must be %s, not %s", keyword, c.wanted([]fault{f}), v.describe())
	case ruleBound:
		b := s.bounds[f.detail]
		return fmt.Sprintf("%s: it must be %s %s, not %s", b.limit.key(), b.relation(), b.limit.excerpt(), v.excerpt())
	case ruleMultipleOf:
		return fmt.Sprintf("multipleOf: it must be a multiple of %s, not %s", s.multipleOf.source.excerpt(), v.excerpt())
	case ruleLength:
		return s.length.explain(f.detail, "Length", "character", "characters")
	case rulePattern:
		return fmt.Sprintf("pattern: it must match /%s/, which %s does not", clip(s.pattern.source, 4*mostQuoted), v.excerpt())
	case ruleItemCount:
		return s.ItemCount.explain(len(v.values), "Items", "item", "items")
	case ruleUnique:
		return fmt.Sprintf("uniqueItems: it must differ from item %d", f.detail)
	case ruleContains:
		if f.detail == 0 && s.containsCount.Min == 1 {
			return "contains: it must have an item that matches " + c.show(s.contains.source)
		}
		what := c.show(s.contains.source)
		return s.containsCount.explain(f.detail, "Contains", "item that matches "+what, "items that match "+what)
	case rulePropertyCount:
		return s.propertyCount.explain(len(v.values), "Properties", "property", "properties")
	case ruleRequired:
		return "required: it must have " + c.missing(v, s.Required)
	case ruleDependent:
		d := s.dependents[f.detail]
		return fmt.Sprintf("dependentRequired: since it has %s, it must have %s", quote(d.name), c.missing(v, d.required))
	case rulePropertyName:
		return "propertyNames: its name fails, since " + c.explain(c.narrow(c.checkName(s, v.key())), outermost)
	case ruleNoMember:
		return "it is not allowed" + c.allowed(s, v)
	case ruleNot:
		return "not: it is not allowed to match " + c.show(s.not.source)
	case ruleOnlyOne:
		first := slices.IndexFunc(s.OneOf, func(each *Schema) bool { return c.try(each, v, nil) || c.err != nil })
		return fmt.Sprintf("oneOf: it must match exactly one alternative, and matches both %d and %d", first+1, f.detail+1)
	}
	return c.explainUnion(f, outermost)
}

func (c *checker) explainUnion(f fault, outermost bool) string {
	opening := "it matches none of anyOf"
	if f.rule == ruleOneOf {
		opening = "it matches none of oneOf"
	}
	m := c.weigh(f)
	if m.near == nil && m.tagged != nil {
		tag := m.tagged[0].at
		same := slices.DeleteFunc(m.tagged, func(other fault) bool { return other.at != tag })
		return fmt.Sprintf("%s: its property %s must be %s, not %s", opening, quote(tag.key()), c.wanted(same), tag.describe())
	}
	if m.near == nil {
		return fmt.Sprintf("%s: it must be %s, not %s", opening, c.wanted(m.unlike), f.at.describe())
	}
	if !outermost {
		return opening
	}
	var ways []string
	for _, rival := range m.near[:min(len(m.near), mostRivals)] {
		rival = c.narrow(rival)
		way := c.explain(rival, false)
		if path := strings.TrimSpace(c.locate(&plain.Error{}, rival.at, f.at).Error()); path != "" {
			way = "at " + path + ", " + way
		}
		ways = append(ways, way)
	}
	if len(m.near) > mostRivals {
		ways = append(ways, "…")
	}
	return opening + ": either " + strings.Join(ways, "; or ")
}

// show is excerpt for a value that may have many parts.
func (c *checker) show(v *value) string {
	fuel := fuelPerListed
	if v.members != nil {
		fuel *= 10
	}
	if !c.pay(fuel) {
		return ""
	}
	return v.excerpt()
}

// wanted lists the types and constants that some faults of ruleType or ruleChoices ask for.
func (c *checker) wanted(faults []fault) string {
	var types Types
	var constants []*value
	count := 0
	for _, f := range faults {
		// Constants say more than their type does.
		if f.schema.choices == nil {
			types |= f.schema.Types
			continue
		}
		values := f.schema.choices[f.detail].values
		for i := 0; i < len(values) && len(constants) < mostListed; i++ {
			constants = append(constants, &values[i])
		}
		count += len(values)
	}
	names := types.names()
	if len(names)+count == 0 {
		return "absent"
	}
	return listOf(len(names)+count, "or", func(i int) string {
		if i < len(names) {
			return names[i]
		}
		return c.show(constants[i-len(names)])
	})
}

func (c *checker) missing(v *value, required []string) string {
	var first []string
	count := 0
	for i := 0; i < len(required) && c.err == nil; i++ {
		if c.property(v, required[i]) == nil {
			if count++; count <= mostListed && c.pay(fuelPerListed) {
				first = append(first, required[i])
			}
		}
	}
	if c.err != nil {
		return ""
	}
	return "the " + plural(count, "property", "properties") + " " + listOf(count, "and", func(i int) string { return quote(first[i]) })
}

// allowed says what a schema takes in place of a member that it refuses.
func (c *checker) allowed(s *Schema, member *value) string {
	if member.parent.kind == Array {
		if s.Items != nil && int(member.index) == len(s.Prefix) {
			return fmt.Sprintf("; there may be at most %d %s", member.index, plural(int(member.index), "item", "items"))
		}
		return ""
	}
	count := len(s.Properties) + len(s.PatternProperties)
	if s.Additional == nil && s.combines || count == 0 || s.byName[member.key()] != nil || !c.pay(min(count, mostListed)*fuelPerListed) {
		return ""
	}
	return "; the properties are " + listOf(count, "and", func(i int) string {
		if i < len(s.Properties) {
			return quote(s.Properties[i].Name)
		}
		return "those that match /" + clip(s.PatternProperties[i-len(s.Properties)].Name, mostQuoted) + "/"
	})
}

func (b bound) relation() string {
	switch {
	case b.side > 0 && b.exclusive:
		return "more than"
	case b.side > 0:
		return "at least"
	case b.exclusive:
		return "less than"
	}
	return "at most"
}

// explain is for a count outside the range. The keywords end in suffix.
func (r Range) explain(count int, suffix, one, many string) string {
	prefix, relation, limit := "max", "at most", r.Max
	if count < r.Min {
		prefix, relation, limit = "min", "at least", r.Min
	}
	return fmt.Sprintf("%s%s: it must have %s %d %s, not %d", prefix, suffix, relation, limit, plural(limit, one, many), count)
}
