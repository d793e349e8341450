package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/djs-go/djs/internal/host/journal"
	"github.com/djs-go/djs/internal/host/runs"
)

func newRunsCommand() *cobra.Command {
	var state string
	cmd := &cobra.Command{
		Use:   "runs --state DIR COMMAND",
		Short: "See the runs that djs mcp keeps, and approve or reject their calls",
		Example: `  djs runs --state state list
  djs runs --state state show RUN
  djs runs --state state approve RUN --call 2`,
		Args: noOperand,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return wrongUsage(cmd, "one of list, show, approve, reject and remove is missing")
		},
	}
	cmd.PersistentFlags().StringVar(&state, "state", "", "the `DIR` that djs mcp was given")
	add := func(use, short string, args cobra.PositionalArgs, do func(runs.Folder, []string) error) *cobra.Command {
		sub := &cobra.Command{Use: use, Short: short, Args: args, RunE: func(sub *cobra.Command, args []string) error {
			if state == "" {
				return wrongUsage(sub, "--state is missing")
			} else if _, err := os.Stat(state); err != nil {
				return fmt.Errorf("--state: %w", fileError(state, err))
			}
			return do(runs.Folder(state), args)
		}}
		cmd.AddCommand(sub)
		return sub
	}
	add("list", "List the runs, oldest first", noOperand, func(folder runs.Folder, _ []string) error { return listRuns(folder) })
	add("show RUN", "Show a run's script, and the calls that it waits for", oneOperand("RUN"), func(folder runs.Folder, args []string) error { return showRun(folder, args[0]) })

	call := newFlag(parseSlice, "the number of a call, as show gives it", "")
	for _, d := range []decision{{"approve", "approved", journal.Approved}, {"reject", "rejected", journal.Rejected}} {
		add(d.verb+" RUN", "Mark the calls that a run waits for as "+d.done, oneOperand("RUN"), func(folder runs.Folder, args []string) error {
			return d.apply(folder, args[0], call.value)
		}).Flags().Var(&call, "call", "answer only the call with the number `N`")
	}

	var ended bool
	add("remove RUN... | --ended", "Remove runs that wait for nobody; for a run of a session, the session", cobra.ArbitraryArgs, func(folder runs.Folder, ids []string) error {
		if ended == (len(ids) > 0) {
			return wrongUsage(cmd, "remove takes either RUN or --ended")
		} else if ended {
			return removeEnded(folder)
		}
		return removeRuns(folder, ids)
	}).Flags().BoolVar(&ended, "ended", false, "remove every run that has ended, but those of sessions")
	return cmd
}

// readRuns goes on after a journal that cannot be read.
func readRuns(folder runs.Folder) (all []*runs.Run, err error) {
	names, err := folder.Names()
	for _, name := range names {
		if run, failed := folder.Read(name); failed == nil {
			all = append(all, run)
		} else if !errors.Is(failed, runs.ErrNoRun) {
			err = errors.Join(err, failed)
		}
	}
	slices.SortFunc(all, func(a, b *runs.Run) int { return cmp.Or(a.Changed.Compare(b.Changed), cmp.Compare(a.ID, b.ID)) })
	return all, err
}

type decision struct {
	verb, done string
	stage      journal.Stage
}

// apply answers the held call with a number, or all of them for 0.
func (d decision) apply(folder runs.Folder, id string, number int64) error {
	notice := time.AfterFunc(time.Second, func() { fmt.Fprintln(os.Stderr, "djs: waiting for the server to set the run aside") })
	decided, err := folder.Decide(context.Background(), id, number, d.stage)
	notice.Stop()
	for i := 0; err == nil && i < len(decided); i++ {
		_, err = fmt.Printf("%s call %d: %s\n", d.done, decided[i].Number, spellCall(decided[i]))
	}
	return err
}

func removeRuns(folder runs.Folder, ids []string) (err error) {
	for _, id := range ids {
		err = errors.Join(err, folder.Remove(id))
	}
	return err
}

func removeEnded(folder runs.Folder) error {
	all, err := readRuns(folder)
	for _, run := range all {
		if run.Ended && !run.Name.IsSession() {
			err = errors.Join(err, folder.Remove(run.ID))
		}
	}
	return err
}
