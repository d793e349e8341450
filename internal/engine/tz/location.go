package tz

import (
	"encoding/binary"
	"strings"
	"time"
)

// Of returns the zone of a host's location; nil is UTC. A location that was loaded by a name
// of the database gets the embedded data. Any other keeps its own rules, and has no name.
func Of(location *time.Location) Zone {
	if location == nil || location == time.UTC {
		return UTC
	}
	own := Zone{code: ownCode, own: location}
	named, ok := Lookup(location.String())
	if !ok {
		return own
	}
	// The name alone proves nothing: time.FixedZone("CET", 3600) has no summer time.
	const january2020, july2020 = 1579046400, 1594771200
	lastChange, _ := time.Unix(january2020, 0).In(location).ZoneBounds()
	if lastChange.IsZero() != (named.period(january2020).start == dawn) ||
		own.At(january2020).Offset != named.At(january2020).Offset || own.At(july2020).Offset != named.At(july2020).Offset {
		return own
	}
	return named
}

// Location reads a name of the database or a POSIX rule, as the variable TZ holds them.
func Location(text string) (*time.Location, bool) {
	// Most machines have one of these, and should not decode the data at each start.
	if strings.EqualFold(text, "UTC") || text == "Etc/UTC" {
		return time.UTC, true
	}
	if text == "" {
		return nil, false
	}
	var h *history
	if z, ok := Lookup(text); ok {
		text, h = z.Name(), database()[z.code].history()
	} else if standard, ok := (&ruleReader{text}).setting(); ok && len(standard.Abbreviation) >= 3 {
		h = &history{settings: []Setting{standard}, ruleText: text}
	} else {
		return nil, false
	}
	location, err := time.LoadLocationFromTZData(text, h.tzif())
	return location, err == nil
}

// tzif writes the history in the format of RFC 9636, the only way to give package time a zone.
func (h *history) tzif() []byte {
	var body, abbreviations []byte
	for _, instant := range h.changes {
		body = binary.BigEndian.AppendUint64(body, uint64(instant))
	}
	body = append(body, h.changeTo...)
	for _, s := range h.settings {
		var dst byte
		if s.DST {
			dst = 1
		}
		body = append(binary.BigEndian.AppendUint32(body, uint32(s.Offset)), dst, byte(len(abbreviations)))
		abbreviations = append(append(abbreviations, s.Abbreviation...), 0)
	}
	var file []byte
	// The first header is that of the 32-bit data, of which there is none.
	for _, counts := range [][6]int{{}, {3: len(h.changes), len(h.settings), len(abbreviations)}} {
		file = append(append(file, "TZif3"...), make([]byte, 15)...)
		for _, count := range counts {
			file = binary.BigEndian.AppendUint32(file, uint32(count))
		}
	}
	return append(append(append(file, body...), abbreviations...), "\n"+h.ruleText+"\n"...)
}
