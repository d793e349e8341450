package builtins

import _ "github.com/djs-go/djs/builtins/temporal" // a lazy family, which registers itself
