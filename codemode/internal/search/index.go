// Package search finds tools by a few words, and by a name that is nearly right.
//
// An Index is immutable. It ranks by BM25, with a word in a tool's name counting for more
// than one in its description, and that for more than one in its argument's schema.
package search

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/djs-go/djs/codemode/internal/tool"
)

const (
	nameWeight, serverWeight, descriptionWeight, argumentWeight = 4, 2, 1, 0.3
	// BM25's k1 and b.
	saturation, lengthEffect = 1.2, 0.5
	// What a word counts for that is only like the one asked for.
	likeness      = 0.4
	maxQueryWords = 32
	// A match is left out if it scores less than this share of the best.
	leastShare = 0.3
)

// An Index is the words of some tools.
type Index struct {
	tools    []*tool.Tool
	postings map[string][]posting
}

type posting struct {
	tool   int
	weight float64
}

// NewIndex indexes tools. Of two that match equally, the earlier comes first.
func NewIndex(tools []*tool.Tool) *Index {
	counts, lengths, total := make([]map[string]float64, len(tools)), make([]float64, len(tools)), 0.0
	for i, t := range tools {
		counts[i] = map[string]float64{}
		add := func(text string, weight float64) {
			for _, word := range words(text) {
				counts[i][word] += weight
				lengths[i] += weight
			}
		}
		add(t.Name, nameWeight)
		add(t.Server, serverWeight)
		add(t.Description, descriptionWeight)
		add(argumentText(t), argumentWeight)
		total += lengths[i]
	}
	index := &Index{tools, map[string][]posting{}}
	for i := range tools {
		damping := saturation * (1 - lengthEffect + lengthEffect*lengths[i]*float64(len(tools))/total)
		for word, count := range counts[i] {
			index.postings[word] = append(index.postings[word], posting{i, count / (count + damping)})
		}
	}
	return index
}

// argumentText returns the names and descriptions of the argument's properties.
func argumentText(t *tool.Tool) string {
	var argument struct {
		Properties map[string]struct{ Description string }
	}
	_ = json.Unmarshal(t.Argument.Text, &argument) // of an odd schema, what could be read is enough
	var text strings.Builder
	for name, property := range argument.Properties {
		text.WriteString(name + " " + property.Description + " ")
	}
	return text.String()
}

// Find returns up to limit tools, the best first.
func (x *Index) Find(query string, limit int) []*tool.Tool {
	scores := map[int]float64{}
	asked := words(query)
	asked = asked[:min(len(asked), maxQueryWords)]
	for _, word := range slices.Compact(slices.Sorted(slices.Values(asked))) {
		for i, score := range x.scoresFor(word) {
			scores[i] += score
		}
	}
	// A tool whose whole name was asked for beats those with more to their names.
	for i := range scores {
		if name := words(x.tools[i].Name); len(name) > 0 && !slices.ContainsFunc(name, func(word string) bool { return !slices.Contains(asked, word) }) {
			scores[i] *= 1.25
		}
	}
	ranked := slices.SortedFunc(maps.Keys(scores), func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	var found []*tool.Tool
	for _, i := range ranked[:min(len(ranked), limit)] {
		if scores[i] >= leastShare*scores[ranked[0]] {
			found = append(found, x.tools[i])
		}
	}
	return found
}

// scoresFor returns what one word of a query adds to each tool's score.
func (x *Index) scoresFor(asked string) map[int]float64 {
	scores := map[int]float64{}
	exact := len(x.postings[asked])
	for word, postings := range x.postings {
		share := 1.0
		if word != asked {
			if share = likeness; !isPartOf(asked, word) && (exact > 0 || !isTypoOf(asked, word)) {
				continue
			}
		}
		having := float64(max(len(postings), exact))
		rarity := math.Log(1 + (float64(len(x.tools))-having+0.5)/(having+0.5))
		for _, p := range postings {
			scores[p.tool] = max(scores[p.tool], share*rarity*p.weight)
		}
	}
	return scores
}
