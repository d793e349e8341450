package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/djs-go/djs"
	"github.com/djs-go/djs/codemode"
	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/runs"
)

func stateOf(run *runs.Run) string {
	switch {
	case run.Ended:
		return "ended"
	case run.Has(journal.Held):
		return "waiting"
	case run.Has(journal.Approved, journal.Rejected):
		return "answered"
	}
	return "unfinished"
}

func listRuns(folder runs.Folder) error {
	all, unread := readRuns(folder)
	text := "RUN\tSTATE\tCHANGED\tWAITS FOR\n"
	for _, run := range all {
		var tools []string
		for _, call := range run.Open {
			if call.Stage == journal.Held {
				tools = append(tools, visible(codemode.CalledTool(traceOf(call))))
			}
		}
		text += fmt.Sprintf("%s\t%s\t%s\t%s\n", run.ID, stateOf(run), run.Changed.Format(time.RFC3339), strings.Join(slices.Compact(tools), ", "))
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, err := table.Write([]byte(text))
	return errors.Join(err, table.Flush(), unread)
}

var stageWords = map[journal.Stage]string{
	journal.Held: "waits for approval", journal.Approved: "is approved", journal.Rejected: "is rejected",
	journal.LetThrough: "has been sent, and has no answer", journal.Unstaged: "has no answer",
}

// showRun puts the calls last, and the script behind a margin, so that no script can pass for a call.
func showRun(folder runs.Folder, id string) error {
	run, err := folder.Find(id)
	if err != nil {
		return err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s, since %s\n\n", run.ID, stateOf(run), run.Changed.Format(time.RFC3339))
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n", "\t", "  ").Replace(run.Source), "\n")
	numbered := func(n int) string { return fmt.Sprintf("%4d | %s\n", n, visible(lines[n-1])) }
	for i := range lines {
		text.WriteString(numbered(i + 1))
	}
	for _, call := range run.Open {
		fmt.Fprintf(&text, "\ncall %d %s:\n  %s\n", call.Number, stageWords[call.Stage], spellCall(call))
		if call.Line >= 1 && call.Line <= len(lines) {
			text.WriteString(numbered(call.Line))
		}
	}
	_, err = os.Stdout.WriteString(text.String())
	return err
}

func traceOf(call runs.Call) djs.CallTrace {
	trace := djs.CallTrace{Name: call.Function}
	for _, argument := range call.Arguments {
		trace.Args = append(trace.Args, djs.Value(argument))
	}
	return trace
}

// spellCall gives the whole of the argument, as the JSON that its server will get.
func spellCall(call runs.Call) string {
	const afterNames = 2
	argument := []byte("{}")
	if trace := traceOf(call); len(trace.Args) > afterNames && !trace.Args[afterNames].IsUndefined() {
		argument = call.Arguments[afterNames].AppendJSON(nil)
	}
	return visible(codemode.CalledTool(traceOf(call)) + "(" + string(argument) + ")")
}

// visible spells out what a person could not see, or what would reorder the rest, as JSON does.
func visible(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) && !unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			shown.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&shown, `\u%04x`, unit)
		}
	}
	return shown.String()
}
