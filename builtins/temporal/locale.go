package temporal

import (
	"github.com/djs-go/djs/builtins/intl/durationformat"
	"github.com/djs-go/djs/internal/engine/chrono"
	"github.com/djs-go/djs/interp"
)

func momentToLocaleString(c *call) (interp.Value, error) {
	return c.print(c.this, chrono.PlainStyle)
}

func durationToLocaleString(c *call) (interp.Value, error) {
	return durationformat.ToLocaleString(c.VM, c.duration, c.Arg(0), c.Arg(1))
}
