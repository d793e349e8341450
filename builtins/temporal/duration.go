package temporal

import (
	"github.com/djs-go/djs/builtins/internal/temporalvalue"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

var durationStatics = []member{
	{"from", 1, durations, func(c *call) (interp.Value, error) { return c.newDuration(c.Duration(c.Arg(0))) }, takesLike},
	{"compare", 2, durations, compareDurations, []interp.Types{aLike, aLike, anObject}},
}

var durationGetters = []member{
	{"get years", 0, durations, func(c *call) (interp.Value, error) { return c.count(chrono.Year) }, nil},
	{"get months", 0, durations, func(c *call) (interp.Value, error) { return c.count(chrono.Month) }, nil},
	{"get weeks", 0, durations, func(c *call) (interp.Value, error) { return c.count(chrono.Week) }, nil},
	{"get days", 0, durations, func(c *call) (interp.Value, error) { return c.count(chrono.Day) }, nil},
	{"get hours", 0, durations, func(c *call) (interp.Value, error) { return c.count(chrono.Hour) }, nil},
	{"get minutes", 0, durations, func(c *call) (interp.Value, error) { return c.count(chrono.Minute) }, nil},
	{"get seconds", 0, durations, func(c *call) (interp.Value, error) { return c.count(chrono.Second) }, nil},
	{"get milliseconds", 0, durations, func(c *call) (interp.Value, error) { return c.count(chrono.Millisecond) }, nil},
	{"get microseconds", 0, durations, func(c *call) (interp.Value, error) { return c.count(chrono.Microsecond) }, nil},
	{"get nanoseconds", 0, durations, func(c *call) (interp.Value, error) { return c.count(chrono.Nanosecond) }, nil},
	{"get sign", 0, durations, func(c *call) (interp.Value, error) { return c.integer(c.duration.Sign()) }, nil},
	{"get blank", 0, durations, func(c *call) (interp.Value, error) { return c.primitive(interp.Bool(c.duration.Sign() == 0)) }, nil},
}

var durationMethods = []member{
	{"with", 1, durations, func(c *call) (interp.Value, error) { return c.newDuration(c.DurationWith(c.duration, c.Arg(0))) }, takesObject},
	{"negated", 0, durations, func(c *call) (interp.Value, error) { return c.newDuration(c.duration.Negated()) }, nil},
	{"abs", 0, durations, abs, nil},
	{"add", 1, durations, func(c *call) (interp.Value, error) { return c.plus(c.Duration(c.Arg(0))) }, takesLike},
	{"subtract", 1, durations, func(c *call) (interp.Value, error) { return c.plus(c.Duration(c.Arg(0)).Negated()) }, takesLike},
	{"round", 1, durations, roundDuration, takesLike},
	{"total", 1, durations, total, takesLike},
}

func constructDuration(c *call) (interp.Value, error) {
	var d chrono.Duration
	for u := range chrono.Units {
		if v := c.Arg(int(u)); !v.IsUndefined() {
			d[u] = c.Integer(v, u.Plural())
		}
	}
	return c.newDuration(c.Valid(d))
}

func compareDurations(c *call) (interp.Value, error) {
	return c.integer(c.CompareDurations(c.Duration(c.Arg(0)), c.Duration(c.Arg(1)), c.Options(c.Arg(2)).RelativeTo()))
}

func (c *call) count(u chrono.Unit) (interp.Value, error) {
	return c.primitive(interp.Number(c.duration[u]))
}

func abs(c *call) (interp.Value, error) {
	if c.duration.Sign() < 0 {
		return c.newDuration(c.duration.Negated())
	}
	return c.newDuration(c.duration)
}

func (c *call) plus(other chrono.Duration) (interp.Value, error) {
	return c.newDuration(c.Sum(c.duration, other))
}

func roundDuration(c *call) (interp.Value, error) {
	options := c.OptionsOr("smallestUnit", c.Arg(0))
	largest, origin, rounding := options.Unit("largestUnit"), options.RelativeTo(), options.Rounding(chrono.HalfExpand)
	if largest == temporalvalue.Unset && rounding.Unit == temporalvalue.Unset {
		c.Fail("round needs a smallestUnit or a largestUnit")
	}
	rounding.Unit = options.Within("smallestUnit", rounding.Unit, chrono.Year, chrono.Nanosecond, chrono.Nanosecond)
	largest = c.largestUnit(options, largest, chrono.Year, c.duration.Largest(), rounding.Unit)
	if rounding = c.CheckIncrement(rounding); rounding.Increment > 1 && rounding.Unit.IsDate() && largest != rounding.Unit {
		c.Fail("to round to several " + rounding.Unit.Plural() + ", they must be the largestUnit too")
	}
	if c.Failed() {
		return c.primitive(interp.Undefined)
	}
	return c.newDuration(c.RoundDuration(c.duration, largest, rounding, origin))
}

func total(c *call) (interp.Value, error) {
	options := c.OptionsOr("unit", c.Arg(0))
	origin := options.RelativeTo()
	unit := options.Within("unit", options.Unit("unit"), chrono.Year, chrono.Nanosecond, temporalvalue.Unset)
	if c.Failed() {
		return c.primitive(interp.Undefined)
	}
	return c.primitive(interp.Number(c.Total(c.duration, unit, origin)))
}
