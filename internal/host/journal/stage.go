package journal

// A Stage is how far a call that needs a person's approval has come.
type Stage int64

// A call goes from Held to Rejected, or to Approved and then LetThrough. Only then may its
// tool have seen it. The numbers are part of the format.
const (
	Unstaged Stage = iota
	Held
	Approved
	Rejected
	LetThrough
)

// setStagesAside takes the Staged records out of a run's events, since the script never sees them.
func (s *Step) setStagesAside() {
	var kept []byte
	s.Stages = map[int64]Stage{}
	for events := (cursor{rest: s.events}); events.rest != ""; {
		before := events.rest
		if r := events.record(); r.Kind == Staged {
			s.Stages[r.Call] = Stage(r.Number)
		} else {
			kept = append(kept, before[:len(before)-len(events.rest)]...)
		}
	}
	s.events = string(kept)
}

// StageOf returns the stage that a call of the current run had when the journal was opened.
func (l *Log) StageOf(call int64) Stage {
	if l == nil {
		return Unstaged
	}
	return l.stages[call]
}

// Stage puts a new stage of some calls on disk. They are open calls of the journal's last run.
func (l *Log) Stage(stage Stage, calls ...int64) error {
	for _, call := range calls {
		if err := l.Append(Record{Kind: Staged, Call: call, Number: int64(stage)}); err != nil {
			return err
		}
	}
	return l.Commit()
}
