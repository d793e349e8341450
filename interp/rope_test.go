package interp_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestStringsThatShareABufferStayApart(t *testing.T) {
	jstest.Cases{
		{`let s = "x".repeat(30), parts = [s], kept = [], bad = 0;
		  for (let i = 0; i < 200; i++) {
		    const part = i == 150 ? "\u20ac" : i % 40 == 0 ? s.slice(0, 35) : "p" + i, branch = s + "!";
		    if (i % 3 == 0) branch.indexOf("?");
		    s += part; parts.push(part);
		    if (i % 2 == 0) s.indexOf("?");
		    kept.push([s, parts.join(""), branch, parts.slice(0, -1).concat("!").join("")]);
		  }
		  for (const [a, b, c, d] of kept) bad += a !== b || c !== d; bad`, "0"},
	}.Run(t)
}

func TestAppendingAndReadingInTurnIsLinear(t *testing.T) {
	fuelFor := func(n int) int64 {
		vm := jstest.New(t, interp.Config{})
		source := fmt.Sprintf(`let s = ""; for (let i = 0; i < %d; i++) { s += "ab"; if (!s.endsWith("b")) throw i } s.length`, n)
		assert.Equal(t, fmt.Sprint(2*n), jstest.Eval(vm, source))
		return vm.FuelUsed()
	}
	assert.Less(t, fuelFor(100_000), 11*fuelFor(10_000))
}
