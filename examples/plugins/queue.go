package main

import "sync"

// A queue hands out cores by order of arrival.
type queue struct {
	mu      sync.Mutex
	free    int
	waiting []place
}

type place chan struct{} // closed when it has a core

// trade gives back cores and joins the queue in one step, so that nobody gets two turns between.
func (q *queue) trade(cores int, join bool) (last place) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if join {
		last = make(place)
		q.waiting = append(q.waiting, last)
	}
	for q.free += cores; q.free > 0 && len(q.waiting) > 0; q.free-- {
		close(q.waiting[0])
		q.waiting = q.waiting[1:]
	}
	return last
}
