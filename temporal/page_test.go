package temporal_test

import (
	"context"
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/djs-go/djs"
	djstemporal "github.com/djs-go/djs/temporal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"
)

type fakeBank struct{}

func (fakeBank) Refund(_ context.Context, key string, order json.RawMessage) (string, error) {
	return key + " " + string(order), nil
}

func readPage(t *testing.T) string {
	page, err := os.ReadFile("../docs/temporal.md")
	require.NoError(t, err)
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func TestThePagesExample(t *testing.T) {
	t.Parallel()
	c, command := djstemporal.Connect(t)
	ctx, bank := t.Context(), fakeBank{}
	var err error

	refund := func(ctx context.Context, call djstemporal.Call) (any, error) {
		return bank.Refund(ctx, call.Key, call.Args[0]) // Key is the idempotency key
	}
	w := worker.New(c, "scripts", worker.Options{})
	err = djstemporal.Register(w, map[string]djstemporal.Tool{
		"bank.refund": {Func: refund, NeedsApproval: true},
	}, djs.WithMaxFuel(1e9), djs.WithMaxHeap(32<<20))
	require.NoError(t, err)
	err = w.Start()
	require.NoError(t, err)
	defer w.Stop()

	run, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{TaskQueue: "scripts"}, djstemporal.Workflow, djstemporal.Script{
		Source: `await bank.refund({order: input.order})`,
		Input:  json.RawMessage(`{"order": 7}`),
	})
	require.NoError(t, err)

	lines := regexp.MustCompile(`(?m)^temporal .*`).FindAllString(strings.ReplaceAll(readPage(t), "-w ID", "-w "+run.GetID()), -1)
	require.Len(t, lines, 2)
	shown := command(lines[0])
	assert.Contains(t, shown, `"args":[{"order":7}]`)
	key := regexp.MustCompile(`"key":"(.*?)"`).FindStringSubmatch(shown)
	require.NotNil(t, key, shown)
	command(strings.Replace(lines[1], "KEY", key[1], 1))
	var result string
	require.NoError(t, run.Get(ctx, &result))
	assert.Equal(t, key[1]+` {"order":7}`, result)
}

func TestThePagesBlocksAreThatExample(t *testing.T) {
	source, err := os.ReadFile("page_test.go")
	require.NoError(t, err)
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	example := words(strings.ReplaceAll(string(source), "require.NoError(t, err)", ""))
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(readPage(t), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.Contains(t, example, words(block[1]))
	}
}
