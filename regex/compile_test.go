package regex

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/engine/meter"
)

func assertRefused(t *testing.T, err error, reason, pattern string) {
	t.Helper()
	var refusal *SyntaxError
	if assert.ErrorAs(t, err, &refusal, "%.60s", pattern) {
		assert.Contains(t, refusal.Reason, reason, "%.60s", pattern)
	}
}

func TestFlags(t *testing.T) {
	flags, err := ParseFlags("yvsmigd")
	require.NoError(t, err)
	assert.Equal(t, "dgimsvy", flags.String())
	for letters, reason := range map[string]string{"gg": "repeated", "uv": "exclude", "x": "only flags", "G": "only flags"} {
		_, err := ParseFlags(letters)
		assertRefused(t, err, reason, letters)
	}
}

func TestSyntaxErrors(t *testing.T) {
	for _, c := range []struct{ flags, reason, patterns string }{
		{"", "nothing to repeat", `* a** +a (?:?) {1} a{1}{2} ^* \b+ (?<=a)? a|*`},
		{"", "unterminated", `( (a (?:a [ [a [a- [^`},
		{"", "unmatched", `) a)`},
		{"", "out of order", `a{2,1} [b-a] a{9999999999999,9999999999}`},
		{"", "invalid group", `(? (?a) (?-:a) (?i) (?i--m:a) (?u:a) (?<>a) (?<1>a) (?<a (?<a\u{20}>b) (?<a>a)\k`},
		{"", "repeated", `(?ii:a) (?i-i:a)`},
		{"", "duplicate", `(?<a>)(?<a>) (?<a>(?<a>)) (?:(?<a>)|b)(?<a>) (?<a>)|(?<a>)(?<a>) (?:(?<a>)|b)(?:c|(?<a>))`},
		{"", "no group", `(?<a>)\k<b>`},
		{"", "end of the pattern", `\ [\`},
		{"u", "invalid escape", `\a \- \1 \00 \c \c1 [\c_] \x1 \u12 \u{110000} \u{} [\B] [\1]`},
		{"u", "lone bracket", `{ } ] a{1`},
		{"u", "nothing to repeat", `(?=a)*`},
		{"u", "class escape", `[\d-a] [a-\p{L}]`},
		{"u", "property", `\p \p{ \p{} \p{L \p{lu} \p{Greek} \p{sc} \p{sc=} \p{ASCII=Y} \p{RGI_Emoji}`},
		{"v", "property", `\P{RGI_Emoji}`},
		{"v", "must be escaped", `[(] [a-] [-] [|] [!!] [&&] [a&&] [ab&&c] [a-b--c]`},
		{"v", "set operation", `[a&&&b] [a&&b--c] [a--bc]`},
		{"v", "negated class", `[^\q{ab}] [^\q{}] [^\p{RGI_Emoji}] [^[\q{ab}--\q{ab}]]`},
	} {
		for pattern := range strings.FieldsSeq(c.patterns) {
			_, err := tryCompile(encode(pattern), c.flags)
			assertRefused(t, err, c.reason, pattern)
		}
	}
}

func TestGroupNames(t *testing.T) {
	program := mustCompile(t, `(?<b>.)(.)(?<a>.)|(?<b>.)`, "g")
	assert.Equal(t, []GroupName{{"b", []int{1, 4}}, {"a", []int{3}}}, program.GroupNames())
	assert.EqualValues(t, 5, program.groups)
	assert.Equal(t, Global, program.Flags())
	assert.Nil(t, mustCompile(t, `(a)`, "").GroupNames())
}

func TestLinearOption(t *testing.T) {
	for _, pattern := range []string{`(a)\1`, `(?<a>a)\k<a>`, `(?=a)`, `(?!a)`, `(?<=a)`, `(?<!a)`} {
		_, err := Compile(encode(pattern), 0, Options{Linear: true}, meter.Free{})
		assertRefused(t, err, "linear mode", pattern)
	}
	_, err := Compile(encode(`^(a+)+\b\2$`), 0, Options{Linear: true}, meter.Free{})
	assert.NoError(t, err)
}

func TestLimits(t *testing.T) {
	nested := func(open, close string) func(int) string {
		return func(n int) string { return strings.Repeat(open, n) + "a" + strings.Repeat(close, n) }
	}
	for _, c := range []struct {
		pattern func(int) string
		limit   int
		reason  string
	}{
		{nested("(?:", ")*"), maxNesting, "nested too deeply"},
		{nested("[", "]"), maxNesting + 1, "nested too deeply"},
		{func(n int) string { return strings.Repeat("()", n) }, maxGroups, "too many capturing groups"},
		{func(n int) string { return "[" + strings.Repeat(`\p{L}`, n) + "]" }, maxClassTerms - 1, "too many properties"},
	} {
		mustCompile(t, c.pattern(c.limit), "v")
		_, err := tryCompile(encode(c.pattern(c.limit+1)), "v")
		assertRefused(t, err, c.reason, c.pattern(1))
	}
}

func TestCompileStepLimit(t *testing.T) {
	// Leading zeros add steps and little else.
	pattern := func(zeros int) []uint16 { return encode("a{" + strings.Repeat("0", zeros) + "2}") }
	const inside = 941_144
	host := &testHost{}
	_, err := Compile(pattern(inside), 0, Options{}, host)
	require.NoError(t, err)
	assert.Equal(t, int64(maxCompileSteps*fuelPerStep), host.fuel)
	_, err = Compile(pattern(inside+1), 0, Options{}, host)
	assertRefused(t, err, "too large", "a{0…02}")

	host = &testHost{}
	_, err = Compile(make([]uint16, maxCompileSteps+1), 0, Options{}, host)
	assertRefused(t, err, "too large", "a long pattern")
	assert.Zero(t, host.peak)
}

func TestLiteralsShareABudget(t *testing.T) {
	pattern := encode(strings.Repeat("a*", 10_000))
	compilations := func(sourceLength int) (count int) {
		options := Options{Budget: NewBudget(sourceLength)}
		for ; ; count++ {
			if _, err := Compile(pattern, 0, options, meter.Free{}); err != nil {
				assertRefused(t, err, "too large together", "a*a*…")
				return count
			}
		}
	}
	few := compilations(0)
	assert.Positive(t, few)
	assert.InDelta(t, 2*few, compilations(maxCompileSteps/stepsPerSourceUnit), 1)
}

func TestCountsAndPropertiesTakeConstantSpace(t *testing.T) {
	assert.Equal(t, mustCompile(t, `(?:(?:a{0002}){0002}){0002}`, "").Size(), mustCompile(t, `(?:(?:a{9999}){9999}){9999}`, "").Size())
	assert.Equal(t, mustCompile(t, `[^\p{Zl}a]`, "iu").Size(), mustCompile(t, `[^\p{Lo}a]`, "iu").Size())
}

func TestLeasesCoverTheMemory(t *testing.T) {
	for _, piece := range []string{`a`, `a|`, `.`, `(a)*`, `[^a-z\d]`, `(?i:k)`, `(?<n>a)|`, `[\q{abc|abd}]`, `(?:a|bc)+`, `\p{L}{2,}?`} {
		pattern, host := encode(strings.Repeat(piece, 2000)), &testHost{}
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		program, err := Compile(pattern, UnicodeSets, Options{}, host)
		require.NoError(t, err, piece)
		runtime.GC()
		runtime.GC() // the second empties the pool of workspaces
		runtime.ReadMemStats(&after)
		assert.LessOrEqual(t, int64(after.HeapAlloc)-int64(before.HeapAlloc), program.Size(), piece)
		assert.LessOrEqual(t, int64(after.TotalAlloc-before.TotalAlloc), 2*host.peak, piece)
		assert.GreaterOrEqual(t, host.peak, program.Size(), piece)
		assert.Zero(t, host.leased, piece)
	}
}

func TestCompileStopsWhenTheMeterRefuses(t *testing.T) {
	pattern := encode(strings.Repeat(`(?<n>[[\q{ab|ac}\p{L}]--x]+|(?<=\k<n>[^a-c]{2,3}))|`, 8))
	full := &testHost{}
	_, err := Compile(pattern, UnicodeSets|IgnoreCase, Options{}, full)
	require.NoError(t, err)
	for part := range int64(200) {
		host := &testHost{maxFuel: 1 + full.fuel*part/200}
		_, err := Compile(pattern, UnicodeSets|IgnoreCase, Options{}, host)
		require.Equal(t, errNoFuel, err)
		require.Zero(t, host.leased)

		host = &testHost{maxLeased: 1 + full.peak*part/200}
		_, err = Compile(pattern, UnicodeSets|IgnoreCase, Options{}, host)
		require.Equal(t, errNoMemory, err)
		require.Zero(t, host.leased)
	}
}
