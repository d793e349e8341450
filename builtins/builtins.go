// Package builtins assembles the standard library from its families, a subpackage
// each. It is part of the engine's insides and is not an offered API.
//
// A builtin exists only as an entry of a table at the top of its file, with its
// operand types and its allocation class. It holds handles, keeps all its state in
// the arena, and pays through the VM's primitives: see package interp.
package builtins

import (
	"sync"

	"github.com/djs-go/djs/builtins/array"
	"github.com/djs-go/djs/builtins/bigint"
	"github.com/djs-go/djs/builtins/boolean"
	"github.com/djs-go/djs/builtins/buffer"
	"github.com/djs-go/djs/builtins/clone"
	"github.com/djs-go/djs/builtins/collection"
	"github.com/djs-go/djs/builtins/console"
	"github.com/djs-go/djs/builtins/date"
	"github.com/djs-go/djs/builtins/encoding"
	"github.com/djs-go/djs/builtins/errors"
	"github.com/djs-go/djs/builtins/function"
	"github.com/djs-go/djs/builtins/global"
	"github.com/djs-go/djs/builtins/iterator"
	"github.com/djs-go/djs/builtins/json"
	"github.com/djs-go/djs/builtins/maths"
	"github.com/djs-go/djs/builtins/number"
	"github.com/djs-go/djs/builtins/object"
	"github.com/djs-go/djs/builtins/promise"
	"github.com/djs-go/djs/builtins/proxy"
	"github.com/djs-go/djs/builtins/regexp"
	"github.com/djs-go/djs/builtins/str"
	"github.com/djs-go/djs/builtins/symbol"
	"github.com/djs-go/djs/builtins/timers"
	"github.com/djs-go/djs/builtins/typedarray"
	"github.com/djs-go/djs/interp"

	// These are lazy, and enter themselves: see [interp.Family].
	_ "github.com/djs-go/djs/builtins/atomics"
	_ "github.com/djs-go/djs/builtins/dataview"
	_ "github.com/djs-go/djs/builtins/dispose"
	_ "github.com/djs-go/djs/builtins/events"
	_ "github.com/djs-go/djs/builtins/intl"
	_ "github.com/djs-go/djs/builtins/intl/collator"
	_ "github.com/djs-go/djs/builtins/intl/datetimeformat"
	_ "github.com/djs-go/djs/builtins/intl/displaynames"
	_ "github.com/djs-go/djs/builtins/intl/durationformat"
	_ "github.com/djs-go/djs/builtins/intl/listformat"
	_ "github.com/djs-go/djs/builtins/intl/locale"
	_ "github.com/djs-go/djs/builtins/intl/numberformat"
	_ "github.com/djs-go/djs/builtins/intl/pluralrules"
	_ "github.com/djs-go/djs/builtins/intl/relativetime"
	_ "github.com/djs-go/djs/builtins/intl/segmenter"
	_ "github.com/djs-go/djs/builtins/nodebuffer"
	_ "github.com/djs-go/djs/builtins/performance"
	_ "github.com/djs-go/djs/builtins/reflect"
	_ "github.com/djs-go/djs/builtins/temporal"
	_ "github.com/djs-go/djs/builtins/url"
	_ "github.com/djs-go/djs/builtins/weak"
	_ "github.com/djs-go/djs/builtins/webcrypto"
)

// families are in every sandbox from the start.
var families = []func(*interp.Installer){
	object.Install,
	function.Install,
	errors.Install,
	global.Install,
	proxy.Install,
	boolean.Install,
	symbol.Install,
	array.Install,
	iterator.Install,
	str.Install,
	regexp.Install,
	buffer.Install,
	maths.Install,
	number.Install,
	bigint.Install,
	date.Install,
	timers.Install,
	typedarray.Install,
	encoding.Install,
	promise.Install,
	json.Install,
	collection.Install,
	console.Install,
	clone.Install,
}

// Image returns the state that a new sandbox starts from. It is made once.
var Image = sync.OnceValues(func() (*interp.Image, error) {
	return interp.NewImage(func(in *interp.Installer) {
		for _, install := range families {
			in.Family(install)
		}
	})
})
