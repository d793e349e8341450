package fuzz

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"

	gofuzz "github.com/google/gofuzz"
)

var (
	//go:embed testdata/prelude.js
	prelude string
	//go:embed testdata/grammar.txt
	grammarText string
	//go:embed testdata/hosted.txt
	hostedText string
	//go:embed testdata/sweep.js
	sweepText string

	grammar   = parseGrammar(grammarText + hostedText)
	reference = regexp.MustCompile(`@[a-zA-Z]+`)
)

// epilogue waits for the program's promises and gives all that it saw.
const epilogue = `
(async () => {
  for (let i = 0; i < 100; i++) await 0;
  try { for (const v of last()) see(v) } catch (e) { see(e) }
  return seen.join("\n");
})()`

// A rule is a list of choices, of which the first few lead to an end.
type rule struct {
	choices []string
	ending  int
}

func parseGrammar(text string) map[string]*rule {
	rules := map[string]*rule{}
	var current *rule
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		switch {
		case content == "" || line[0] == '#':
		case line[0] != '\t':
			current = &rule{}
			rules[content] = current
		case content == "--":
			current.ending = len(current.choices)
		case strings.HasPrefix(content, "| "):
			current.choices = append(current.choices, strings.Fields(content)[1:]...)
		default:
			current.choices = append(current.choices, content)
		}
	}
	return rules
}

// expand writes a rule. Only rules that could go on for ever use up depth.
func expand(c gofuzz.Continue, name string, depth int) string {
	r := grammar[name]
	choices := r.choices
	if r.ending > 0 {
		if depth--; depth < 0 {
			choices = choices[:r.ending]
		}
	}
	return reference.ReplaceAllStringFunc(choices[c.Intn(len(choices))], func(ref string) string {
		return expand(c, ref[1:], depth)
	})
}

// write expands a rule to a depth of its choice, with a line for each step.
func write(c gofuzz.Continue, name string) string {
	return strings.ReplaceAll(expand(c, name, 1+c.Intn(3)), "steps = 0;", "\nsteps = 0;")
}

// A program is a valid script whose result lists the values that it computed.
type program string

// Fuzz implements [gofuzz.Interface].
func (p *program) Fuzz(c gofuzz.Continue) {
	*p = program(prelude + write(c, "program") + epilogue)
}

// A sweep is a script that calls builtins at random, newer ones than node's too.
type sweep string

// Fuzz implements [gofuzz.Interface].
func (s *sweep) Fuzz(c gofuzz.Continue) {
	*s = sweep(fmt.Sprintf("%slet seed = %d;\n%s%s", prelude, 1+c.Int31n(1<<31-2), sweepText, epilogue))
}

// A plugin is a script that sets a sandbox up, and the modules that run in it afterwards.
type plugin struct{ setup, main, library string }

// Fuzz implements [gofuzz.Interface].
func (p *plugin) Fuzz(c gofuzz.Continue) {
	*p = plugin{prelude + write(c, "setup"), write(c, "main"), write(c, "library")}
}

// limits are tight enough that a generated program often meets one.
type limits struct {
	fuel, heap, slice int64
	failAt            int64 // an allocation to refuse
	fatalOOM          bool
}

// Fuzz implements [gofuzz.Interface].
func (l *limits) Fuzz(c gofuzz.Continue) {
	*l = limits{
		fuel:     c.Int63n(50_000 << c.Intn(7)),
		heap:     256<<10 + c.Int63n(128<<10<<c.Intn(5)),
		slice:    50 + c.Int63n(10<<c.Intn(10)),
		failAt:   1 + c.Int63n(500<<c.Intn(6)),
		fatalOOM: c.Intn(4) == 0,
	}
}

func generate[Script program | sweep](source *gofuzz.Fuzzer) (string, limits) {
	var p Script
	var l limits
	source.Fuzz(&p)
	source.Fuzz(&l)
	return string(p), l
}
