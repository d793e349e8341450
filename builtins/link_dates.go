package builtins

import _ "github.com/djs-go/djs/builtins/intl/datetimeformat"
