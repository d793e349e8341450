// Package hosttime reads the host's clock and zone, for Date, Temporal and Intl alike.
package hosttime

import (
	"time"

	"github.com/djs-go/djs/internal/engine/tz"
	"github.com/djs-go/djs/interp"
)

const fuelPerClock = 16

// Now reads the host's clock. Without one, time stands at the epoch.
func Now(vm *interp.VM) time.Time {
	vm.Accrue(fuelPerClock)
	if clock := vm.Config().Host.Now; clock != nil {
		return clock()
	}
	return time.Unix(0, 0)
}

// recognised remembers which zone a location was found to be.
type recognised struct {
	location *time.Location
	zone     tz.Zone
}

func (*recognised) IsScratch() {}

// Zone returns the host's zone, which may have no name.
func Zone(vm *interp.VM) tz.Zone {
	location := vm.Config().Location
	if location == nil || location == time.UTC {
		return tz.UTC
	}
	r := interp.Local[recognised](vm)
	if r.location != location {
		*r = recognised{location, tz.Of(location)}
	}
	return r.zone
}

// NamedZone returns the host's zone, or its present offset if it has no name.
func NamedZone(vm *interp.VM) tz.Zone {
	zone := Zone(vm)
	if zone.HasName() {
		return zone
	}
	vm.Accrue(tz.Fuel)
	return zone.NamedAt(Now(vm).Unix())
}
