package djs_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

func TestSandboxesOfOneSnapshotDeclareOnlyTheirOwn(t *testing.T) {
	first := newSandbox(t)
	for _, name := range []string{"a", "ab", "abc"} {
		set(t, first, name, djs.FuncOf(func() {}))
	}
	snapshot, err := first.Snapshot()
	require.NoError(t, err)
	second, err := snapshot.New()
	require.NoError(t, err)
	defer func() { assert.NoError(t, second.Close()) }()
	set(t, first, "x", djs.FuncOf(func() {}))
	set(t, second, "y", djs.FuncOf(func() {}))
	set(t, second, "ab", 1)
	declared := func(names ...string) string {
		return "declare function " + strings.Join(names, "(): void;\ndeclare function ") + "(): void;\n"
	}
	assert.Equal(t, declared("a", "ab", "abc", "x"), first.Declarations())
	assert.Equal(t, declared("a", "abc", "y"), second.Declarations())
}
