package meter

// A Tab gathers small charges, for a scan that pays by the character. Once the meter has
// refused, the scan must wind down, and Settle says why.
type Tab struct {
	Meter Meter
	owed  int64
	err   error
}

// tabLimit is the most that may be owed.
const tabLimit = 256

// Add notes some work, and reports whether it may be done.
func (t *Tab) Add(units int64) bool {
	if t.owed += units; t.owed >= tabLimit {
		return t.Settle() == nil
	}
	return true
}

// Settle pays what is owed.
func (t *Tab) Settle() error {
	if t.err == nil {
		t.err = t.Meter.Charge(t.owed)
	}
	if t.owed = 0; t.err != nil {
		t.owed = tabLimit
	}
	return t.err
}
