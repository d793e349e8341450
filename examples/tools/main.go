// Tools is a host whose scripts, written by a model, await its tools and reshape what they return.
package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/djs-go/djs"
)

type query struct {
	Customer string `json:"customer"`
	Limit    int    `json:"limit,omitempty" jsonschema:"the most orders to return"`
}

type order struct {
	ID    int     `json:"id"`
	Total float64 `json:"total"`
}

func findOrders(_ context.Context, q query) ([]order, error) {
	orders := map[string][]order{"amber": {{1, 40}, {2, 2.5}}, "quartz": {{3, 99}}}[q.Customer]
	if orders == nil {
		return nil, fmt.Errorf("no customer is called %q", q.Customer)
	}
	if q.Limit > 0 {
		orders = orders[:min(q.Limit, len(orders))]
	}
	return orders, nil
}

var attempts = []string{
	`await tools.orders({customer: "amber", limit: "ten"})`,
	`const spend = {}
	await Promise.all(["amber", "quartz"].map(async customer => {
		const orders = await tools.orders({customer})
		spend[customer] = orders.reduce((sum, order) => sum + order.total, 0)
	}))
	return spend`,
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	sandbox, err := djs.New(djs.WithMaxFuel(1e7), djs.WithMaxHeap(16<<20))
	if err != nil {
		return err
	}
	tool := djs.AsyncFunc(findOrders, djs.FuncDoc("Lists a customer's orders."), djs.FuncQuota(20), djs.FuncTimeout(10*time.Second))
	if err := sandbox.Set("tools.orders", tool); err != nil {
		return err
	}
	fmt.Print(sandbox.Declarations()) // this goes in the prompt

	for _, script := range attempts {
		var spend map[string]float64
		result, err := sandbox.Eval(ctx, script)
		if err == nil {
			err = result.Decode(&spend)
		}
		if err != nil {
			fmt.Println(djs.Explain(err)) // and this goes back to the model
			continue
		}
		fmt.Println(spend)
	}
	return sandbox.Close()
}
