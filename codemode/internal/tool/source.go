package tool

import (
	"context"
	"slices"
	"strings"
)

// A Source is the tools under one server's name. Any goroutine may use it.
type Source interface {
	// Known returns the latest list at once, and why the source is out of reach if it is.
	Known() (List, error)
	// Current waits until the source can take calls, and returns its list.
	Current(ctx context.Context) (List, error)
	// Relisted is Current with a list that was asked for after the call began.
	Relisted(ctx context.Context) (List, error)
	// Refresh brings Known up to date, if that takes only a moment.
	Refresh(ctx context.Context)
	Close()
}

// A List is tools in the order of their names. It is immutable, and a Source that has no
// tools to wait for.
type List []*Tool

// NewList sorts tools, and keeps the first of those with one name.
func NewList(tools []*Tool) List {
	slices.SortStableFunc(tools, func(a, b *Tool) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(tools, func(a, b *Tool) bool { return a.Name == b.Name })
}

// Find returns nil if no tool has the name.
func (l List) Find(name string) *Tool {
	if i, found := slices.BinarySearchFunc(l, name, func(t *Tool, name string) int { return strings.Compare(t.Name, name) }); found {
		return l[i]
	}
	return nil
}

func (l List) Known() (List, error)                   { return l, nil }
func (l List) Current(context.Context) (List, error)  { return l, nil }
func (l List) Relisted(context.Context) (List, error) { return l, nil }
func (List) Refresh(context.Context)                  {}
func (List) Close()                                   {}
