package datefmt

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/tz"
)

// The script generate/zones.mjs of package cldr writes this section.
var zones = cldr.Section{Name: "zones"}

// fuelPerZoneName covers the longest way to a name: a generic one that must be told from its metazone's.
const fuelPerZoneName = 12*cldr.FuelPerLookup + 8*tz.Fuel

// The kinds of name, in the order of their row. The short ones follow the long ones.
const (
	generic = iota
	standard
	daylight
	kindCount
)

// A zoneNamer names one zone at one instant. Most names belong to a metazone, such as Central European Time: the
// zones that keep the same time for a while.
type zoneNamer struct {
	*reading
	table *cldr.Table
	// id is CLDR's name for the zone, which may be one that the database has since given up.
	id, metazone string
	// country is "" for a zone that is in none. A main zone goes by the name of its country.
	country string
	isMain  bool
	// firstKind is where the names of the wanted length start.
	firstKind int
}

func (p *Printer) zoneName(s Symbol, r *reading) string {
	n := zoneNamer{reading: r, table: zones.Table(p.locale)}
	if s.Width < 4 {
		n.firstKind = kindCount
	}
	var name string
	switch {
	case s.Letter == 'O' || !n.identify():
	case s.Letter == 'v':
		name = n.genericName()
	case r.setting.DST:
		name = n.name(daylight)
	default:
		name = n.name(standard)
	}
	if name == "" {
		return p.offsetName(n.table, r.setting.Offset, s.Width == 4)
	}
	return name
}

// identify reads the zone's row: its id, its country, and then metazones, each with the minute at which it starts.
func (n *zoneNamer) identify() bool {
	name := n.zone.Primary().Name()
	if n.zone == tz.Fixed(0) {
		name = "Etc/GMT"
	}
	entry := row(zones.Table(cldr.Root).Get("about/" + name))
	n.id = cmp.Or(entry.at(0), name)
	n.country, n.isMain = strings.CutSuffix(entry.at(1), "*")
	for period := range strings.FieldsSeq(entry.at(2)) {
		metazone, start, _ := strings.Cut(period, "@")
		if minute, _ := strconv.ParseInt(start, 10, 64); n.instant >= 60*minute {
			n.metazone = metazone
		}
	}
	return entry != ""
}

func (n *zoneNamer) ownName(kind int) string {
	return row(n.table.Get("zone/" + n.id)).at(n.firstKind + kind)
}

func (n *zoneNamer) metazoneName(kind int) string {
	return row(n.table.Get("meta/" + n.metazone)).at(n.firstKind + kind)
}

func (n *zoneNamer) name(kind int) string {
	if name := n.ownName(kind); name != "" {
		return name
	}
	return n.metazoneName(kind)
}

// genericName does not say whether it is summer, and failing that names the place.
func (n *zoneNamer) genericName() string {
	if name := n.ownName(generic); name != "" {
		return name
	}
	shared := n.metazoneName(generic)
	if n.metazone != "" && !n.isNearDaylightTime() {
		if name := n.name(standard); name != "" && !strings.EqualFold(name, shared) {
			return name
		}
	}
	switch {
	case shared != "" && n.keepsMetazoneTime():
		return shared
	case shared != "":
		return substitute(n.table.Get("placedFormat"), n.place(n.model(n.country) == n.id), shared)
	case n.country != "":
		return substitute(n.table.Get("placeFormat"), n.place(n.isMain))
	}
	return ""
}

// isNearDaylightTime looks half a year each way.
func (n *zoneNamer) isNearDaylightTime() bool {
	const halfYear = 184 * secondsPerDay
	if n.setting.DST {
		return true
	}
	if before, ok := n.zone.Previous(n.instant + 1); ok && n.instant-before < halfYear && n.zone.At(before-1).DST {
		return true
	}
	after, ok := n.zone.Next(n.instant)
	return ok && after-n.instant < halfYear && n.zone.At(after).DST
}

// model returns the zone that the metazone stands for in a country.
func (n *zoneNamer) model(country string) string {
	models := zones.Table(cldr.Root)
	if id := models.Get("model/" + n.metazone + "/" + country); id != "" {
		return id
	}
	return models.Get("model/" + n.metazone + "/001")
}

// keepsMetazoneTime reports whether the locale's readers would get the right time from the metazone's name alone.
func (n *zoneNamer) keepsMetazoneTime() bool {
	model, ok := tz.Lookup(n.model(n.table.Get("region")))
	if !ok {
		return true
	}
	setting := model.At(n.instant)
	return setting.Offset == n.setting.Offset && setting.DST == n.setting.DST
}

func (n *zoneNamer) place(byCountry bool) string {
	if byCountry && n.country != "" {
		return cmp.Or(n.table.Get("country/"+n.country), n.country)
	}
	if city := n.table.Get("city/" + n.id); city != "" {
		return city
	}
	return strings.ReplaceAll(n.id[strings.LastIndexByte(n.id, '/')+1:], "_", " ")
}

// offsetName writes an offset as "GMT+5:30", or in full as "GMT+05:30".
func (p *Printer) offsetName(table *cldr.Table, offset int, full bool) string {
	formats := row(table.Get("offsetFormats"))
	// The row has the whole name, and for each sign the text before, between and after hours and minutes.
	first := 1
	if offset < 0 {
		first, offset = 4, -offset
	}
	hourWidth := uint8(1)
	if full {
		hourWidth = 2
	}
	text := formats.at(first) + p.number(offset/3600, hourWidth)
	if full || offset%3600 != 0 {
		text += formats.at(first+1) + p.number(offset/60%60, 2)
		if offset%60 != 0 {
			text += formats.at(first+1) + p.number(offset%60, 2)
		}
		text += formats.at(first + 2)
	}
	return substitute(formats.at(0), text)
}
