package compiler

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/bytecode"
	"github.com/djs-go/djs/internal/engine/meter"
)

func TestAClearedWorkspaceHasNothingOfItsSource(t *testing.T) {
	const everything = "{ let {a, b = 1.5} = await this.c[null], d = [...a, true]; function f(e) { return new e(`${d}`, 's', -a + b++, e = 1) }" +
		"for (;;) if (a ? b : {d}) break; else throw (a, /r/); switch (a) { case 1: try { f(class { m() {} }) } finally { b = 2 } } }"
	fresh := new(workspace)
	fresh.clear()
	for _, text := range []string{everything, everything + "eval(a)", everything[:150], strings.Repeat(everything, 100)} {
		w := new(workspace)
		_, err := w.compile(bytecode.Source{Text: text}, meter.Free{})
		assert.Equal(t, len(text) < len(everything), err != nil, err)
		w.clear()
		assert.True(t, reflect.DeepEqual(fresh, w), "after %d bytes", len(text))
	}
}
