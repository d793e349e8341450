// Package locales gives Intl and the toLocale… methods every locale that CLDR 48 covers
// at its modern level. Without it they have English, with its regional forms.
//
// A host imports it for that effect alone, which holds for all of its sandboxes:
//
//	import _ "github.com/djs-go/djs/locales"
//
// A locale's tables are unpacked when a script first uses them, and then shared.
package locales

import (
	"embed"

	"github.com/djs-go/djs/internal/engine/cldr"
)

//go:embed data
var files embed.FS

func init() { cldr.Offer(&files) }
