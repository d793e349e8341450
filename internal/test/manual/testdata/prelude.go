// This is what the manual's snippets assume. TestSnippetsRun adds the function main.
package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/djs-go/djs"
)

const lodash = `var _ = {sum: list => list.reduce((a, b) => a + b)}`

var (
	ctx     = context.Background()
	err     error
	sandbox = must(djs.New())
	loader  = must(djs.New())
	program = must(djs.Compile("count.js", `let n = 0; while (n < 1e5) n++; n`))
)

var path, waitingPath = filepath.Join(os.Args[1], "new.journal"), leaveWaiting(filepath.Join(os.Args[1], "waiting.journal"))

func leaveWaiting(path string) string {
	journal := must(djs.OpenJournal(path))
	s := must(djs.New(djs.WithJournal(journal)))
	check(s.Set("approve", djs.External()))
	must(must(s.StartEval(ctx, `await approve() && "approved"`)).Slice(djs.Unlimited))
	check(s.Close())
	check(journal.Close())
	return path
}

type Hit struct {
	Title string `json:"title"`
}

type order struct {
	Total float64 `json:"total"`
}

func findOrders(_ context.Context, q struct {
	Customer string `json:"customer"`
}) ([]order, error) {
	return map[string][]order{"amber": {{40}, {2.5}}}[q.Customer], nil
}

func eval(s *djs.Sandbox, source string) djs.Value { return must(s.Eval(ctx, source)) }

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(djs.Explain(err))
	}
}
