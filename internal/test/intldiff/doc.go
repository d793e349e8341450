// Package intldiff compares Intl with node 26, on seeded random cases. Its test is skipped
// unless DJS_NODE26 is that program's path.
//
// Each file in testdata declares kinds of cases, with the helpers of draw.js. Node draws
// the cases and answers them, and then djs answers them. For one kind, with its differences:
//
//	go test ./internal/test/intldiff -v -run /numbers -args -cases 5000 -seed 2 -show 20
package intldiff
