// Package acceptance tests the engine's promises from end to end, over the scripts
// in the module's testdata folder. It has only tests.
package acceptance
