package compiler_test

import (
	"strings"
	"testing"

	"github.com/djs-go/djs/internal/test/jstest"
)

func TestScopesThatDoNotFitTheFrame(t *testing.T) {
	const depth = 260
	deep := func(core string) string {
		return "(function* () { const fs = [];" + numbered("{ let x%[1]d = %[1]d; if (!fs) () => x%[1]d;", depth) + core + strings.Repeat("}", depth) + "})()"
	}
	jstest.Cases{{
		"[..." + deep(`
			for (let i = 0, first = () => i; i < 2; i++) fs.push(() => i + x259, first);
			for (const v of [5, 6]) try { let w = v; fs.push(() => w++); yield v; throw x0 } catch (e) { fs.push(() => e + v) }
			out: { let y = 1; fs.push(() => y); { let z = 2; fs.push(() => z); break out } }
			with ({x200: "with"}) { using u = {[Symbol.dispose]() { x258 = "disposed" }}; yield x200 }
			yield fs.map(f => f()).join(" "); yield eval("x258 + x1")`) + "].join()",
		"5,6,with,259 0 260 0 5 5 6 6 1 2,disposed1",
	}, {
		"let log = 0;" + nest("{ using u = {[Symbol.dispose]() { log++ }};", "", "}", 120) + "log", "120",
	}}.Run(t)
}
