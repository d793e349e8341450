package temporal

import (
	"github.com/djs-go/djs/builtins/internal/hosttime"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

// now is Temporal.Now, which belongs to no class.
var now = []member{
	{"instant", 0, moments, func(c *call) (interp.Value, error) { return c.moment(c.instantNow()) }, nil},
	{"timeZoneId", 0, moments, func(c *call) (interp.Value, error) { return c.word(hosttime.NamedZone(c.VM).Name()) }, nil},
	{"zonedDateTimeISO", 0, moments, func(c *call) (interp.Value, error) { return c.moment(c.zonedNow()) }, takesLike},
	{"plainDateTimeISO", 0, moments, func(c *call) (interp.Value, error) { return c.plainNow(chrono.PlainDateTime) }, takesLike},
	{"plainDateISO", 0, moments, func(c *call) (interp.Value, error) { return c.plainNow(chrono.PlainDate) }, takesLike},
	{"plainTimeISO", 0, moments, func(c *call) (interp.Value, error) { return c.plainNow(chrono.PlainTime) }, takesLike},
}

// instantNow is no finer a timer than performance.now.
func (c *call) instantNow() chrono.Moment {
	c.Fuel += fuelPerNow
	reading := hosttime.Now(c.VM)
	return c.At(chrono.Moment{}, chrono.Span{Seconds: reading.Unix(), Nanos: int32(reading.Nanosecond() / 1000 * 1000)})
}

func (c *call) zonedNow() chrono.Moment {
	zone := hosttime.Zone(c.VM)
	if !c.Arg(0).IsUndefined() {
		zone = c.Zone(c.Arg(0))
	}
	m := c.instantNow()
	m.Kind, m.Zone = chrono.ZonedDateTime, zone.NamedAt(m.Time.Seconds)
	return m
}

func (c *call) plainNow(kind chrono.Kind) (interp.Value, error) {
	return c.moment(c.Plain(kind, c.zonedNow()))
}
