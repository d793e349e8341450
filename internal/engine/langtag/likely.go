package langtag

import (
	"cmp"
	"strings"

	"github.com/djs-go/djs/internal/engine/cldr"
)

// FuelToMaximize is the price of Maximize. Minimize takes four times as much.
const FuelToMaximize = 6 * cldr.FuelPerLookup

var likelySubtags = cldr.Section{Name: "likely"}

// Maximize fills in the language, script and region that are most likely.
func (b Base) Maximize() Base {
	known := b
	if known.Script == "Zzzz" {
		known.Script = ""
	}
	if known.Region == "ZZ" {
		known.Region = ""
	}
	if known.Language != undetermined && known.Script != "" && known.Region != "" {
		return b
	}
	table := likelySubtags.Table(cldr.Root)
	for _, trial := range [...]Base{{Script: known.Script, Region: known.Region}, {Script: known.Script}, {Region: known.Region}, {}} {
		trial.Language = b.Language
		if likely := table.Get(trial.String()); likely != "" {
			language, rest, _ := strings.Cut(likely, "-")
			script, region, _ := strings.Cut(rest, "-")
			return Base{cmp.Or(language, b.Language), cmp.Or(known.Script, script), cmp.Or(known.Region, region), b.Variants}
		}
	}
	return b
}

// Minimize drops the script and region as far as Maximize would bring them back.
func (b Base) Minimize() Base {
	full := b.Maximize()
	for _, trial := range [...]Base{{}, {Region: full.Region}, {Script: full.Script}} {
		trial.Language, trial.Variants = full.Language, full.Variants
		if again := trial.Maximize(); again.Script == full.Script && again.Region == full.Region {
			return trial
		}
	}
	return full
}
