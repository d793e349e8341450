package failure

import (
	"github.com/djs-go/djs/builtins/console"
	"github.com/djs-go/djs/internal/host/plain"
	"github.com/djs-go/djs/internal/host/transfer"
	"github.com/djs-go/djs/interp"
)

// A Describer copies what a run ends with out of the sandbox, at the run's expense. Its
// methods fail only with interp.ErrEnded.
type Describer struct {
	VM      *interp.VM
	MaxCopy int64
}

// CopyIfData returns a Value that says why, for what cannot be copied.
func (d Describer) CopyIfData(v interp.Value, name string) (plain.Value, error) {
	data, err := transfer.Export(d.VM, v, d.MaxCopy)
	if _, ok := d.VM.Catch(err); ok {
		err = plain.Errorf("cannot be copied in the memory that is left")
	}
	if _, refused := err.(*plain.Error); refused {
		return plain.Refused(plain.Within(err, name)), nil
	}
	return data, err
}

// Inspect returns the start of what the console shows of a value.
func (d Describer) Inspect(v interp.Value, limit int) (string, error) {
	text, err := console.Inspect(d.VM, v)
	if _, ok := d.VM.Catch(err); ok {
		return d.VM.Describe(v), nil
	} else if err != nil {
		return "", err
	}
	return d.clip(text, limit)
}

// clip returns the start of a string. It needs no room in the heap, which may be full.
func (d Describer) clip(s interp.Value, limit int) (string, error) {
	if err := d.VM.Charge(int64(min(d.VM.StringLen(s), limit))); err != nil {
		return "", err
	}
	return d.VM.Excerpt(s, limit), nil
}
