package locale

import (
	"cmp"
	"slices"
	"strings"

	"github.com/djs-go/djs/builtins/intl/service"
	"github.com/djs-go/djs/internal/engine/calendar"
	"github.com/djs-go/djs/internal/engine/cldr"
	"github.com/djs-go/djs/internal/engine/collation"
	"github.com/djs-go/djs/internal/engine/langtag"
	"github.com/djs-go/djs/interp"
)

const (
	world          = "001"
	fuelPerCustoms = langtag.FuelToMaximize + 20*cldr.FuelPerLookup
)

var customs = cldr.Section{Name: "customs"}

// preferences makes a method that lists a keyword's value, or else what is usual.
func preferences(key string, usual func(langtag.Tag) []string) tagMethod {
	return func(vm *interp.VM, t langtag.Tag) (interp.Value, error) {
		if value, ok := t.Keyword(key); ok {
			return service.Strings(vm, []string{value})
		}
		vm.Accrue(fuelPerCustoms)
		return service.Strings(vm, usual(t))
	}
}

// subdivisionRegion returns the region that the value of the key "rg" or "sd" lies in.
func subdivisionRegion(t langtag.Tag, key string) string {
	value, _ := t.Keyword(key)
	for _, length := range [...]int{2, 3} {
		if length < len(value) && len(value) <= length+4 && langtag.IsRegion(value[:length]) {
			return langtag.Base{Language: cldr.Root, Region: value[:length]}.Canonical().Region
		}
	}
	return ""
}

// custom returns a topic's entry for the region that overrides, or the locale's own, or else the
// world's. An entry for the language in a region goes before the region's.
func custom(topic string, t langtag.Tag) string {
	table := customs.Table(cldr.Root)
	for _, region := range [...]string{subdivisionRegion(t, "rg"), cmp.Or(t.Region, subdivisionRegion(t, "sd"), t.Maximize().Region)} {
		if entry := cmp.Or(table.Get(topic+"/"+t.Language+"-"+region), table.Get(topic+"/"+region)); entry != "" {
			return entry
		}
	}
	return table.Get(topic + "/" + world)
}

func calendars(t langtag.Tag) []string {
	return slices.DeleteFunc(strings.Fields(custom("calendars", t)), func(name string) bool {
		id, ok := calendar.Lookup(name)
		return !ok || id.String() != name
	})
}

func collations(t langtag.Tag) []string {
	return collation.Types(cmp.Or(service.Match(t.Base), cldr.Root))
}

func hourCycles(t langtag.Tag) []string { return []string{custom("hourCycle", t)} }

func numberingSystems(t langtag.Tag) []string {
	return []string{cldr.DefaultNumberingSystem(cmp.Or(service.Match(t.Base), cldr.Root))}
}

func timeZones(vm *interp.VM, t langtag.Tag) (interp.Value, error) {
	if t.Region == "" {
		return interp.Undefined, nil
	}
	vm.Accrue(fuelPerCustoms)
	return service.Strings(vm, strings.Fields(customs.Table(cldr.Root).Get("zones/"+t.Region)))
}

func textInfo(vm *interp.VM, t langtag.Tag) (interp.Value, error) {
	vm.Accrue(langtag.FuelToMaximize)
	direction := customs.Table(cldr.Root).Get("direction/" + t.Maximize().Script)
	o := service.NewObject(vm)
	o.Add("direction", func() (interp.Value, error) { return optional(vm, direction) })
	return o.Done()
}

func weekInfo(vm *interp.VM, t langtag.Tag) (interp.Value, error) {
	vm.Accrue(fuelPerCustoms)
	// The first day, and then the days of the weekend.
	var days []int
	for _, digit := range custom("week", t) {
		days = append(days, int(digit-'0'))
	}
	if name, _ := t.Keyword("fw"); slices.Contains(weekdays[:], name) {
		days[0] = 1 + slices.Index(weekdays[1:], name)
	}
	o := service.NewObject(vm)
	o.Int("firstDay", days[0])
	o.Add("weekend", func() (interp.Value, error) {
		return service.ArrayOf(vm, days[1:], func(day int) (interp.Value, error) { return interp.Int(day), nil })
	})
	return o.Done()
}
