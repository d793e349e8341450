package parser

import (
	"errors"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/engine/meter"
)

var errRefused = errors.New("refused")

// An account is a meter with limits, where zero means none.
type account struct{ fuel, maxFuel, leased, maxLeased, largestCharge int64 }

func (a *account) Charge(units int64) error {
	a.largestCharge = max(a.largestCharge, units)
	if a.fuel += units; a.maxFuel > 0 && a.fuel > a.maxFuel {
		return errRefused
	}
	return nil
}

func (a *account) Lease(bytes int64) error {
	if a.maxLeased > 0 && a.leased+bytes > a.maxLeased {
		return errRefused
	}
	a.leased += bytes
	return nil
}

func (a *account) Release(bytes int64) { a.leased -= bytes }

func TestARefusalEndsTheParseAndReleasesAll(t *testing.T) {
	for _, src := range []string{strings.Repeat("a;", 5000), "'" + strings.Repeat(`\n`, 50_000) + "'"} {
		for _, m := range []*account{{maxFuel: 50_000}, {maxLeased: 50_000}} {
			_, err := new(Room).Parse(src, Options{}, m)
			assert.ErrorIs(t, err, errRefused)
			assert.Zero(t, m.leased)
		}
	}
}

func TestALongTokenIsPaidForInPieces(t *testing.T) {
	long := strings.Repeat("a", 100_000)
	for _, src := range []string{"/*" + long + "*/", "//" + long, "'" + long + "'", "`" + long + "`", "/" + long + "/", long, strings.Repeat(" ", len(long))} {
		m := &account{}
		_, err := new(Room).Parse(src, Options{}, m)
		require.NoError(t, err)
		assert.GreaterOrEqual(t, m.fuel, int64(len(long)), src[:2])
		assert.Less(t, m.largestCharge, int64(5000), src[:2])
	}
}

func TestTheLeaseCoversTheTree(t *testing.T) {
	liveBytes := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	for _, piece := range []string{"a\n", "a=>a\n", "({a,a,a}=a);", "[,,,,,,]=a;", "``\n", "(class{a;a});", "var a,a;", "a:;", "/a/;", "1n\n"} {
		src := strings.Repeat(piece, 5000)
		room := new(Room)
		before := liveBytes()
		result, err := room.Parse(src, Options{}, meter.Free{})
		require.NoError(t, err)
		assert.LessOrEqual(t, liveBytes()-before, result.Leased, piece)
		runtime.KeepAlive(result)
	}
}

func TestNesting(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(4 << 20))
	for _, form := range [][4]string{
		{"", "(", "a", ")"}, {"", "[", "", "]"}, {"", "{", "", "}"}, {"a=", "{a:", "a", "}"}, {"", "f(", "", ")"},
		{"", "a[", "a", "]"}, {"", "`${", "a", "}`"}, {"", "function f(){", "", "}"}, {"", "a=>{", "", "}"},
		{"", "a=>", "a", ""}, {"", "!", "a", ""}, {"", "new ", "a", ""}, {"", "a=", "a", ""}, {"", "a?a:", "a", ""},
		{"", "a**", "a", ""}, {"", "if(a)", ";", ""}, {"", "if(a){", "", "}"}, {"", "for(;;){", "", "}"},
		{"", "try{", "", "}finally{}"}, {"", "switch(a){default:", "", "}"}, {"", "with(a)", ";", ""},
		{"a=", "class extends ", "a", "{}"}, {"a=", "class{a=", "a", "}"}, {"", "async(", "", ")"},
		{"try{}catch(", "[", "", "]"}, {"", "(a=", "a", ")=>a"}, {"a=", "{...", "a", "}"},
	} {
		nest := func(depth int) string {
			src := form[0] + strings.Repeat(form[1], depth) + form[2] + strings.Repeat(form[3], depth)
			if strings.HasSuffix(form[0], "(") {
				src += "){}"
			}
			return src
		}
		_, err := new(Room).Parse(nest(1000), Options{}, meter.Free{})
		assert.NoError(t, err, form[1])
		_, err = new(Room).Parse(nest(10_000), Options{}, meter.Free{})
		var syntax *Error
		require.ErrorAs(t, err, &syntax, form[1])
		assert.Equal(t, "stack overflow", syntax.Message)
		assert.Positive(t, syntax.Offset)
	}
}

func TestFlatChainsAreNotNesting(t *testing.T) {
	for _, link := range []string{"+a", "&&a", ",a", ".f()", "?.[a]", "``", ";else if(a)a"} {
		_, err := new(Room).Parse("if(a)a"+strings.Repeat(link, 100_000), Options{}, meter.Free{})
		assert.NoError(t, err, link)
	}
}

func TestClashesAreFoundAmongManyNames(t *testing.T) {
	var src strings.Builder
	for i := range 60_000 {
		src.WriteString("let v" + strconv.Itoa(i) + ";")
	}
	_, err := new(Room).Parse(src.String()+"{ var v3 }", Options{}, meter.Free{})
	assert.EqualError(t, err, "'v3' has already been declared")
}
