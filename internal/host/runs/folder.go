// Package runs is the folder in which code mode keeps its journals, and where a server and a
// person meet over the calls that need approval.
//
// The folder holds journals and nothing else: one for each script with no session, and one for all
// the scripts of a session. A call's approval is in its journal too, and whoever writes there has
// the journal's lock, so a call is answered once.
//
// No run's id can be guessed, so whoever knows one was told it.
package runs

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	journalExtension = ".journal"
	digestLength     = 20
)

// A Folder is the path of one.
type Folder string

// A Name is that of a journal: r for a run or s for a session, and 20 hexadecimal digits.
type Name string

// NewName returns the name for a script with no session.
func NewName() Name { return Name("r" + digest(rand.Text())) }

// SessionName returns the same name each time. Folders hold these names, so it may not change.
func SessionName(client, session string) Name { return Name("s" + digest(client, session)) }

func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(fmt.Appendf(nil, "%d:%s", len(part), part))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))[:digestLength]
}

// IsSession reports whether the journal is that of a session.
func (n Name) IsSession() bool { return n[0] == 's' }

// runID returns the id of a journal's run. Anyone can work out a session's name, so its runs
// add to it from the journal's own random id.
func (n Name) runID(journalID string, step int) string {
	if n.IsSession() {
		return string(n) + "-" + digest(journalID, strconv.Itoa(step))
	}
	return string(n)
}

func nameIn(id string) (Name, bool) {
	name, _, _ := strings.Cut(id, "-")
	return Name(name), len(name) == 1+digestLength && (name[0] == 'r' || name[0] == 's') && strings.Trim(name[1:], "0123456789abcdef") == ""
}

// JournalPath returns where a journal is, or would be.
func (f Folder) JournalPath(name Name) string {
	return filepath.Join(string(f), string(name)+journalExtension)
}

// Prepare makes the folder, for its owner alone, if there is none.
func (f Folder) Prepare() error { return os.MkdirAll(string(f), 0o700) }

// Names returns those of all the journals.
func (f Folder) Names() (names []Name, err error) {
	entries, err := os.ReadDir(string(f))
	for _, entry := range entries {
		stem, isJournal := strings.CutSuffix(entry.Name(), journalExtension)
		if name, ok := nameIn(stem); isJournal && ok && string(name) == stem {
			names = append(names, name)
		}
	}
	return names, err
}
