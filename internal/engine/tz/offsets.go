package tz

import (
	"math"
	"slices"
	"time"
)

// A Setting is how a zone's clocks are set for a while.
type Setting struct {
	Offset int
	// DST is set in daylight saving time, which is never behind standard time.
	DST bool
	// Abbreviation is such as "CET" or "-03". A fixed offset has none.
	Abbreviation string
}

// A period is a Setting from one instant up to another. The next may have the same offset.
type period struct {
	Setting
	start, end int64
}

const dawn, doom = math.MinInt64, math.MaxInt64

// A history is the settings that a zone has had, and the rule that goes on after them.
type history struct {
	settings []Setting // the first is the oldest
	changes  []int64
	changeTo []uint8
	ruleText string
	rule     *rule // nil if the last setting stays
}

func (h *history) period(instant int64) period {
	passed, _ := slices.BinarySearch(h.changes, instant+1)
	p := period{h.settings[0], dawn, doom}
	if passed > 0 {
		p.Setting, p.start = h.settings[h.changeTo[passed-1]], h.changes[passed-1]
	}
	if passed < len(h.changes) {
		p.end = h.changes[passed]
	} else if h.rule != nil {
		last := p.start
		p = h.rule.period(instant)
		p.start = max(p.start, last)
	}
	return p
}

func (z Zone) period(instant int64) period {
	switch {
	case z == UTC:
		return period{Setting{Abbreviation: "UTC"}, dawn, doom}
	case z.IsOffset():
		return period{Setting{Offset: int(z.code-offsetCode) * 60}, dawn, doom}
	case z.HasName():
		return database()[z.code].history().period(instant)
	}
	t := time.Unix(instant, 0).In(z.own)
	abbreviation, offset := t.Zone()
	return period{Setting{offset, t.IsDST(), abbreviation}, dawn, doom}
}

// At returns how the zone's clocks are set at an instant.
func (z Zone) At(instant int64) Setting { return z.period(instant).Setting }

// Next returns the first instant after this one at which the offset changes.
// A zone that has no name knows of none.
func (z Zone) Next(instant int64) (int64, bool) {
	for p := z.period(instant); p.end != doom; {
		next := z.period(p.end)
		if next.Offset != p.Offset {
			return p.end, true
		}
		p = next
	}
	return 0, false
}

// Previous returns the last instant before this one at which the offset changed.
func (z Zone) Previous(instant int64) (int64, bool) {
	for p := z.period(instant - 1); p.start != dawn; {
		before := z.period(p.start - 1)
		if before.Offset != p.Offset {
			return p.start, true
		}
		p = before
	}
	return 0, false
}

// Offsets returns the offsets under which the clocks of a zone with a name show a local time,
// the first time and the last. They are equal if they show it once. If the clocks skip it,
// these are the offsets before and after the gap, and only then is first the smaller.
func (z Zone) Offsets(local int64) (first, last int) {
	p := z.period(local - secondsPerDay)
	for local-int64(p.Offset) >= p.end {
		next := z.period(p.end)
		if local-int64(next.Offset) < p.end {
			return p.Offset, next.Offset
		}
		p = next
	}
	if p.end <= local+secondsPerDay {
		if next := z.period(p.end); local-int64(next.Offset) >= p.end {
			return p.Offset, next.Offset
		}
	}
	return p.Offset, p.Offset
}
