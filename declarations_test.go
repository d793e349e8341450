package djs_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/djs-go/djs"
)

func TestDeclarations(t *testing.T) {
	type node struct { // the DOM has a Node
		Title    string    `json:"title" jsonschema:"ends a comment */ here"`
		Seen     time.Time `json:"last-seen,omitzero"`
		Children []*node   `json:"children,omitempty"`
	}
	s := newSandbox(t)
	set(t, s, "gone.f", djs.External())
	set(t, s, "gone", 1)
	set(t, s, "tools.tree", djs.AsyncFunc(func(context.Context, string) (node, error) { return node{}, nil }, djs.FuncDoc("Reads a tree.")))
	set(t, s, "tools.ask", djs.External(djs.FuncSchema(parseSchema(t, `{"properties": {"to": {"enum": ["a", "b"]}, "n": {"type": "integer"}}, "required": ["to"]}`))))
	set(t, s, "log", djs.Func(echo[djs.Args]))
	assert.Equal(t, `type Args = unknown[] | null;
type Node2 = {
  /** ends a comment *\/ here */
  title: string;
  "last-seen"?: Date;
  children?: Array<Node2 | null>;
};
declare function log(...args: unknown[]): Args;
declare const tools: {
  ask(argument: {
    n?: number;
    to: "a" | "b";
  }): Promise<unknown>;
  /** Reads a tree. */
  tree(argument: string): Promise<Node2>;
};
`, s.Declarations())
}
