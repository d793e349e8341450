package temporal

import (
	"github.com/djs-go/djs/builtins/intl/datetimeformat"
	"github.com/djs-go/djs/builtins/intl/durationformat"
	"github.com/djs-go/djs/interp"
)

func momentToLocaleString(c *call) (interp.Value, error) {
	if err := c.Finish(); err != nil {
		return interp.Value{}, err
	}
	return datetimeformat.Temporal(c.VM, c.this, c.Arg(0), c.Arg(1))
}

func durationToLocaleString(c *call) (interp.Value, error) {
	if err := c.Finish(); err != nil {
		return interp.Value{}, err
	}
	return durationformat.ToLocaleString(c.VM, c.duration, c.Arg(0), c.Arg(1))
}
