package performance_test

import (
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestMarksAndMeasures(t *testing.T) {
	const marks = `var p = performance, detail = {n: 1}; p.mark("a", {startTime: 9}); p.mark("b", {startTime: 7, detail}); p.mark("a", {startTime: 2}); detail.n++; `
	jstest.Cases{
		{marks + `[p.measure("m", "a", "b"), p.measure("a", {end: "b", duration: 3}), p.measure("m", {start: "a", duration: 1}), p.measure("m", undefined, "b"), p.measure("m")].map(m => m.startTime + "+" + m.duration) + ""`, "2+5,4+3,2+1,0+7,0+0"},
		{marks + `p.measure("a"); p.clearMarks("a"); JSON.stringify([p.getEntries().map(e => e.entryType), p.getEntriesByName("b", "mark"), p.getEntriesByType("x"), p.timeOrigin, self === globalThis])`,
			`[["measure","mark"],[{"name":"b","entryType":"mark","startTime":7,"duration":0,"detail":{"n":1}}],[],0,true]`},
		{`performance.measure("m", "never")`, `throws SyntaxError: The "never" performance mark has not been set`},
		{`performance.mark("m", {startTime: -1})`, "throws TypeError: -1 is not a valid timestamp"},
	}.Run(t)
}
