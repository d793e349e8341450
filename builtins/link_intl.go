package builtins

import (
	_ "github.com/djs-go/djs/builtins/intl"
	_ "github.com/djs-go/djs/builtins/intl/displaynames"
	_ "github.com/djs-go/djs/builtins/intl/durationformat"
	_ "github.com/djs-go/djs/builtins/intl/listformat"
	_ "github.com/djs-go/djs/builtins/intl/locale"
	_ "github.com/djs-go/djs/builtins/intl/numberformat"
	_ "github.com/djs-go/djs/builtins/intl/pluralrules"
	_ "github.com/djs-go/djs/builtins/intl/relativetime"
)
