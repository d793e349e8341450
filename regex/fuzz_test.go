package regex

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzCompile checks that a pattern is refused cleanly or else matches the same
// under both matchers, with no lease left behind.
func FuzzCompile(f *testing.F) {
	f.Add(`^(a+)+$|(?:[^"\\]|\\.)*?\b`, uint8(0), `aa\"!`)
	f.Add(`(?<n>a)|(?<n>b)\k<n>(?<!\1{2,3})(?i-s:.)`, uint8(Multiline), "bb\n")
	f.Add(`[[\p{L}\q{ab|😀|}]--[^a-z]]{2}\u{1F600}`, uint8(UnicodeSets|IgnoreCase), "AB😀😀")
	f.Add(`\c[\c_\d-x]\08{,1}(|a){0,3}`, uint8(DotAll), "\\c-\x008{,1}a")
	f.Fuzz(func(t *testing.T, pattern string, bits uint8, text string) {
		flags, err := ParseFlags(Flags(bits).String())
		if err != nil {
			t.Skip()
		}
		host := newHost(encodeLone(text), flags.Has(HasIndices))
		program, err := Compile(encodeLone(pattern), flags, Options{}, host)
		require.Zero(t, host.leased)
		if err != nil {
			require.IsType(t, &SyntaxError{}, err)
			return
		}
		host.maxFuel = host.fuel + 1_000_000
		var m Matcher
		want, err := backtrackOnly(&m, program, host, 0, flags.Has(Sticky))
		require.Zero(t, host.leased)
		for pair := range slices.Chunk(want, 2) {
			require.True(t, pair[0] <= pair[1] && (pair[0] < 0) == (pair[1] < 0), "%v", want)
		}
		if err != nil || program.expandedSize == 0 {
			return
		}
		if got, err := pikeOnly(&m, program, host, 0, flags.Has(Sticky)); err == nil {
			require.Equal(t, want, got)
		}
		require.Zero(t, host.leased)
	})
}
