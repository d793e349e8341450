package regex

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/require"
)

var seed = flag.Uint64("seed", 1, "the seed of the generated patterns")

// A generator writes random patterns and subjects over a small alphabet.
type generator struct {
	*rand.Rand
	flags     string
	alphabet  []string
	groups    int
	irregular bool // whether to write backreferences and lookaround
	modifiers bool // node 20 lacks them, and node 26 loses them in some loops
}

// Lone surrogates are written as private-use characters until a text is encoded.
const loneLead, loneTrail = "\ue000", "\ue001"

func encodeLone(text string) []uint16 {
	units := encode(text)
	for i, u := range units {
		switch u {
		case 0xE000:
			units[i] = 0xD83D
		case 0xE001:
			units[i] = 0xDE00
		}
	}
	return units
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) character() string { return g.pick(g.alphabet...) }

func (g *generator) several(least, most int, separator string, item func() string) string {
	items := make([]string, least+g.IntN(most-least+1))
	for i := range items {
		items[i] = item()
	}
	return strings.Join(items, separator)
}

func (g *generator) disjunction(depth int) string {
	return g.several(1, 1+g.IntN(3), "|", func() string {
		return g.several(min(g.IntN(8), 1), 1+g.IntN(4), "", func() string { return g.term(depth) })
	})
}

func (g *generator) term(depth int) string {
	switch choice := g.IntN(20); {
	case choice == 0:
		return g.pick("^", "$", `\b`, `\B`)
	case choice < 3 && g.irregular && depth > 0:
		return g.pick("(?=", "(?!", "(?<=", "(?<!") + g.disjunction(depth-1) + ")"
	case choice < 11:
		return g.atom(depth)
	}
	return g.atom(depth) + g.pick("*", "*", "+", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}", "{1}") + g.pick("", "", "?")
}

func (g *generator) atom(depth int) string {
	switch choice := g.IntN(20); {
	case choice < 3 && depth > 0:
		g.groups++
		return g.pick("(", "(", fmt.Sprintf("(?<g%d>", g.groups)) + g.disjunction(depth-1) + ")"
	case choice < 6 && depth > 0:
		if g.modifiers && g.IntN(4) == 0 {
			return g.pick("(?i:", "(?-i:", "(?m-s:", "(?s-m:") + g.disjunction(depth-1) + ")"
		}
		return "(?:" + g.disjunction(depth-1) + ")"
	case choice == 6 && g.irregular && g.groups > 0:
		return fmt.Sprintf(`(?:\%d)`, 1+g.IntN(g.groups))
	case choice == 7 || choice == 8:
		return g.pick(".", g.classEscape())
	case choice == 9 || choice == 10:
		return g.class(1, true)
	}
	return g.character()
}

func (g *generator) classEscape() string {
	if strings.ContainsAny(g.flags, "uv") && g.IntN(3) == 0 {
		return g.pick(`\p{Lu}`, `\P{Ll}`, `\p{L}`, `\p{sc=Greek}`, `\P{Lu}`)
	}
	return g.pick(`\d`, `\D`, `\w`, `\W`, `\s`, `\S`)
}

func (g *generator) class(depth int, mayHaveStrings bool) string {
	opening := g.pick("[", "[", "[^")
	mayHaveStrings = mayHaveStrings && opening == "["
	sets := strings.Contains(g.flags, "v")
	operand := func() string {
		switch choice := g.IntN(8); {
		case choice == 0:
			return g.classEscape()
		case choice == 1 && sets && depth > 0:
			return g.class(depth-1, mayHaveStrings)
		case choice == 2 && sets && mayHaveStrings:
			return `\q{` + g.several(1, 3, "|", func() string { return g.several(0, 3, "", g.character) }) + "}"
		}
		return g.character()
	}
	if sets && g.IntN(3) == 0 {
		return opening + g.several(2, 3, g.pick("&&", "--"), operand) + "]"
	}
	return opening + g.several(1, 3, "", func() string { return g.pick(operand(), operand(), g.pick("a-b", "A-Z", "b-ÿ", "j-σ")) }) + "]"
}

// A trial is a pattern and the subjects to try it on.
type trial struct {
	Pattern  []uint16
	Flags    string
	Subjects [][]uint16
	Starts   []int
}

func (t trial) String() string {
	return fmt.Sprintf("/%+q/%s", string(utf16.Decode(t.Pattern)), t.Flags)
}

func (g *generator) trial(subjects int) trial {
	g.groups = 0
	g.flags = g.pick("", "", "u", "v") + g.pick("", "", "i") + g.pick("", "", "m") + g.pick("", "", "s") + g.pick("g", "g", "g", "y")
	switch g.IntN(6) {
	case 0:
		g.alphabet = []string{"a", "K", "k", "\u212a", "s", "ſ", "ÿ", "Ÿ", "µ", "σ", "ς", "Σ", "å", "\u212b"}
	case 1:
		g.alphabet = []string{"a", "😀", "😀", "𐐀", "𐐨", loneLead, loneTrail, "\u2028"}
	case 2:
		g.alphabet = []string{"a", "b", "A", "1", " ", "\n", "é"}
	default:
		g.alphabet = []string{"a", "a", "b", "b", "c"}
	}
	var pattern string
	if g.irregular && g.IntN(5) == 0 {
		pattern = g.several(1, 7, "", g.fragment)
	} else {
		pattern = g.disjunction(1 + g.IntN(3))
	}
	t := trial{Pattern: encodeLone(pattern), Flags: g.flags}
	for range subjects {
		subject := encodeLone(g.several(0, 8, "", g.character))
		start := g.IntN(len(subject)+1) * g.IntN(2)
		if splitsPair(subject, start) {
			start-- // V8 steps back for some patterns only
		}
		t.Subjects, t.Starts = append(t.Subjects, subject), append(t.Starts, start)
	}
	return t
}

// fragment returns a piece of syntax; joined at random they probe the error rules and Annex B.
func (g *generator) fragment() string {
	return g.pick(strings.Fields(`a a b c 1 0 8 , _ ( ( ) ) (?: (?= (?<= (?<n> (? [ [ [^ ] ] { } {1} {2,1} {1, * + ? | - - ^ $ . & && -- !!
		\ \1 \2 \0 \01 \141 \8 \c \cA \k \k<n> \x \x61 \u \u0061 \u{61} \u{110000} \ud83d \ude00 \b \B \d \W \- \& \/ \p \p{L} \p{Lx} \q{ \q{ab|c}`)...)
}

func TestMatchersAgree(t *testing.T) {
	g := generator{Rand: rand.New(rand.NewPCG(*seed, 1)), modifiers: true}
	var m Matcher
	compared, matched := 0, 0
	for compared < 60_000 {
		trial := g.trial(10)
		program, err := tryCompile(trial.Pattern, trial.Flags)
		require.NoError(t, err, trial)
		sticky := program.Flags().Has(Sticky)
		for i, subject := range trial.Subjects {
			host := newHost(subject, i%3 == 0)
			host.maxFuel = 100_000
			want, err := backtrackOnly(&m, program, host, trial.Starts[i], sticky)
			if err != nil {
				continue
			}
			host.maxFuel = 0
			got, err := pikeOnly(&m, program, host, trial.Starts[i], sticky)
			if err != nil || !slices.Equal(want, got) || host.leased != 0 {
				t.Fatalf("%v on %x from %d: backtracker %v, Pike VM %v, %v, %d bytes leaked", trial, subject, trial.Starts[i], want, got, err, host.leased)
			}
			compared++
			matched += min(len(got), 1)
		}
	}
	require.InDelta(t, 0.5, float64(matched)/float64(compared), 0.3, "both outcomes should be common")
}

// oracle prints, for each trial, null for a syntax error or the offsets for each subject.
const oracle = `
const text = (units) => String.fromCharCode(...units);
console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8')).map((trial) => {
  let regex;
  try { regex = new RegExp(text(trial.Pattern), trial.Flags + 'd'); } catch { return null; }
  return trial.Subjects.map((subject, i) => {
    regex.lastIndex = trial.Starts[i];
    return regex.exec(text(subject))?.indices.flatMap((pair) => pair ?? [-1, -1]) ?? [];
  });
})));`

func TestAgreesWithNode(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil || exec.Command(node, "-e", "/a/v").Run() != nil {
		t.Skip("needs node 20 or later")
	}
	g := generator{Rand: rand.New(rand.NewPCG(*seed, 2))}
	var m Matcher
	var trials []trial
	var ours [][][]int32
	for len(trials) < 24_000 {
		g.irregular = len(trials)%2 == 0
		trial := g.trial(12)
		if results, quick := runTrial(&m, trial); quick && !nodeErrs(trial) {
			trials, ours = append(trials, trial), append(ours, results)
		}
	}

	input, err := json.Marshal(trials)
	require.NoError(t, err)
	command := exec.Command(node, "--regexp-interpret-all", "-e", oracle)
	command.Stdin = bytes.NewReader(input)
	output, err := command.Output()
	require.NoError(t, err)
	var theirs [][][]int32
	require.NoError(t, json.Unmarshal(output, &theirs))

	compared := 0
	var mismatches []string
	for i, trial := range trials {
		if (ours[i] == nil) != (theirs[i] == nil) {
			mismatches = append(mismatches, fmt.Sprintf("%v: valid here %t, in node %t", trial, ours[i] != nil, theirs[i] != nil))
			continue
		}
		for j, want := range theirs[i] {
			subject := trial.Subjects[j]
			// V8 can report an empty match inside a surrogate pair, where the standard has no position.
			if len(want) > 0 && strings.ContainsAny(trial.Flags, "uv") && splitsPair(subject, int(want[0])) {
				continue
			}
			if compared++; !slices.Equal(want, ours[i][j]) {
				mismatches = append(mismatches, fmt.Sprintf("%v on %x from %d: %v, node %v", trial, subject, trial.Starts[j], ours[i][j], want))
				break
			}
		}
	}
	slices.SortFunc(mismatches, func(a, b string) int { return len(a) - len(b) })
	require.Zero(t, len(mismatches), strings.Join(mismatches[:min(len(mismatches), 25)], "\n"))
	require.GreaterOrEqual(t, compared, 200_000)
	t.Log(compared, "comparisons")
}

// runTrial returns nil for a syntax error, and false if a match took too long to ask of node.
func runTrial(m *Matcher, trial trial) (results [][]int32, quick bool) {
	program, err := tryCompile(trial.Pattern, trial.Flags)
	if err != nil {
		return nil, true
	}
	for i, subject := range trial.Subjects {
		host := newHost(subject, i%3 == 0)
		host.maxFuel = 20_000
		captures, err := backtrackOnly(m, program, host, trial.Starts[i], program.Flags().Has(Sticky))
		if err != nil {
			return nil, false
		}
		results = append(results, captures)
	}
	return results, true
}

// nodeErrs picks out the kinds of pattern that a release of node gets wrong.
// TestMatches has a case of each.
func nodeErrs(t trial) bool {
	pattern := string(utf16.Decode(t.Pattern))
	has := func(part string) bool { return strings.Contains(pattern, part) }
	hasOperation := has("--") || has("&&")
	switch {
	case has("^)"): // 26 can miss a match of an optional group that ends in an anchor
		return true
	case strings.HasPrefix(t.Flags, "i"): // 20 merges alternatives that only the u flag makes equal
		return has("|") && strings.ContainsAny(pattern, "\u212a\u212bſ")
	case strings.HasPrefix(t.Flags, "vi") && (hasOperation || has(`\q`)): // 20 and 26 leave operands unfolded
		return true
	}
	// 20 loses a negation in a nested class or a repeated group.
	return strings.HasPrefix(t.Flags, "v") && has("[^") && (hasOperation || has("(") || strings.Count(pattern, "[") > 1)
}
