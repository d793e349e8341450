package langtag

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djs-go/djs/internal/engine/cldr"
)

const undetermined = "und"

var aliases = cldr.Section{Name: "aliases"}

// TitleCase writes a script subtag as is usual.
func TitleCase(script string) string {
	if script == "" {
		return ""
	}
	return strings.ToUpper(script[:1]) + strings.ToLower(script[1:])
}

// Canonical puts well-formed subtags in their usual case and order, and replaces those
// that are deprecated.
func (b Base) Canonical() Base {
	table := aliases.Table(cldr.Root)
	b.Language, b.Script, b.Region = strings.ToLower(b.Language), TitleCase(b.Script), strings.ToUpper(b.Region)
	b.Variants = slices.Clone(b.Variants)
	for i, variant := range b.Variants {
		b.Variants[i] = strings.ToLower(variant)
	}
	for b.replaceLanguage(table) {
	}
	if len(b.Variants) > 0 {
		b.replaceVariants(table)
	}
	if b.Script != "" {
		b.Script = cmp.Or(table.Get("script/"+b.Script), b.Script)
	}
	if successors := table.Get("region/" + b.Region); successors != "" {
		regions := strings.Fields(successors)
		b.Region = regions[0]
		if likely := (Base{Language: b.Language, Script: b.Script}).Maximize().Region; slices.Contains(regions, likely) {
			b.Region = likely
		}
		// A sign language's rule may name the new region.
		b.replaceLanguage(table)
	}
	return b
}

// replaceLanguage applies the most specific rule for the language, and reports whether there is one.
func (b *Base) replaceLanguage(table *cldr.Table) bool {
	if b.Region != "" && b.apply(table, Base{Language: b.Language, Region: b.Region}) {
		return true
	}
	for i := range b.Variants {
		if b.apply(table, Base{Language: b.Language, Variants: b.Variants[i : i+1]}) {
			return true
		}
	}
	return b.apply(table, Base{Language: b.Language})
}

// replaceVariants applies the rules that hold in any language.
func (b *Base) replaceVariants(table *cldr.Table) {
	// This is the only rule with two variants.
	if slices.Contains(b.Variants, "hepburn") && slices.Contains(b.Variants, "heploc") {
		b.apply(table, Base{Language: undetermined, Variants: []string{"hepburn", "heploc"}})
	}
	for given := range slices.Chunk(b.Variants, 1) {
		b.apply(table, Base{Language: undetermined, Variants: given})
	}
	for i, variant := range b.Variants {
		b.Variants[i] = cmp.Or(table.Get("variant/"+variant), variant)
	}
	slices.Sort(b.Variants)
	b.Variants = slices.Compact(b.Variants)
}

// apply replaces the subtags that are matched, if there is a rule for them.
func (b *Base) apply(table *cldr.Table, matched Base) bool {
	rule := table.Get("language/" + matched.String())
	if rule == "" {
		return false
	}
	r := reader(strings.Split(rule, "-"))
	if language := r.take(IsLanguage); language != undetermined {
		b.Language = language
	}
	if matched.Region != "" {
		b.Region = ""
	}
	b.Script = cmp.Or(b.Script, r.take(IsScript))
	b.Region = cmp.Or(b.Region, r.take(IsRegion))
	kept := slices.DeleteFunc(slices.Clone(b.Variants), func(v string) bool { return slices.Contains(matched.Variants, v) })
	b.Variants = append(kept, r.takeAll(IsVariant)...)
	return true
}

// CanonicalValue returns the preferred spelling of a keyword's value, which must pass [IsType].
func CanonicalValue(key, value string) string {
	table, value := aliases.Table(cldr.Root), strings.ToLower(value)
	if key != "rg" && key != "sd" {
		return cmp.Or(table.Get("keyword/"+key+"-"+value), value)
	}
	first, _, _ := strings.Cut(table.Get("subdivision/"+value), " ")
	if IsRegion(first) {
		return strings.ToLower(first) + "zzzz"
	}
	return cmp.Or(first, value)
}

func unicodeValue(key, value string) string {
	if value = CanonicalValue(key, value); value == "true" {
		return ""
	}
	return value
}
