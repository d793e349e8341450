package array_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs/heap"
	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestSpreadOutIndexesTakeLittleRoom(t *testing.T) {
	vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: 4 << 20}})
	assert.Equal(t, "true:1999,true:1999", jstest.Eval(vm, `[[], {}].map(a => {
		for (let i = 0; i < 2000; i++) a[i * 1000] = i
		return Object.values(a).every((v, i) => v === i) + ":" + a[1999000]
	}).join()`))
}

func TestObjectsWithATenthOfTheirIndexesTakeLittleRoom(t *testing.T) {
	jstest.SkipUnderStress(t)
	// With all their holes, these would take 8 MB.
	vm := jstest.New(t, interp.Config{Heap: heap.Config{Cap: 6 << 20}})
	assert.Equal(t, "true", jstest.Eval(vm, `Array.from({length: 100}, () => {
		const byId = {};
		for (let i = 0; i < 1000; i++) byId[i * 10] = i
		return byId
	}).every(byId => Object.entries(byId).every(([id, v], i) => v === i && id == i * 10) && !(9995 in byId))`))
}

func TestSparseArraysThatFillUp(t *testing.T) {
	jstest.Cases{
		{`const a = []; a.x = 1; for (let i = 1500; i--;) a[i] = i; a.push(1500); [a.every((v, i) => v === i), Object.keys(a).length, a.x].join()`, "true,1502,1"},
		{`const a = []; a[1100] = "z"; for (let i = 0; i < 1099; i++) a[i] = i; [a.length, 1099 in a, a.pop(), a[1098]].join()`, "1101,false,z,1098"},
		{`const a = Object.defineProperty([], 1500, {value: "fixed"}); for (let i = 1501; i--;) a[i] = i; a.length = 0; [a.length, a[1500], a[1499]].join()`, "1501,fixed,1499"},
		{`const a = Object.setPrototypeOf([], {set 3(v) { this.seen = v }}); for (let i = 1500; i--;) a[i] = i; [a.seen, Object.hasOwn(a, 3)].join()`, "3,false"},
	}.Run(t)
}
