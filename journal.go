package djs

import (
	"context"

	"github.com/djs-go/djs/internal/host/journal"
)

// ErrJournal matches every error that says a journal cannot be used: it is damaged, newer
// than this release, in use, of another script, or cannot be written.
var ErrJournal = journal.Err

// A JournalStore keeps the bytes of one journal, for one sandbox at a time. Its methods
// are called one at a time, from any goroutine.
type JournalStore interface {
	// Load returns all that has been appended, or nothing if the journal is new.
	Load() ([]byte, error)
	// Append puts data at an offset, in place of whatever is there and after it. The offset
	// is the end of the journal, unless its last record was torn. It must not keep data.
	Append(offset int64, data []byte) error
	// Sync returns when what has been appended will outlive the machine.
	Sync() error
}

// A JournalFile is a [JournalStore] on disk.
type JournalFile struct{ file *journal.File }

// OpenJournal opens a journal, and makes one that only its owner can read if there is
// none. Until it is closed, opening it again fails, in any process.
func OpenJournal(path string) (*JournalFile, error) {
	file, err := journal.OpenFile(path)
	if err != nil {
		return nil, err
	}
	return &JournalFile{file}, nil
}

// Load is part of [JournalStore].
func (j *JournalFile) Load() ([]byte, error) { return j.file.Load() }

// Append is part of [JournalStore].
func (j *JournalFile) Append(offset int64, data []byte) error { return j.file.Append(offset, data) }

// Sync is part of [JournalStore].
func (j *JournalFile) Sync() error { return j.file.Sync() }

// Close lets the file go. Close its sandbox first.
func (j *JournalFile) Close() error { return j.file.Close() }

// WithJournal records the sandbox's steps: each copy of data that is set, and each run
// with all that enters it from outside.
//
// If the store has steps already, the sandbox takes from it the options that change what a
// script does, such as the seed. The host sets its functions again, and then either repeats
// the same steps or calls [Sandbox.Resume]. What is recorded is replayed, with no call of
// a host function and no output, and the last run goes on live from there.
func WithJournal(store JournalStore) Option { return Option{func(s *settings) { s.Journal = store }} }

// WithMaxJournal sets how many bytes a journal may grow to, up to 1 GiB. The default is
// 64 MiB. A run that reaches it ends with a [*LimitError], and can be resumed under a higher one.
func WithMaxJournal(bytes int64) Option {
	return Option{func(s *settings) { s.MaxJournal = min(bytes, journal.MaxSize) }}
}

// Resume replays the steps that the journal has and the host has not repeated, and returns
// the last one as [Sandbox.Start] would. A run that had ended ends the same way again; one
// that was cut short goes on. The Run is nil if there is no such step, or it is not a run.
func (s *Sandbox) Resume(ctx context.Context) (*Run, error) { return offerRun(s.inner.Resume(ctx)) }

// FuncRepeatable says that a call may be made twice. In a sandbox with a journal, one whose
// answer was lost in a crash is then made again, with the same [HostCall.IdempotencyKey].
// Without it, the script gets an Error named UnknownOutcomeError.
func FuncRepeatable() FuncOption { return FuncOption{func(f *function) { f.Repeatable = true }} }
