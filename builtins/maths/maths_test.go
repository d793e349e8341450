package maths_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/jstest"
	"github.com/djs-go/djs/interp"
)

func TestMath(t *testing.T) {
	jstest.Cases{
		{`[Math.max(), Math.min(), Math.max(1, "3", 2), Math.min(1, NaN, 0), 1 / Math.max(-0, 0, -0), 1 / Math.min(0, -0, 0)]`, "-Infinity,Infinity,3,NaN,Infinity,-Infinity"},
		{`let n = 0; Math.max(NaN, {valueOf() { return n++ }}, {valueOf() { return n++ }}); n`, "2"},
		{`[Math.round(2.5), 1 / Math.round(-0.5), Math.sign(-3), 1 / Math.sign(-0), Math.trunc(-1.9), Math.ceil("1.1")]`, "3,-Infinity,-1,-Infinity,-1,2"},
		{`[Math.clz32(1), Math.clz32(), Math.imul(0xffffffff, 5), Math.fround(1.1), Math.f16round(1.1), Math.fround(1e39)]`, "31,32,-5,1.100000023841858,1.099609375,Infinity"},
		{`[Math.hypot(), Math.hypot(3, 4), Math.hypot(NaN, Infinity), Math.hypot(NaN, 1), Math.hypot(...Array(900).fill(2))]`, "0,5,Infinity,NaN,60"},
		{`[Math.pow(10, 308), Math.log10(1000), Math.cbrt(27), Math.atan2(1, 1) * 4 === Math.PI, Math.SQRT1_2]`, "1e+308,3,3,true,0.7071067811865476"},
		{`Math.sumPrecise([1e20, 0.1, -1e20])`, "0.1"},
		{`Math.sumPrecise([1, "2"])`, `throws TypeError: Math.sumPrecise adds only numbers, not "2"`},
		{`let sum = 0; for (let i = 0; i < 4000; i++) { const r = Math.random(); if (!(r >= 0 && r < 1)) throw r; sum += r } Math.round(sum / 400)`, "5"},
	}.Run(t)
}

func TestRandomFollowsTheSeedAndSnapshots(t *testing.T) {
	const draw = "Math.random()"
	vm := jstest.New(t, interp.Config{Seed: 1})
	first := jstest.Eval(vm, draw)
	assert.Equal(t, first, jstest.Eval(jstest.New(t, interp.Config{Seed: 1}), draw))
	assert.NotEqual(t, first, jstest.Eval(jstest.New(t, interp.Config{Seed: 2}), draw))

	image, err := vm.Snapshot()
	require.NoError(t, err)
	second := jstest.Eval(vm, draw)
	assert.NotEqual(t, first, second)
	for seed, same := range map[uint64]bool{1: true, 2: false} {
		config := *vm.Config()
		config.Seed = seed
		restored, err := image.New(config)
		require.NoError(t, err)
		assert.Equal(t, same, second == jstest.Eval(restored, draw), "seed %d", seed)
		restored.Close()
	}
}
