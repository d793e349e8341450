package main

import (
	"bytes"
	"log"
	"slices"
	"strings"
	"time"
)

type setting struct {
	offset       int
	dst          bool
	abbreviation string
}

func settingAt(t time.Time) setting {
	abbreviation, offset := t.Zone()
	return setting{offset, t.IsDST(), abbreviation}
}

// horizon is past every change that the database lists one by one.
const horizon = 2100

// changesIn lists the instants at which a location's setting changes.
func changesIn(location *time.Location) (changes []time.Time) {
	for t := time.Date(1800, 1, 1, 0, 0, 0, 0, location); t.Year() < horizon; {
		_, end := t.ZoneBounds()
		if end.IsZero() {
			break
		}
		// Under a rule, ZoneBounds also stops at the end of each year, or a day short of it.
		if !end.After(t) {
			end = t.Add(24 * time.Hour)
		}
		if settingAt(end) != settingAt(t) {
			changes = append(changes, end)
		}
		t = end
	}
	return changes
}

// encodeHistory turns a compiled zone into a history, less the changes that its rule predicts.
func encodeHistory(file []byte) []byte {
	location := must(time.LoadLocationFromTZData("", file))
	rule := string(file[bytes.LastIndexByte(file[:len(file)-1], '\n')+1 : len(file)-1])
	changes := changesIn(location)
	if strings.HasSuffix(rule, ",0/0,J365/25") {
		// This says that daylight saving time stays, and package time gets its ends wrong.
		rule = ""
		changes = changesIn(must(time.LoadLocationFromTZData("", file[:bytes.LastIndexByte(file[:len(file)-1], '\n')])))
	}
	if strings.Contains(rule, ",") {
		if strings.Count(rule, ",M") != 2 || strings.Contains(rule, ",M1.") || strings.Contains(rule, ",M12.") {
			log.Fatalf("package tz cannot follow the rule %s", rule)
		}
		predicted := changesIn(ruleAlone(rule))
		same := func(back int) bool {
			a, b := changes[len(changes)-back], predicted[len(predicted)-back]
			return a.Equal(b) && settingAt(a) == settingAt(b)
		}
		for same(1) && same(2) {
			changes, predicted = changes[:len(changes)-1], predicted[:len(predicted)-1]
		}
	}

	settings := []setting{settingAt(time.Date(1800, 1, 1, 0, 0, 0, 0, location))}
	steps := number(nil, len(changes))
	var last int64
	for _, change := range changes {
		if !slices.Contains(settings, settingAt(change)) {
			settings = append(settings, settingAt(change))
		}
		if step := change.Unix() - last; step%900 == 0 {
			steps = number(steps, step/900*2)
		} else {
			steps = number(steps, step*2+1)
		}
		steps, last = number(steps, slices.Index(settings, settingAt(change))), change.Unix()
	}
	history := number(nil, len(settings))
	for _, s := range settings {
		dst := 0
		if s.dst {
			dst = 1
		}
		history = text(number(number(history, s.offset), dst), s.abbreviation)
	}
	return text(append(history, steps...), rule)
}

// ruleAlone returns a location that has followed a POSIX rule for ever.
func ruleAlone(rule string) *time.Location {
	header := "TZif3" + strings.Repeat("\x00", 31)
	const none, oneSetting = "\x00\x00\x00\x00\x00\x00\x00\x00", "\x00\x00\x00\x01\x00\x00\x00\x01" + "\x00\x00\x00\x00\x00\x00" + "\x00"
	return must(time.LoadLocationFromTZData("", []byte(header+none+header+oneSetting+"\n"+rule+"\n")))
}
