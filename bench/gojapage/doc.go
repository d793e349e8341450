// Package gojapage has only a test, which runs the Go blocks of docs/goja.md. It is in this
// module so that the root module does not depend on goja.
package gojapage
