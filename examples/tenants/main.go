// Tenants runs 1,000 scripts on two goroutines. Each gets a slice of fuel in turn, so
// the ones that never end delay nobody for long.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync"

	"github.com/djs-go/djs"
)

const (
	tenants   = 1000
	workers   = 2
	sliceFuel = 10_000
	maxFuel   = 500_000
)

// Every tenth tenant loops for ever, inside a callback of sort.
const script = `
const numbers = Array.from({length: 300}, (_, i) => (i * id) % 97)
numbers.sort((a, b) => { while (id % 10 === 0); return a - b })
numbers.at(-1)`

type tenant struct {
	sandbox *djs.Sandbox
	run     *djs.Run
	slices  int
}

func admit(program *djs.Program, id int) (t *tenant, err error) {
	t = &tenant{}
	if t.sandbox, err = djs.New(djs.WithMaxFuel(maxFuel), djs.WithMaxHeap(1<<20)); err != nil {
		return nil, err
	}
	if err := t.sandbox.Set("id", id); err != nil {
		return nil, err
	}
	t.run, err = t.sandbox.Start(context.Background(), program)
	return t, err
}

// serve gives each tenant one slice, and sends it to the back of the queue unless it is done.
func serve(queue chan *tenant, done chan<- *tenant) {
	for t := range queue {
		t.slices++
		switch state, _ := t.run.Slice(sliceFuel); state { // Wait has the error too
		case djs.Runnable:
			queue <- t
		case djs.Waiting:
			go func() { <-t.run.Ready(); queue <- t }()
		case djs.Done:
			done <- t
		}
	}
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	program, err := djs.Compile("tenant.js", script)
	if err != nil {
		return err
	}
	queue, done := make(chan *tenant, tenants), make(chan *tenant, tenants)
	for id := range tenants {
		t, err := admit(program, id)
		if err != nil {
			return err
		}
		queue <- t
	}
	var pool sync.WaitGroup
	for range workers {
		pool.Go(func() { serve(queue, done) })
	}
	var finished, stopped, mostToFinish, mostToStop int
	for range tenants {
		t := <-done
		if _, err := t.run.Wait(); err == nil {
			finished, mostToFinish = finished+1, max(mostToFinish, t.slices)
		} else if errors.As(err, new(*djs.LimitError)) {
			stopped, mostToStop = stopped+1, max(mostToStop, t.slices)
		} else {
			return err
		}
		if err := t.sandbox.Close(); err != nil {
			return err
		}
	}
	close(queue)
	pool.Wait()
	fmt.Println(finished, "finished, and", stopped, "ran out of fuel after", mostToStop, "slices")
	fmt.Println("those that finished took under half as many turns:", mostToFinish < mostToStop/2)
	return nil
}
