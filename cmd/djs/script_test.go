package main

import "testing"

func TestTypeScript(t *testing.T) {
	const typed = "const n: number = 2; console.log(n)"
	dir := files{
		"typed.ts": typed, "typed.js": typed, "TYPED.TS": typed, "upper.js": "import './TYPED.TS'", "this.mts": "console.log(typeof this)",
		"main.ts": "import { twice, type N } from './lib.js'; console.log(twice(2 as N))",
		"lib.ts":  "export type N = number; export const twice = (n: N) => n * 2",
	}.write(t)
	check(t, dir, []use{
		{args: "typed.ts", stdout: "2\n"},
		{args: "TYPED.TS", stdout: "2\n"},
		{args: "upper.js", stdout: "2\n"},
		{args: "main.ts", stdout: "4\n"},
		{args: "this.mts", stdout: "undefined\n"},
		{args: "check typed.ts main.ts"},
		{args: "typed.js --typescript", stdout: "2\n"},
		{args: "typed.js", code: exitScript, stderr: "^SyntaxError.*the option --typescript"},
	})
}

func TestSnippets(t *testing.T) {
	check(t, t.TempDir(), []use{
		{args: "run - --snippet --json", stdin: "```ts\nasync (): Promise<Set<number>> => new Set([1])\n```", stdout: "[1]\n"},
		{args: "check - --snippet", stdin: "```ts\n1 +;\n```", code: exitScript, stderr: `\[stdin\]:2:4`},
		{args: "eval --snippet --module 1", code: exitUsage, stderr: "takes no --script or --module"},
	})
}
