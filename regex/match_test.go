package regex

import (
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// describe writes a match as its groups between commas, with "-" for an unset one.
func describe(subject []uint16, captures []int32) string {
	if captures == nil {
		return "no match"
	}
	var groups []string
	for i := 0; i < len(captures); i += 2 {
		if captures[i] < 0 {
			groups = append(groups, "-")
		} else {
			groups = append(groups, string(utf16.Decode(subject[captures[i]:captures[i+1]])))
		}
	}
	return strings.Join(groups, ",")
}

func TestMatches(t *testing.T) {
	long := strings.Repeat("ab", 3*chunkUnits)
	wide := strings.Repeat("a😀", 3*chunkUnits)
	for _, c := range []struct{ pattern, flags, subject, want string }{
		{``, "", "", ""},
		{`a|ab`, "", "abc", "a"},
		{`(\w{2,})@(\d)`, "", "no @1 a@2 bb@ ccc@4", "ccc@4,ccc,4"},
		{`\s*,\s*`, "", " a b,c", ","},
		{`\s*(?:,|$)`, "", " a b ", " "},
		{`[a-z]+=`, "", "x " + long + "=", long + "="},
		{`a[a-z]{2,4}?`, "", "abcdefghi", "abc"},
		{`(z)((a+)?(b+)?(c))*`, "", "zaacbbbcac", "zaacbbbcac,z,ac,a,-,c"},
		{`(a*)*`, "", "b", ",-"},
		{`(a*)+`, "", "b", ","},
		{`(?:a*?)*`, "", "aa", "aa"},
		{`(?:|a){0,2}`, "", "aa", "aa"},
		{`(a?b??)*`, "", "ab", "ab,b"},
		{`"(?:\\.|[^"\\])*"`, "", `x"a\"b"c"`, `"a\"b"`},
		{`(.+?A^| *?^)?|b`, "is", "a", ",-"},
		{`^b$`, "m", "a\u2028b\rc", "b"},
		{`a{99999999999999999999}|b`, "", "ab", "b"},

		{`(?=(a+))a*b\1`, "", "baaabac", "aba,a"},
		{`(?!(a)b)a\1`, "", "abac", "a,-"},
		{`(?<=(\d+)(\d+))$`, "", "1053", ",1,053"},
		{`(?<=\1(a))b`, "", "abaab", "b,a"},
		{`(?<!😀).`, "u", "😀a", "😀"},
		{`(a\1)+`, "", "aa", "aa,a"},
		{`(𐐀k)\1`, "iu", "𐐀k𐐨\u212a", "𐐀k𐐨\u212a,𐐀k"},
		{`\k<𝒜>(?<\u{1d49c}>a)\k<\ud835\udc9c>`, "", "aa", "aa,a"},
		{`(?:(?<x>a)|(?<x>b))\k<x>`, "", "abb", "bb,-,b"},
		{`(?:(?:(?<x>a)|(?<x>b))\k<x>){2}`, "", "aabb", "aabb,-,b"},

		{`(?i:a)b`, "", "ABAb", "Ab"},
		{`(?-i:a)b`, "i", "ABaB", "aB"},
		{`(?s:.)(?m:^).`, "", "a\nb", "\nb"},
		{`-(?i:\B|[A-Z]){1,3}`, "", "-a", "-a"},
		{`(a)(?i:\1)`, "", "aA", "aA,a"},
		{`(?i:\b)ſ`, "u", "ſ", "ſ"},

		{`\u212a`, "i", "k", "no match"},
		{`k|\u212a|\u212a`, "i", "\u212a", "\u212a"},
		{`\u212a`, "iu", "k", "k"},
		{`\W`, "iu", "sſ\u212a", "no match"},
		{`ß`, "iu", "ẞ", "ẞ"},
		{`\u0390`, "iu", "\u1fd3", "\u1fd3"},
		{`\P{Lu}`, "iu", "A", "A"},
		{`\P{Lu}`, "iv", "Aa", "no match"},
		{`\ud83d`, "u", "😀", "no match"},
		{`\p{scx=Hira}+`, "u", "aひー", "ひー"},

		{`[\p{L}--[a-z]]+`, "v", "abCDσe", "CDσ"},
		{`[^c--b]`, "iv", "Cb", "b"},
		{`[^\S&&c]`, "iv", "Ca", "a"},
		{`[[^c]--b]+`, "iv", "CBad", "ad"},
		{`(?:[^b]c)+`, "v", "bcacdc", "acdc"},
		{`[\q{ab|abc|}a]`, "v", "abcd", "abc"},
		{`[\q{ab|abc|}a]bc`, "v", "abc", "abc"},
		{`[\q{σ|}]Σ`, "iv", "ΣΣ", "ΣΣ"},
		{`[\q{AB|cd}&&\q{ab}]`, "iv", "cdAb", "Ab"},
		{`(?<=([\q{bc|abc|xbc}]))d`, "v", "abcd", "d,abc"},
		{`\p{RGI_Emoji}`, "v", "a👨‍👩‍👧‍👦", "👨‍👩‍👧‍👦"},
		{`[\p{RGI_Emoji_Flag_Sequence}--\q{🇧🇪}]`, "v", "🇧🇪 🇫🇷", "🇫🇷"},

		{`a{,2}]}`, "", "a{,2}]}", "a{,2}]}"},
		{`\8\101\400\c[\c_]\k\p`, "", "8A 0\\c\x1fkp", "8A 0\\c\x1fkp"},
		{`[\d-z]+`, "", "a1-z", "1-z"},
		{`(?=a)*b`, "", "b", "b"},

		{`^[ab]*b`, "", long + long, long + long},
		{`x.*y`, "", "xy" + long, "xy"},
		{`x.*?y`, "", "x" + long + "yy", "x" + long + "y"},
		{`bxy`, "", long + "xy", "bxy"},
		{`[xy]`, "", wide + "y", "y"},
		{`^(.{5001,})(.{5001})$`, "u", wide, wide + "," + string([]rune(wide)[:7287]) + "," + string([]rune(wide)[7287:])},
		{`^(.+)!\1$`, "", long + "!" + long, long + "!" + long + "," + long},
		{`^(?:(a)|(b))*$`, "", long, long + ",-,b"},
		{`[б-г]+`, "", "абвгд", "бвг"},
		{`[б-я]{2,3}`, "", "абвгде", "бвг"},
		{`[^г]+`, "", "абв😀дг", "абв😀д"},
		{`[\p{sc=Cyrl}--[в]]+`, "v", "абвг", "аб"},
		{`[\p{L}&&[^в]&&\p{Ll}]+`, "v", "вгдеЖ", "где"},
		{`[^[а-б][г-д]]+`, "v", "бвяѐг", "вяѐ"},
		{`[😀-😂]{1,2}`, "u", "😃😂😁😀", "😂😁"},
		{`[б-г]+`, "i", "АБвГД", "БвГ"},
		{`^я+$`, "", strings.Repeat("я", 3*chunkUnits), strings.Repeat("я", 3*chunkUnits)},
		{strings.Repeat("(a)", 100), "", strings.Repeat("a", 100), strings.Repeat("a", 100) + strings.Repeat(",a", 100)},
	} {
		program, subject := mustCompile(t, c.pattern, c.flags), encode(c.subject)
		matchers := []func(*Matcher, *Program, Host, int, bool) ([]int32, error){(*Matcher).Match}
		if program.expandedSize > 0 && program.expandedSize < 5000 {
			matchers = append(matchers, pikeOnly)
		}
		for _, match := range matchers {
			for _, wide := range []bool{false, true} {
				host := newHost(subject, wide)
				captures, err := match(new(Matcher), program, host, 0, false)
				require.NoError(t, err)
				got := describe(subject, captures)
				assert.True(t, got == c.want, "/%.60s/%s gave %.60q, not %.60q", c.pattern, c.flags, got, c.want)
				assert.Zero(t, host.leased)
			}
		}
	}
}

func TestStartAndSticky(t *testing.T) {
	for _, c := range []struct {
		pattern, flags, subject string
		start                   int
		sticky                  bool
		want                    []int32
	}{
		{`a`, "", "aba", 1, false, []int32{2, 3}},
		{`a`, "", "aba", 1, true, nil},
		{`^a`, "", "aa", 1, true, nil},
		{`$`, "", "a", 1, true, []int32{1, 1}},
		{`$`, "", "a", 2, false, nil},
		{`.`, "u", "😀", 1, true, []int32{0, 2}},
		{`.`, "", "😀", 1, true, []int32{1, 2}},
	} {
		captures, err := new(Matcher).Match(mustCompile(t, c.pattern, c.flags), newHost(encode(c.subject), false), c.start, c.sticky)
		require.NoError(t, err)
		assert.Equal(t, c.want, captures, "%+v", c)
	}
}

func TestOrdinaryMatchAllocatesNothing(t *testing.T) {
	program := mustCompile(t, `(\w+)@(?:[a-z]+\.)+(com|org)(?!x)`, "")
	for _, wide := range []bool{false, true} {
		var m Matcher
		host := newHost(encode("write to someone@mail.example.org today"), wide)
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			if captures, err := m.Match(program, host, 0, false); err != nil || captures == nil {
				t.Fatal(captures, err)
			}
		}))
		assert.Zero(t, host.peak)
	}
}

func TestProgramIsShareable(t *testing.T) {
	program := mustCompile(t, `^(a+)+$|(!)`, "")
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			captures, err := new(Matcher).Match(program, newHost(encode(strings.Repeat("a", 50)+"!"), false), 0, false)
			assert.NoError(t, err)
			assert.Equal(t, []int32{50, 51, -1, -1, 50, 51}, captures)
		})
	}
	group.Wait()
}
