package regex

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A workload is a pattern, and a subject that is a unit repeated between two ends.
type workload struct{ pattern, flags, head, unit, tail string }

func (w workload) host(count int) *testHost {
	return newHost(encode(w.head+strings.Repeat(w.unit, count)+w.tail), false)
}

var linearWorkloads = []workload{
	{`^(a+)+$`, "", "", "a", "!"},
	{`a*a*c`, "", "", "a", ""},
	{`a*a*a*a*c`, "", "", "a", ""},
	{`(?:a|a)*b`, "", "", "a", ""},
	{`(a*)*b`, "", "", "a", ""},
	{`(?:a{1,5}){2,}b`, "", "", "a", ""},
	{`.*?.*?=`, "", "", "σ", ""},
	{`\s+$`, "", "", " ", "x"},
	{`^(?:\p{L}|\p{Ll})+!`, "iu", "", "σ", ""},
	{`^(?:ab|c)*d`, "", "", "ab", ""},
	{`aaaaaaab`, "", "", "a", ""},
	{`[xy]`, "", "", "a", ""},
	{`\w+@\d`, "", "b ", "a", "@"},
	{`\w+@\d`, "", "", "a@", ""},
}

var unboundedWorkloads = []workload{
	{`(a+)(a+)\1\2\1[bc]`, "", "", "a", ""},
	{`(σ+)\1[bc]`, "iu", "", "σΣς", ""},
	{`(?=(?:a|aa|a)+$)`, "", "", "a", "!"},
	{`(?<=b.*.*)a`, "", "", "a", ""},
	{`(?=((a)*))b|a(?=((a)*))c`, "", "", "a", ""},
	{`(?:(?:){1000000}){1000000}`, "", "", "a", ""},
}

func TestFuelIsLinearInTheSubject(t *testing.T) {
	for _, w := range linearWorkloads {
		program := mustCompile(t, w.pattern, w.flags)
		short, long := w.host(10_000), w.host(100_000)
		for _, host := range []*testHost{short, long} {
			captures, err := new(Matcher).Match(program, host, 0, false)
			require.NoError(t, err)
			assert.Nil(t, captures, w.pattern)
			assert.Zero(t, host.leased, w.pattern)
		}
		assert.InDelta(t, 10, float64(long.fuel)/float64(short.fuel), 3, w.pattern)
		assert.Less(t, long.fuel, int64(500*100_000), w.pattern)
		// Only the growth of the stack is charged in one larger piece.
		assert.Less(t, long.largestCharge, max(4*fuelBatch, long.peak/16), w.pattern)
	}
}

func TestHandOverKeepsTheResult(t *testing.T) {
	subject := strings.Repeat("a", 5000) + "!aab"
	captures, err := new(Matcher).Match(mustCompile(t, `(a+)+(b)`, ""), newHost(encode(subject), false), 0, false)
	require.NoError(t, err)
	assert.Equal(t, []int32{5001, 5004, 5001, 5003, 5003, 5004}, captures)
}

func TestExpansionLimit(t *testing.T) {
	assert.Positive(t, mustCompile(t, `a{13107}`, "").expandedSize)
	assert.Zero(t, mustCompile(t, `a{13108}`, "").expandedSize)
}

func TestLinearPatternKeepsItsStackSmall(t *testing.T) {
	host := workload{unit: "ab"}.host(maxLinearFrames)
	captures, err := new(Matcher).Match(mustCompile(t, `^(?:(a)|(b))*$`, ""), host, 0, false)
	require.NoError(t, err)
	assert.Equal(t, []int32{0, 2 * maxLinearFrames, -1, -1, 2*maxLinearFrames - 1, 2 * maxLinearFrames}, captures)
	assert.LessOrEqual(t, host.peak, int64(2*frameBytes*maxLinearFrames))
}

func TestRunawayMatchEndsWithItsFuel(t *testing.T) {
	for _, w := range unboundedWorkloads {
		host := w.host(20_000)
		host.maxFuel = 1_000_000
		_, err := new(Matcher).Match(mustCompile(t, w.pattern, w.flags), host, 0, false)
		assert.Equal(t, errNoFuel, err, w.pattern)
		assert.Zero(t, host.leased, w.pattern)
	}
}

func TestMatchStopsWhereverTheMeterRefuses(t *testing.T) {
	var m Matcher
	for _, w := range []workload{
		{`(a+)+b|!`, "", "", "a", "!"},
		{"^(?:" + strings.Repeat("(σ)|", 100) + "(a))*b|!", "", "", "aσ", "!"},
		{`^(?=(?:(a)|(b))*)\2[ab]*?!`, "", "b", "ab", "!"},
	} {
		program, full := mustCompile(t, w.pattern, w.flags), w.host(200)
		want, err := new(Matcher).Match(program, full, 0, false)
		require.NoError(t, err)
		require.NotNil(t, want)
		for part := range int64(50) {
			hungry, cramped := w.host(200), w.host(200)
			hungry.maxFuel, cramped.maxLeased = 1+full.fuel*part/50, 1+full.peak*part/50
			_, err := m.Match(program, hungry, 0, false)
			require.Equal(t, errNoFuel, err, w.pattern)
			_, err = m.Match(program, cramped, 0, false)
			require.Equal(t, errNoMemory, err, w.pattern)
			require.Zero(t, hungry.leased|cramped.leased, w.pattern)
		}
		again := w.host(200)
		got, err := m.Match(program, again, 0, false)
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.Equal(t, full.fuel, again.fuel, "a matcher's past must not change the price")
	}
}

// The figures are the same on every platform; a change of prices changes them.
func TestPricesArePortable(t *testing.T) {
	host := linearWorkloads[0].host(1000)
	program, err := Compile(encode(`^(a+)+$|[\p{L}--a]{2}`), UnicodeSets|IgnoreCase, Options{}, host)
	require.NoError(t, err)
	_, err = new(Matcher).Match(program, host, 0, false)
	require.NoError(t, err)
	assert.Equal(t, []int64{2170, 213405, 6472}, []int64{program.Size(), host.fuel, host.peak})
}
