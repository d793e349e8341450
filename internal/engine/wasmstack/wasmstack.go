// Package wasmstack keeps deep recursion from crashing a WebAssembly host. There,
// Go's calls also take the host's stack, which is small and cannot grow.
package wasmstack

import "runtime"

// Needed is false on every other platform, where Empty does nothing.
const Needed = runtime.GOARCH == "wasm"

// Empty frees the host's stack, as every switch of goroutines does. Recursion that
// a script controls calls it every few hundred frames.
func Empty() {
	if Needed {
		runtime.Gosched()
	}
}
