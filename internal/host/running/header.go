package running

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"time"

	"github.com/djs-go/djs/internal/host/journal"
)

// header returns the settings that change what a script does, for a new journal.
func (s *Settings) header() journal.Header {
	zone := cmp.Or(s.Location, time.UTC)
	h := journal.Header{
		ID: rand.Text(), Seed: s.Seed, Zone: zone.String(),
		MaxCopy: s.MaxCopy, MaxConcurrent: s.MaxConcurrent, GraceMicros: s.Grace.Microseconds(),
		Entropy: s.Entropy != nil, Modules: s.Modules != nil, ExactTypes: s.ExactTypes, LinearRegex: s.LinearRegex,
		FrozenBuiltins: s.FrozenBuiltins, FatalOOM: s.FatalOOM, SchemaValidate: s.SchemaValidate,
	}
	// A name such as Local says little, so two offsets stand beside it.
	for i, month := range [...]time.Month{time.January, time.July} {
		_, h.ZoneOffsets[i] = time.Date(2020, month, 1, 0, 0, 0, 0, time.UTC).In(zone).Zone()
	}
	if s.Clock == nil {
		h.VirtualStart = new(s.VirtualNow.UnixMicro())
	}
	return h
}

// follow takes a journal's settings in place of the host's. What the journal cannot
// bring with it is an error: at once for a zone, and for the others when they are needed.
func (s *Settings) follow(log *journal.Log, own journal.Header, from *Snapshot) error {
	h := log.Header
	switch {
	case h.Zone != own.Zone || h.ZoneOffsets != own.ZoneOffsets:
		return log.Fail("it was recorded in the time zone %q, at %v from UTC, and this is %q, at %v",
			h.Zone, time.Duration(h.ZoneOffsets[0])*time.Second, own.Zone, time.Duration(own.ZoneOffsets[0])*time.Second)
	case from.Settings.FrozenBuiltins && !h.FrozenBuiltins:
		return log.Fail("it was recorded without frozen builtins")
	}
	s.Seed, s.MaxCopy, s.MaxConcurrent = h.Seed, min(h.MaxCopy, LargestCopy), h.MaxConcurrent
	s.Grace = time.Duration(h.GraceMicros) * time.Microsecond
	s.ExactTypes, s.LinearRegex, s.FrozenBuiltins = h.ExactTypes, h.LinearRegex, h.FrozenBuiltins
	s.FatalOOM, s.SchemaValidate = h.FatalOOM, h.SchemaValidate
	if h.VirtualStart != nil {
		s.Clock, s.DrivenClock, s.VirtualNow = nil, false, time.UnixMicro(*h.VirtualStart)
	} else if s.Clock == nil {
		s.Clock = time.Now
	}
	if !h.Entropy {
		s.Entropy = nil
	} else if s.Entropy == nil {
		s.Entropy = withdrawn{}
	}
	if !h.Modules {
		s.Modules = nil
	} else if s.Modules == nil {
		s.Modules = withdrawn{}
	}
	return nil
}

// withdrawn stands for entropy or modules that the host gave when the journal began.
type withdrawn struct{}

var errWithdrawn = errors.New("the host no longer gives the sandbox any")

func (withdrawn) Read([]byte) (int, error)     { return 0, errWithdrawn }
func (withdrawn) Open(string) (fs.File, error) { return nil, errWithdrawn }
