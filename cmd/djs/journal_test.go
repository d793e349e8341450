package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/djs-go/djs"
)

func TestAJournalEndsTheSameWayAgain(t *testing.T) {
	dir := files{
		"ok.js":    "import './lib.js'; console.log('once'); throw Error([Math.random(), Date.now(), input.n, await tools.ask()])",
		"lib.js":   "",
		"spin.js":  "for (;;);",
		"in.json":  `{"n": 1}`,
		"ask.json": `{"tools.ask": {"answers": [{"result": "first"}]}}`,
	}.write(t)
	args := strings.Fields("ok.js --journal j --input in.json --tools ask.json")
	first := execute(t, dir, "", args...)
	require.Equal(t, "once\n", first.stdout)
	require.Contains(t, first.stderr, ",1,first")
	writeFile(t, filepath.Join(dir, "ask.json"), `{"tools.ask": {"answers": [{"result": "second"}]}}`)
	writeFile(t, filepath.Join(dir, "lib.js"), "throw 'changed'")
	assert.Equal(t, outcome{exitScript, "", first.stderr}, execute(t, dir, "", args...))

	check(t, dir, []use{
		{args: "spin.js --journal spin --fuel 1e5", code: exitFuel, stderr: "^out of fuel after 100000 .*new journal"},
		{args: "spin.js --journal spin --fuel none", code: exitFuel, stderr: "^out of fuel after 100000 .*new journal"},
	})
}

func TestARunThatTimedOutGoesOn(t *testing.T) {
	s := newShop(t)
	const code = "await tools.shop.pay({amount: 1}); await new Promise(go => setTimeout(go, 300)); tools.shop.pay({amount: 2})"
	check(t, s.dir, []use{
		{args: "eval --mcp servers.json --journal j --timeout 1ns", eval: code, code: exitLimit, stderr: "out of time"},
		{args: "eval --mcp servers.json --journal j --json", eval: code, stdout: "{\"amount\":3}\n"},
		{args: "eval --mcp servers.json --journal j --json", eval: code, stdout: "{\"amount\":3}\n"},
	})
	assert.EqualValues(t, 3, s.paid.Load())
}

func TestAJournalThatCannotBeUsedIsLeftAsItIs(t *testing.T) {
	dir := files{"notes.txt": "my notes\n", "in.json": "1", "other.json": "2"}.write(t)
	require.Equal(t, exitOK, execute(t, dir, "", "eval", "--journal", "j", "--input", "in.json", "input").code)
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		return string(data)
	}
	recorded := read("j")
	writeFile(t, filepath.Join(dir, "damaged"), strings.Replace(recorded, "input", "inpot", 1))
	held, err := djs.OpenJournal(filepath.Join(dir, "held"))
	require.NoError(t, err)
	check(t, dir, []use{
		{args: "eval --journal j --input in.json 2", code: exitUsage, stderr: "^djs: the journal cannot be used: .*other source"},
		{args: "eval --journal j --input other.json input", code: exitUsage, stderr: "^djs: the journal cannot be used: .*other data"},
		{args: "eval --journal j input", code: exitUsage, stderr: "^djs: the journal cannot be used: .*set input"},
		{args: "eval --journal notes.txt 1", code: exitUsage, stderr: "does not begin as a journal does"},
		{args: "eval --journal damaged --input in.json input", code: exitUsage, stderr: "it is damaged"},
		{args: "eval --journal held 1", code: exitUsage, stderr: "in use by another process"},
		{args: "eval --journal nowhere/j 1", code: exitUsage, stderr: "nowhere.j"},
		{args: "eval --journal - 1", code: exitUsage, stderr: "--journal needs a file"},
		{args: "repl --journal j", code: exitUsage, stderr: "the REPL does not take it"},
	})
	require.NoError(t, held.Close())
	assert.Equal(t, recorded, read("j"))
	assert.Equal(t, "my notes\n", read("notes.txt"))
}
