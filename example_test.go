package djs_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/djs-go/djs"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A script awaits a tool and hands back a result.
func Example() {
	type query struct {
		Text  string `json:"text"`
		Limit uint8  `json:"limit"`
	}
	words := func(_ context.Context, q query) ([]string, error) {
		all := strings.Fields(q.Text)
		return all[:min(int(q.Limit), len(all))], nil
	}
	sandbox := must(djs.New(djs.WithMaxFuel(1e6), djs.WithMaxHeap(8<<20)))
	check(sandbox.Set("tools.words", djs.AsyncFunc(words)))

	result := must(sandbox.Eval(context.Background(), `
		const words = await tools.words({text: "fuel bounds all work", limit: 2})
		return words.map(word => word.length)`))
	var lengths []int
	check(result.Decode(&lengths))
	fmt.Println(lengths)
	check(sandbox.Close())
	// Output: [4 6]
}

func ExampleExplain() {
	sandbox := must(djs.New(djs.WithMaxFuel(1e6)))
	_, err := sandbox.Eval(context.Background(), "function spin() {\n  for (;;);\n}\nspin()")
	fmt.Println(djs.Explain(err))
	// Output:
	// out of fuel after 1000000 units
	//   2 |   for (;;);
	//     |   ^
	//     at spin (script.js:2:3)
	//     at script.js:4:1
}

// A policy is loaded once, and each request gets a sandbox of its own with a final cap.
func ExampleSnapshot() {
	ctx := context.Background()
	loader := must(djs.New(djs.WithMaxHeap(1<<20), djs.WithFatalOOM()))
	must(loader.Eval(ctx, `let seen = 0; function allow(size) { return ++seen === 1 && "x".repeat(size) !== "" }`))
	policy := must(loader.Snapshot())

	for _, size := range []int{1, 2, 1 << 20} {
		sandbox := must(policy.New())
		fmt.Println(sandbox.Call(ctx, "allow", size))
		check(sandbox.Close())
	}
	// Output:
	// true <nil>
	// true <nil>
	// undefined out of memory under a cap of 1048576 bytes (script.js:1:65)
}

// Runs take turns on one goroutine, so a short one does not wait for an endless one.
func ExampleRun_Slice() {
	var queue []*djs.Run
	for _, src := range []string{`for (;;);`, `let n = 0; while (n < 5000) n++; n`} {
		sandbox := must(djs.New(djs.WithMaxFuel(1e6)))
		queue = append(queue, must(sandbox.Start(context.Background(), must(djs.Compile("tenant.js", src)))))
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if state, _ := queue[0].Slice(1000); state == djs.Done {
			fmt.Println(queue[0].Wait())
		} else {
			queue = append(queue, queue[0])
		}
	}
	// Output:
	// 5000 <nil>
	// undefined out of fuel after 1000000 units (tenant.js:1:1)
}

func ExampleExternal() {
	sandbox := must(djs.New())
	check(sandbox.Set("ask", djs.External()))
	run := must(sandbox.Start(context.Background(), must(djs.Compile("ask.js", `"Hello, " + await ask("name?")`))))

	fmt.Println(must(run.Slice(1e6)))
	for _, call := range run.Pending() {
		fmt.Println(call.Name(), call.Args())
		check(call.Settle("world", nil))
	}
	fmt.Println(must(run.Wait()))
	// Output:
	// Waiting
	// ask [name?]
	// Hello, world
}
