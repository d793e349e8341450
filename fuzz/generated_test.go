package fuzz

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	gofuzz "github.com/google/gofuzz"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs/internal/test/nodetest"
)

var (
	firstSeed = flag.Int64("seed", 0, "the seed of the first generated program")
	programs  = flag.Int64("programs", 60, "how many programs to generate")
)

// checkGenerated checks every invariant. With -artifacts, the program is kept.
func checkGenerated(t *testing.T, source string, l limits) (result string, unlimited bool) {
	defer func() {
		if t.Failed() {
			keep(t, source)
		}
	}()
	checkLimits(t, source, l)
	result, unlimited = checkModes(t, source, 5_000_000)
	require.False(t, strings.HasPrefix(result, "throws"), "a generated program is valid and catches everything: %s", result)
	return result, unlimited
}

func keep(t *testing.T, source string) {
	assert.NoError(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "program.js"), []byte(source), 0o600))
}

// inNode runs a program in a realm of its own, promise jobs included.
const inNode = `source => {
	const vm = require("vm"), realm = vm.createContext({}, {microtaskMode: "afterEvaluate"});
	process.removeAllListeners("unhandledRejection").on("unhandledRejection", () => {});
	vm.runInContext(source + ".then(text => { globalThis.result = text.toWellFormed() })", realm);
	return realm.result;
}`

func TestGeneratedPrograms(t *testing.T) {
	var names, sources, results []string
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		name := fmt.Sprint("seed ", seed)
		t.Run(name, func(t *testing.T) {
			source, l := generate[program](gofuzz.NewWithSeed(seed))
			if result, unlimited := checkGenerated(t, source, l); unlimited && len(result) < 1<<15 {
				names, sources, results = append(names, name), append(sources, source), append(results, result)
			}
		})
	}
	t.Run("node agrees", func(t *testing.T) {
		require.Greater(t, int64(len(sources)), *programs*3/4, "most programs run to their end")
		for i, want := range nodetest.Map[string](t, inNode, sources) {
			if want != results[i] {
				t.Run(names[i], func(t *testing.T) {
					keep(t, sources[i])
					assert.Equal(t, want, results[i])
				})
			}
		}
	})
}

func TestSweepsOfTheBuiltins(t *testing.T) {
	finished := int64(0)
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			source, l := generate[sweep](gofuzz.NewWithSeed(seed))
			if _, unlimited := checkGenerated(t, source, l); unlimited {
				finished++
			}
		})
	}
	assert.Greater(t, finished, *programs*3/4, "most sweeps run to their end")
}
