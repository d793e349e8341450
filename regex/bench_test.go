package regex

import (
	"slices"
	"strings"
	"testing"
)

// A stillHost does not copy its subject at a lease, which would swamp the timings.
type stillHost struct{ *testHost }

func (stillHost) Lease(int64) error { return nil }

func reportFuel(b *testing.B, fuel int64) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(fuel), "ns/fuel")
}

const prose = `On 2024-03-15 Ada wrote to team@example.org: "the \"quick\" fix is **not** ready", see ` +
	"https://example.org/notes?id=42 and the fooBarBaz helper.\n  Totals were 1,204.50 and 17 more.\n"

var everyday = []struct{ name, pattern, flags string }{
	{"literal", `helper`, ""},
	{"ignoreCase", `totals`, "i"},
	{"words", `\w+`, ""},
	{"escapes", `[&<>"']`, ""},
	{"date", `(\d{4})-(\d{2})-(\d{2})`, ""},
	{"email", `[\w.+-]+@[\w-]+(?:\.[\w-]+)+`, ""},
	{"string", `"(?:[^"\\]|\\.)*"`, ""},
	{"lazy", `\*\*(.+?)\*\*(?!\*)`, ""},
	{"keywords", `\b(?:and|the|see|more|were|fix)\b`, ""},
	{"trim", `^\s+|\s+$`, "m"},
	{"camelCase", `\p{Lu}?\p{Ll}+(?=\p{Lu}|\b)`, "u"},
}

// BenchmarkFindAll finds every match in 18 KB of text.
func BenchmarkFindAll(b *testing.B) {
	for _, c := range everyday {
		for _, form := range []string{"latin1", "utf16"} {
			b.Run(c.name+"/"+form, func(b *testing.B) {
				program := mustCompile(b, c.pattern, c.flags)
				host := newHost(encode(strings.Repeat(prose, 100)), form == "utf16")
				var m Matcher
				for b.Loop() {
					for start := 0; ; {
						captures, err := m.Match(program, host, start, false)
						if err != nil {
							b.Fatal(err)
						} else if captures == nil {
							break
						}
						start = int(max(captures[1], captures[0]+1))
					}
				}
				reportFuel(b, host.fuel)
			})
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, c := range append(everyday, struct{ name, pattern, flags string }{"emoji", `\p{RGI_Emoji}`, "v"}) {
		b.Run(c.name, func(b *testing.B) {
			pattern, flags, host := encode(c.pattern), mustCompile(b, c.pattern, c.flags).Flags(), &testHost{}
			for b.Loop() {
				if _, err := Compile(pattern, flags, Options{}, host); err != nil {
					b.Fatal(err)
				}
			}
			reportFuel(b, host.fuel)
		})
	}
}

// BenchmarkHostile shows what a unit of fuel buys in the worst cases.
func BenchmarkHostile(b *testing.B) {
	for _, w := range slices.Concat(linearWorkloads, unboundedWorkloads) {
		b.Run(w.pattern, func(b *testing.B) {
			program, host := mustCompile(b, w.pattern, w.flags), stillHost{w.host(20_000)}
			var m Matcher
			for b.Loop() {
				host.maxFuel = host.fuel + 3_000_000
				if _, err := m.Match(program, host, 0, false); err != nil && err != errNoFuel {
					b.Fatal(err)
				}
			}
			reportFuel(b, host.fuel)
		})
	}
}
