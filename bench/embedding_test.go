package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"strconv"
	"testing"

	"github.com/dop251/goja"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

var lodashFlag = flag.String("lodash", "", "the path of lodash.js (default: install it with npm)")

func lodashSource(b *testing.B) string {
	path := *lodashFlag
	if path == "" {
		path = "libraries/node_modules/lodash/lodash.js"
		if _, err := os.Stat(path); err != nil {
			require.NoError(b, bundle("libraries", nil))
		}
	}
	source, err := os.ReadFile(path)
	require.NoError(b, err)
	return string(source)
}

// BenchmarkWarmStart gets an engine that has lodash, and calls one of its functions.
// goja has no snapshots, so it runs lodash each time, with or without compiling it.
func BenchmarkWarmStart(b *testing.B) {
	const use, want = `_.sum([1, 2, 3])`, "6"
	source := lodashSource(b)
	b.Run("engine=djs", func(b *testing.B) {
		loader, err := djs.New()
		require.NoError(b, err)
		_, err = loader.Eval(b.Context(), source)
		require.NoError(b, err)
		snapshot, err := loader.Snapshot()
		require.NoError(b, err)
		for b.Loop() {
			sandbox, err := snapshot.New()
			require.NoError(b, err)
			sum, err := sandbox.Eval(b.Context(), use)
			require.NoError(b, errors.Join(err, sandbox.Close()))
			require.Equal(b, want, sum.String())
		}
	})
	compiled := goja.MustCompile("lodash.js", source, false)
	withGoja := func(load func(*goja.Runtime) (goja.Value, error)) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				vm := goja.New()
				_, err := load(vm)
				require.NoError(b, err)
				sum, err := vm.RunString(use)
				require.NoError(b, err)
				require.Equal(b, want, sum.String())
			}
		}
	}
	b.Run("engine=goja", withGoja(func(vm *goja.Runtime) (goja.Value, error) { return vm.RunString(source) }))
	b.Run("engine=goja-precompiled", withGoja(func(vm *goja.Runtime) (goja.Value, error) { return vm.RunProgram(compiled) }))
}

type shopOrder struct {
	ID       int    `json:"id"`
	Customer int    `json:"customer"`
	Status   string `json:"status"`
	Placed   string `json:"placed"`
	Items    []struct {
		SKU string `json:"sku"`
		Qty int    `json:"qty"`
	} `json:"items"`
}

// BenchmarkToolResult brings 1 MB of orders to a script in a new engine: to djs from a
// tool, in each form that a tool may have them, and to goja as text for JSON.parse.
func BenchmarkToolResult(b *testing.B) {
	text := shopData(1_000_000 * 5 / 3)["orders"]
	var structs []shopOrder
	var maps any
	require.NoError(b, errors.Join(json.Unmarshal([]byte(text), &structs), json.Unmarshal([]byte(text), &maps)))
	want := strconv.Itoa(len(structs))
	withDJS := func(result any) func(*testing.B) {
		return func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			tool := djs.Func(func(context.Context, struct{}) (any, error) { return result, nil })
			for b.Loop() {
				sandbox, err := djs.New()
				require.NoError(b, err)
				require.NoError(b, sandbox.Set("orders", tool))
				length, err := sandbox.Eval(b.Context(), `orders().length`)
				require.NoError(b, errors.Join(err, sandbox.Close()))
				require.Equal(b, want, length.String())
			}
		}
	}
	b.Run("engine=djs-structs", withDJS(structs))
	b.Run("engine=djs-maps", withDJS(maps))
	b.Run("engine=djs-raw", withDJS(json.RawMessage(text)))
	b.Run("engine=goja", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			vm := goja.New()
			require.NoError(b, vm.Set("text", text))
			length, err := vm.RunString(`JSON.parse(text).length`)
			require.NoError(b, err)
			require.Equal(b, want, length.String())
		}
	})
}
