package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/djs-go/djs/internal/engine/tz"
)

// localZone returns the zone that TZ names, or else the machine's. Only its name comes from
// the machine, unless that is none of the embedded ones.
func localZone() *time.Location {
	name, set := os.LookupEnv("TZ")
	if !set {
		name, _ = os.Readlink("/etc/localtime") // where this is no link, time.Local knows the rules
	}
	if _, inDatabase, found := strings.Cut(name, "zoneinfo/"); found {
		name = inDatabase
	}
	if location, ok := tz.Location(strings.TrimPrefix(name, ":")); ok {
		return location
	}
	if set && name != "" && time.Local.String() == "UTC" {
		report(fmt.Errorf("TZ is %q, which is neither a zone such as Asia/Tokyo nor a rule such as JST-9, so the local zone is UTC", name))
	}
	return time.Local
}
