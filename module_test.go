package djs_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestTheHostOffersModulesAndCallsExports(t *testing.T) {
	t.Parallel()
	s := newSandbox(t, djs.WithModules(fstest.MapFS{"lib/twice.ts": {Data: []byte(`export const twice = (s: string) => s + s`)}}))
	require.NoError(t, s.SetModule("host:kv", map[string]*djs.HostFunc{"get": djs.AsyncFuncOf(func(key string) string { return "<" + key + ">" })}))
	plugin, err := djs.Compile("plugin.ts", `import {get} from "host:kv"
		import {twice} from "./lib/twice.js"
		export async function handle(key: string) { return twice(await get(key)) }
		export default { name: "p", describe() { return this.name } }`, djs.AsModule(), djs.AsTypeScript())
	require.NoError(t, err)
	_, err = s.Call(t.Context(), "plugin.ts#handle")
	assert.ErrorContains(t, err, "no module named plugin.ts has run")
	_, err = s.Run(t.Context(), plugin)
	require.NoError(t, err)
	snapshot, err := s.Snapshot()
	require.NoError(t, err)
	child, err := snapshot.New(djs.WithFrozenBuiltins())
	require.NoError(t, err)

	for path, want := range map[string]string{"plugin.ts#handle": "<a><a>", "plugin.ts#default.describe": "p", "lib/twice.ts#twice": "aa"} {
		run, err := child.StartCall(t.Context(), path, "a")
		require.NoError(t, err)
		result, err := run.Wait()
		require.NoError(t, err, path)
		assert.Equal(t, want, result.String())
	}
	_, err = child.Call(t.Context(), "plugin.ts#missing")
	assert.ErrorContains(t, err, "plugin.ts#missing is undefined")
	assert.Contains(t, child.Declarations(), `declare module "host:kv"`)
	assert.ErrorContains(t, s.SetModule("host:x", map[string]*djs.HostFunc{"f": nil}), "f is nil")

	eval(t, s, `globalThis["a#b"] = () => "a global"`)
	result, err := s.Call(t.Context(), "a#b")
	require.NoError(t, err)
	assert.Equal(t, "a global", result.String())
}

func TestJavaScriptWithTypesNamesTheOption(t *testing.T) {
	t.Parallel()
	_, err := djs.Compile("a.js", `const n: number = 1`)
	assert.ErrorIs(t, err, djs.ErrNeedsTypeScript)
	assert.ErrorContains(t, err, "AsTypeScript")
	assert.Equal(t, "1", eval(t, newSandbox(t, djs.WithEval(djs.AsTypeScript())), `const n: number = 1; n`))
}
