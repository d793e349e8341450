package builtins

import (
	_ "github.com/djs-go/djs/builtins/intl/collator"
	_ "github.com/djs-go/djs/builtins/intl/segmenter"
)
