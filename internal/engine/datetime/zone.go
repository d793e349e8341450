package datetime

import (
	"math"

	"github.com/djs-go/djs/internal/engine/tz"
)

// Offset returns how many milliseconds zone is ahead of UTC at t, which must not be NaN.
func Offset(t float64, zone tz.Zone) float64 {
	if zone == tz.UTC {
		return 0
	}
	_, seconds := zoneAt(t, zone)
	return float64(int64(seconds) * msPerSecond)
}

// LocalTime returns what a clock in zone shows at t, which must not be NaN.
func LocalTime(t float64, zone tz.Zone) float64 { return t + Offset(t, zone) }

// UTC returns the instant at which a clock in zone shows local, not yet clipped.
// A time that the clock shows twice, or skips, is read with the offset from
// before the change. It gives NaN for a local time that no time value is near.
func UTC(local float64, zone tz.Zone) float64 {
	if !(math.Abs(local) <= MaxTime+msPerDay) {
		return math.NaN()
	}
	before := Offset(local-msPerDay, zone)
	after := Offset(local-before, zone)
	if after != before && Offset(local-after, zone) == after {
		return local - after
	}
	return local - before
}

func zoneAt(t float64, zone tz.Zone) (abbreviation string, offsetSeconds int) {
	s := zone.At(int64(math.Floor(t / msPerSecond)))
	return s.Abbreviation, s.Offset
}

// A label is an abbreviation from the tz database with its offset in minutes,
// which tells apart those that several regions use.
type label struct {
	abbreviation string
	offset       int
}

var zoneNames = map[label]string{
	{"UTC", 0}:     "Coordinated Universal Time",
	{"GMT", 0}:     "Greenwich Mean Time",
	{"BST", 60}:    "British Summer Time",
	{"IST", 60}:    "Irish Standard Time",
	{"WET", 0}:     "Western European Standard Time",
	{"WEST", 60}:   "Western European Summer Time",
	{"CET", 60}:    "Central European Standard Time",
	{"CEST", 120}:  "Central European Summer Time",
	{"EET", 120}:   "Eastern European Standard Time",
	{"EEST", 180}:  "Eastern European Summer Time",
	{"MSK", 180}:   "Moscow Standard Time",
	{"WAT", 60}:    "West Africa Standard Time",
	{"CAT", 120}:   "Central Africa Time",
	{"SAST", 120}:  "South Africa Standard Time",
	{"EAT", 180}:   "East Africa Time",
	{"IST", 120}:   "Israel Standard Time",
	{"IDT", 180}:   "Israel Daylight Time",
	{"PKT", 300}:   "Pakistan Standard Time",
	{"IST", 330}:   "India Standard Time",
	{"WIB", 420}:   "Western Indonesia Time",
	{"CST", 480}:   "China Standard Time",
	{"HKT", 480}:   "Hong Kong Standard Time",
	{"PST", 480}:   "Philippine Standard Time",
	{"JST", 540}:   "Japan Standard Time",
	{"KST", 540}:   "Korean Standard Time",
	{"AWST", 480}:  "Australian Western Standard Time",
	{"ACST", 570}:  "Australian Central Standard Time",
	{"ACDT", 630}:  "Australian Central Daylight Time",
	{"AEST", 600}:  "Australian Eastern Standard Time",
	{"AEDT", 660}:  "Australian Eastern Daylight Time",
	{"NZST", 720}:  "New Zealand Standard Time",
	{"NZDT", 780}:  "New Zealand Daylight Time",
	{"NST", -210}:  "Newfoundland Standard Time",
	{"NDT", -150}:  "Newfoundland Daylight Time",
	{"AST", -240}:  "Atlantic Standard Time",
	{"ADT", -180}:  "Atlantic Daylight Time",
	{"EST", -300}:  "Eastern Standard Time",
	{"EDT", -240}:  "Eastern Daylight Time",
	{"CST", -360}:  "Central Standard Time",
	{"CDT", -300}:  "Central Daylight Time",
	{"MST", -420}:  "Mountain Standard Time",
	{"MDT", -360}:  "Mountain Daylight Time",
	{"PST", -480}:  "Pacific Standard Time",
	{"PDT", -420}:  "Pacific Daylight Time",
	{"AKST", -540}: "Alaska Standard Time",
	{"AKDT", -480}: "Alaska Daylight Time",
	{"HST", -600}:  "Hawaii-Aleutian Standard Time",
}
