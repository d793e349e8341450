// Policy loads a tenant's rule once, and calls it for each request in a fresh sandbox
// with small, final limits.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/djs-go/djs"
)

const rule = `
const editors = new Set(["admin", "editor"])
function allow({role, method}) {
	if (role === "greedy") for (const hoard = [];;) try { hoard.push("x".repeat(1e5)) } catch {}
	if (role === "slow") for (;;);
	if (role === "sly") editors.add("guest")
	return method === "GET" || editors.has(role)
}`

type request struct {
	Role   string `json:"role"`
	Method string `json:"method"`
}

func load(ctx context.Context) (_ *djs.Snapshot, err error) {
	sandbox, err := djs.New(djs.WithMaxFuel(1e6), djs.WithMaxHeap(1<<20), djs.WithFatalOOM(), djs.WithFrozenBuiltins())
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, sandbox.Close()) }()
	if _, err := sandbox.Eval(ctx, rule); err != nil {
		return nil, err
	}
	return sandbox.Snapshot()
}

// decide may be called from any number of goroutines.
func decide(ctx context.Context, policy *djs.Snapshot, r request) (allowed bool, err error) {
	sandbox, err := policy.New()
	if err != nil {
		return false, err
	}
	verdict, err := sandbox.Call(ctx, "allow", r)
	if err = errors.Join(err, sandbox.Close()); err != nil {
		return false, err
	}
	err = verdict.Decode(&allowed)
	return allowed, err
}

func main() {
	ctx := context.Background()
	policy, err := load(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range []request{{"editor", "PUT"}, {"sly", "GET"}, {"guest", "PUT"}, {"greedy", "GET"}, {"slow", "GET"}} {
		allowed, err := decide(ctx, policy, r)
		if limit, ok := errors.AsType[*djs.LimitError](err); ok {
			fmt.Println(r, "is denied: the rule ran out of", limit.Resource)
		} else if err != nil {
			log.Fatal(err)
		} else {
			fmt.Println(r, allowed)
		}
	}
}
