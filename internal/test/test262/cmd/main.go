// This command runs test262, or the parts of it that its arguments name, and
// compares the failures with the known ones.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/djs-go/djs/internal/test/test262"
)

func main() {
	log.SetFlags(0)
	var mode test262.Mode
	root := flag.String("root", "", "the test262 checkout")
	sample := flag.Int("sample", 0, "run only this many files, chosen with a fixed seed")
	verbose := flag.Bool("v", false, "print failures in full, and what was left out")
	all := flag.Bool("all", false, "print the known failures too")
	flag.BoolVar(&mode.Stress, "stress", false, "move every cell at each allocation")
	flag.Int64Var(&mode.Slice, "slice", 0, "also run in slices of this size, and compare the fuel")
	flag.BoolVar(&mode.Reference, "reference", false, "also run in the reference mode, and compare the fuel")
	flag.Parse()

	suite, err := test262.Open(os.DirFS(*root))
	if err != nil {
		log.Fatal(err)
	}
	var known map[string]bool
	if !*all {
		known = test262.KnownFailures()
	}
	prefixes := flag.Args()
	if len(prefixes) == 0 {
		prefixes = test262.Folders
	}
	names, err := suite.List(prefixes)
	if err != nil || len(names) == 0 {
		log.Fatal("no tests found: ", err)
	}
	if *sample > 0 && *sample < len(names) {
		rand.New(rand.NewPCG(262, 0)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		names = names[:*sample]
		slices.Sort(names)
	}
	// The live heap is tiny, so Go's collector would otherwise run all the time.
	debug.SetGCPercent(800)
	if !report(names, runAll(suite, names, mode), known, *verbose) {
		os.Exit(1)
	}
}

func runAll(suite *test262.Suite, names []string, mode test262.Mode) []test262.Result {
	results := make([]test262.Result, len(names))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(names)); i = next.Add(1) - 1 {
				results[i] = suite.Run(names[i], mode)
			}
		})
	}
	workers.Wait()
	return results
}

// report prints the results, and returns whether the failures are the known ones.
func report(names []string, results []test262.Result, known map[string]bool, verbose bool) bool {
	leftOut := map[string]int{}
	var passed, failed, surprises int
	for i, result := range results {
		switch {
		case result.LeftOut != "":
			leftOut[result.LeftOut]++
		case result.Failure == nil:
			if passed++; known[names[i]] {
				surprises++
				fmt.Printf("PASS %s: remove it from the known failures\n", names[i])
			}
		default:
			if failed++; !known[names[i]] {
				surprises++
				text := result.Failure.Error()
				if !verbose {
					text, _, _ = strings.Cut(text, "\n")
				}
				fmt.Printf("FAIL %s: %s\n", names[i], text)
			}
		}
	}
	if verbose {
		for _, feature := range slices.Sorted(maps.Keys(leftOut)) {
			fmt.Printf("left out for %s: %d\n", feature, leftOut[feature])
		}
	}
	fmt.Printf("test262: %d passed, %d failed, %d left out\n", passed, failed, len(results)-passed-failed)
	return surprises == 0
}
